import { sync } from '../../../data/checks.js';
import type { DropReason } from '../../../model/events.js';
import type { Id } from '../../../model/game.js';
import { FAILED } from '../calls.js';
import type { Observers } from '../observers.js';
import type { Parts } from '../parts.js';
import { hasNotStarted, type Actor, type Frame, type Task } from '../records.js';
import type { Own } from '../sealed.js';
import { playInside } from './by-rule.js';

/** Plays actions, from `canRun` to `afterAction`. */
export class Actions {
  constructor(private readonly m: Parts) {}

  /** Takes an action up, as far as `actionStart`, unless it fizzles or something must come first. */
  begin(task: Task): void {
    const { queue, requests, guard, rules, effects } = this.m;
    queue.unlist(task);
    requests.closeAll();
    this.m.frames.enter(this.m.spares.frame(task));
    const isNew = task.state === 'queued';
    if (isNew && task.trust) guard.noteProgress();
    if (task.feat.canRun && !this.passes(task)) return;
    if (isNew && (rules.hooks.beforeAction || effects.any) && !this.prepare(task)) return;
    this.start(task);
  }

  /** `begin` and the first `step`, for an action in its actor's own list that nothing stands before. */
  playUnwatched(task: Own<Task>): void {
    const { frames, guard, barriers, journal, spares } = this.m;
    task.list!.remove(task);
    const frame = frames.enter(spares.frame(task));
    if (task.trust) guard.noteProgress();
    task.state = 'started';
    barriers.noteSide(task.actor.side);
    journal.countMoment();
    this.step(frame);
  }

  start(task: Own<Task>): void {
    const { barriers, turns, journal } = this.m;
    task.state = 'started';
    barriers.noteSide(task.actor.side);
    turns.notePlayed(task);
    journal.emitAction('actionStart', task, journal.wanted.actionStart);
  }

  /** One step of the present action: its feat up to the next cue or the end, or else its hooks. */
  step(frame: Frame): void {
    const { task } = frame;
    const { frames, journal, rules, effects, notices } = this.m;
    if (task.state === 'ended') {
      this.m.hooks.fire('afterAction', task.actor, task);
      frames.leave();
      // A save in a waiting feat must be able to tell before the hooks from after them.
      if (frames.inWait) journal.countMoment();
    } else if (this.run(frame)) {
      this.end(task);
      if (rules.hooks.afterAction || effects.any || notices?.areDue()) return;
      frames.leave();
      if (!frames.together.length) this.m.spares.keepAction(frame);
    }
  }

  /** Runs the feat up to its next cue or wait. Returns whether it has come to its end. */
  run(frame: Frame): boolean {
    this.m.calls.enterFeat(frame.task.actor);
    return this.m.observers ? this.runObserved(frame, this.m.observers) : this.runOrFail(frame);
  }

  end(task: Own<Task>): void {
    const { frames, journal, queue, waits } = this.m;
    task.state = 'ended';
    if (frames.inWait) waits.ended(task, 'done');
    queue.retire(task, 'discard');
    journal.emitAction('actionEnd', task, journal.wanted.actionEnd);
  }

  /** The action of a `ctx.play`, in no list yet. */
  inner(id: Id, given: unknown): Task {
    return playInside(this.m, id, given);
  }

  /** Told of every action that is dropped. */
  dropped(task: Task, reason: DropReason): void {
    const { frames, waits, beats, notices } = this.m;
    if (frames.isPlaying(task)) frames.leave();
    if (frames.inWait) waits.ended(task, reason);
    if (!hasNotStarted(task) && frames.leaveBeat(task)) beats!.dropped();
    notices?.dropped(task, reason);
  }

  /** An actor has left. Its action is dropped, unless the feat has started or outlives it. */
  release(actor: Actor): void {
    const task = this.m.frames.present?.task;
    if (task?.actor === actor && hasNotStarted(task) && !task.feat.outlivesActor)
      this.m.queue.drop(task, 'left');
  }

