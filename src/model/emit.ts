import { HEAR_ALL, type BattleEvent, type EventFields, type EventType } from './events.js';
import type { GameTypes } from './game.js';
import type { Actor, BattleRecord, Task } from './record.js';

// Events only queue here. Listeners run between steps, when the record is whole.
// Callers on hot paths pass `heard`, as a look-up by a fixed name is much the faster.

export function emit<T extends EventType>(
  b: BattleRecord,
  type: T,
  fields?: EventFields<GameTypes>[T] & object,
): void {
  b.moment++;
  if (b.hears[type]) queue(b, { type, round: b.round, ...fields } as BattleEvent);
}

export function emitActor(
  b: BattleRecord,
  type: 'committed' | 'timeout' | 'left' | Extract<EventType, `turn${string}`>,
  actor: Actor,
  heard = b.hears[type],
): void {
  b.moment++;
  if (heard) queue(b, { type, round: b.round, actor: actor.id });
}

export function emitAction(
  b: BattleRecord,
  type: 'actionStart' | 'actionEnd',
  task: Task,
  heard: boolean,
): void {
  b.moment++;
  if (!heard) return;
  const { actor, id, action, cause } = task;
  queue(b, { type, round: b.round, actor: actor.id, id, action, cause });
}

export function emitDeclared(b: BattleRecord, task: Task): void {
  b.moment++;
  if (!b.hears.declared) return;
  const { actor, id, action, cause } = task;
  queue(b, {
    type: 'declared',
    round: b.round,
    actor: actor.id,
    side: actor.side,
    id,
    action,
    cause,
  });
}

export function emitCue(b: BattleRecord, cue: unknown): void {
  const task = b.current;
  if (task?.stage === 'started') b.cued++;
  else b.moment++;
  if (b.hears.cue) {
    queue(b, { type: 'cue', round: b.round, actor: b.subject?.id, id: task?.id, cue });
  }
}

/** Whoever hears this may add a listener, or halt the driver, so the rest of the step is built too. */
function queue(b: BattleRecord, event: BattleEvent): void {
  b.events.push(event);
  b.hears = HEAR_ALL;
}
