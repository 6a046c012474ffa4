import { IntrusiveList } from '../../../lists/intrusive-list.js';
import { place } from '../../../lists/place.js';
import type { PlanningHost } from '../../../planning/mode.js';
import { ID_BLOCK } from '../../../planning/simultaneous.js';
import { copyAction, featOf } from '../../../rules/actions.js';
import { budgetOf } from '../../../rules/resources.js';
import type { StageRecord } from '../../../rules/rulebook.js';
import { FULL_TRUST } from '../guard.js';
import type { Parts } from '../parts.js';
import { planOf, type Actor, type Plan, type Planner, type Prompt, type Task } from '../records.js';
import type { Own } from '../sealed.js';
import { takesPart } from '../stages.js';
import { think } from './ai.js';
import { checkOnOffer } from './options.js';
import { budgetLeft, commitFault, isSpent, price, spentFor, stageFor } from './price.js';

type PlanField = 'spent' | 'bonus' | 'committed' | 'aiGoesOn';

// These two have the fields that planning writes.
export type OwnPlan = Own<Plan, PlanField>;
export type PlanningActor = Own<Actor, PlanField | 'planner' | 'laterBonus' | 'secretId'>;

/** Declarations and commits, and the phase in which actors declare ahead of play. */
export class Planning implements PlanningHost<Actor> {
  /** Those who have yet to be asked. */
  readonly due = new IntrusiveList<Planner>();
  /** Those whom the `ai` has left to input. */
  readonly parked = new IntrusiveList<Planner>();

  /** Those who have committed in secret and may take that back, with the ticks that they had used. */
  ready: Map<Actor, number> | undefined = undefined;

  constructor(private readonly m: Parts) {}

  /** Secret declarations are being collected. */
  get isSecret(): boolean {
    const { phase, mode } = this.m.round;
    return phase === 'planning' && !!mode.secret;
  }

  /** Whether all who have yet to declare ahead of play have an open request. */
  hasAskedAll(): boolean {
    return !this.due.size && this.m.requests.open.size >= this.parked.size;
  }

  /** Where the actor's declarations go, if it may make any now. */
  openPlan(actor: Actor): Plan | undefined {
    const { request } = actor;
    if (!request) return this.takesUnasked(actor) ? actor : undefined;
    if (request.kind === 'ask') return request.prompt;
    return request.kind === 'turn' || request.kind === 'plan' ? actor : undefined;
  }

  /** What is left of the budget that an actor is declaring on, or would be. */
  budgetLeft(actor: Actor): number {
    return budgetLeft(this.m, actor, planOf(actor));
  }

  hasBudget(actor: Actor): boolean {
    return stageFor(this.m, actor).budget !== undefined;
  }

  /** Whether what goes into this plan is about to be played. */
  playsAtOnce(actor: Actor, plan: Plan): boolean {
    return plan !== actor || !!this.m.round.mode.playsAtOnce;
  }

  declare(actor: Actor, plan: OwnPlan, given: unknown, source: 'input' | 'ai'): Task {
    const { rules, queue, journal } = this.m;
    const fromInput = source === 'input';
    const feat = featOf(rules, given, fromInput);
    const action = copyAction(given, feat);
    // An ai gives a sequence, such as walk and then strike, so its actions are judged as they come up.
    const mustRunNow = fromInput && this.playsAtOnce(actor, plan);
    if (rules.featsOf || rules.onlyOptions) checkOnOffer(this.m, actor, plan, feat, action);
    const cost = price(this.m, actor, plan, feat, action, mustRunNow);
    const id = plan === actor && this.isSecret ? this.secretId(actor) : queue.newId();
    const cause = plan === actor ? undefined : (plan as Plan as Prompt).cause;
    const task = this.m.spares.task(id, actor, feat, action, source, cause);
    task.cost = budgetOf(cost);
    if (typeof cost !== 'number') this.m.resources!.pay(task, cost.resources);
    task.stage = this.m.stages && this.stageOf(actor, plan, feat.name);
    task.trust = fromInput ? FULL_TRUST : 0;
    plan.spent += task.cost;
    queue.admit(task, plan.actions);
    journal.emitDeclared(task);
    return task;
  }

  retract(plan: OwnPlan, task: Task): void {
    plan.spent = Math.max(0, plan.spent - task.cost);
    this.m.resources?.refund(task);
    this.m.queue.drop(task, 'retracted');
  }

  /** A `'final'` commit, that of a timeout or of the `ai`, cannot be taken back. */
  commit(actor: Actor, plan: OwnPlan, kind: 'final' | 'revocable'): void {
    const { requests, turns, journal } = this.m;
    plan.committed = true;
    if (actor.request) requests.close(actor.request);
    if (plan === actor) {
      requests.revealReturn(actor);
      const { planner } = actor;
      if (planner) this.release(actor);
      else turns.wake(actor);
      if (planner && kind === 'revocable' && this.isSecret)
        (this.ready ??= new Map()).set(actor, planner.elapsed);
    }
    journal.emitActor('committed', actor, journal.wanted.committed);
  }

