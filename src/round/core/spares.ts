import type { Action, ActionId, ActorAction } from '../../model/game.js';
import type { FeatRecord } from '../../rules/rulebook.js';
import {
  makeFrame,
  makeTask,
  makeTurn,
  type Actor,
  type Frame,
  type Task,
  type Turn,
} from './records.js';
import type { Own } from './sealed.js';

/** Large battles do better with new records, which lie together in memory. */
const MOST = 1024;

/**
 * Records that have been played, to be used again. V8 pays for each link from an old object to a
 * young one, so this takes about a sixth off the time of a small battle's plain round.
 */
export class Spares {
  private readonly tasks: Own<Task>[] = [];
  private readonly turns: Own<Turn>[] = [];
  private lastFrame: Own<Frame> | undefined = undefined;

  /** Takes an action that has ended, and that nothing refers to any more. */
  keepAction(frame: Frame): void {
    this.lastFrame = frame;
    // The timetable may still hold one that a rule scheduled.
    if (frame.task.source !== 'rules' && this.tasks.length < MOST) this.tasks.push(frame.task);
  }

  keepTurn(turn: Turn): void {
    if (this.turns.length < MOST) this.turns.push(turn);
  }

  task(
    id: number,
    actor: Actor,
    feat: FeatRecord,
    action: Action,
    source: Task['source'],
    cause: ActorAction | undefined,
  ): Own<Task> {
    const task = this.tasks.pop();
    if (!task) return makeTask(id, actor, feat, action, source, cause);
    task.id = id as ActionId;
    task.actor = actor;
    task.feat = feat;
    task.action = action;
    task.source = source;
    task.cause = cause;
    task.state = 'queued';
    task.depth = 0;
    task.refund = undefined;
    return task;
  }

  frame(task: Task): Frame {
    const frame = this.lastFrame;
    if (!frame) return makeFrame(task);
    this.lastFrame = undefined;
    frame.task = task;
    frame.yields = 0;
    return frame;
  }

  turn(actor: Actor, serial: number, original: boolean, extra: boolean): Own<Turn> {
    const turn = this.turns.pop();
    if (!turn) return makeTurn(actor, serial, original, extra);
    turn.actor = actor;
    turn.state = 'fresh';
    turn.serial = serial;
    turn.original = original;
    turn.extra = extra;
    turn.pinned = turn.endsEarly = turn.used = false;
    turn.elapsed = turn.group = 0;
    turn.played = turn.pool = undefined;
    return turn;
  }
}
