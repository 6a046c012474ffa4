import type { AnyEvent } from '../model/any-game.js';
import type { Id } from '../model/game.js';
import type { Machine } from '../round/machine.js';
import type { Turn } from '../round/records.js';
import type { EditWatcher, WatchedEdit } from '../round/turns/edit-watcher.js';
import { brief } from './values.js';
import { plain } from './words.js';

/** An edit of the order, in words. */
export interface OrderChange {
  /** The call, such as `actNext("mule")`. */
  edit: string;
  /** The rule that made it, and for whom. */
  rule: string;
  /** What came of it. */
  outcome: string;
  /** The part of the order that moved, if any did. */
  moved?: { before: string; after: string };
  /** The `orderChanged` that it sent. */
  event: AnyEvent | undefined;
  /** The actors whose turns it may have placed. */
  placed: Id[];
}

const MOST_NAMES = 10;
const PLACING = ['actNext', 'delayTurn', 'delayBefore', 'swap', 'extraTurn', 'activate'];

/** Calls `listener` for each edit of a machine's order, until the result is called. */
export function watchOrder(m: Machine, listener: (change: OrderChange) => void): () => void {
  // Every inspector of a battle shares the one watcher that a machine has room for.
  const { listeners } = (m.editWatcher ??= new Watcher(m)) as Watcher;
  listeners.add(listener);
  return () => {
    if (listeners.delete(listener) && !listeners.size) m.editWatcher = undefined;
  };
}

class Watcher implements EditWatcher {
  readonly listeners = new Set<(change: OrderChange) => void>();
  /** Who made each edit that waits for the order, since that rule is long over when it is applied. */
  private readonly makers = new WeakMap<WatchedEdit, string>();

  constructor(private readonly m: Machine) {}

  before(edit: WatchedEdit) {
    const { m } = this;
    const rule = this.makers.get(edit) ?? ruleBehind(m, edit);
    const before = turnsOf(m);
    const known = m.journal.events.length;
    const waiting = m.turns.earlyEdits?.length ?? 0;
    return (taken: boolean) => {
      const event = m.journal.events.slice(known).find(({ type }) => type === 'orderChanged');
      const kept = m.turns.earlyEdits?.[waiting];
      if (kept) this.makers.set(kept, rule);
      const after = turnsOf(m);
      const moved = difference(before, after);
      const change: OrderChange = {
        edit: editText(edit),
        rule,
        outcome: !taken
          ? 'Ignored: there was no such turn or actor.'
          : kept
            ? 'Kept until the order is worked out.'
            : moved
              ? ''
              : stillOutcome(m, edit, after),
        ...(moved && { moved }),
        event,
        placed: event && PLACING.includes(edit.edit) ? placedBy(edit) : [],
      };
      for (const listener of this.listeners) listener(change);
    };
  }
}

const placedBy = ({ edit, id, other }: WatchedEdit) => (edit === 'swap' ? [id!, other!] : [id!]);

/** What an edit did that left the turn list as it found it. */
function stillOutcome(m: Machine, { edit }: WatchedEdit, turns: Id[]): string {
  if (edit === 'afterTurn') return `Now: ${names(turns, 0, turns.length)}`;
  if (edit === 'skipTurn') return 'Its next turn will be skipped.';
  if (edit === 'passLead') return 'That side opens the next round.';
  return m.round.order.timeline ? 'The timeline is worked out afresh.' : 'No turn moved.';
}

function ruleBehind({ calls, actions, round, rules }: Machine, { edit }: WatchedEdit): string {
  if (edit === 'activate') return 'the side’s pick';
  if (edit === 'afterTurn') return `${round.order.name}, with rescore: 'turn'`;
  const task = actions.frame?.task;
  const { rule, subject } = calls;
  const whom = subject ? ` for ${plain(subject.id)}` : '';
  if (!rule && task) return `feats.${task.feat.name}.run${whom} (#${task.id})`;
  if (rule === 'An edit of the order') return 'a rule that ran before the inspector was watching';
  if (task && (rule === 'run' || rule === 'retarget'))
    return `feats.${task.feat.name}.${rule}${whom}`;
  const path = Object.hasOwn(rules.hooks, rule) ? `hooks.${rule}` : rule;
  return `${path}${whom}${task ? `, at ${task.feat.name} #${task.id}` : ''}`;
}

function editText({ edit, id, other, score }: WatchedEdit): string {
  if (edit === 'afterTurn') return 'rescore after a turn';
  const given = [id, score].filter((each) => each !== undefined).map((each) => brief(each));
  if (edit === 'updateActor') given.push('{ side }');
  if (other !== undefined) {
    const key = edit === 'delayBefore' ? 'before' : 'after';
    given.push(edit === 'swap' ? brief(other) : `{ ${key}: ${brief(other)} }`);
  }
  return `${edit === 'delayBefore' ? 'delayTurn' : edit}(${given.join(', ')})`;
}

function turnsOf({ turns }: Machine): Id[] {
  const ids: Id[] = [];
  for (const list of [turns.open, turns.parked, turns.coming])
    for (let turn: Turn | undefined = list.first; turn; turn = turn.next) ids.push(turn.actor.id);
  return ids;
}

/** Both orders, from just before the first place where they differ to just after the last. */
function difference(before: Id[], after: Id[]): OrderChange['moved'] {
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  if (head === before.length && head === after.length) return;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const part = (ids: Id[]) => names(ids, Math.max(0, head - 1), ids.length - Math.max(0, tail - 1));
  return { before: part(before), after: part(after) };
}

function names(ids: Id[], from: number, to: number): string {
  const some = (start: number, end: number) => ids.slice(start, end).map(plain);
  const half = MOST_NAMES / 2;
  const shown =
    to - from > MOST_NAMES
      ? [...some(from, from + half), '…', ...some(to - half, to)]
      : some(from, to);
  if (from > 0) shown.unshift('…');
  if (to < ids.length) shown.push('…');
  return shown.join(', ') || 'nobody';
}
