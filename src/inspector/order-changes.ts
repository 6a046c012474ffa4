import type { AnyEvent } from '../model/any-game.js';
import type { Id } from '../model/game.js';
import type { Core, ObservedEdit, Observer, RuleCall, Turn } from '../round/port.js';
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
  /** It is no edit: the round was cut short, or a stage is to be played again. */
  turnsTo?: 'end' | 'again';
}

const MOST_NAMES = 10;
const PLACING = ['actNext', 'delayTurn', 'delayBefore', 'swap', 'extraTurn', 'activate'];

/** Tells a listener of each edit of a battle's order. */
export class OrderWatch implements Observer {
  /** Who made each edit that waits for the order, since that rule is long over when it is applied. */
  private readonly makers = new WeakMap<ObservedEdit, string>();
  /** How many calls of `endRound` have been told, so that a rule is not blamed for one that it set off. */
  private cuts = 0;

  constructor(
    private readonly holder: { readonly core: Core },
    private readonly listener: (change: OrderChange) => void,
  ) {}

  rule<T>(call: RuleCall, run: () => T): T {
    const { core } = this.holder;
    const { cuts } = this;
    const { cutShort, stage } = core.round;
    try {
      const result = run();
      if (result && call.rule === `stages.${stage.name}.again`)
        this.tell(
          'again',
          `repeat of stage ${brief(stage.name)}`,
          call.rule,
          'The stage is played once more.',
        );
      return result;
    } finally {
      if (!cutShort && core.round.cutShort && cuts === this.cuts) {
        this.cuts++;
        this.tell(
          'end',
          'endRound()',
          runningRule(core),
          'Open turns end, and later turns and stages are not played.',
        );
      }
    }
  }

  private tell(turnsTo: 'end' | 'again', edit: string, rule: string, outcome: string): void {
    this.listener({ edit, rule, outcome, event: undefined, placed: [], turnsTo });
  }

  edit(edit: ObservedEdit, waited: boolean) {
    const { core } = this.holder;
    const rule = waited
      ? (this.makers.get(edit) ?? 'a rule that ran before the inspector was watching')
      : ruleBehind(core, edit);
    const before = turnsOf(core);
    const known = core.journal.events.length;
    const waiting = core.turns.earlyEdits?.length ?? 0;
    return (taken: boolean) => {
      const event = core.journal.events.slice(known).find(({ type }) => type === 'orderChanged');
      const kept = core.turns.earlyEdits?.[waiting];
      if (kept) this.makers.set(kept, rule);
      const after = turnsOf(core);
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
              : stillOutcome(core, edit, after),
        ...(moved && { moved }),
        event,
        placed: event && PLACING.includes(edit.edit) ? placedBy(edit) : [],
      };
      this.listener(change);
    };
  }
}

const placedBy = ({ edit, id, other }: ObservedEdit) => (edit === 'swap' ? [id!, other!] : [id!]);

/** What an edit did that left the turn list as it found it. */
function stillOutcome(core: Core, { edit }: ObservedEdit, turns: Id[]): string {
  if (edit === 'afterTurn') return `Now: ${names(turns, 0, turns.length)}`;
  if (edit === 'skipTurn') return 'Its next turn will be skipped.';
  if (edit === 'passLead') return 'That side opens the next round.';
  return core.round.order.timeline ? 'The timeline is worked out afresh.' : 'No turn moved.';
}

function ruleBehind(core: Core, { edit }: ObservedEdit): string {
  if (edit === 'activate') return 'the side’s pick';
  if (edit === 'afterTurn') return `${core.round.order.name}, with rescore: 'turn'`;
  return runningRule(core);
}

function runningRule({ calls, frames, rules }: Core): string {
  const task = frames.present?.task;
  const { rule, subject } = calls;
  const whom = subject ? ` for ${plain(subject.id)}` : '';
  if (!rule && task) return `feats.${task.feat.name}.run${whom} (#${task.id})`;
  if (task && (rule === 'run' || rule === 'retarget'))
    return `feats.${task.feat.name}.${rule}${whom}`;
  const path = Object.hasOwn(rules.hooks, rule) ? `hooks.${rule}` : rule;
  return `${path}${whom}${task ? `, at ${task.feat.name} #${task.id}` : ''}`;
}

function editText({ edit, id, other, score }: ObservedEdit): string {
  if (edit === 'afterTurn') return 'rescore after a turn';
  const given = [id, score].filter((each) => each !== undefined).map((each) => brief(each));
  if (edit === 'updateActor') given.push('{ side }');
  if (other !== undefined) {
    const key = edit === 'delayBefore' ? 'before' : 'after';
    given.push(edit === 'swap' ? brief(other) : `{ ${key}: ${brief(other)} }`);
  }
  return `${edit === 'delayBefore' ? 'delayTurn' : edit}(${given.join(', ')})`;
}

function turnsOf({ turns }: Core): Id[] {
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
