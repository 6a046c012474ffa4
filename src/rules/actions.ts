import { isObject } from '../data/checks.js';
import { setField } from '../data/json.js';
import { isReference } from '../data/paths.js';
import { refuse, suggest } from '../model/errors.js';
import type { Action } from '../model/game.js';
import { show } from '../random/show.js';
import type { FeatRecord, Rulebook } from './rulebook.js';

/** Without a budget, or with free actions, nothing else bounds what one sender can queue. */
export const MOST_QUEUED = 256;

/** The feat that an action names, once its target is known to fit. Inputs come `fromOutside`. */
export function featOf(rules: Rulebook, action: unknown, fromOutside: boolean): FeatRecord {
  if (!isObject(action)) {
    refuse('malformed', `An action is an object like { feat, target }, but got ${show(action)}.`);
  }
  const name = action.feat;
  const feat = name === undefined ? rules.defaultFeat : rules.feats.get(name as string);
  if (feat && fitsTarget(feat, action.target) && !(fromOutside && feat.internal)) return feat;
  return explain(rules, name, feat, fromOutside);
}

const fitsTarget = ({ targeted }: FeatRecord, target: unknown) =>
  !targeted === (target === undefined) || targeted === 'optional';

function explain(
  rules: Rulebook,
  name: unknown,
  feat: FeatRecord | undefined,
  fromOutside: boolean,
): never {
  if (!feat) {
    if (typeof name !== 'string') {
      refuse('malformed', 'The action needs the name of a feat, or the rules a defaultFeat.');
    }
    const known = [...rules.feats.values()].filter((each) => !(fromOutside && each.internal));
    const hint = suggest(
      name,
      known.map((each) => each.name),
    );
    refuse('unknownFeat', `Feat ${show(name)} is not defined. ${hint}`);
  }
  const quoted = show(feat.name);
  if (fromOutside && feat.internal) {
    refuse('forbidden', `Feat ${quoted} is internal: only rules may queue it.`);
  }
  refuse(
    'malformed',
    feat.targeted
      ? `Feat ${quoted} needs a target. Write { feat: ${quoted}, target }.`
      : `Feat ${quoted} takes no target. Leave it out, or give the feat targeted: true.`,
  );
}

/** Whether an action has a field that could be one of the game's own objects. */
export const holdsObjects = (action: Record<string, unknown>): boolean =>
  Object.keys(action).some((key) => key !== 'card' && isReference(action[key]));

/** A shallow copy, with `feat` filled in. */
export function copyAction(given: unknown, feat: FeatRecord): Action {
  const fields = given as Action;
  // Spreading, and above all spreading while adding `feat`, costs several times these literals.
  const action: Action =
    fields.target !== undefined ? { feat: feat.name, target: fields.target } : { feat: feat.name };
  for (const key in fields) {
    if (key === 'feat' || key === 'target') continue;
    const value = fields[key];
    setField(action, key, key === 'card' && Array.isArray(value) ? value.slice() : value);
  }
  return action;
}
