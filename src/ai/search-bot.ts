import type { Battle } from '../battle.js';
import { need, needCount, needKeys } from '../data/checks.js';
import { checkSignal, throwIfAborted } from '../data/signals.js';
import type { GameTypes, Id } from '../model/game.js';
import type { PlayerInput } from '../model/inputs.js';
import { seedGenerator } from '../random/rng.js';
import { Decision } from './decision.js';
import type { Settings } from './search.js';
import { inOneGo, inSlices } from './slices.js';

/**
 * How a bot searches. Its functions get copies of the battle, and must change nothing.
 * @category Bots
 */
export interface SearchBotOptions<G extends GameTypes = GameTypes> {
  /** How well a side stands, from 0 to 1, at the battle's end or after `depth` inputs. */
  score: (battle: Battle<G>, side: Id) => number;
  /** How many futures are played for one decision. */
  iterations: number;
  /** Decides all that the search leaves to chance. */
  seed: number | string;
  /** How many inputs a future lasts. A round that asks nobody counts as one. Default: 200. */
  depth?: number | undefined;
  /**
   * The inputs worth trying, best first, for whichever side is to move. An empty array leaves the
   * move to `playout`. Default: all of them, in no order.
   */
  consider?:
    | ((battle: Battle<G>, side: Id, inputs: PlayerInput<G>[]) => readonly PlayerInput<G>[])
    | undefined;
  /** Picks an input below the tree, for whichever side is to move. `undefined` picks at random. */
  playout?: ((battle: Battle<G>, side: Id) => PlayerInput<G> | undefined) | undefined;
}

/**
 * A player that looks ahead. It keeps nothing from one decision to the next.
 * @category Bots
 */
export interface SearchBot<G extends GameTypes = GameTypes> {
  /** The best input that it finds for a side. It does not send it. */
  decide: (battle: Battle<G>, side: Id) => PlayerInput<G>;
  /** The same input, for the battle as it is at the call, found in slices of a few milliseconds. */
  decideAsync: (
    battle: Battle<G>,
    side: Id,
    options?: { signal?: AbortSignal | undefined },
  ) => Promise<PlayerInput<G>>;
}

const DEFAULT_DEPTH = 200;

/**
 * Makes a bot for any rules, by Monte Carlo tree search. It plays each future on a
 * `fork({ seed, side })`, so it knows no more than its side does.
 * @example
 * ```ts
 * import { Battle, defineRules } from 'roundkeeper';
 * import { searchBot } from 'roundkeeper/ai';
 *
 * type Game = { state: { gold: number }; action: { feat: 'nap' } | { feat: 'dig' } };
 *
 * const rules = defineRules<Game>({
 *   planning: 'onTurn',
 *   budget: 1,
 *   feats: { nap: { run() {} }, dig: { run: (ctx) => ctx.state.gold++ } },
 * });
 * const battle = new Battle(rules, { state: { gold: 0 }, actors: ['dwarf'] });
 * const bot = searchBot<Game>({
 *   score: ({ state }) => state.gold / 4,
 *   depth: 4,
 *   iterations: 100,
 *   seed: 1,
 * });
 * battle.runRound();
 * console.log(bot.decide(battle, 'dwarf')); // declares dig
 * ```
 * @category Bots
 */
export function searchBot<G extends GameTypes = GameTypes>(
  options: SearchBotOptions<G>,
): SearchBot<G> {
  const settings = readSettings(options as unknown as Settings);
  const begin = (battle: Battle<G>, side: Id) =>
    new Decision(battle as unknown as Battle, side, settings).make();
  return {
    decide: (battle, side) => inOneGo(begin(battle, side)) as PlayerInput<G>,
    async decideAsync(battle, side, given = {}) {
      needKeys('The options', given, ['signal']);
      const { signal } = given;
      checkSignal(signal);
      throwIfAborted(signal);
      return (await inSlices(begin(battle, side), signal)) as PlayerInput<G>;
    },
  };
}

function readSettings(options: Settings): Settings {
  needKeys('The options', options, ['score', 'iterations', 'seed', 'depth', 'consider', 'playout']);
  const { score, iterations, seed, depth = DEFAULT_DEPTH, consider, playout } = options;
  need(typeof score === 'function', 'score', 'a function', score);
  for (const [name, value] of Object.entries({ consider, playout }))
    need(value === undefined || typeof value === 'function', name, 'a function', value);
  needCount('iterations', iterations, 1);
  needCount('depth', depth, 1);
  seedGenerator(seed);
  return { score, iterations, seed, depth, consider, playout };
}
