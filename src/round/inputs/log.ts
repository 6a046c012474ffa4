import { isObject } from '../../data/checks.js';
import { copyIfPlain, copyLoosely } from '../../data/deep-copy.js';
import { findCommon, isReference, valueAt, type Path } from '../../data/paths.js';
import type { Anchor, RecordedInput, WaitEntry } from '../../format/current.js';
import { putAt } from '../../format/sharing.js';
import type { AnyInput } from '../../model/any-game.js';
import { holdsObjects } from '../../rules/actions.js';
import type { AllParts } from '../all-parts.js';
import { finishAction } from '../core/step.js';
import type { Trail } from '../features/waits/waits.js';
import { belongings } from '../game-objects.js';

// Inputs as data that can be sent again, to the same battle at the same moment.

/**
 * Call it before an input. What it returns adds the input to `log`, once that has been accepted.
 * Entries are replaced and never changed, so a copy of the log can share them.
 */
export function logInput(log: WaitEntry[], m: AllParts, input: AnyInput): () => void {
  const at = m.journal.moment;
  // A host's input first finishes the present action, which may move things in the state.
  const isBetweenActions = !m.frames.present;
  const early = isBetweenActions ? anchorsOf(m, input) : undefined;
  return () => {
    const last = log.at(-1);
    // Ticks that time nobody out do no more than add up.
    if (input.type === 'tick' && last && 'input' in last && last.input.type === 'tick') {
      const calls = last.calls ?? 1;
      if (last.at + calls === at && m.journal.moment === at + 1) {
        const count = (last.input.count ?? 1) + (input.count ?? 1);
        log[log.length - 1] = { at: last.at, input: { type: 'tick', count }, calls: calls + 1 };
        return;
      }
    }
    log.push({
      at,
      input: copyLoosely(input, m.rules.frozen),
      anchors: isBetweenActions ? early : anchorsOf(m, input),
    });
  };
}

/** `logInput` for the trail of a waiting feat, which also keeps what each answer was to. */
export function logInWait(trail: Trail, m: AllParts, input: AnyInput): () => void {
  const asked = copyLoosely(askedOf(m, input), m.rules.frozen);
  const add = logInput(trail.inputs, m, input);
  return () => {
    add();
    if (asked) Object.assign(trail.inputs.at(-1)!, { asked });
  };
}

/** The choice or offer that an input would answer. */
export function askedOf(
  { roster }: AllParts,
  input: AnyInput,
): { prompt?: string; options: readonly unknown[] } | undefined {
  const request =
    input.type === 'choose' || input.type === 'react'
      ? roster.find(input.actor)?.request
      : undefined;
  if (request?.kind === 'choice') return { prompt: request.prompt, options: request.asker.options };
  if (request?.kind === 'offer') return { options: request.prompt.options };
}

/** A copy of a logged input, with the battle's own objects in the place of their copies. */
export function inputFor(m: AllParts, { input: logged, anchors }: RecordedInput): AnyInput {
  const input = { ...copyLoosely(logged, m.rules.frozen) };
  if (!anchors) return input;
  finishAction(m);
  const objects = belongings(m);
  for (const [inInput, inBattle] of anchors) {
    thawWayTo(input, inInput);
    putAt(input, inInput, valueAt(objects, inBattle));
  }
  return input;
}

/** Puts copies in the place of the frozen objects that a path leads through. */
function thawWayTo(root: object, path: Path): void {
  let owner: unknown = root;
  for (const key of path.slice(0, -1)) {
    const next = valueAt(owner, [key]);
    if (!isReference(next)) return;
    if (Object.isFrozen(next)) putAt(owner as object, [key], copyIfPlain(next));
    owner = valueAt(owner, [key]);
  }
}

function anchorsOf(m: AllParts, input: AnyInput): Anchor[] | undefined {
  const action: unknown = 'action' in input && input.action;
  if (!isObject(action) || !holdsObjects(action)) return;
  // A copy, as the battle makes one too: it is only the fields that stay the same objects.
  const anchors = findCommon({ action: { ...action } }, belongings(m), {
    frozen: m.rules.frozen,
    repeats: m.corrects('repeatedObjects'),
  });
  return anchors.length ? anchors : undefined;
}