  /** Gives up every action that is under way, to break a loop. */
  abandon(): void {
    const { frames, waits, beats } = this.m;
    if (frames.present?.task.state === 'started') this.fail(frames.present);
    frames.leave();
    waits.abandon();
    beats?.abandon();
  }

  /** Drops the present action in mid-run. Its feat's `finally` blocks run. */
  close(frame: Own<Frame>, reason: DropReason): void {
    const { task, generator } = frame;
    frame.generator = undefined;
    if (generator)
      this.m.calls.attempt('change', 'run', task.actor, task.action, () => generator.return?.());
    this.m.queue.drop(task, reason);
  }

  private runObserved(frame: Frame, observers: Observers): boolean {
    const { actor, action } = frame.task;
    const call = { kind: 'change', rule: 'run', actor: actor.id, action } as const;
    return observers.rule(call, () => this.runOrFail(frame));
  }

  private runOrFail(frame: Frame): boolean {
    try {
      return this.runFeat(frame);
    } catch (error) {
      const { actor, action } = frame.task;
      this.m.journal.report(this.m.calls.blame('run', actor, action, error));
      this.fail(frame);
      return false;
    }
  }

  private runFeat(frame: Own<Frame>): boolean {
    const { ctx, waits, notices, observers } = this.m;
    const { feat, action } = frame.task;
    if (!frame.generator) {
      if (feat.waits) waits.enter(frame);
      const result = feat.run(ctx, action);
      if (result) frame.generator = asGenerator(result);
      if (!frame.generator) observers?.returned(result);
    }
    const next = frame.generator?.next();
    if (next?.done) observers?.returned(next.value);
    notices?.flush();
    if (next && !next.done) {
      if (!(feat.waits && waits.suspendsAt(frame, next.value))) this.pause(frame, next.value);
      return false;
    }
    frame.generator = undefined;
    if (feat.waits) waits.checkReturn(frame);
    return true;
  }

  private pause(frame: Own<Frame>, cue: unknown): void {
    const { rules, guard, journal } = this.m;
    // A cue adds no work, so the loop guard counts them apart, for each action.
    if (++frame.yields > rules.steps) guard.noteWork();
    journal.emitCue(sync(cue));
  }

  /** Runs the `beforeAction` hooks, and drops the action if one throws. Returns whether there were any. */
  runBeforeHooks(task: Own<Task>): boolean {
    task.state = 'prepared';
    const outcome = this.m.hooks.fire('beforeAction', task.actor, task);
    if (outcome === 'failed' && this.m.frames.isPlaying(task)) this.fail(this.m.frames.present!);
    return outcome !== 'none';
  }

  /** Returns whether the action can start straight after its hooks. */
  private prepare(task: Task): boolean {
    const { queue, round } = this.m;
    if (!this.runBeforeHooks(task)) return true;
    if (!this.m.frames.isPlaying(task)) return false;
    if (queue.followUps.size || round.ending) {
      this.m.frames.leave();
      queue.playNext(task);
    } else return this.passes(task);
    return false;
  }

  /** Asks `canRun`, then `retarget`, and drops the action if neither lets it go on. */
  passes(task: Own<Task>): boolean {
    const { calls, queue, ctx, queryCtx } = this.m;
    const { actor } = task;
    const { canRun, retarget } = task.feat;
    if (!canRun) return true;
    const ask = () =>
      calls.attempt('query', 'canRun', actor, task.action, () => canRun(queryCtx, task.action));
    let verdict = ask();
    if (verdict !== true && verdict !== FAILED && retarget) {
      const target = calls.attempt('answer', 'retarget', actor, task.action, () =>
        retarget(ctx, task.action),
      );
      if (!this.m.frames.isPlaying(task)) return false;
      if (target === FAILED) verdict = FAILED;
      else if (target !== undefined) {
        task.action = { ...task.action, target };
        verdict = ask();
      }
    }
    if (verdict === true) return true;
    if (verdict === FAILED) this.fail(this.m.frames.present!);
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

function asGenerator(result: unknown): Iterator<unknown> | undefined {
  const generator = sync(result) as Partial<Generator>;
  return generator.next && generator.throw ? (generator as Generator) : undefined;
}
