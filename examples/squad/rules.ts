// A squad tactics game on a grid, apart from any display.
import { Battle, bySides, defineRules, type BattleOptions } from 'roundkeeper';
import { checkVictory } from './combat.js';
import { effects, equip } from './effects.js';
import { enemyAction } from './enemy.js';
import { counter, crossfire, overwatch, shoot, snapShot } from './feats/attacks.js';
import { erupt, reinforce } from './feats/environment.js';
import { mine } from './feats/mines.js';
import { burst, mark, shell } from './feats/mortar.js';
import { deploy, walk } from './feats/movement.js';
import { brace, rally } from './feats/support.js';
import { fog } from './fog.js';
import { remember } from './guess.js';
import { MAPS, newState, type MapName, type SquadMap } from './maps.js';
import { viewOf } from './sight.js';
import { FIELD, type Game, type State } from './types.js';

const COMBAT = [
  'walk',
  'shoot',
  'crossfire',
  'overwatch',
  'brace',
  'rally',
  'mark',
  'mine',
] as const;

export const rules = defineRules<Game>({
  order: bySides(),
  planning: 'onTurn',
  budget: 2,
  autoCommit: true,
  stages: [
    { name: 'deploy', when: (ctx) => ctx.round === 1, sides: ['squad'], feats: ['deploy'] },
    { name: 'player', sides: ['squad'], feats: COMBAT },
    { name: 'enemy', sides: ['enemy'], feats: COMBAT },
    { name: 'environment', sides: [FIELD], planning: 'free', feats: ['erupt', 'reinforce'] },
  ],
  feats: {
    deploy,
    walk,
    shoot,
    crossfire,
    overwatch,
    snapShot,
    counter,
    brace,
    rally,
    mark,
    shell,
    burst,
    mine,
    erupt,
    reinforce,
  },
  effects,
  fog,
  view: viewOf,
  canCommit: ({ state, actor }) => Boolean(state.units[actor]?.at) || 'Deploy this unit first.',
  ai(ctx) {
    if (ctx.actor === FIELD) return [{ feat: 'erupt' }, { feat: 'reinforce' }];
    return isScripted(ctx.state, ctx.actor) ? enemyAction(ctx) : undefined;
  },
  aiChoose: (ctx, { actor, options }) =>
    isScripted(ctx.state, actor) ? [options.indexOf('pressOn')] : undefined,
  hooks: {
    battleStart(ctx) {
      for (const id of Object.keys(ctx.state.units)) equip(ctx, id);
    },
    turnStart(ctx) {
      const target = ctx.state.units[ctx.actor]?.intent;
      if (target) ctx.followUp({ feat: 'shell', target });
    },
    afterAction(ctx) {
      remember(ctx.state);
      checkVictory(ctx);
    },
    roundEnd(ctx) {
      if (ctx.round >= ctx.state.lastRound) ctx.endBattle('enemy');
    },
    battleEnd({ state }) {
      if (state.edition === 2) state.isFogLifted = true;
    },
  },
});

function isScripted(state: State, id: string): boolean {
  return state.enemy === 'script' && state.units[id]?.side === 'enemy';
}

export interface SquadOptions extends Partial<Omit<BattleOptions<Game>, 'actors' | 'seed'>> {
  /** Default: `'depot'`. A `state` takes the place of `map` and `enemy`. */
  map?: MapName | SquadMap;
  /** With `'input'`, a second player or a bot takes the enemy side. Default: `'script'`. */
  enemy?: State['enemy'];
}

export function newBattle(seed: number | string, options: SquadOptions = {}): Battle<Game> {
  const { map = 'depot', enemy, ...rest } = options;
  if (typeof map === 'string' && !Object.hasOwn(MAPS, map)) {
    throw new RangeError(`There is no map "${map}". Try ${Object.keys(MAPS).join(', ')}.`);
  }
  const state = rest.state ?? newState(typeof map === 'string' ? MAPS[map] : map, enemy);
  const units = Object.entries(state.units).map(([id, { side }]) => ({ id, side }));
  return new Battle(rules, {
    ...rest,
    seed,
    state,
    actors: [...units, { id: FIELD, side: FIELD }],
  });
}
