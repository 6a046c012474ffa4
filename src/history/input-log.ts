import { isObject } from '../data/checks.js';
import { copyLoosely } from '../data/deep-copy.js';
import { findCommon, isReference, valueAt } from '../data/paths.js';
import type { Anchor, RecordedInput } from '../format/current.js';
import { putAt } from '../format/sharing.js';
import { applyInput, checkLive } from '../input/table.js';
import type { Input } from '../model/inputs.js';
import type { Machine } from '../round/machine.js';
import { finishAction } from '../round/step.js';

// Inputs as data that can be sent again, to the same battle at the same moment.

/** Call it before an input. What it returns adds the input to `log`, once that has been accepted. */
export function logInput(log: RecordedInput[], m: Machine, input: Input): () => void {
  const at = m.journal.moment;
  // A host's input first finishes the present action, which may move things in the state.
  const isBetweenActions = !m.actions.frame;
  const early = isBetweenActions ? anchorsOf(m, input) : undefined;
  return () => {
    const last = log.at(-1);
    if (input.type === 'tick') {
      // Ticks that time nobody out do no more than add up.
      const isQuiet = m.journal.moment === at + 1;
      if (isQuiet && last?.input.type === 'tick' && last.at + (last.calls ?? 1) === at) {
        const count = (last.input.count ?? 1) + (input.count ?? 1);
        log[log.length - 1] = {
          ...last,
          input: { type: 'tick', count },
          calls: (last.calls ?? 1) + 1,
        };
        return;
      }
    }
    log.push({
      at,
      input: copyLoosely(input),
      anchors: isBetweenActions ? early : anchorsOf(m, input),
    });
  };
}

/** Applies a logged input, with the battle's own objects in the place of their copies. */
export function sendAgain(m: Machine, { input: logged, anchors, calls = 1 }: RecordedInput): void {
  checkLive(m);
  const input = copyLoosely(logged);
  if (anchors) {
    finishAction(m);
    const objects = objectsOf(m);
    for (const [inInput, inBattle] of anchors) putAt(input, inInput, valueAt(objects, inBattle));
  }
  applyInput(m, input);
  m.journal.countMoment(calls - 1);
}

function anchorsOf(m: Machine, input: Input): Anchor[] | undefined {
  const action: unknown = 'action' in input && input.action;
  if (
    !isObject(action) ||
    !Object.keys(action).some((key) => key !== 'card' && isReference(action[key]))
  )
    return;
  // A copy, as the battle makes one too: it is only the fields that stay the same objects.
  const anchors = findCommon({ action: { ...action } }, objectsOf(m));
  return anchors.length ? anchors : undefined;
}

/** The game's own objects that a rule can change. */
const objectsOf = ({ state, roster, effects }: Machine) => ({
  state,
  decks: roster.list.toArray().map(({ deck }) => deck),
  effects: [...effects.byId.values()].map(({ effect }) => effect),
});
