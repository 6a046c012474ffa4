import { isList, isObject } from '../data/checks.js';
import { findCommon, valueAt } from '../data/paths.js';
import type { Anchor } from './current.js';
import { numberIn, objectsIn, updates, type Loose, type Renamer, type Update } from './renamer.js';

/** Applies `renamed` to a private copy of a save, wherever that holds a name. */
export function renameSave(save: Loose, names: Renamer): void {
  const anchors = (isList(save.anchors) ? save.anchors : []).filter(isAnchor);
  const anchored = anchors.map(([inSave]) => valueAt(save, inSave));
  const action = pendingIn(save, names);
  for (const actor of objectsIn(save.actors)) {
    names.belongings(actor);
    names.list(actor, 'actions', (task) => action(task, actor));
    if (isList(actor.ranks))
      actor.ranks = actor.ranks.filter((pair) => !isList(pair) || names.name(pair, '0', 'stages'));
  }
  for (const list of ['agenda', 'spawned', 'urgent', 'later']) names.list(save, list, action);
  for (const turn of [save.turns, save.open, save.parked].flatMap(objectsIn))
    names.list(turn, 'done', names.feat);
  names.list(save, 'effects', names.effect);
  for (const sight of objectsIn(save.fog)) {
    names.list(sight, 'actions', names.withAction);
    names.list(sight, 'effects', names.effect);
  }
  renameEvents(save, names);
  renameRunning(save, names, action);
  if (isObject(save.stages)) renameStages(save, save.stages, names);
  if (isObject(save.wait)) renameWait(save.wait, names);
  if (!names.hasRemoved || !anchors.length) return;
  save.anchors = findCommon({ ...save, state: undefined }, anchored, { frozen: undefined }).flatMap(
    ([inSave, [at, ...within]]) => (within.length ? [] : [[inSave, anchors[at as number]![1]]]),
  );
}

const isAnchor = (value: unknown): value is Anchor =>
  isList(value) && value.every(isList) && value.length === 2;

/** Updates an action, an offer or an ask. An action that goes gives back what it took from its `plan`. */
function pendingIn(save: Loose, names: Renamer): (item: Loose, plan?: Loose) => boolean {
  const stages = isObject(save.stages) ? { ...save.stages } : {};
  return function pending(item, plan): boolean {
    if (item.kind !== 'action') {
      names.list(item, 'options', names.feat);
      names.list(item, 'actions', (task) => pending(task, item));
      return names.withAction(item) && (item.kind === 'ask' || objectsIn(item.options).length > 0);
    }
    const isOnThisBudget = save.stage === 'idle' || item.queuedIn === stages.last;
    names.amounts(item, 'refund');
    if (names.withAction(item) && names.name(item, 'queuedIn', 'stages')) return true;
    if (plan && isOnThisBudget)
      plan.spent = Math.max(0, numberIn(plan.spent) - numberIn(item.cost));
    const actor = objectsIn(save.actors).find(({ id }) => id === item.actor);
    if (actor) giveBack(actor, item);
    return false;
  };
}

function giveBack({ resources, deck }: Loose, { refund, action }: Loose): void {
  if (isObject(resources) && isObject(refund)) {
    for (const [name, amount] of Object.entries(refund))
      if (Object.hasOwn(resources, name))
        resources[name] = numberIn(resources[name]) + numberIn(amount);
  }
  if (!isObject(deck) || !isObject(action) || !isList(deck.hand)) return;
  const ids = [action.card].flat();
  const reserved = objectsIn(deck.reserved);
  deck.hand = [...deck.hand, ...reserved.filter(({ id }) => ids.includes(id))];
  deck.reserved = reserved.filter(({ id }) => !ids.includes(id));
}

/** The action that is playing, and those of its beat. */
function renameRunning(save: Loose, names: Renamer, action: Update): void {
  const { beat, current } = save;
  if (isObject(beat)) {
    names.list(beat, 'listed', names.withAction);
    for (const list of ['pending', 'started']) names.list(beat, list, action);
  }
  if (updates(current, action)) return;
  names.hasRemoved = true;
  save.current = isObject(beat) ? objectsIn(beat.started)[0] : undefined;
  save.wait = undefined;
  if (!save.current) save.beat = undefined;
}

function renameStages(save: Loose, stages: Loose, names: Renamer): void {
  const all = objectsIn(stages.orders).map(({ stage }) => stage);
  const before = all.slice(0, all.indexOf(stages.last)).map((name) => names.now('stages', name));
  names.list(stages, 'orders', (order) => names.name(order, 'stage', 'stages'));
  if (names.name(stages, 'last', 'stages')) return;
  stages.last = before.filter((name) => name !== null).at(-1);
  if (!stages.inProgress) return;
  // The stage in progress is gone, so the round stands where that would have ended.
  stages.inProgress = false;
  const cleared = { beat: undefined, picked: undefined, ready: undefined, vacancies: undefined };
  Object.assign(
    save,
    { stage: 'playing', dealt: false, turns: [], open: [], parked: [], acted: [] },
    cleared,
  );
  for (const actor of objectsIn(save.actors))
    Object.assign(actor, { rank: undefined, spent: 0, committed: false, auto: false });
}

/** The events that wait for a driver. */
function renameEvents(owner: Loose, names: Renamer): void {
  const event: Update = (each) => {
    for (const verdict of isList(each.seenBy) ? each.seenBy : [])
      if (isList(verdict)) updates(verdict[1], event);
    for (const list of ['options', 'picked', 'cards']) names.list(each, list, names.feat);
    return (
      names.withAction(each) &&
      updates(each.effect, names.effect) &&
      names.name(each, 'stage', 'stages') &&
      names.name(each, 'prompt', 'prompts') &&
      (each.kind !== 'react' || objectsIn(each.options).length > 0)
    );
  };
  const heard = objectsIn(owner.events).slice(0, numberIn(owner.heard));
  names.list(owner, 'events', event);
  const kept = new Set(objectsIn(owner.events));
  for (const each of heard) if (!kept.has(each)) (owner.heard as number)--;
}

/** The answers that a waiting feat has had. Those to a question that is gone go with it. */
function renameWait(wait: Loose, names: Renamer): void {
  renameEvents(wait, names);
  const { hasRemoved } = names;
  names.list(wait, 'inputs', (entry) => {
    const { input, asked, anchors } = entry;
    // Decks and effects are named by their place, which may have shifted.
    if (hasRemoved && isList(anchors))
      entry.anchors = anchors.filter((each) => !isAnchor(each) || each[1][0] === 'state');
    if (!isObject(input)) return true;
    if (!isObject(asked) || !isList(asked.options)) return names.input(input);
    const was = asked.options;
    const kept = [...was.keys()].filter((at) => updates(was[at], names.feat));
    asked.options = kept.map((at) => was[at]);
    const moved = (at: unknown) => kept.indexOf(at as number);
    if (kept.length < was.length) {
      if (input.type === 'react') input.index = moved(input.index) < 0 ? null : moved(input.index);
      else if (isList(input.indices)) input.indices = input.indices.map(moved);
      if (!kept.length || [input.indices].flat().includes(-1)) return false;
    }
    return names.name(asked, 'prompt', 'prompts');
  });
}
