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
  /**
   * How well a side stands, from 0 to 1, at the battle's end or after `depth` inputs. Scores need not
   * fill that range, since the search scales to those that it meets. Each side plays for its own score.
   */
  score: (battle: Battle<G>, side: Id) => number;
  /** How many futures are played for one decision. With only one legal input, none is played. */
  iterations: number;
  /** Decides all that the search leaves to chance. */
  seed: number | string;
  /**
   * How many inputs a future lasts. A round that asks nobody counts as one. If actors are still
   * planning by then, it goes on for up to 200 more, so that their plans are played. Default: 200.
   */
  depth?: number | undefined;
  /**
   * The inputs worth trying, best first, for whichever side is to move. An empty array leaves the
   * move to `playout`. After n futures through a position, the first 2 + √(2n) are tried there.
   * Default: all of them, in no order.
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
  /**
   * The best input that it finds for a side. It does not send it.
   *
   * An input that could be sent for ever within a turn is taken only if it leads to a higher score.
   * It counts as such if it comes round for 100 inputs, or for 10 once another has. When the search
   * favours one, the bot searches again from the present position and from up to 6 that such inputs
   * reach, each time starting with an input that moves on. That decision takes up to 8 searches, and
   * misses a gain that lies beyond those 6 positions.
   *
   * @throws RefusedError if the side has no legal input, as before a driver has run, or if `playout` or
   * `consider` gives an illegal one. An error that a rule throws in a future is thrown too.
   */
  decide: (battle: Battle<G>, side: Id) => PlayerInput<G>;
  /**
   * The same input, for the battle as it is at the call, found in slices of about 8 ms. Between slices
   * it waits for a `MessageChannel`, which a hidden tab does not slow down, or for a timer where there
   * is none. Where the clock stands still while code runs, a slice is 16 futures.
   */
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
