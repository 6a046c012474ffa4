import { sync } from '../../data/checks.js';
import type { ActorAction } from '../../model/game.js';
import { FAILED } from '../calls.js';
import { fire } from '../effects/hooks.js';
import type { Machine } from '../machine.js';
import type { Actor, Frame, Task } from '../records.js';

/** Plays actions, from `canRun` to `afterAction`. */
export class Actions {
  /** The action being played. */
  frame: Frame | undefined = undefined;

  constructor(private readonly m: Machine) {}

  /** The present action, as the cause of what it queues. It holds no chain, so memory stays flat. */
  asCause(): ActorAction | undefined {
    const task = this.frame?.task;
    return task && { id: task.id, actor: task.actor.id, action: task.action };
  }

  /** Takes an action up, as far as `actionStart`, unless it fizzles or something must come first. */
  begin(task: Task): void {
    const { queue, requests, guard, rules, effects, barriers, turns, journal } = this.m;
    queue.unlist(task);
    requests.closeAll();
    this.frame = this.m.spares.frame(task);
    const isNew = task.state === 'queued';
    if (isNew && task.trust) guard.noteProgress();
    if (task.feat.canRun && !this.passes(task)) return;
    if (isNew && (rules.hooks.beforeAction || effects.any) && !this.prepare(task)) return;
    task.state = 'started';
    barriers.noteSide(task.actor.side);
    turns.notePlayed(task);
    journal.emitAction('actionStart', task, journal.wanted.actionStart);
  }

  /** One step of the present action: its feat up to the next cue or the end, or else its hooks. */
  step(frame: Frame): void {
    const { task } = frame;
    const { calls, journal, queue, rules, effects } = this.m;
    if (task.state === 'ended') {
      fire(this.m, 'afterAction', task.actor, task);
      this.frame = undefined;
      return;
    }
    calls.subject = task.actor;
    try {
      if (!this.runFeat(frame)) return;
    } catch (error) {
      journal.report(calls.blame('run', task.actor, task.action, error));
      return this.fail(frame);
    }
    task.state = 'ended';
    queue.retire(task, 'discard');
    journal.emitAction('actionEnd', task, journal.wanted.actionEnd);
    if (rules.hooks.afterAction || effects.any) return;
    this.frame = undefined;
    this.m.spares.keepAction(frame);
  }

  isPlaying(task: Task): boolean {
    return this.frame?.task === task;
  }

  /** Told of every action that is dropped. */
  dropped(task: Task): void {
    if (this.isPlaying(task)) this.frame = undefined;
  }

  /** An actor has left. Its action is dropped, unless the feat has started. */
  release(actor: Actor): void {
    const task = this.frame?.task;
    if (task?.actor === actor && hasNotStarted(task)) this.m.queue.drop(task, 'left');
  }

  /** Gives the present action up, to break a loop. */
  abandon(): void {
    if (this.frame?.task.state === 'started') this.fail(this.frame);
    this.frame = undefined;
  }

  /** Runs the feat up to its next cue. Returns whether it has ended. */
  private runFeat(frame: Frame): boolean {
    const { task } = frame;
    if (!frame.generator) {
      const result = task.feat.run(this.m.ctx, task.action);
      if (!result || !(frame.generator = asGenerator(result))) return true;
    }
    const next = frame.generator.next();
    if (next.done) {
      frame.generator = undefined;
      return true;
    }
    // A cue adds no work, so the loop guard counts them apart, for each action.
    if (++frame.yields > this.m.rules.steps) this.m.guard.noteWork();
    this.m.journal.emitCue(sync(next.value));
    return false;
  }

  /** Runs the `beforeAction` hooks. Returns whether the action can start straight away. */
  private prepare(task: Task): boolean {
    const { queue, round } = this.m;
    task.state = 'prepared';
    const outcome = fire(this.m, 'beforeAction', task.actor, task);
    if (outcome === 'none') return true;
    if (!this.isPlaying(task)) return false;
    if (outcome === 'failed') this.dropWithFollowUps(task);
    else if (queue.followUps.size || round.ending) {
      this.frame = undefined;
      queue.playNext(task);
    } else return !task.feat.canRun || this.passes(task);
    return false;
  }

  /** Asks `canRun`, then `retarget`, and drops the action if neither lets it go on. */
  private passes(task: Task): boolean {
    const { calls, queue, ctx, queryCtx } = this.m;
    const { actor } = task;
    const { canRun, retarget } = task.feat;
    const ask = () =>
      calls.attempt('canRun', actor, task.action, () => canRun!(queryCtx, task.action));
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
    if (verdict === FAILED) this.dropWithFollowUps(task);
    else queue.drop(task, 'fizzled', typeof verdict === 'string' ? verdict : undefined);
    return false;
  }

  private fail(frame: Frame): void {
    const { task, generator } = frame;
    frame.generator = undefined;
    // Lets the feat's `finally` blocks run.
    if (generator) this.m.calls.attempt('run', task.actor, task.action, () => generator.return?.());
    this.dropWithFollowUps(task);
  }

  private dropWithFollowUps(task: Task): void {
    this.m.queue.drop(task, 'failed');
    this.m.queue.dropQueuedByRules((pending) => pending.cause?.id === task.id);
  }
}

export const hasNotStarted = ({ state }: Task): boolean =>
  state === 'queued' || state === 'prepared';

function asGenerator(result: unknown): Iterator<unknown> | undefined {
  const generator = sync(result) as Partial<Generator>;
  return generator.next && generator.throw ? (generator as Generator) : undefined;
}
