import type { IntrusiveList } from '../lists/intrusive-list.js';
import { endsRound } from '../model/events.js';
import type { Actor, BattleRecord, Pending, Task, Turn } from '../model/record.js';
import {
  BATTLE_FIELDS,
  type ActorData,
  type PendingData,
  type Snapshot,
  type TaskData,
  type TurnData,
} from '../model/snapshot.js';

/** All of a record but its state and a running generator. It shares data with the record. */
export function snapshot(b: BattleRecord): Snapshot {
  const turnData = (turn: Turn): TurnData => {
    const { actor, stage, serial, pinned, dealt, extra, cut, request, elapsed, done } = turn;
    const active = turn === b.active;
    return {
      actor: actor.id,
      left: left(actor),
      stage,
      serial,
      pinned,
      dealt,
      extra,
      cut,
      request,
      elapsed,
      done,
      active,
    };
  };
  const events = b.events.slice(b.shown, roundEvents(b));
  const data = {
    result: b.result,
    random: b.rng.getState(),
    order: b.order.save(),
    actors: b.actors.toArray().map(actorData),
    acted: [...(b.acted ?? [])],
    turns: b.turns.toArray().map(turnData),
    open: b.open.toArray().map(turnData),
    parked: b.parked.toArray().map(turnData),
    current: b.current && taskData(b.current),
    agenda: listData(b.agenda),
    spawned: listData(b.spawned),
    urgent: listData(b.urgent),
    later: listData(b.later),
    effects: Array.from(b.effects.values(), ({ effect, since }) => ({ ...effect, since })),
    events,
    heard: Math.min(events.length, Math.max(0, b.heard - b.shown)),
  } as Snapshot;
  return copyFields(b, data);
}

export function copyFields<T>(from: Pick<Snapshot, (typeof BATTLE_FIELDS)[number]>, to: T): T {
  for (const key of BATTLE_FIELDS) (to as Record<string, unknown>)[key] = from[key];
  return to;
}

/** How many of the queued events are for a driver: those between rounds are for listeners only. */
export function roundEvents(b: BattleRecord): number {
  let count = b.events.length;
  if (b.stage === 'idle') while (count > b.shown && !endsRound(b.events[count - 1]!)) count--;
  return count;
}

const left = (actor: Actor) => (actor.gone ? actor.side : undefined);

const listData = (list: IntrusiveList<Pending>) => list.toArray().map(pendingData);

function actorData(actor: Actor): ActorData {
  const {
    id,
    side,
    serial,
    rank,
    played,
    skip,
    timedOut,
    secretId,
    clock,
    deck,
    spent,
    committed,
    auto,
  } = actor;
  const actions = listData(actor.actions) as TaskData[];
  return {
    id,
    side,
    serial,
    rank,
    played,
    skip,
    timedOut,
    secretId,
    clock,
    deck,
    spent,
    committed,
    auto,
    actions,
  };
}

function taskData({
  kind,
  id,
  actor,
  action,
  cause,
  source,
  cost,
  credit,
  stage,
  due,
}: Task): TaskData {
  return {
    kind,
    id,
    actor: actor.id,
    left: left(actor),
    action,
    cause,
    source,
    cost,
    credit,
    stage,
    due,
  };
}

function pendingData(pending: Pending): PendingData {
  if (pending.kind === 'action') return taskData(pending);
  const { kind, id, actor, cause, options, begun, request, spent, committed, auto } = pending;
  const actions = listData(pending.actions) as TaskData[];
  return {
    kind,
    id,
    actor: actor.id,
    cause,
    options,
    begun,
    request,
    spent,
    committed,
    auto,
    actions,
  };
}
