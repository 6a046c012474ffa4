import {
  isId,
  isList,
  isObject,
  isPlainObject,
  need,
  needCount,
  needKeys,
  needOneOf,
  needRule,
} from '../data/checks.js';
import { Frozen } from '../data/frozen.js';
import { nearest } from '../model/errors.js';
import type { Fog } from '../model/fog.js';
import type { GameTypes } from '../model/game.js';
import type { Resource } from '../model/resources.js';
import type { EffectRules, Feat, Hooks, Rules } from '../model/rules.js';
import { show } from '../random/show.js';
import { compileRenames } from './renames.js';
import { compileResource, readCost } from './resources.js';
import {
  DEFAULT_STEPS,
  HOOKS,
  namesIn,
  RULES_HOOKS,
  type FeatRecord,
  type Rulebook,
} from './rulebook.js';
import { allowShortCuts } from './short-cuts.js';
import { compilePass, compileStages } from './stages.js';

const ALL_HOOKS = [...HOOKS, ...RULES_HOOKS];

/** Settings that are read only from rules that are a plain object. */
const NEWER = ['renamed', 'frozen', 'resources', 'featsOf', 'onlyOptions', 'decks'];

const QUERIES = ['canDeclare', 'canRun', 'retarget', 'options'] as const;

/**
 * Checks a game's rules and gives them their types. Many battles can share the result.
 * @example
 * ```ts
 * import { defineRules } from 'roundkeeper';
 *
 * interface Game {
 *   state: { hp: Record<string, number> };
 *   action: { feat: 'heal'; target: string } | { feat: 'wait' };
 * }
 *
 * export const rules = defineRules<Game>({
 *   feats: {
 *     heal: { targeted: true, run: (ctx, { target }) => (ctx.state.hp[target] = 10) },
 *     wait: { run() {} },
 *   },
 * });
 * ```
 * @category Rules
 */
export function defineRules<G extends GameTypes = GameTypes>(rules: Rules<G>): Rules<G> {
  compileRules(rules);
  return rules;
}

export function compileRules(given: unknown): Rulebook {
  // Rules that are an instance of a class may have a field of their own under a newer setting's name.
  const isPlain = isObject(given) && isPlainObject(given);
  needOwnKeys('rules', given, [
    'feats',
    'defaultFeat',
    'order',
    'planning',
    'budget',
    'stages',
    'canDeclare',
    'canCommit',
    'autoCommit',
    'ai',
    'aiChoose',
    'effectOrder',
    'hooks',
    'effects',
    'deck',
    'deadline',
    'limits',
    'view',
    'fog',
    'codec',
    'version',
    'migrate',
    ...(isPlain ? NEWER : []),
  ]);
  const rules = given as Rules;
  const { hooks = {}, limits = {}, deck, deadline, codec } = rules;
  const newer: Partial<Rules> = isPlain ? rules : {};
  const resources =
    newer.resources === undefined
      ? undefined
      : mapOf('resources', newer.resources as Record<string, Resource>, compileResource);
  const feats = mapOf('feats', rules.feats, (feat, path, name) =>
    compileFeat(feat, path, name, resources),
  );
  const { onlyOptions = false } = newer;
  need(typeof onlyOptions === 'boolean', 'onlyOptions', 'true or false', onlyOptions);
  needRules('rules', newer, ['decks', 'featsOf']);
  const effects = mapOf('effects', rules.effects ?? {}, checkEffect);
  const targeted = [...feats.keys()].filter((name) => feats.get(name)!.targeted);

  const pass = compilePass(rules);
  const stages = compileStages(rules, pass, [...feats.keys()]);
  if (rules.defaultFeat !== undefined) {
    needOneOf('defaultFeat, which names a targeted feat,', rules.defaultFeat, targeted);
  }
  const hasBudget = (stages ?? [pass]).some(({ budget }) => budget !== undefined);
  if (rules.autoCommit) need(hasBudget, 'With autoCommit, budget', 'set', undefined);
  needRules('rules', rules, [
    'canDeclare',
    'canCommit',
    'ai',
    'aiChoose',
    'effectOrder',
    'view',
    'migrate',
  ]);
  needOwnKeys('hooks', hooks, ALL_HOOKS);
  needRules('hooks', hooks, ALL_HOOKS);
  needKeys('limits', limits, ['steps']);
  if (deck) {
    needKeys('deck', deck, ['handSize', 'refill', 'events']);
    needCount('deck.handSize', deck.handSize, 0);
    needOneOf('deck.refill', deck.refill ?? 'never', ['roundStart', 'never']);
  }
  if (deadline) {
    needOwnKeys('deadline', deadline, ['ticks', 'answer', 'bank', 'onTimeout']);
    const { ticks, answer, bank } = deadline;
    needCount('deadline.ticks', ticks, bank ? 0 : 1);
    needCount('deadline.answer', answer ?? 1, 1);
    if (bank) {
      needKeys('deadline.bank', bank, ['ticks', 'gain']);
      needCount('deadline.bank.ticks', bank.ticks, 0);
      needCount('deadline.bank.gain', bank.gain ?? 0, 0);
    }
    needRules('deadline', deadline, ['onTimeout']);
  }
  if (codec) for (const key of ['save', 'load']) needRule(`codec.${key}`, Reflect.get(codec, key));

  const version = needCount('version', rules.version ?? 0, 0);

  return allowShortCuts({
    feats,
    declarable: [...feats.values()].filter((feat) => !feat.internal),
    pass,
    stages,
    hooks: bindHooks(hooks),
    canDeclare: bound(rules, rules.canDeclare),
    canCommit: bound(rules, rules.canCommit),
    deck,
    deadline: deadline && {
      ticks: deadline.ticks,
      answer: deadline.answer,
      bank: deadline.bank,
      onTimeout: bound(deadline, deadline.onTimeout),
    },
    codec,
    frozen: compileFrozen(newer.frozen),
    resources,
    featsOf: bound(rules, newer.featsOf as Rulebook['featsOf']),
    onlyOptions,
    decks: bound(rules, newer.decks as Rulebook['decks']),
    defaultFeat: feats.get(rules.defaultFeat!),
    effects,
    steps: needCount('limits.steps', limits.steps ?? DEFAULT_STEPS, 1),
    version,
    renamed:
      newer.renamed === undefined
        ? undefined
        : compileRenames(newer.renamed, version, namesIn({ feats, effects, stages, resources })),
    autoCommit: rules.autoCommit,
    ai: bound(rules, rules.ai),
    aiChoose: bound(rules, rules.aiChoose),
    effectOrder: bound(rules, rules.effectOrder),
    remembersSides:
      [...feats.values()].some((feat) => feat.outlivesActor) ||
      [...effects.values()].some(({ scope }) => scope === 'side'),
    runsStraight: false,
    goesUnheard: false,
    fog: rules.fog && compileFog(rules.fog),
    view: bound(rules, rules.view),
    migrate: bound(rules, rules.migrate),
  });
}

