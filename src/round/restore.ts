import { heapPush } from '../lists/heap.js';
import type { IntrusiveList } from '../lists/intrusive-list.js';
import { copyLoosely } from '../model/data.js';
import type { Rulebook } from '../model/define-rules.js';
import {
  makeActor,
  makeGhost,
  makePrompt,
  makeTask,
  type BattleRecord,
  type Pending,
  type Task,
  type Waiter,
} from '../model/record.js';
import type { ActorRef, PendingData, Snapshot, TaskData } from '../model/snapshot.js';
import { makeTurn } from '../model/turn-list.js';
import { restoreGenerator } from '../random/rng.js';
import { blankRecord } from './create.js';
import { linkEffect } from './effects.js';
import { hold } from './queue.js';
import { listRequest } from './requests.js';
import { copyFields } from './snapshot.js';

/** Builds a record from a snapshot that is known to be sound. It shares nothing that changes. */
export function restore(rules: Rulebook, data: Snapshot, state: unknown): BattleRecord {
  const b = copyFields(data, blankRecord(rules, data.order));
  b.state = state;
  b.result = copyLoosely(data.result);
  b.rng = restoreGenerator(data.random);
  b.events = copyLoosely(data.events);
  b.heard = data.heard;
  if (data.acted.length) b.acted = new Set(data.acted);

  for (const saved of data.actors) {
    const actor = makeActor(saved.id, saved.side, saved.serial);
    ({
      rank: actor.rank,
      played: actor.played,
      skip: actor.skip,
      timedOut: actor.timedOut,
      secretId: actor.secretId,
      spent: actor.spent,
      committed: actor.committed,
      auto: actor.auto,
    } = saved);
    actor.clock = saved.clock && { ...saved.clock };
    actor.deck = copyLoosely(saved.deck);
    b.actors.push(actor);
    b.byId.set(actor.id, actor);
    for (const task of saved.actions) actor.actions.push(toTask(b, task));
  }

  const waiters: Waiter[] = [];
  for (const name of ['turns', 'open', 'parked'] as const) {
    for (const saved of data[name]) {
      const turn = makeTurn(b, toActor(b, saved), saved.dealt);
      ({
        stage: turn.stage,
        serial: turn.serial,
        pinned: turn.pinned,
        extra: turn.extra,
        cut: turn.cut,
        request: turn.request,
        elapsed: turn.elapsed,
      } = saved);
      turn.done = copyLoosely(saved.done);
      b[name].push(turn);
      if (saved.active) b.active = turn;
      if (turn.request) waiters.push(turn);
    }
  }

  b.current = data.current && toTask(b, data.current);
  for (const name of ['agenda', 'spawned', 'urgent', 'later'] as const) {
    for (const saved of data[name]) addPending(b, saved, b[name], waiters);
  }
  for (const waiter of waiters.sort((x, y) => x.request - y.request)) listRequest(b, waiter);
  for (const { since, ...effect } of data.effects) linkEffect(b, copyLoosely(effect), since);
  return b;
}

const toActor = (b: BattleRecord, { actor, left }: ActorRef) =>
  left === undefined ? b.byId.get(actor)! : makeGhost(actor, left);

function toTask(b: BattleRecord, saved: TaskData): Task {
  const { id, action, source, cause } = saved;
  const feat = b.rules.feats.get(action.feat)!;
  const task = makeTask(
    id,
    toActor(b, saved),
    feat,
    copyLoosely(action),
    source,
    copyLoosely(cause),
  );
  ({ cost: task.cost, credit: task.credit, stage: task.stage, due: task.due } = saved);
  return task;
}

function addPending(
  b: BattleRecord,
  saved: PendingData,
  list: IntrusiveList<Pending>,
  waiters: Waiter[],
): void {
  if (saved.kind === 'action') {
    const task = toTask(b, saved);
    if (list === b.later) heapPush(b.timetable, task);
    return hold(task, list);
  }
  const actor = toActor(b, saved);
  const prompt = makePrompt(
    saved.kind,
    saved.id,
    actor,
    copyLoosely(saved.options),
    copyLoosely(saved.cause),
  );
  ({
    begun: prompt.begun,
    request: prompt.request,
    spent: prompt.spent,
    committed: prompt.committed,
    auto: prompt.auto,
  } = saved);
  hold(prompt, list);
  for (const task of saved.actions) hold(toTask(b, task), prompt.actions);
  // The agenda has the innermost ask first.
  if (prompt.begun) (actor.asks ??= []).unshift(prompt);
  if (prompt.request) waiters.push(prompt);
}
