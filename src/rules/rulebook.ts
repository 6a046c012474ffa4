import type { EffectRules, Feat, Hooks, Rules } from '../model/rules.js';
import type { Strategy } from '../order/strategy.js';
import type { PlanningMode } from '../planning/mode.js';

export const DEFAULT_STEPS = 100_000;

export const HOOKS = [
  'roundStart',
  'turnStart',
  'beforeAction',
  'afterAction',
  'turnEnd',
  'roundEnd',
] as const;

/** Hooks that only the rules have, and not effects. */
export const RULES_HOOKS = ['battleStart', 'battleEnd', 'actionDropped', 'cardsMoved'] as const;

export type HookName = (typeof HOOKS)[number];

/** Round hooks run for nobody in particular, and once a round. */
export const isRoundHook = (name: HookName): boolean =>
  name === 'roundStart' || name === 'roundEnd';

/** The moments that an effect's `until` can count. */
export const UNTIL_MOMENTS = ['turnStart', 'turnEnd', 'roundEnd'] as const;

/** A feat with its name. All have one shape, which keeps the machine's property reads fast. */
export interface FeatRecord extends Feat {
  name: string;
  waits: boolean;
  outlivesActor: boolean;
  cost: NonNullable<Feat['cost']>;
}

/** Rules with their defaults filled in. Names go through maps, so any string is just a name. */
export interface Rulebook extends Omit<
  Rules,
  'feats' | 'effects' | 'order' | 'planning' | 'defaultFeat'
> {
  feats: Map<string, FeatRecord>;
  defaultFeat: FeatRecord | undefined;
  effects: Map<string, EffectRules>;
  order: Strategy;
  planning: PlanningMode;
  hooks: Hooks;
  /** Some feat plays on after its actor has left. */
  remembersSides: boolean;
  steps: number;
  version: number;
}