function compileFrozen(keys: unknown): Frozen | undefined {
  if (keys === undefined) return;
  need(isList(keys), 'frozen', 'an array of keys of the state', keys);
  return new Frozen(
    Array.from(keys, (key, at) => {
      need(typeof key === 'string', `frozen[${at}]`, 'a key of the state, as a string', key);
      return key;
    }),
  );
}

function compileFog(fog: Fog): Fog {
  needOwnKeys('fog', fog, ['actor', 'action', 'cue', 'effect', 'spectators', 'guess']);
  needRules('fog', fog, ['actor', 'action', 'cue', 'effect', 'guess']);
  const { actor, action, cue, effect, guess, spectators = [] } = fog;
  need(
    isList(spectators) && spectators.every(isId),
    'fog.spectators',
    'an array of sides',
    spectators,
  );
  return {
    actor: bound(fog, actor),
    action: bound(fog, action),
    cue: bound(fog, cue),
    effect: bound(fog, effect),
    guess: bound(fog, guess),
    spectators,
  };
}

function compileFeat(
  feat: Feat,
  path: string,
  name: string,
  resources: Rulebook['resources'],
): FeatRecord {
  const { run, targeted, cost = 1, canDeclare, canRun, retarget, options, internal, schema } = feat;
  noTypos(path, feat, [...QUERIES, 'run', 'targeted', 'cost', 'internal', 'schema']);
  needRule(`${path}.run`, run, true);
  needRules(path, feat, QUERIES);
  if (typeof cost === 'function') needRule(`${path}.cost`, cost);
  need(!retarget || targeted, `With retarget, ${path}.targeted`, 'true', targeted);
  need(!schema || schema['~standard'], `${path}.schema`, 'a Standard Schema', schema);
  return {
    name,
    run: bound(feat, run),
    targeted,
    cost:
      typeof cost === 'function' ? bound(feat, cost) : readCost(`${path}.cost`, cost, resources),
    canDeclare: bound(feat, canDeclare),
    canRun: bound(feat, canRun),
    retarget: bound(feat, retarget),
    options: bound(feat, options),
    internal,
    schema,
    waits: feat.waits === true,
    outlivesActor: feat.outlivesActor === true,
    runsStraight: false,
    goesUnheard: false,
  };
}

/** A rule that keeps its `this`. Effects and the codec need none: they are called as methods. */
const bound = <T>(owner: object, rule: T): T =>
  typeof rule === 'function' ? (rule.bind(owner) as T) : rule;

function bindHooks(hooks: Hooks): Hooks {
  const own: Record<string, unknown> = {};
  for (const name of ALL_HOOKS) if (hooks[name]) own[name] = bound(hooks, hooks[name]);
  return own;
}

/** Like `needKeys`, but an instance of a class may have fields for its methods to use. */
function needOwnKeys(path: string, value: unknown, known: readonly string[]): void {
  if (isObject(value) && !isPlainObject(value)) noTypos(path, value, known);
  else needKeys(path, value, known);
}

function checkEffect(effect: EffectRules, path: string): EffectRules {
  noTypos(path, effect, [...HOOKS, 'expire', 'scope']);
  needRules(path, effect, [...HOOKS, 'expire']);
  needOneOf(`${path}.scope`, effect.scope ?? 'bearer', ['bearer', 'side', 'all']);
  return effect;
}

function mapOf<T, R>(
  path: string,
  entries: Record<string, T>,
  compile: (entry: T, path: string, name: string) => R,
): Map<string, R> {
  need(isObject(entries), path, 'an object', entries);
  const map = new Map<string, R>();
  for (const [name, entry] of Object.entries(entries)) {
    need(isObject(entry), `${path}.${name}`, 'an object', entry);
    map.set(name, compile(entry, `${path}.${name}`, name));
  }
  return map;
}

/** Games keep labels and icons beside their feats, so only a near miss is an error. */
function noTypos(path: string, value: object, known: readonly string[]): void {
  for (const key in value) {
    const near = known.includes(key) || NEWER.includes(key) ? undefined : nearest(key, known);
    if (near) throw new TypeError(`${path} has the key ${show(key)}. Did you mean "${near}"?`);
  }
}

function needRules<T>(path: string, owner: T, keys: readonly (keyof T & string)[]): void {
  for (const key of keys) {
    if (owner[key] !== undefined) needRule(`${path}.${key}`, owner[key], key === 'options');
  }
}