  /** Commits an actor whose budget is spent, unless `canCommit` says no. */
  autoCommit(actor: Actor, plan: Plan): void {
    const { m } = this;
    if (!isSpent(m, actor, plan)) return;
    if (
      !m.rules.canCommit ||
      m.calls.attempt('query', 'canCommit', actor, undefined, () => commitFault(m, actor)) ===
        undefined
    ) {
      this.commit(actor, plan, 'revocable');
    }
  }

  /** For an actor that nobody was waiting for. */
  commitQuietly(actor: PlanningActor): void {
    actor.committed = true;
  }

  /** Lets an actor that had committed declare again. Ahead of play, its countdown resumes. */
  reopen(actor: PlanningActor): void {
    const { round, turns } = this.m;
    actor.committed = false;
    if (round.phase !== 'planning') return turns.wake(actor);
    actor.planner = makePlanner(actor, false, this.ready?.get(actor) ?? 0);
    this.ready?.delete(actor);
    (round.mode.ahead!.together ? this.parked : this.due).push(actor.planner);
  }

  /** A stage begins, or with none, ends. What was declared for it between rounds counts as spent. */
  enterStage(actor: PlanningActor, stage: StageRecord | undefined): void {
    actor.spent = stage ? spentFor(actor, stage) : 0;
    actor.committed = actor.aiGoesOn = false;
  }

  /** Gives an actor a fresh budget. */
  reset(actor: PlanningActor): void {
    actor.spent = 0;
    actor.bonus = actor.laterBonus;
    actor.laterBonus = 0;
    actor.committed = actor.aiGoesOn = false;
  }

  /** Lines up those who declare ahead of play. */
  begin(): void {
    for (const actor of this.m.round.mode.ahead!.planners(this)) this.add(actor, true);
  }

  /** Lines up a newcomer, if actors are declaring. */
  admit(actor: Actor): void {
    const { phase, mode } = this.m.round;
    if (phase !== 'planning' || !takesPart(this.m.round.stage, actor)) return;
    const other = mode.ahead!.newcomerPrecedes(this, actor);
    // One that should have come before an actor that was asked already comes next.
    this.add(
      actor,
      false,
      other && (other.planner?.list === this.due ? other.planner : this.due.first),
    );
  }

  /** One step of declaring ahead of play. Returns `false` while it waits. */
  step(): boolean {
    const { round, guard, requests } = this.m;
    const { due, parked } = this;
    const next = due.first;
    if (next && (round.mode.ahead!.together || !parked.size)) {
      if (next.original) guard.noteProgress();
      if (this.isSecret) this.m.resources?.keepAll(next.actor);
      if (!think(this.m, next.actor, next.actor) && next.list) place(parked, next);
    } else if (!parked.size) {
      this.ready = undefined;
      round.endPlanning();
    } else if (requests.open.size >= parked.size) return false;
    else {
      for (let planner = parked.first; planner; planner = planner.next) {
        if (!requests.find(planner)) requests.ask(planner.actor, { kind: 'plan', planner });
      }
    }
    return true;
  }

  /** Stops waiting for an actor's declarations. */
  release(actor: PlanningActor): void {
    const { planner } = actor;
    this.ready?.delete(actor);
    if (!planner) return;
    this.m.requests.closeFor(planner);
    planner.list!.remove(planner);
    actor.planner = undefined;
  }

  clear(): void {
    this.ready = undefined;
    for (let next; (next = this.due.first ?? this.parked.first);) this.release(next.actor);
  }

  actors(): Actor[] {
    return this.m.roster.turnTakers();
  }

  orderOfPlay(): Actor[] {
    const regular = this.m.turns.coming.toArray().filter((turn) => !turn.extra);
    return [...new Set(regular.map((turn) => turn.actor))];
  }

  playsBefore(actor: Actor): Actor | undefined {
    return actor.turns[0]?.prev?.actor;
  }

  /** Whether an actor may declare between rounds. */
  private takesUnasked(actor: Actor): boolean {
    const { round, stages } = this.m;
    return (
      round.phase === 'idle' &&
      (stages ? !!stages.stageAhead(actor) : round.stage.declaresAhead && actor.takesTurns)
    );
  }

  private stageOf(actor: Actor, plan: Plan, feat: string): StageRecord | undefined {
    return plan === actor ? stageFor(this.m, actor, feat) : this.m.stages!.current;
  }

  private add(actor: PlanningActor, original: boolean, before?: Planner): void {
    actor.planner = makePlanner(actor, original, 0);
    actor.committed = actor.aiGoesOn = false;
    if (this.isSecret) actor.secretId = this.m.queue.reserveIds(ID_BLOCK);
    place(this.due, actor.planner, before);
  }

  private secretId(actor: PlanningActor): number {
    if ((actor.secretId + 1) % ID_BLOCK === 0) actor.secretId = this.m.queue.reserveIds(ID_BLOCK);
    return ++actor.secretId;
  }
}

const makePlanner = (actor: Actor, original: boolean, elapsed: number): Planner => ({
  prev: undefined,
  next: undefined,
  list: undefined,
  actor,
  original,
  elapsed,
});
