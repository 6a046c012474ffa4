import { isList } from '../model/checks.js';
import type { Rulebook } from '../model/define-rules.js';
import { messageOf, suggest } from '../model/errors.js';
import { HEAR_ALL, type BattleEvent } from '../model/events.js';
import type { PendingData } from '../model/snapshot.js';
import {
  aCount,
  aFlag,
  anId,
  fault,
  fields,
  is,
  listOf,
  oneOf,
  optional,
  type Shape,
} from '../model/shape.js';
import { isGeneratorState } from '../random/rng.js';
import { show } from '../random/show.js';
import { featOf } from '../round/action-shape.js';
import { strategyOf } from '../round/create.js';
import { MOMENTS } from '../round/effects.js';

const nameOf =
  (what: string, known: Map<string, unknown>): Shape =>
  (name, path) => {
    if (known.has(name as string)) return;
    fault(
      path,
      `is ${show(name)}, which is no ${what} of these rules. ${suggest(name, [...known.keys()])}`,
    );
  };

/** An action that these rules could play. A recorded input may leave out the default feat. */
export const actionShape = (rules: Rulebook, feat = nameOf('feat', rules.feats)): Shape =>
  fields(
    { feat, card: optional((card, path) => (isList(card) ? listOf(anId) : anId)(card, path)) },
    (action, path) => {
      try {
        featOf(rules, action, false);
      } catch (error) {
        fault(path, `is wrong. ${messageOf(error)}`);
      }
    },
  );

/** The types of all that is in a save. How the parts refer to each other is checked afterwards. */
export function saveShape(rules: Rulebook): Shape {
  const strategy = strategyOf(rules);
  const order = strategy.shapes();
  const amount = is('a number, 0 or more', (value) => typeof value === 'number' && value >= 0);
  const action = actionShape(rules);
  const cause = optional(fields({ id: aCount, actor: anId, action }));
  const who = { actor: anId, left: optional(anId) };

  const task = (...stages: string[]) =>
    fields({
      ...who,
      kind: oneOf('action'),
      id: aCount,
      action,
      cause,
      source: oneOf('input', 'ai', 'rules'),
      cost: amount,
      credit: oneOf(0, 1, 2),
      stage: oneOf(...stages),
      due: aCount,
    });
  const queued = task('queued', 'prepared');
  const plan = { actions: listOf(queued), spent: amount, committed: aFlag, auto: aFlag };
  const prompt = fields({
    ...who,
    ...plan,
    kind: oneOf('action', 'offer', 'ask'),
    id: aCount,
    cause,
    options: listOf(action),
    begun: aFlag,
    request: aCount,
  });
  const pending = listOf((value, path) =>
    ((value as PendingData | null)?.kind === 'action' ? queued : prompt)(value, path),
  );

  const turns = (...stages: string[]) =>
    listOf(
      fields({
        ...who,
        stage: oneOf(...stages),
        serial: aCount,
        pinned: aFlag,
        dealt: aFlag,
        extra: aFlag,
        cut: aFlag,
        active: aFlag,
        request: aCount,
        elapsed: aCount,
        done: optional(listOf(action)),
      }),
    );

  const pile = listOf(fields({ id: anId, feat: optional(nameOf('feat', rules.feats)) }));
  const actor = fields({
    ...plan,
    id: anId,
    side: anId,
    serial: aCount,
    rank: order.rank,
    played: aCount,
    skip: aFlag,
    timedOut: oneOf(true, false, 'secret'),
    secretId: aCount,
    clock: optional(fields({ elapsed: aCount, turn: aCount })),
    deck: optional(
      fields({ draw: pile, hand: pile, reserved: pile, discard: pile, removed: pile }),
    ),
  });

  const effect = fields({
    id: aCount,
    kind: nameOf('effect', rules.effects),
    on: anId,
    source: optional(anId),
    since: aCount,
    until: optional(fields({ at: oneOf(...MOMENTS), of: anId, count: aCount })),
    endsWithSource: optional(aFlag),
  });

  const event = fields<BattleEvent>(
    { type: oneOf(...Object.keys(HEAR_ALL)), round: aCount },
    (value, path) => {
      const { type } = value;
      if (/^(action|declared)/.test(type))
        fields({ actor: anId, id: aCount, action, cause })(value, path);
      else if (/^(turn|timeout|committed|joined|left)/.test(type))
        fields({ actor: anId })(value, path);
      else if (type.startsWith('effect'))
        fields({ effect: fields({ id: aCount, on: anId }) })(value, path);
      if (/^(actionDropped|declared|joined|request)/.test(type))
        fields({ side: anId })(value, path);
    },
  );

  return fields({
    planning: oneOf(rules.planning),
    orderedBy: oneOf(strategy.name),
    order: order.saved,
    stage: oneOf('idle', 'planning', 'playing', 'closing', 'over'),
    round: aCount,
    time: aCount,
    dealt: aFlag,
    ending: aFlag,
    lastAction: aCount,
    lastEffect: aCount,
    lastRequest: aCount,
    lastActor: aCount,
    lastTurn: aCount,
    moment: aCount,
    stalled: aCount,
    random: is('four 32-bit integers, not all zero', isGeneratorState),
    actors: listOf(actor),
    acted: listOf(anId),
    turns: turns('fresh', 'starting', 'running'),
    open: turns('plan', 'starting', 'running', 'ending'),
    parked: turns('plan', 'running'),
    current: optional(task('started', 'ended')),
    agenda: pending,
    spawned: pending,
    urgent: listOf(queued),
    later: listOf(queued),
    effects: listOf(effect),
    events: listOf(event),
    heard: aCount,
  });
}
