import { fault, once } from '../data/shape.js';
import type { Id } from '../model/game.js';
import { ID_BLOCK } from '../planning/simultaneous.js';
import { show } from '../random/show.js';
import type { Rulebook, StageRecord } from '../rules/rulebook.js';
import type { ActorRef, SavedParts, SavedPrompt, SavedTask, SavedTurn } from './current.js';

/** Checks that the parts of a well-typed save make up a parts that the machine can play on from. */
export function checkLinks(
  rules: Rulebook,
  inUse: StageRecord,
  data: SavedParts,
  root: string,
): void {
  const { stage, current, beat } = data;
  const mode = inUse.planning;
  const orderedBy = inUse.order.name;
  const betweenStages = !!rules.stages && inUse === rules.pass;
  const between = stage === 'idle' || stage === 'over';
  const secret = stage === 'planning' && mode.secret;
  const [actors, ids, requests, asked, slots, blocks] = Array.from(
    { length: 6 },
    () => new Set(),
  ) as [Seen, Seen, Seen, Seen, Seen, Seen];
  /** The highest action id in each block of secret ids. */
  const highest = new Map<number, number>();
  const ready = new Map(data.ready);
  let prompts = 0;

  const fits = (ok: unknown, path: string) =>
    ok || fault(`${root}.${path}`, 'does not fit the rest of the save.');
  const unique = (seen: Seen, value: unknown, path: string) => once(seen, value, `${root}.${path}`);
  const each = <T>(list: T[], path: string, check: (item: T, path: string, at: number) => void) =>
    list.forEach((item, at) => check(item, `${path}[${at}]`, at));

  function present(id: Id | undefined, path: string): void {
    if (!actors.has(id)) fault(`${root}.${path}`, `is ${show(id)}, who is not among the actors.`);
  }

  function actorRef({ actor, left }: ActorRef, path: string, mayHaveLeft: boolean): void {
    if (left === undefined) present(actor, `${path}.actor`);
    else fits(mayHaveLeft, `${path}.left`);
  }

  function request(
    waiter: ActorRef & { request: number },
    path: string,
    allowed: boolean,
    alone: boolean,
  ): void {
    if (!waiter.request) return;
    fits(allowed && !between && !current && waiter.request <= data.lastRequest, `${path}.request`);
    unique(requests, waiter.request, `${path}.request`);
    unique(asked, waiter.actor, `${path}.actor`);
    if (alone) prompts++;
    fits(!prompts || requests.size === 1, `${path}.request`);
  }

  function pending(item: SavedTask | SavedPrompt, path: string, owner?: Id): void {
    const outlives = item.kind === 'action' && rules.feats.get(item.action.feat)!.outlivesActor;
    actorRef(
      item,
      path,
      (outlives && owner === undefined) ||
        (item === current && item.stage === 'ended') ||
        !!beat?.started.includes(item as SavedTask),
    );
    fits(stage !== 'over' && (owner === undefined || owner === item.actor), `${path}.actor`);
    unique(ids, item.id, `${path}.id`);
    fits(item.id <= data.lastAction, `${path}.id`);
    const block = Math.floor(item.id / ID_BLOCK);
    highest.set(block, Math.max(item.id, highest.get(block) ?? 0));
    if (item.kind === 'action') return;
    request(item, path, path.startsWith('agenda'), true);
    fits(item.kind === 'ask' || !(item.begun || item.actions.length), `${path}.kind`);
    each(item.actions, `${path}.actions`, (task, at) => pending(task, at, item.actor));
  }

  function turn(item: SavedTurn, path: string, list: string): void {
    const planning = item.stage === 'plan';
    const fresh = item.stage === 'fresh';
    actorRef(item, path, list === 'open' && !planning && item.cut);
    fits(
      list === 'turns'
        ? data.dealt && (fresh || stage !== 'planning')
        : !between && planning === (stage === 'planning'),
      `${path}.stage`,
    );
    fits(
      list !== 'parked' || planning || mode.playsAtOnce || orderedBy === 'byBeats',
      `${path}.stage`,
    );
    request(
      item,
      path,
      item.left === undefined &&
        (planning ||
          (!!mode.playsAtOnce && item.stage === (list === 'turns' ? 'fresh' : 'running'))),
      fresh,
    );
    // One active turn; and for each actor one plan, one regular turn and one that is running.
    const slot = (name: string) => {
      fits(!slots.has(name), path);
      slots.add(name);
    };
    if (item.active) {
      fits(!planning && !fresh, `${path}.active`);
      slot('active');
    }
    fits(!item.pool || (data.picked && orderedBy === 'byLineup'), `${path}.pool`);
    if (item.left !== undefined) return;
    if (list !== 'turns') slot(`running ${show(item.actor)}`);
    if (!planning && !item.extra && orderedBy !== 'byLineup') slot(`regular ${show(item.actor)}`);
  }

  fits(stage !== 'over' || data.ending, 'ending');
  fits(stage !== 'planning' || mode.ahead, 'stage');
  if (betweenStages) {
    // A save from before the game had stages has none, and opens only between rounds.
    fits(between || (data.stages && stage !== 'planning'), 'stages');
    fits(!data.dealt && !data.open.length && !data.parked.length, 'stages');
  } else fits(secret || data.dealt !== between || inUse.plays?.size === 0, 'dealt');
  fits(!between || !data.stages?.inProgress, 'stages.inProgress');
  fits(data.heard <= data.events.length, 'heard');
  each(data.events, 'events', ({ type }, path) =>
    fits(type === 'battleEnd' ? stage === 'over' : type !== 'roundEnd' || between, path),
  );
  each(data.actors, 'actors', ({ id }, path) => unique(actors, id, `${path}.id`));
  fits(!data.edits || (!between && !data.dealt), 'edits');
  each(data.vacancies ?? [], 'vacancies', ({ before }, path) =>
    fits(data.dealt && before <= data.turns.length, path),
  );
  each(data.actors, 'actors', ({ id, actions }, path) =>
    each(actions, `${path}.actions`, (task, at) => pending(task, at, id)),
  );
  for (const list of ['agenda', 'spawned', 'urgent', 'later'] as const)
    each(data[list], list, (item, path) => pending(item, path));
  for (const list of ['turns', 'open', 'parked'] as const)
    each(data[list], list, (item, path) => turn(item, path, list));
  if (current) {
    fits(!between, 'current');
    if (!beat?.started.length) pending(current, 'current');
  }
  if (beat) {
    const { started } = beat;
    fits(orderedBy === 'byBeats' && stage !== 'planning' && !between, 'beat');
    fits(
      !started.length || (!beat.pending.length && started.some(({ id }) => id === current?.id)),
      'beat.started',
    );
    for (const list of ['pending', 'started'] as const)
      each(beat[list], `beat.${list}`, (task, at) => pending(task, at));
  }
  each(data.ready ?? [], 'ready', ([id], path) => {
    present(id, path);
    fits(secret && !slots.has(`running ${show(id)}`), path);
  });

  each(data.actors, 'actors', ({ id, secretId }, path) => {
    if (!secret || !(slots.has(`running ${show(id)}`) || ready.has(id))) return;
    // Otherwise its next declaration could take an id that is in use.
    const block = Math.floor(secretId / ID_BLOCK);
    unique(blocks, block, `${path}.secretId`);
    fits(
      (block + 1) * ID_BLOCK - 1 <= data.lastAction && secretId >= (highest.get(block) ?? 0),
      `${path}.secretId`,
    );
  });

  each(data.effects, 'effects', ({ id, on, source, endsWithSource, until }, path, at) => {
    fits(id > (data.effects[at - 1]?.id ?? 0) && id <= data.lastEffect, `${path}.id`);
    present(on, `${path}.on`);
    if (endsWithSource) present(source, `${path}.source`);
    if (until && until.at !== 'roundEnd' && until.at !== 'stageEnd')
      present(until.of, `${path}.until.of`);
  });
}

type Seen = Set<unknown>;
