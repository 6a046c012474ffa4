import { IntrusiveList } from '../../lists/intrusive-list.js';
import { place } from '../../lists/place.js';
import type { ActorAction } from '../../model/game.js';
import { hasNotStarted } from '../actions/actions.js';
import type { PendingList } from '../actions/queue.js';
import { fire } from '../effects/hooks.js';
import type { Machine } from '../machine.js';
import { actorActionOf, makeFrame, type Frame, type Task } from '../records.js';
import { nextAction } from '../stages.js';
import { bySerial } from '../turns/turns.js';

/**
 * Plays one action of each actor as a single deed. Only a game with `byBeats` has this part.
 *
 *   listed ─ canRun ─ beforeAction hooks ─ their reactions ─ canRun ─ every actionStart
 *          ─ feats, a cue each ─ feats that wait, one at a time ─ afterAction hooks
 */
export class Beats {
  /** The actions of the beat in progress, as they were at its outset. */
  listed: ActorAction[] | undefined = undefined;
  /** Those that have yet to start. */
  readonly pending: PendingList = new IntrusiveList();
  /** Those that have started. While there are any, one of them is the present action. */
  frames: Frame[] = [];

  constructor(private readonly m: Machine) {}

  /** With every turn open and parked: lists the next beat and runs its hooks, or ends the turns. */
  begin(): void {
    const { m } = this;
    const { turns, queue, actions, guard, rules, effects } = m;
    const parked = turns.parked.toArray().sort(bySerial);
    const tasks = parked.flatMap(({ actor }) => nextAction(m, actor) ?? []);
    if (!tasks.length)
      return parked.forEach((turn) => place(turns.open, Object.assign(turn, { endsEarly: true })));
    this.listed = tasks.map(actorActionOf);
    for (const task of tasks) queue.hold(task, this.pending);
    if (tasks.some(({ trust }) => trust)) guard.noteProgress();
    this.eachPending((task) => actions.passes(task));
    if (rules.hooks.beforeAction || effects.any)
      this.eachPending((task) => actions.runBeforeHooks(task));
  }

  /** All that the hooks queued has played: starts the actions that can still run. */
  start(): void {
    const { queue, actions } = this.m;
    this.eachPending((task) => actions.passes(task));
    for (const task of this.pending.toArray() as Task[]) {
      queue.unlist(task);
      this.frames.push(makeFrame(task));
      actions.start(task);
    }
    this.focus();
  }

  /** One step of the actions that have started. */
  step(): void {
    const { actions, waits } = this.m;
    const unfinished = this.frames.filter(({ task }) => task.state === 'started');
    const inStep = unfinished.filter(({ task }) => !task.feat.waits);
    if (waits.trail) actions.step(actions.frame!);
    else if (inStep.length) this.stride(inStep);
    else if (unfinished.length) actions.step(this.enter(unfinished[0]!));
    else {
      for (const frame of this.frames)
        fire(this.m, 'afterAction', this.enter(frame).task.actor, frame.task);
      this.frames = [];
    }
    if (!waits.trail) this.focus();
  }

  /** Told of every action that is dropped. */
  dropped(task: Task): void {
    if (hasNotStarted(task) || !this.frames.some((frame) => frame.task === task)) return;
    this.frames = this.frames.filter((frame) => frame.task !== task);
    // A waiting feat may be closed from outside the beat's own step.
    if (!this.m.actions.frame && !this.m.waits.trail) this.focus();
  }

  /** Gives the beat up, to break a loop or at the battle's end. */
  abandon(): void {
    const { actions, queue } = this.m;
    for (const frame of this.frames)
      if (frame.task.state === 'started') actions.close(this.enter(frame), 'failed');
    queue.dropAll(this.pending, 'failed');
    this.frames = [];
    this.focus();
  }

  /** Runs each feat to its next cue. Ends come afterwards, so that the cues lie together. */
  private stride(frames: Frame[]): void {
    const { actions, journal } = this.m;
    const known = journal.events.length;
    const ended = frames.filter((frame) => actions.run(this.enter(frame)));
    const cues = journal.events.slice(known).filter((event) => event.type === 'cue');
    for (const cue of cues.slice(0, -1)) cue.together = true;
    for (const frame of ended) actions.end(frame);
  }

  /** Makes each action that is still pending the present one in turn. */
  private eachPending(run: (task: Task) => unknown): void {
    const { actions, turns } = this.m;
    for (const task of this.pending.toArray() as Task[]) {
      if (task.list !== this.pending) continue;
      this.enter(makeFrame(task));
      run(task);
    }
    actions.frame = undefined;
    turns.focus(this.pending.first?.actor.turns[0]);
  }

  private enter(frame: Frame): Frame {
    const { actor } = frame.task;
    // One that has left may be a stand-in after a load, so its turn is never the active one.
    this.m.turns.focus(actor.gone ? undefined : actor.turns[0]);
    return (this.m.actions.frame = frame);
  }

  /** Between steps, the first action that is not done stands for the beat. */
  private focus(): void {
    const unfinished = this.frames.filter(({ task }) => task.state === 'started');
    const frame = unfinished.find(({ generator }) => generator) ?? unfinished[0] ?? this.frames[0];
    if (frame) this.enter(frame);
    else this.listed = this.m.actions.frame = undefined;
  }
}
