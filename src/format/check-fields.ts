import { isList } from '../data/checks.js';
import {
  aCount,
  aFlag,
  anId,
  anything,
  fault,
  fields,
  is,
  listOf,
  oneOf,
  optional,
  pairOf,
  record,
  type Shape,
} from '../data/shape.js';
import type { AnyEvent } from '../model/any-game.js';
import { messageOf, suggest } from '../model/errors.js';
import type { EventType } from '../model/events.js';
import { isScore } from '../order/score.js';
import { isGeneratorState } from '../random/rng.js';
import { show } from '../random/show.js';
import { featOf } from '../rules/actions.js';
import { CORRECTIONS, type Correction } from '../rules/corrections.js';
import { UNTIL_MOMENTS, type Rulebook } from '../rules/rulebook.js';
import { ORDER_SHAPES } from './check-orders.js';
import type {
  EarlyEdit,
  Position,
  SavedGuard,
  SavedVacancy,
  SavedActor,
  SavedEffect,
  SavedHead,
  SavedPrompt,
  SavedTask,
  SavedTurn,
} from './current.js';
import { anchorsShape } from './sharing.js';

const nameOf =
  (what: string, known: Map<string, unknown>): Shape =>
  (name, path) => {
    if (known.has(name as string)) return;
    fault(
      path,
      `is ${show(name)}, which is no ${what} of these rules. ${suggest(name, [...known.keys()])}`,
    );
  };

const correction: Shape = (name, path) => {
  if (CORRECTIONS.includes(name as Correction)) return;
  fault(path, `is ${show(name)}, which needs a newer Roundkeeper.`);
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
  const order = ORDER_SHAPES[rules.order.name]();
  const amount = is('a number, 0 or more', (value) => typeof value === 'number' && value >= 0);
  const action = actionShape(rules);
  const cause = optional(fields({ id: aCount, actor: anId, action }));
  const who = { actor: anId, left: optional(anId) };

  const task = (...stages: string[]) =>
    record<SavedTask>({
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
  const prompt = record<SavedPrompt>({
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
    ((value as SavedTask | null)?.kind === 'action' ? queued : prompt)(value, path),
  );

  const turns = (...stages: string[]) =>
    listOf(
      record<SavedTurn>({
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
  const actor = record<SavedActor>({
    ...plan,
    id: anId,
    side: anId,
    serial: aCount,
    rank: order.rank,
    played: aCount,
    skip: aFlag,
    timedOut: oneOf(true, false, 'secret'),
    secretId: aCount,
    takesTurns: optional(oneOf(false)),
    clock: optional(fields({ elapsed: aCount, turn: aCount })),
    deck: optional(
      fields({ draw: pile, hand: pile, reserved: pile, discard: pile, removed: pile }),
    ),
  });

  const effect = record<SavedEffect>({
    id: aCount,
    kind: nameOf('effect', rules.effects),
    on: anId,
    source: optional(anId),
    data: anything,
    since: aCount,
    until: optional(fields({ at: oneOf(...UNTIL_MOMENTS), of: anId, count: aCount })),
    endsWithSource: optional(aFlag),
  });

  const earlyEdit = record<EarlyEdit>(
    {
      edit: oneOf('actNext', 'extraTurn', ...order.edits),
      id: optional(anId),
      other: optional(anId),
      score: anything,
    },
    ({ edit, score }, path) =>
      edit === 'setInitiative' && is('a score', isScore)(score, `${path}.score`),
  );

  return record<Omit<SavedHead, 'format' | 'version' | 'shared' | 'wait'> & Position>({
    planning: oneOf(rules.planning.name),
    orderedBy: oneOf(rules.order.name),
    state: anything,
    result: anything,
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
    events: listOf(eventShape(action, cause)),
    heard: aCount,
    anchors: anchorsShape(),
    departed: optional(listOf(pairOf(anId))),
    corrections: optional(listOf(correction)),
    vacancies: optional(
      listOf(
        record<SavedVacancy>({
          actor: anId,
          before: aCount,
          was: oneOf('ordered', 'pinned', 'open'),
        }),
      ),
    ),
    edits: optional(listOf(earlyEdit)),
    guard: optional(
      record<SavedGuard>({ weight: aCount, depth: aCount, depths: listOf(pairOf(aCount)) }),
    ),
  });
}

/** Checks what views and presenters rely on in an event. */
export function eventShape(action: Shape, cause: Shape): Shape {
  const ofActor = { actor: anId };
  const ofAction = { actor: anId, id: aCount, action, cause };
  const ofEffect = { effect: fields({ id: aCount, on: anId }) };
  const byType: Record<EventType, Record<string, Shape>> = {
    roundStart: {},
    request: { side: anId },
    declared: { ...ofAction, side: anId },
    committed: ofActor,
    timeout: ofActor,
    turnStart: ofActor,
    actionStart: ofAction,
    cue: {},
    actionEnd: ofAction,
    actionDropped: { ...ofAction, side: anId },
    turnEnd: ofActor,
    turnSkipped: ofActor,
    turnDelayed: ofActor,
    turnResumed: ofActor,
    orderChanged: {},
    joined: { actor: anId, side: anId },
    left: ofActor,
    effectAdded: ofEffect,
    effectEnded: ofEffect,
    roundEnd: {},
    battleEnd: {},
    chosen: { actor: anId, side: anId },
    effectChanged: ofEffect,
    actorChanged: { actor: anId, side: anId },
    cardsMoved: { actor: anId, side: anId },
  };
  return fields<AnyEvent>({ type: oneOf(...Object.keys(byType)), round: aCount }, (event, path) =>
    fields(byType[event.type])(event, path),
  );
}
