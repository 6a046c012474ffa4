import { isObject, isPlainObject, need, needOneOf } from '../../../data/checks.js';
import { isReference } from '../../../data/paths.js';
import { refuse } from '../../../model/errors.js';
import type { Action } from '../../../model/game.js';
import { show } from '../../../random/show.js';
import { copyAction, featOf } from '../../../rules/actions.js';
import type { FeatRecord } from '../../../rules/rulebook.js';
import type { Parts } from '../parts.js';
import type { Actor, Plan } from '../records.js';
import { fitsStage } from './price.js';

// What an actor has to choose from, before any rule has judged it.

/** As deep as an untrusted input can be. It also ends a comparison of two objects with cycles. */
const MOST_DEEP = 16;

/** The feats that are worth trying for a plan. A feat's `options` need not make sense for the others. */
export function featsToTry(m: Parts, actor: Actor, plan: Plan): readonly FeatRecord[] {
  const { declarable } = m.rules;
  if (!m.rules.featsOf && !m.stages) return declarable;
  const own = m.rules.featsOf && featsOf(m, actor);
  const feats = [];
  for (const feat of declarable) {
    if (own && !own.includes(feat.name)) continue;
    if (!m.stages || plan !== actor || fitsStage(m, actor, feat)) feats.push(feat);
  }
  return feats;
}

export function candidates(m: Parts, actor: Actor, feat: FeatRecord): Action[] {
  const { name, options, targeted } = feat;
  if (!options) return targeted && targeted !== 'optional' ? [] : [{ feat: name }];
  const listed: Action[] = [];
  m.calls.call('query', `feats.${name}.options`, actor, undefined, (ctx) => {
    for (const option of options(ctx)) listed.push(toAction(m, feat, option));
  });
  // Where the options give actions without a target themselves, those are the ones meant.
  if (targeted === 'optional' && listed.every((action) => action.target !== undefined))
    listed.unshift({ feat: name });
  return listed;
}

/** An option is a whole action or a mere target. */
export function toAction(m: Parts, { name, targeted }: FeatRecord, option: unknown): Action {
  const whole = isObject(option) && (!targeted || option.feat === name || 'target' in option);
  const action = whole ? { ...option, feat: name } : { feat: name, target: option };
  // A mere target, of a feat that takes one, leaves nothing to check or to copy.
  if (!whole && targeted && option !== undefined) return action;
  return copyAction(action, featOf(m.rules, action, false));
}

/** Holds a declaration to `featsOf` and `onlyOptions`. */
export function checkOnOffer(
  m: Parts,
  actor: Actor,
  plan: Plan,
  feat: FeatRecord,
  action: Action,
): void {
  // That is the better refusal, and `price` gives it.
  if (plan === actor && !fitsStage(m, actor, feat)) return;
  const [who, name] = [show(actor.id), show(feat.name)];
  if (m.rules.featsOf && !featsOf(m, actor).includes(feat.name))
    refuse('notAllowed', `Actor ${who} does not have feat ${name}.`);
  if (!m.rules.onlyOptions || !feat.options) return;
  // An option that names no card may be paid for with any.
  const fits = (option: Action) => isAlike({ card: action.card, ...option }, action, MOST_DEEP);
  if (!candidates(m, actor, feat).some(fits))
    refuse('notAllowed', `That is not one of the options that feat ${name} gives actor ${who}.`);
}

function featsOf({ calls, rules }: Parts, actor: Actor): string[] {
  return calls.call('query', 'featsOf', actor, undefined, (ctx) => {
    const given: unknown = rules.featsOf!(ctx);
    need(
      isReference(given) && Symbol.iterator in given,
      'What featsOf gives',
      'a list of feats',
      given,
    );
    return Array.from(given as Iterable<string>, (name) =>
      rules.feats.has(name) ? name : needOneOf('A feat of featsOf', name, [...rules.feats.keys()]),
    );
  });
}

/** An instance of a class is like nothing but itself. */
function isAlike(a: unknown, b: unknown, depth: number): boolean {
  if (a === b) return true;
  const isData = (value: unknown): value is Record<string, unknown> =>
    Array.isArray(value) || (isObject(value) && isPlainObject(value));
  return (
    depth > 0 &&
    isData(a) &&
    isData(b) &&
    Array.isArray(a) === Array.isArray(b) &&
    Object.keys({ ...a, ...b }).every((key) => isAlike(a[key], b[key], depth - 1))
  );
}
