import { sync } from '../../data/checks.js';
import type { DropReason } from '../../model/events.js';
import type { ActorAction } from '../../model/game.js';
import { FAILED } from '../calls.js';
import { fire } from '../effects/hooks.js';
import type { Machine } from '../machine.js';
import { actorActionOf, type Actor, type Frame, type Task } from '../records.js';
import { Wait } from '../waits/wait.js';

/** Plays actions, from `canRun` to `afterAction`. */
export class Actions {
  /** The action being played. */
  frame: Frame | undefined = undefined;

  constructor(private readonly m: Machine) {}

  /** The present action, as the cause of what it queues. It holds no chain, so memory stays flat. */
  asCause(): ActorAction | undefined {
    const task = this.frame?.task;
    return task && actorActionOf(task);
  }

  /** Takes an action up, as far as `actionStart`, unless it fizzles or something must come first. */
  begin(task: Task): void {
    const { queue, requests, guard, rules, effects } = this.m;
    queue.unlist(task);
    requests.closeAll();
    this.frame = this.m.spares.frame(task);
    const isNew = task.state === 'queued';
    if (isNew && task.trust) guard.noteProgress();
    if (task.feat.canRun && !this.passes(task)) return;
    if (isNew && (rules.hooks.beforeAction || effects.any) && !this.prepare(task)) return;
    this.start(task);
  }

  /** `begin` and the first `step`, for an action in its actor's own list that nothing stands before. */
  playUnwatched(task: Task): void {
    const { guard, barriers, journal, spares } = this.m;
    task.list!.remove(task);
    const frame = (this.frame = spares.frame(task));
    if (task.trust) guard.noteProgress();
    task.state = 'started';
    barriers.noteSide(task.actor.side);
    journal.countMoment();
    this.step(frame);
  }

  start(task: Task): void {
    const { barriers, turns, journal } = this.m;
    task.state = 'started';
    barriers.noteSide(task.actor.side);
    turns.notePlayed(task);
    journal.emitAction('actionStart', task, journal.wanted.actionStart);
  }

  /** One step of the present action: its feat up to the next cue or the end, or else its hooks. */
  step(frame: Frame): void {
    const { task } = frame;
    const { journal, rules, effects, waits, beats } = this.m;
    if (task.state === 'ended') {
      fire(this.m, 'afterAction', task.actor, task);
      this.frame = undefined;
      // A save in a waiting feat must be able to tell before the hooks from after them.
      if (waits.trail) journal.countMoment();
    } else if (this.run(frame)) {
      this.end(frame);
      if (rules.hooks.afterAction || effects.any || this.m.notices?.areDue()) return;
      this.frame = undefined;
      if (!beats) this.m.spares.keepAction(frame);
    }
  }

  /** Runs the feat up to its next cue or wait. Returns whether it has come to its end. */
  run(frame: Frame): boolean {
    const { calls, journal } = this.m;
    const { task } = frame;
    calls.subject = task.actor;
    try {
      return this.runFeat(frame);
    } catch (error) {
      journal.report(calls.blame('run', task.actor, task.action, error));
      this.fail(frame);
      return false;
    }
  }

  end(frame: Frame): void {
    const { journal, queue, waits } = this.m;
    const { task } = frame;
    task.state = 'ended';
    if (waits.trail) {
      frame.waiting = undefined;
      waits.ended(task, 'done');
    }
    queue.retire(task, 'discard');
    journal.emitAction('actionEnd', task, journal.wanted.actionEnd);
  }

  isPlaying(task: Task): boolean {
    return this.frame?.task === task;
  }

  /** Told of every action that is dropped. */
  dropped(task: Task, reason: DropReason): void {
    const { waits, notices } = this.m;
    if (this.isPlaying(task)) this.frame = undefined;
    if (waits.trail) waits.ended(task, reason);
    this.m.beats?.dropped(task);
    notices?.dropped(task, reason);
  }

