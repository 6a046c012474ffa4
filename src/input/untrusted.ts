import { sync } from '../model/calls.js';
import { isId, isList, isObject } from '../model/checks.js';
import { copyData, pathTo, type DataLimits } from '../model/data.js';
import type { FeatRecord } from '../model/define-rules.js';
import { messageOf, refuse, SaveError, suggest } from '../model/errors.js';
import type { Action } from '../model/game.js';
import type { BattleRecord } from '../model/record.js';
import { show } from '../random/show.js';
import { copyAction, featOf } from '../round/action-shape.js';
import { planOf } from '../round/planning.js';
import { actorOf } from '../round/roster.js';
import { checkLive, HOST_INPUTS, PLAYER_INPUTS } from './inputs.js';
import type { ApplyOptions, Input } from './types.js';

const INPUT_LIMITS: DataLimits = { depth: 16, size: 16_384 };

/** Without a budget, or with free actions, nothing else bounds what one sender can queue. */
const MOST_QUEUED = 256;

/** Turns any value into a private input that its sender may send, or refuses it. */
export function readInput(b: BattleRecord, value: unknown, sender: ApplyOptions): Input {
  const given = plain(value);
  if (!isObject(given))
    refuse('malformed', `An input is an object with a type, but got ${show(given)}.`);
  const { type, actor, action, id, index, count, late, request } = given;
  const fromHost = HOST_INPUTS.includes(type as string);
  if (!fromHost && !PLAYER_INPUTS.includes(type as string)) {
    refuse('malformed', `An input's type cannot be ${show(type)}. ${suggest(type, PLAYER_INPUTS)}`);
  }
  // A look-up that gave `undefined` must not turn a stranger into the host.
  if ('side' in sender) {
    if (fromHost || !isId(sender.side))
      refuse('forbidden', `Side ${show(sender.side)} may not send ${show(type)}.`);
    if (actorOf(b, actor).side !== sender.side)
      refuse('forbidden', `Actor ${show(actor)} is on another side.`);
  }
  checkLive(b);
  if (type === 'tick') return { type, count } as Input;
  if (type === 'join') return { type, actor, late } as Input;
  if (type === 'retract') return { type, actor, request, id } as Input;
  if (type === 'react') return { type, actor, request, index } as Input;
  if (type !== 'declare' && type !== 'perform') return { type, actor, request } as Input;

  const { actions } = planOf(actorOf(b, actor));
  if ((fromHost ? b.urgent : actions).size >= MOST_QUEUED) {
    refuse('overBudget', `No more than ${MOST_QUEUED} actions can be queued.`);
  }
  const feat = featOf(b.rules, action, true);
  const copy = copyAction(action, feat);
  // It would pass a rule's test for a card, and spend none.
  if (isList(copy.card) && !copy.card.length) refuse('malformed', 'card cannot be an empty array.');
  return { type, actor, request, action: validated(feat, copy) } as Input;
}

function plain(value: unknown): unknown {
  try {
    return copyData(value, 'input', false, INPUT_LIMITS);
  } catch (error) {
    // Getters and proxies can throw anything.
    refuse('malformed', error instanceof SaveError ? error.message : 'The input cannot be read.');
  }
}

/** The action as its feat's schema gives it back. A schema need not mention `feat` or `card`. */
function validated({ name, schema }: FeatRecord, action: Action): unknown {
  if (!schema) return action;
  let result;
  try {
    result = sync(schema['~standard'].validate(action)) as Awaited<
      ReturnType<(typeof schema)['~standard']['validate']>
    >;
  } catch (error) {
    refuse('malformed', `The schema of feat ${show(name)} failed: ${show(messageOf(error))}`);
  }
  if (!result.issues) return plain({ card: action.card, ...(result.value as object), feat: name });
  const [issue] = result.issues;
  const keys = (issue?.path ?? []).map((step) => (typeof step === 'object' ? step.key : step));
  refuse(
    'malformed',
    `${(keys as (string | number)[]).reduce<string>(pathTo, 'input.action')} is wrong: ${show(issue?.message)}`,
  );
}
