import { LimitError } from '../../model/errors.js';
import type { Ordering } from '../../order/strategy.js';
import type { StageRecord } from '../../rules/rulebook.js';
import { FAILED } from './calls.js';
import type { Parts } from './parts.js';
import { bySerial, type Actor, type Task } from './records.js';
import type { Own } from './sealed.js';

type Ranked = Own<Actor, 'rank' | 'stageRanks'>;

/** Takes a round through its stages. Only a game that has stages has this part. */
export class Stages {
  /** The last stage that has begun in this round. */
  last: StageRecord | undefined = undefined;
  /** How often a stage has been played again in this round. */
  repeats = 0;
  /** Each stage keeps its own scores and lead. Its ranks are on the actors. */
  readonly orders = new Map<StageRecord, Ordering>();

  constructor(
    private readonly m: Parts,
    readonly list: StageRecord[],
  ) {}

  /** The stage in progress. There is none in the round's own hooks, nor between two stages. */
  get current(): StageRecord | undefined {
    const { stage } = this.m.round;
    return stage.name === undefined ? undefined : stage;
  }

  forgetRound(): void {
    this.last = undefined;
    this.repeats = 0;
  }

  /** Opens each stage's order, on what it saved if there is anything. */
  openOrders(saved?: (stage: StageRecord) => unknown): void {
    for (const stage of this.list) {
      const order = stage.order.open(this.m.turns.newOrderHost(), saved?.(stage));
      this.orders.set(stage, order);
      for (let actor = this.m.roster.list.first; actor; actor = actor.next) order.enter?.(actor);
    }
  }

  /** Begins the next stage that takes place. Returns `false` if the round has no more. */
  beginNext(): boolean {
    const stage = this.m.round.cutShort ? undefined : (this.repeated() ?? this.next());
    if (stage) this.begin(stage);
    else this.cancelLeftovers();
    return !!stage;
  }

  /** Runs the stage's last hook; and when called again, after what that queued, ends it. */
  end(): void {
    const { round, effects, journal, roster, planning } = this.m;
    const stage = this.current!;
    if (round.phase === 'playing') {
      round.beginClosing();
      return effects.endStage(() => round.runOwnHook('stageEnd'));
    }
    // With no turns, it is the stage's end that uses their budgets up.
    if (!hasTurns(stage)) roster.turnTakers().forEach((actor) => planning.reset(actor));
    this.leave();
    journal.emit('stageEnd', { stage: stage.name! });
  }

  /** Puts the stage in progress away, with its scores. */
  leave(): void {
    const { round, roster, turns, planning, requests } = this.m;
    const name = this.current!.name!;
    for (let actor: Ranked | undefined = roster.list.first; actor; actor = actor.next) {
      if (actor.rank !== undefined)
        actor.stageRanks = [...otherRanks(actor, name), [name, actor.rank]];
      actor.rank = undefined;
      planning.enterStage(actor, undefined);
    }
    requests.closeAll();
    turns.forgetPass();
    round.leaveStage();
  }

  /** The stage for which an action that is declared between rounds is meant, if any. */
  stageAhead(actor: Actor, feat?: string): StageRecord | undefined {
    return this.list.find(
      (stage) =>
        stage.declaresAhead &&
        takesPart(stage, actor) &&
        (feat === undefined || !stage.feats || stage.feats.has(feat)),
    );
  }

  /** Whether an action in its actor's list is played in the stage in progress. */
  plays({ feat: { name }, source }: Task): boolean {
    const plays = this.current?.plays;
    if (!plays || plays.has(name)) return true;
    // What the rules queue need not be listed, as with an internal feat.
    return source === 'rules' && !this.list.some((stage) => stage.plays?.has(name));
  }

  /** The stage that has just ended, if it is to be played again. */
  private repeated(): StageRecord | undefined {
    const { round, rules, journal } = this.m;
    const { last } = this;
    if (!last?.again) return;
    round.use(last);
    const repeats = this.holds(last, 'again');
    round.use(rules.pass);
    if (!repeats) return;
    // Its turns count as progress, so the loop guard would never see this loop.
    if (++this.repeats <= rules.steps) return last;
    journal.report(new LimitError(round.number, [], [`stages.${last.name}.again`], rules.steps));
  }

  private next(): StageRecord | undefined {
    return this.list
      .slice(this.list.indexOf(this.last!) + 1)
      .find((stage) => !stage.when || this.holds(stage, 'when'));
  }

  private holds(stage: StageRecord, rule: 'when' | 'again'): boolean {
    const { calls, queryCtx } = this.m;
    const verdict = calls.attempt(
      'query',
      `stages.${stage.name}.${rule}`,
      undefined,
      undefined,
      () => stage[rule]!(queryCtx),
    );
    return verdict !== FAILED && verdict;
  }

  private begin(stage: StageRecord): void {
    const { round, roster, turns, planning, journal, guard } = this.m;
    const name = stage.name!;
    // Played again, it has a fresh budget, even if what it had declared is still queued.
    const declaredFor = stage === this.last ? undefined : stage;
    this.last = stage;
    round.openStage(stage);
    turns.countOpening();
    guard.noteProgress();
    const actors: Ranked[] = roster.sort(bySerial);
    for (const actor of actors) {
      actor.rank = actor.stageRanks?.find(([each]) => each === name)?.[1];
      turns.forgetPlayed(actor);
      planning.enterStage(actor, declaredFor);
    }
    round.order.resume?.();
    journal.emit('stageStart', { stage: name });
    round.runOwnHook('stageStart');
    round.beginPass();
  }

  private cancelLeftovers(): void {
    const { roster, queue } = this.m;
    for (const actor of roster.list.toArray()) queue.dropAll(actor.actions, 'cancelled');
  }
}

export const hasTurns = ({ plays }: StageRecord): boolean => plays?.size !== 0;

export const takesPart = ({ sides }: StageRecord, actor: Actor): boolean =>
  actor.takesTurns && (!sides || sides.has(actor.side));

const otherRanks = ({ stageRanks = [] }: Actor, name: string) =>
  stageRanks.filter(([each]) => each !== name);

/** The actions in an actor's list that its turn is to play. */
export function actionsToPlay({ stages }: Parts, actor: Actor): Task[] {
  return (actor.actions.toArray() as Task[]).filter((task) => !stages || stages.plays(task));
}

/** The first of those. */
export function nextAction({ stages }: Parts, actor: Actor): Task | undefined {
  let task = actor.actions.first as Task | undefined;
  if (stages) while (task && !stages.plays(task)) task = task.next as Task | undefined;
  return task;
}