  /** An actor has left. Its action is dropped, unless the feat has started or outlives it. */
  release(actor: Actor): void {
    const task = this.frame?.task;
    if (task?.actor === actor && hasNotStarted(task) && !task.feat.outlivesActor)
      this.m.queue.drop(task, 'left');
  }

  /** Gives the present action up, to break a loop. */
  abandon(): void {
    if (this.frame?.task.state === 'started') this.fail(this.frame);
    this.frame = undefined;
  }

  /** Drops the present action in mid-run. Its feat's `finally` blocks run. */
  close(frame: Frame, reason: DropReason): void {
    const { task, generator } = frame;
    frame.generator = undefined;
    if (generator) this.m.calls.attempt('run', task.actor, task.action, () => generator.return?.());
    this.m.queue.drop(task, reason);
  }

  private runFeat(frame: Frame): boolean {
    const { ctx, waits, notices } = this.m;
    const { task } = frame;
    if (!frame.generator) {
      if (task.feat.waits) waits.enter(frame);
      const result = task.feat.run(ctx, task.action);
      if (result) frame.generator = asGenerator(result);
    }
    const next = frame.generator?.next();
    notices?.flush();
    if (next && !next.done) {
      this.pause(frame, next.value);
      return false;
    }
    frame.generator = undefined;
    if (frame.waiting) for (const forgotten of frame.waiting.open) throw forgotten.misuse();
    return true;
  }

  private pause(frame: Frame, yielded: unknown): void {
    const { waits, rules, guard, journal } = this.m;
    if (frame.waiting && yielded instanceof Wait) return waits.suspend(frame, yielded);
    // A cue adds no work, so the loop guard counts them apart, for each action.
    if (++frame.yields > rules.steps) guard.noteWork();
    journal.emitCue(sync(yielded));
  }

  /** Runs the `beforeAction` hooks, and drops the action if one throws. Returns whether there were any. */
  runBeforeHooks(task: Task): boolean {
    task.state = 'prepared';
    const outcome = fire(this.m, 'beforeAction', task.actor, task);
    if (outcome === 'failed' && this.isPlaying(task)) this.fail(this.frame!);
    return outcome !== 'none';
  }

  /** Returns whether the action can start straight after its hooks. */
  private prepare(task: Task): boolean {
    const { queue, round } = this.m;
    if (!this.runBeforeHooks(task)) return true;
    if (!this.isPlaying(task)) return false;
    if (queue.followUps.size || round.ending) {
      this.frame = undefined;
      queue.playNext(task);
    } else return this.passes(task);
    return false;
  }

  /** Asks `canRun`, then `retarget`, and drops the action if neither lets it go on. */
  passes(task: Task): boolean {
    const { calls, queue, ctx, queryCtx } = this.m;
    const { actor } = task;
    const { canRun, retarget } = task.feat;
    if (!canRun) return true;
    const ask = () =>
      calls.attempt('canRun', actor, task.action, () => canRun(queryCtx, task.action));
    let verdict = ask();
    if (verdict !== true && verdict !== FAILED && retarget) {
      const target = calls.attempt('retarget', actor, task.action, () =>
        retarget(ctx, task.action),
      );
      if (!this.isPlaying(task)) return false;
      if (target === FAILED) verdict = FAILED;
      else if (target !== undefined) {
        task.action = { ...task.action, target };
        verdict = ask();
      }
    }
    if (verdict === true) return true;
    if (verdict === FAILED) this.fail(this.frame!);
    else queue.drop(task, 'fizzled', typeof verdict === 'string' ? verdict : undefined);
    return false;
  }

  /** Drops the present action together with all that it queued. */
  private fail(frame: Frame): void {
    const { id } = frame.task;
    this.close(frame, 'failed');
    this.m.queue.dropQueuedByRules((pending) => pending.cause?.id === id);
  }
}

export const hasNotStarted = ({ state }: Task): boolean =>
  state === 'queued' || state === 'prepared';

function asGenerator(result: unknown): Iterator<unknown> | undefined {
  const generator = sync(result) as Partial<Generator>;
  return generator.next && generator.throw ? (generator as Generator) : undefined;
}
