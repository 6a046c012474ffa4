import type { EarlyEdit as Edit } from '../../../format/current.js';
import type { Id } from '../../../model/game.js';
import { checkScore } from '../../../order/score.js';
import type { Ordering } from '../../../order/strategy.js';
import type { TurnParts } from './turns.js';
import * as edits from './edits.js';

// The way in for edits of the order. One that comes before the order is worked out waits for it.

/** Listed, since a bundler keeps all of a namespace that is indexed, and code to build it. */
const EDITS = {
  actNext: edits.actNext,
  delayBefore: edits.delayBefore,
  delayTurn: edits.delayTurn,
  extraTurn: edits.extraTurn,
  passLead: edits.passLead,
  rescore: edits.rescore,
  reverseSides: edits.reverseSides,
  swap: edits.swap,
};

export function editOrder(m: TurnParts, edit: Edit, waited = false): boolean {
  const done = m.observers?.edit(edit, waited);
  const taken = applyOrKeep(m, edit);
  done?.(taken);
  return taken;
}

function applyOrKeep(m: TurnParts, edit: Edit): boolean {
  const { round, stages } = m;
  if (stages && !stages.current) {
    // It is for the next stage, whose order is not known yet.
    return (round.phase === 'opening' || round.phase === 'playing') && keep(m, edit);
  }
  checkMeaning(round.order, edit.edit);
  if (mustWait(m, edit)) return keep(m, edit);
  const noteEdit = m.fog?.beforeEdit(
    false,
    edit.edit === 'setInitiative' || edit.edit === 'rescore',
  );
  const applied = apply(m, edit);
  m.pools?.settle();
  noteEdit?.();
  return applied;
}

/** Applies the edits that waited for the order, in call order. */
export function applyEarlyEdits(m: TurnParts): void {
  const { earlyEdits = [] } = m.turns;
  m.turns.earlyEdits = undefined;
  for (const edit of earlyEdits)
    m.calls.attempt('change', 'An edit of the order', undefined, undefined, () =>
      editOrder(m, edit, true),
    );
}

function apply(m: TurnParts, { edit, id, other, score }: Edit): boolean {
  return edit === 'setInitiative'
    ? edits.setInitiative(m, id!, score!)
    : EDITS[edit](m, id!, other!);
}

function mustWait(m: TurnParts, { edit }: Edit): boolean {
  // These two need no order, but a rescore must come after a `setInitiative` that it undoes.
  if (edit === 'reverseSides') return false;
  if (edit === 'rescore') return !!m.turns.earlyEdits;
  return !m.round.laidOut && m.round.phase !== 'idle' && m.corrects('earlyEdits');
}

/** Keeps an edit, unless it names an actor that is not there, or one actor twice. */
function keep({ roster, turns }: TurnParts, edit: Edit): boolean {
  const { id, other } = edit;
  const isThere = (each: Id | undefined) => !!roster.find(each!)?.takesTurns;
  if (edit.edit === 'setInitiative') edit = { ...edit, score: checkScore(edit.score!) };
  if (edit.edit === 'delayTurn' && roster.list.size < 2) return false;
  if (edit.edit === 'passLead') {
    if (!roster.ids(id).length) return false;
  } else if (id !== undefined || (edit.edit !== 'rescore' && edit.edit !== 'reverseSides')) {
    if (!isThere(id) || id === other || (other !== undefined && !isThere(other))) return false;
  }
  (turns.earlyEdits ??= []).push(edit);
  return true;
}

function checkMeaning(order: Ordering, edit: Edit['edit']): void {
  const advice = adviceAgainst(order, edit);
  const call = edit === 'delayBefore' ? 'delayTurn' : edit;
  if (advice) throw new TypeError(`ctx.${call} has no meaning under ${order.name}. ${advice}`);
}

function adviceAgainst(order: Ordering, edit: Edit['edit']): string | false | undefined {
  switch (edit) {
    case 'setInitiative':
      return !order.setScore && 'It needs byInitiative.';
    case 'rescore':
      return !order.rescore && 'It needs byInitiative or byCharge.';
    case 'reverseSides':
    case 'passLead':
      return !order.passLead && 'It needs bySides.';
    case 'delayTurn':
    case 'delayBefore':
    case 'swap':
      if (order.timeline) return 'Use actNext, or change a speed and rescore.';
  }
  return order.beats && 'Everyone acts at once: use enqueue, followUp or cancelAction.';
}
