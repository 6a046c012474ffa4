import type { Ordering } from '../order/strategy.js';
import type { PlanningMode } from '../planning/mode.js';
import { refill } from './actions/cards.js';
import { fire, runHook } from './effects/hooks.js';
import type { Machine } from './machine.js';
import { applyEarlyEdits } from './turns/edits.js';
import { MachineHost } from './turns/order-host.js';

/** Where the battle is in time, and how its rounds begin and end. */
export class Round {
  /** The round in progress or last played. */
  number = 0;
  time = 0;
  /** `'opening'`: the `roundStart` hooks are running. `'closing'`: the `roundEnd` hooks have run. */
  phase: 'idle' | 'opening' | 'planning' | 'playing' | 'closing' | 'over' = 'idle';
  /** The order has put this round's turns in the turn list. */
  laidOut = false;
  /** `endBattle` was called, with this result. */
  ending = false;
  result: unknown = undefined;
  readonly order: Ordering;
  readonly mode: PlanningMode;

  constructor(
    private readonly m: Machine,
    savedOrder: unknown,
  ) {
    this.order = m.rules.order.open(new MachineHost(m), savedOrder);
    this.mode = m.rules.planning;
  }

  /** All in one step, so that whoever is shown `roundStart` can already see the order. */
  start(): void {
    const { m, mode } = this;
    const { deck } = m.rules;
    this.phase = 'opening';
    if (!this.number) {
      this.runOnce('battleStart');
      if (this.ending) return this.finishBattle();
    }
    this.number++;
    m.turns.countOpening();
    if (!this.order.timeline) this.time = this.number;
    m.journal.emit('roundStart');
    if (deck && deck.refill !== 'never')
      for (const actor of m.roster.list.toArray()) refill(m, actor);
    m.notices?.flush();
    fire(m, 'roundStart');
    m.notices?.flush();
    if (!mode.secret) this.layOut();
    this.phase = mode.ahead ? 'planning' : 'playing';
    if (mode.ahead) m.planning.begin();
  }

  /** Fills the turn list, once a round. Without `earlyEdits`, a turn edit brings this forward. */
  layOut(): void {
    if (this.laidOut || this.phase === 'idle') return;
    this.laidOut = true;
    this.order.layOut();
    if (this.m.turns.earlyEdits) applyEarlyEdits(this.m);
  }

  /** Everyone has declared. If that was in secret, the order is worked out only now. */
  endPlanning(mode = this.mode): void {
    this.phase = 'playing';
    if (!mode.secret) return;
    this.m.barriers.bar();
    if (this.laidOut) this.order.revise?.();
    else this.layOut();
  }

  moveTime(to: number): void {
    this.m.guard.noteProgress();
    this.time = Math.max(this.time, to);
  }

  /** Runs the round's last hooks; and when called again, after what they queued, ends it. */
  end(): void {
    const { effects, journal } = this.m;
    if (this.phase === 'playing') {
      this.phase = 'closing';
      effects.endRound();
    } else {
      this.reset();
      journal.emit('roundEnd');
    }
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
    this.reset();
    planning.clear();
    turns.closeAll();
    this.phase = 'over';
    this.m.notices?.look();
    this.runOnce('battleEnd');
    journal.emit('battleEnd', { result: this.result });
  }

  private runOnce(name: 'battleStart' | 'battleEnd'): void {
    const hook = this.m.rules.hooks[name];
    if (hook) runHook(this.m, name, undefined, () => hook(this.m.ctx), undefined, true);
  }

  private reset(): void {
    const { requests, guard, turns, queue } = this.m;
    this.phase = 'idle';
    this.laidOut = false;
    requests.closeAll();
    guard.noteProgress();
    turns.forgetRound();
    queue.forgetIndex();
    this.m.roster.forgetRound();
  }
}
