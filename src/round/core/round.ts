import type { Ordering } from '../../order/strategy.js';
import type { PlanningMode } from '../../planning/mode.js';
import type { StageRecord } from '../../rules/rulebook.js';
import { refill } from './actions/cards.js';
import type { Parts } from './parts.js';
import type { Actor } from './records.js';
import { hasTurns } from './stages.js';

/** Where the battle is in time, and how its rounds begin and end. */
export class Round {
  /** The round in progress or last played. */
  number = 0;
  time = 0;
  /** `'opening'`: the `roundStart` hooks are running. `'closing'`: the `roundEnd` hooks have run. */
  phase: 'idle' | 'opening' | 'planning' | 'playing' | 'closing' | 'over' = 'idle';
  /** The order has put this round's turns in the turn list. */
  laidOut = false;
  /** `endRound` was called, so no more turns or stages begin. */
  cutShort = false;
  /** `endBattle` was called, with this result. */
  ending = false;
  result: unknown = undefined;
  /** The stage in progress, or else the rules' own pass. `order` and `mode` are its. */
  stage: StageRecord;
  order: Ordering;
  mode: PlanningMode;
  /** The order of the rules' own pass. */
  readonly ownOrder: Ordering;

  constructor(
    private readonly m: Parts,
    savedOrder: unknown,
  ) {
    this.stage = m.rules.pass;
    this.order = this.ownOrder = this.stage.order.open(m.turns.newOrderHost(), savedOrder);
    this.mode = this.stage.planning;
  }

  use(stage: StageRecord): void {
    this.stage = stage;
    this.order = this.m.stages?.orders.get(stage) ?? this.ownOrder;
    this.mode = stage.planning;
  }

  openStage(stage: StageRecord): void {
    this.use(stage);
    this.phase = 'opening';
  }

  /** The last hooks of the round, or of a stage, are about to run. */
  beginClosing(): void {
    this.phase = 'closing';
  }

  leaveStage(): void {
    this.use(this.m.rules.pass);
    this.laidOut = false;
    this.phase = 'playing';
  }

  /** Runs `declare` as if it were the planning of a stage, or of the round, that has closed. */
  asIfPlanning(stage: StageRecord, declare: () => void): void {
    const { phase, stage: present } = this;
    this.use(stage);
    this.phase = 'planning';
    declare();
    this.phase = phase;
    this.use(present);
  }

  /** Tells every order of an actor's side, since each keeps its own seats. */
  seat(actor: Actor): void {
    for (const order of this.m.stages?.orders.values() ?? [this.order]) order.enter?.(actor);
  }

  /** All in one step, so that whoever is shown `roundStart` can already see the order. */
  start(): void {
    const { m } = this;
    const { deck } = m.rules;
    this.phase = 'opening';
    if (!this.number) {
      this.runOwnHook('battleStart');
      if (this.ending) return this.finishBattle();
    }
    this.number++;
    m.turns.countOpening();
    if (!this.order.timeline) this.time = this.number;
    m.journal.emitRound('roundStart', m.journal.wanted.roundStart);
    if (deck && deck.refill !== 'never')
      for (const actor of m.roster.list.toArray()) refill(m, actor);
    m.notices?.flush();
    this.refillResources('roundStart');
    m.hooks.fire('roundStart');
    if (m.stages) this.phase = 'playing';
    else this.beginPass();
  }

  /** The opening hooks of the round, or of a stage, have run: on to planning, or to the turns. */
  beginPass(): void {
    const { m, mode } = this;
    m.notices?.flush();
    if (!mode.secret) this.layOut();
    this.phase = mode.ahead ? 'planning' : 'playing';
    if (mode.ahead) m.planning.begin();
    // In a stage that only plans, the turns were laid out to say who declares when.
    if (!hasTurns(this.stage)) m.turns.closeAll();
  }

  /** Fills the turn list, once a round. Without `earlyEdits`, a turn edit brings this forward. */
  layOut(): void {
    if (this.laidOut || this.phase === 'idle' || (this.m.stages && !this.m.stages.current)) return;
    this.laidOut = true;
    this.order.layOut();
    this.m.turns.settleLayOut();
  }

  /** Everyone has declared. If that was in secret, the order is worked out only now. */
  endPlanning(mode = this.mode): void {
    this.phase = 'playing';
    if (!mode.secret) return;
    this.m.barriers.bar();
    if (!hasTurns(this.stage)) return;
    if (this.laidOut) this.order.revise?.();
    else this.layOut();
  }

  moveTime(to: number): void {
    this.m.guard.noteProgress();
    this.time = Math.max(this.time, to);
  }

  /** Runs the round's last hooks; and when called again, after what they queued, ends it. */
  end(): void {
    const { effects, journal, stages } = this.m;
    if (stages?.current) stages.end();
    else if (this.phase === 'playing') {
      if (stages?.beginNext()) return;
      this.beginClosing();
      this.refillResources('roundEnd');
      effects.endRound();
    } else {
      this.reset();
      journal.emitRound('roundEnd', true);
    }
  }

  /** The round ends once the present action and its follow-ups are done. Returns whether it had further to go. */
  cut(): boolean {
    if (this.order.timeline)
      throw new TypeError(
        'ctx.endRound has no meaning under byCharge, whose turns come from a clock.',
      );
    const isEnding = this.phase === 'closing' && !this.m.stages?.current;
    if (this.phase === 'idle' || this.cutShort || this.ending || isEnding) return false;
    return (this.cutShort = true);
  }

  /** The battle ends once the present action is done. The first result given stands. */
  endBattle(result: unknown): void {
    if (!this.ending) this.result = result;
    this.ending = true;
  }

  /** Closes all that is pending. The `battleEnd` hook is the only rule that runs. */
  finishBattle(): void {
    const { queue, planning, turns, journal } = this.m;
    for (const pending of queue.all()) queue.drop(pending, 'over');
    this.m.beats?.abandon();
    if (this.m.stages?.current) this.m.stages.leave();
    this.reset();
    planning.clear();
    turns.closeAll();
    this.phase = 'over';
    this.m.notices?.look();
    this.runOwnHook('battleEnd');
    journal.emit('battleEnd', { result: this.result });
  }

  /** Runs a hook that only the rules have, and that runs for nobody. */
  runOwnHook(name: 'battleStart' | 'battleEnd' | 'stageStart' | 'stageEnd'): void {
    const hook = this.m.rules.hooks[name];
    if (hook) this.m.hooks.run(name, undefined, () => hook(this.m.ctx), undefined, 'roundHook');
  }

  private refillResources(moment: 'roundStart' | 'roundEnd'): void {
    const { resources, roster } = this.m;
    if (resources) for (const actor of roster.list) resources.refill(actor, moment);
  }

  private reset(): void {
    const { requests, guard, turns, queue } = this.m;
    this.phase = 'idle';
    this.laidOut = this.cutShort = false;
    requests.closeAll();
    guard.noteProgress();
    turns.forgetRound();
    this.m.stages?.forgetRound();
    queue.forgetIndex();
    this.m.roster.forgetRound();
  }
}
