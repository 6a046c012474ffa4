import type { Frozen } from '../data/frozen.js';
import type { Action, Id } from '../model/game.js';
import type { QueryContext } from '../model/context.js';
import type { Resource } from '../model/resources.js';
import type { EffectRules, Feat, Hooks, Rules } from '../model/rules.js';
import type { Stage } from '../model/stages.js';
import type { Strategy } from '../order/strategy.js';
import type { PlanningMode } from '../planning/mode.js';
import type { Renamings } from './renames.js';
import type { Cost } from './resources.js';

export const DEFAULT_STEPS = 100_000;

/** The base of the limits on memory and time. A low `limits.steps` does not tighten those. */
export const stepsOrDefault = ({ steps }: Rulebook): number => Math.max(steps, DEFAULT_STEPS);

export const HOOKS = [
  'roundStart',
  'turnStart',
  'beforeAction',
  'afterAction',
  'turnEnd',
  'roundEnd',
] as const;

/** Hooks that only the rules have, and not effects. */
export const RULES_HOOKS = [
  'stageStart',
  'stageEnd',
  'battleStart',
  'battleEnd',
  'actionDropped',
  'cardsMoved',
] as const;

export type HookName = (typeof HOOKS)[number];

/** Round hooks run for nobody in particular, and once a round. */
export const isRoundHook = (name: HookName): boolean =>
  name === 'roundStart' || name === 'roundEnd';

/** The moments that an effect's `until` can count. */
export const UNTIL_MOMENTS = ['turnStart', 'turnEnd', 'roundEnd', 'stageEnd'] as const;

/** A feat with its name. All have one shape, which keeps the machine's property reads fast. */
export interface FeatRecord extends Omit<Feat, 'cost'> {
  name: string;
  waits: boolean;
  outlivesActor: boolean;
  cost: Cost | ((ctx: QueryContext, action: Action) => unknown);
  /** It may be played, and declared between rounds, by the short cuts. */
  runsStraight: boolean;
  goesUnheard: boolean;
}

/** A stage with its defaults filled in; or, with no name, the one pass of a round without stages. */
export interface StageRecord {
  name: string | undefined;
  when: Stage['when'];
  again: Stage['again'];
  /** For these three, nothing means all. */
  sides: Set<Id> | undefined;
  feats: Set<string> | undefined;
  plays: Set<string> | undefined;
  order: Strategy;
  planning: PlanningMode;
  budget: Stage['budget'];
  /** Its actions are declared between rounds. */
  declaresAhead: boolean;
}

/** Rules with their defaults filled in. Names go through maps, so any string is just a name. */
export interface Rulebook extends Omit<
  Rules,
  | 'feats'
  | 'effects'
  | 'order'
  | 'planning'
  | 'budget'
  | 'stages'
  | 'defaultFeat'
  | 'frozen'
  | 'resources'
  | 'renamed'
  | 'featsOf'
  | 'onlyOptions'
  | 'decks'
> {
  feats: Map<string, FeatRecord>;
  /** Those that are not internal. */
  declarable: readonly FeatRecord[];
  defaultFeat: FeatRecord | undefined;
  effects: Map<string, EffectRules>;
  /** The rules' own order, planning and budget. */
  pass: StageRecord;
  stages: StageRecord[] | undefined;
  hooks: Hooks;
  frozen: Frozen | undefined;
  resources: Map<string, Resource> | undefined;
  featsOf: ((ctx: QueryContext) => Iterable<string>) | undefined;
  onlyOptions: boolean;
  renamed: Renamings | undefined;
  decks: ((state: unknown) => unknown) | undefined;
  /** A feat that outlives its actor, or an effect on a side, needs the side of one that has left. */
  remembersSides: boolean;
  /** Whether each of the short cuts may be taken at all. */
  runsStraight: boolean;
  goesUnheard: boolean;
  steps: number;
  version: number;
}

export const namesIn = ({
  feats,
  effects,
  stages = [],
  resources,
}: Pick<Rulebook, 'feats' | 'effects' | 'stages' | 'resources'>) => ({
  feats: [...feats.keys()],
  effects: [...effects.keys()],
  stages: stages.map(({ name }) => name!),
  resources: [...(resources?.keys() ?? [])],
});
