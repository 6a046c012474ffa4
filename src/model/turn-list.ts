import type { IntrusiveList, ListNode } from '../lists/intrusive-list.js';
import type { Actor, BattleRecord, Turn } from './record.js';

/** A new turn, in no list yet. */
export function makeTurn(b: BattleRecord, actor: Actor, dealt: boolean): Turn {
  const turn: Turn = {
    prev: undefined,
    next: undefined,
    list: undefined,
    kind: 'turn',
    actor,
    stage: 'fresh',
    serial: b.lastTurn,
    pinned: false,
    dealt,
    extra: false,
    cut: false,
    request: 0,
    elapsed: 0,
    done: undefined,
  };
  // An actor has no other turn when it is dealt one. A new array lies next to the turn in memory.
  if (dealt && b.stage === 'opening') actor.turns = [turn];
  else actor.turns.push(turn);
  return turn;
}

export function removeTurn(turn: Turn): void {
  turn.list?.remove(turn);
  // Nearly always the actor's only turn, so fill its slot from the end rather than splice.
  const { turns } = turn.actor;
  const last = turns.pop()!;
  if (last !== turn) turns[turns.indexOf(turn)] = last;
}

/** Moves a node, from whichever list holds it, to just before `anchor` or else to the back. */
export function place<T extends ListNode<T>>(list: IntrusiveList<T>, node: T, anchor?: T): void {
  if (node === anchor) return;
  node.list?.remove(node);
  if (anchor) list.insertBefore(node, anchor);
  else list.push(node);
}

/** Gives a newcomer a turn ahead of the unpinned turns that come `later` than it. */
export function insertTurn(b: BattleRecord, actor: Actor, later: (turn: Turn) => boolean): void {
  let anchor;
  for (let turn = b.turns.last; turn; turn = turn.prev) {
    if (turn.pinned) continue;
    if (!later(turn)) break;
    anchor = turn;
  }
  place(b.turns, makeTurn(b, actor, false), anchor);
}

/**
 * Rearranges the unpinned turns. Each takes along the pinned turns behind it, and pinned turns at
 * the front stay there. Returns whether anything moved.
 */
export function sortTurns(b: BattleRecord, arrange: (turns: Turn[]) => Turn[]): boolean {
  const free = b.turns.toArray().filter((turn) => !turn.pinned);
  const sorted = arrange([...free]);
  if (sorted.every((turn, at) => turn === free[at])) return false;
  const moved = [];
  for (const turn of sorted) {
    moved.push(turn);
    for (let tied = turn.next; tied?.pinned; tied = tied.next) moved.push(tied);
  }
  for (const turn of moved) place(b.turns, turn);
  return true;
}
