import { isId, isList, isObject, isPromise } from '../data/checks.js';
import { copyData, pathTo, type DataLimits } from '../data/json.js';
import type { AnyInput } from '../model/any-game.js';
import { refuse, RuleError, SaveError, suggest } from '../model/errors.js';
import type { Action } from '../model/game.js';
import type { ApplyOptions } from '../model/inputs.js';
import { show } from '../random/show.js';
import { INPUTS, planOf, type Core } from '../round/port.js';
import { copyAction, featOf, MOST_QUEUED } from '../rules/actions.js';
import type { FeatRecord } from '../rules/rulebook.js';
import { checkAsked } from './asked.js';
import { trustedIn, withOriginals, type Listing } from './listed.js';

const INPUT_LIMITS: DataLimits = { depth: 16, size: 16_384 };

/**
 * Turns any value into a private input that its sender may send, or refuses it. The faults of a
 * schema go to `tellHost`, since they may quote secrets. A `listed` action keeps its objects,
 * and is checked only if it has been edited.
 */
export function readInput(
  core: Core,
  value: unknown,
  sender: ApplyOptions,
  tellHost: (error: RuleError) => void,
  listed: WeakMap<object, Listing> | undefined,
): AnyInput {
  const trusted = readable(() => {
    const action = listed && isObject(value) && (value.action as object);
    const listing = action && listed.get(action);
    return listing ? trustedIn(core, listing, action) : undefined;
  });
  const given = plain(value, trusted);
  if (!isObject(given))
    refuse('malformed', `An input is an object with a type, but got ${show(given)}.`);
  const { type, actor, action } = given;
  const kind =
    typeof type === 'string' && Object.hasOwn(INPUTS, type) && INPUTS[type as AnyInput['type']];
  if (!kind) {
    const known = Object.entries(INPUTS).flatMap(([name, { from }]) =>
      from === 'player' ? name : [],
    );
    refuse('malformed', `An input's type cannot be ${show(type)}. ${suggest(type, known)}`);
  }
  const fromHost = kind.from === 'host';
  // A look-up that gave `undefined` must not turn a stranger into the host.
  if ('side' in sender) {
    if (fromHost || !isId(sender.side))
      refuse('forbidden', `Side ${show(sender.side)} may not send ${show(type)}.`);
    if (core.actorFor(sender.side, actor).side !== sender.side)
      refuse('forbidden', `Actor ${show(actor)} is on another side.`);
  }
  core.checkLive();
  if (sender.asked !== undefined) checkAsked(core, fromHost ? undefined : actor, sender);
  const input: Record<string, unknown> = { type };
  for (const key in kind.fields) input[key] = given[key];
  if (!('action' in input)) return input as AnyInput;

  const owner = core.roster.get(actor);
  const { actions } = planOf(owner);
  if ((fromHost ? core.queue.performed : actions).size >= MOST_QUEUED) {
    refuse('overBudget', `No more than ${MOST_QUEUED} actions can be queued.`);
  }
  const feat = featOf(core.rules, action, true);
  const copy = copyAction(action, feat);
  // It would pass a rule's test for a card, and spend none.
  if (isList(copy.card) && !copy.card.length) refuse('malformed', 'card cannot be an empty array.');
  // An edited one has been copied, and is no longer on the list.
  if (trusted && listed?.has(action as Action)) return { ...input, action: copy } as AnyInput;
  const round = core.round.number;
  const blame = (cause: unknown) => tellHost(new RuleError('schema', round, owner.id, copy, cause));
  return { ...input, action: validated(feat, copy, blame, trusted) } as AnyInput;
}

const plain = (value: unknown, exempt: DataLimits['exempt']): unknown =>
  readable(() => copyData(value, 'input', false, { ...INPUT_LIMITS, exempt }));

function readable<T>(read: () => T): T {
  try {
    return read();
  } catch (error) {
    // Getters and proxies can throw anything.
    refuse('malformed', error instanceof SaveError ? error.message : 'The input cannot be read.');
  }
}

/** The action as its feat's schema gives it back. A schema need not mention `feat` or `card`. */
function validated(
  { name, schema }: FeatRecord,
  action: Action,
  blame: (cause: unknown) => void,
  trusted: DataLimits['exempt'],
): unknown {
  if (!schema) return action;
  let result;
  try {
    result = schema['~standard'].validate(action);
  } catch (error) {
    blame(error);
    refuse('malformed', `The schema of feat ${show(name)} failed.`);
  }
  if (isPromise(result)) {
    // zod answers with a promise when a check throws, so only the outcome tells the two faults apart.
    result.then(() => blame(new TypeError('A schema cannot be async.')), blame);
    refuse('malformed', `The schema of feat ${show(name)} failed. It cannot be async, or throw.`);
  }
  if (!result.issues) {
    const whole = { card: action.card, ...(result.value as object), feat: name };
    return plain(trusted ? withOriginals(whole, action, trusted) : whole, trusted);
  }
  const [issue] = result.issues;
  const keys = (issue?.path ?? []).map((step) => (typeof step === 'object' ? step.key : step));
  refuse(
    'malformed',
    `${(keys as (string | number)[]).reduce<string>(pathTo, 'input.action')} is wrong: ${show(issue?.message)}`,
  );
}
