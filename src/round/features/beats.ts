import type { ActorAction } from '../../model/game.js';
import type { Only } from '../core/parts.js';
import { actorActionOf, makeFrame, type Frame, type Task } from '../core/records.js';
import type { BeatsSlot } from '../core/slots.js';

/** All that beats can do to a battle. */
export interface BeatsHost {
  readonly rules: Only<'rules', 'hooks'>;
  readonly frames: Only<
    'frames',
    'present' | 'together' | 'inWait' | 'enter' | 'leave' | 'joinBeat' | 'endBeat'
  >;
  readonly actions: Only<
    'actions',
    'passes' | 'runBeforeHooks' | 'start' | 'step' | 'run' | 'end' | 'close'
  >;
  readonly queue: Only<'queue', 'nextBeat' | 'hold' | 'unlist' | 'dropAll'>;
  readonly turns: Only<'turns', 'focus'>;
  readonly effects: Only<'effects', 'any'>;
  readonly hooks: Only<'hooks', 'fire'>;
  readonly guard: Only<'guard', 'noteProgress'>;
  readonly journal: Only<'journal', 'events'>;
}

/**
 * Plays one action of each actor as a single deed. Only a game with `byBeats` has this part.
 *
 *   listed ─ canRun ─ beforeAction hooks ─ their reactions ─ canRun ─ every actionStart
 *          ─ feats, a cue each ─ feats that wait, one at a time ─ afterAction hooks
 */
export class Beats implements BeatsSlot {
  listed: readonly ActorAction[] | undefined = undefined;

  constructor(
    private readonly host: BeatsHost,
    readonly stepTurns: BeatsSlot['stepTurns'],
  ) {}

  begin(tasks: Task[]): void {
    const { queue, actions, guard, rules, effects } = this.host;
    this.list(tasks.map(actorActionOf));
    for (const task of tasks) queue.hold(task, queue.nextBeat);
    if (tasks.some(({ trust }) => trust)) guard.noteProgress();
    this.eachPending((task) => actions.passes(task));
    if (rules.hooks.beforeAction || effects.any)
      this.eachPending((task) => actions.runBeforeHooks(task));
  }

  /** Says what rules get as `ctx.beat`. */
  list(actions: readonly ActorAction[] | undefined): void {
    this.listed = actions;
  }

  start(): void {
    const { queue, actions, frames } = this.host;
    this.eachPending((task) => actions.passes(task));
    for (const task of queue.nextBeat.toArray() as Task[]) {
      queue.unlist(task);
      frames.joinBeat(makeFrame(task));
      actions.start(task);
    }
    this.focus();
  }

  step(): void {
    const { actions, frames, hooks } = this.host;
    const unfinished = this.unfinished();
    const inStep = unfinished.filter(({ task }) => !task.feat.waits);
    if (frames.inWait) actions.step(frames.present!);
    else if (inStep.length) this.stride(inStep);
    else if (unfinished.length) actions.step(this.enter(unfinished[0]!));
    else {
      for (const frame of frames.together)
        hooks.fire('afterAction', this.enter(frame).task.actor, frame.task);
      frames.endBeat();
    }
    if (!frames.inWait) this.focus();
  }

  dropped(): void {
    const { present, inWait } = this.host.frames;
    // A waiting feat may be closed from outside the beat's own step.
    if (!present && !inWait) this.focus();
  }

  abandon(): void {
    const { actions, queue, frames } = this.host;
    for (const frame of frames.together)
      if (frame.task.state === 'started') actions.close(this.enter(frame), 'failed');
    queue.dropAll(queue.nextBeat, 'failed');
    frames.endBeat();
    this.focus();
  }

  private unfinished(): Frame[] {
    return this.host.frames.together.filter(({ task }) => task.state === 'started');
  }

  /** Runs each feat to its next cue. Ends come afterwards, so that the cues lie together. */
  private stride(frames: Frame[]): void {
    const { actions, journal } = this.host;
    const known = journal.events.length;
    const ended = frames.filter((frame) => actions.run(this.enter(frame)));
    const cues = journal.events.slice(known).filter((event) => event.type === 'cue');
    for (const cue of cues.slice(0, -1)) cue.together = true;
    for (const { task } of ended) actions.end(task);
  }

  /** Makes each action that is still pending the present one in turn. */
  private eachPending(run: (task: Task) => unknown): void {
    const { frames, turns, queue } = this.host;
    for (const task of queue.nextBeat.toArray() as Task[]) {
      if (!queue.nextBeat.has(task)) continue;
      this.enter(makeFrame(task));
      run(task);
    }
    frames.leave();
    turns.focus(queue.nextBeat.first?.actor.turns[0]);
  }

  private enter(frame: Frame): Frame {
    const { actor } = frame.task;
    // One that has left may be a stand-in after a load, so its turn is never the active one.
    this.host.turns.focus(actor.gone ? undefined : actor.turns[0]);
    return this.host.frames.enter(frame);
  }

  /** Between steps, the first action that is not done stands for the beat. */
  private focus(): void {
    const { frames } = this.host;
    const unfinished = this.unfinished();
    const frame =
      unfinished.find(({ generator }) => generator) ?? unfinished[0] ?? frames.together[0];
    if (frame) return void this.enter(frame);
    frames.leave();
    this.list(undefined);
  }
}
