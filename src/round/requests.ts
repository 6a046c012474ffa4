import { emit } from '../model/emit.js';
import type { BattleRequest } from '../model/game.js';
import type { Actor, BattleRecord, Turn, Waiter } from '../model/record.js';
import { place } from '../model/turn-list.js';
import { ticksLeft, type Countdown } from '../turns/countdown.js';

// No request is open while an action plays, so a player's input never lands in the middle of one.

export const isPick = (waiter: Waiter): waiter is Turn & { stage: 'fresh' } =>
  waiter.kind === 'turn' && waiter.stage === 'fresh';

export function openRequest(b: BattleRecord, waiter: Waiter): void {
  waiter.request = ++b.lastRequest;
  listRequest(b, waiter);
  emit(b, 'request', b.hears.request ? describeRequest(b, waiter) : undefined);
}

export function listRequest(b: BattleRecord, waiter: Waiter): void {
  b.requests.add(waiter);
  if (!isPick(waiter)) waiter.actor.request = waiter;
}

export function closeRequest(b: BattleRecord, waiter: Waiter): void {
  if (!waiter.request) return;
  waiter.request = 0;
  b.requests.delete(waiter);
  if (waiter.actor.request === waiter) waiter.actor.request = undefined;
}

export function closeRequests(b: BattleRecord): void {
  if (b.requests.size) for (const waiter of b.requests) closeRequest(b, waiter);
}

/** Opens a request for each parked turn that lacks one. Returns `false` if there was none. */
export function requestParked(b: BattleRecord): boolean {
  if (b.requests.size >= b.parked.size) return false;
  const turns = b.parked.toArray().sort((x, y) => x.serial - y.serial);
  for (const turn of turns) if (!turn.request) openRequest(b, turn);
  return true;
}

/** Makes the machine look at an actor's waiting turn again. */
export function wake(b: BattleRecord, actor: Actor): void {
  for (const turn of actor.turns) {
    if (turn.list === b.parked && turn.stage !== 'plan') place(b.open, turn);
  }
}

/** The coming turns that the side of `slot` may play in its place, at most `most` of them. */
export function candidates(slot: Turn, most = Infinity): Turn[] {
  const turns = [slot];
  for (let turn = slot.next; turn && turns.length < most; turn = turn.next) {
    if (turn.actor.side === slot.actor.side && turn.stage === 'fresh' && !turn.pinned)
      turns.push(turn);
  }
  return turns;
}

/** An actor has one countdown a turn: its own turn's, or one for whichever turn is running. */
export function clockOf(b: BattleRecord, waiter: Waiter): Countdown {
  if (waiter.kind === 'turn') return waiter;
  const { turns, clock } = waiter.actor;
  const own = turns.find((turn) => turn.list === b.open || turn.list === b.parked);
  return own ?? (clock?.turn === b.lastTurn ? clock : { elapsed: 0 });
}

export function describeRequest(b: BattleRecord, waiter: Waiter): BattleRequest {
  const { id: actor, side } = waiter.actor;
  const { deadline } = b.rules;
  const request: BattleRequest = isPick(waiter)
    ? {
        id: waiter.request,
        kind: 'activate',
        side,
        options: candidates(waiter).map((turn) => turn.actor.id),
      }
    : waiter.kind === 'offer'
      ? {
          id: waiter.request,
          kind: 'react',
          side,
          actor,
          options: waiter.options.map((each) => ({ ...each })),
        }
      : { id: waiter.request, kind: 'declare', side, actor };
  if (deadline) request.ticksLeft = ticksLeft(clockOf(b, waiter), deadline.ticks);
  if (waiter.kind !== 'turn' && waiter.cause) request.cause = waiter.cause;
  return request;
}
