import { isList } from '../data/checks.js';
import {
  aCount,
  aFlag,
  anId,
  aNumber,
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
import { messageOf } from '../model/errors.js';
import { isScore } from '../order/score.js';
import { isGeneratorState } from '../random/rng.js';
import { show } from '../random/show.js';
import { featOf } from '../rules/actions.js';
import { CORRECTIONS, type Correction } from '../rules/corrections.js';
import { UNTIL_MOMENTS, type Rulebook, type StageRecord } from '../rules/rulebook.js';
import { eventShape } from './check-events.js';
import { anAmount as amount, type NameShapes } from './check-names.js';
import type {
  EarlyEdit,
  SavedParts,
  SavedGuard,
  SavedVacancy,
  SavedActor,
  SavedBeat,
  SavedEffect,
  SavedSight,
  SavedStages,
  SavedHead,
  SavedPrompt,
  SavedTask,
  SavedTurn,
} from './current.js';
import { anchorsShape } from './sharing.js';

const correction: Shape = (name, path) => {
  if (CORRECTIONS.includes(name as Correction)) return;
  fault(path, `is ${show(name)}, which needs a newer Roundkeeper.`);
};

/** An action that these rules could play. A recorded input may leave out the default feat. */
export const actionShape = (rules: Rulebook, feat: Shape): Shape =>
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

export function deckShape({ feats }: NameShapes): Shape {
  const pile = listOf(fields({ id: anId, feat: optional(feats) }));
  return fields({ draw: pile, hand: pile, reserved: pile, discard: pile, removed: pile });
}

/** The fields of an effect that do not depend on the battle that it is in. */
export const effectShapes = ({ effects, stages }: NameShapes) => ({
  kind: effects,
  source: optional(anId),
  data: anything,
  until: optional(
    fields({ at: oneOf(...UNTIL_MOMENTS), of: anId, count: aCount, stage: optional(stages) }),
  ),
  endsWithSource: optional(aFlag),
});

/** The types of all that is in a save. How the parts refer to each other is checked afterwards. */
export function saveShape(rules: Rulebook, inUse: StageRecord, names: NameShapes): Shape {
  const stageName = names.stages;
  // What a stage that is gone had kept for later rounds is simply dropped.
  const stillThere = (name: unknown) => rules.stages?.find((stage) => stage.name === name);
  const amounts = optional(names.amounts);
  const action = actionShape(rules, names.feats);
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
      queuedIn: optional(stageName),
      refund: amounts,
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
    elapsed: optional(aCount),
    bonus: optional(aNumber),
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
        group: optional(aCount),
        pool: optional(listOf(anId)),
        used: optional(oneOf(true)),
      }),
    );

  const stageRank: Shape = (pair, path) => {
    pairOf(anything)(pair, path);
    const [name, rank] = pair as unknown[];
    const stage = stillThere(name);
    if (stage) stage.order.shapes().rank(rank, `${path}[1]`);
  };
  const stageOrder = fields<SavedStages['orders'][number]>({}, (saved, path) => {
    const stage = stillThere(saved.stage);
    if (stage)
      fields({ orderedBy: oneOf(stage.order.name), order: stage.order.shapes().saved })(
        saved,
        path,
      );
  });
  const ticksById: Shape = (pair, path) => {
    pairOf(anId)(pair, path);
    aCount((pair as unknown[])[1], `${path}[1]`);
  };
  const actor = record<SavedActor>({
    ...plan,
    id: anId,
    side: anId,
    serial: aCount,
    rank: inUse.order.shapes().rank,
    ranks: optional(listOf(stageRank)),
    bonus: optional(aNumber),
    laterBonus: optional(aNumber),
    played: aCount,
    skip: aFlag,
    timedOut: oneOf(true, false, 'secret'),
    secretId: aCount,
    takesTurns: optional(oneOf(false)),
    resources: amounts,
    clock: optional(fields({ elapsed: aCount, turn: aCount })),
    deck: optional(deckShape(names)),
  });

  const effect = record<SavedEffect>({
    ...effectShapes(names),
    id: aCount,
    on: anId,
    since: aCount,
  });

  const earlyEdit = record<EarlyEdit>(
    {
      edit: oneOf(
        'actNext',
        'extraTurn',
        'delayTurn',
        'delayBefore',
        'swap',
        'setInitiative',
        'rescore',
        'reverseSides',
        'passLead',
      ),
      id: optional(anId),
      other: optional(anId),
      score: anything,
    },
    ({ edit, score }, path) =>
      edit === 'setInitiative' && is('a score', isScore)(score, `${path}.score`),
  );

  return record<Omit<SavedHead, 'format' | 'version' | 'shared' | 'wait'> & SavedParts>({
    planning: oneOf(rules.pass.planning.name),
    orderedBy: oneOf(rules.pass.order.name),
    state: anything,
    result: anything,
    order: rules.pass.order.shapes().saved,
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
    stages: optional(
      record<SavedStages>({
        last: optional(stageName),
        inProgress: aFlag,
        repeats: optional(aCount),
        orders: listOf(stageOrder),
      }),
    ),
    beat: optional(
      record<SavedBeat>({
        listed: listOf(cause),
        pending: listOf(queued),
        started: listOf(task('started', 'ended')),
      }),
    ),
    fog: optional(
      listOf(
        record<SavedSight>({
          side: anId,
          known: listOf(pairOf(anId)),
          departed: listOf(pairOf(anId)),
          turns: listOf(anId),
          actions: listOf(fields({ id: aCount, action: fields({}) })),
          effects: listOf(fields({ id: aCount, on: anId })),
          asked: optional(listOf(pairOf(anId))),
          acting: optional(anId),
        }),
      ),
    ),
    picked: optional(listOf(anId)),
    ready: optional(listOf(ticksById)),
    banks: optional(listOf(ticksById)),
    departed: optional(listOf(pairOf(anId))),
    corrections: optional(listOf(correction)),
    vacancies: optional(
      listOf(
        record<SavedVacancy>({
          actor: anId,
          before: aCount,
          was: oneOf('ordered', 'pinned', 'delayed', 'open'),
          group: optional(aCount),
        }),
      ),
    ),
    edits: optional(listOf(earlyEdit)),
    cutShort: optional(oneOf(true)),
    guard: optional(
      record<SavedGuard>({ weight: aCount, depth: aCount, depths: listOf(pairOf(aCount)) }),
    ),
  });
}
