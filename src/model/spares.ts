import type { FeatRecord } from './define-rules.js';
import type { Action, ActionId, ActorAction } from './game.js';
import { makeTask, type Actor, type BattleRecord, type Task, type Turn } from './record.js';
import { makeTurn } from './turn-list.js';

// Linking a young object to an old one costs a write barrier, so small battles reuse their records.
// Large ones do better with new records, which lie together in memory.
const MOST_SPARES = 1024;

/** Keeps the record of an action that has ended. The timetable may still hold a scheduled one. */
export function spareTask(b: BattleRecord, task: Task): void {
  if (task.source !== 'rules' && b.spares.length < MOST_SPARES) b.spares.push(task);
}

export function reuseTask(
  b: BattleRecord,
  id: number,
  actor: Actor,
  feat: FeatRecord,
  action: Action,
  source: Task['source'],
  cause: ActorAction | undefined,
): Task {
  const task = b.spares.pop();
  if (!task) return makeTask(id, actor, feat, action, source, cause);
  task.id = id as ActionId;
  task.actor = actor;
  task.feat = feat;
  task.action = action;
  task.source = source;
  task.cause = cause;
  task.stage = 'queued';
  return task;
}

/** An actor's turn in a new round, when its last one is sure to be over. */
export function dealTurn(b: BattleRecord, actor: Actor): Turn {
  const turn = actor.spare;
  if (!turn) {
    const fresh = makeTurn(b, actor, true);
    if (b.actors.size <= MOST_SPARES) actor.spare = fresh;
    return fresh;
  }
  turn.stage = 'fresh';
  turn.serial = b.lastTurn;
  turn.pinned = turn.cut = false;
  turn.elapsed = 0;
  actor.turns.push(turn);
  return turn;
}
