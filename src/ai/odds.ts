import type { Battle } from '../battle.js';
import { isSameData, need, needCount, needKeys } from '../data/checks.js';
import { LimitError } from '../model/errors.js';
import type { ActionInput, ActorOf, GameTypes, Id } from '../model/game.js';
import { seedGenerator } from '../random/rng.js';
import { diceState, fairDice } from '../round/port.js';
import { loadedDice } from './loaded-dice.js';
import { marginOf } from './margin.js';
import type { ScriptedPick } from './picks.js';
import type { Preview } from './preview.js';
import { Tally } from './tally.js';
import { Trial } from './trial.js';
import { Ways } from './ways.js';

/**
 * How likely each value of a measure is.
 * @category Previews
 */
export interface Odds<T> {
  /** Whether every way that the dice can fall was played. If not, the chances come from samples. */
  exact: boolean;
  /** Each value once: numbers lowest first, and anything else likeliest first. */
  outcomes: {
    /** What `measure` gave. */
    value: T;
    /** From 0 to 1, rounded to 14 significant digits. The chances add up to 1. */
    chance: number;
  }[];
  /**
   * The chance that play stops at a choice or an ask that `picks` does not answer. Those plays are
   * among the `outcomes`, measured where they stopped.
   */
  unfinished: number;
  /** Each chance is within this of the truth, at least 19 times out of 20. It is 0 if `exact`. */
  margin: number;
}

/**
 * How much work `odds` may do, and whose knowledge it uses. Each way and each sample plays one copy
 * of the battle.
 * @category Previews
 */
export interface OddsOptions<G extends GameTypes = GameTypes> {
  /** The most ways to play for an exact answer. Default: 5,000. */
  limit?: number | undefined;
  /** How many samples to take where it cannot be exact. Default: 1,000. */
  samples?: number | undefined;
  /**
   * An answer for each request that the `ai` leaves open, in order: an index or indices for a choice,
   * an index for an offer, an action for an ask, and `null` to pass either of the last two.
   */
  picks?: readonly ScriptedPick<G>[] | undefined;
  /** Plays on the battle as this side knows it, as `fork({ side })` gives it. */
  side?: Id | undefined;
  /** Takes the action's cost, down to 0, and sets `ctx.paid`. It never refuses. Default: `false`. */
  pay?: boolean | undefined;
}

/**
 * The chance of each value that `measure` gives for a {@link preview} of the action. It plays every
 * way that `int`, `roll`, `pick` and `chance` can fall. With `float`, a shuffle or a draw from an
 * actor's deck or a secret one, or past `limit` ways, it samples instead. `measure` gives any plain data.
 * @example
 * ```ts
 * import { Battle, defineRules } from 'roundkeeper';
 * import { odds } from 'roundkeeper/ai';
 *
 * const rules = defineRules<{ state: { hp: number }; action: { feat: 'smite' } }>({
 *   feats: { smite: { run: (ctx) => (ctx.state.hp -= ctx.random.roll('2d4')) } },
 * });
 * const battle = new Battle(rules, { state: { hp: 7 }, actors: ['monk'] });
 * const { outcomes } = odds(battle, 'monk', { feat: 'smite' }, ({ state }) => state.hp <= 0);
 * console.log(outcomes.find(({ value }) => value)?.chance); // 0.1875
 * ```
 * @category Previews
 */
export function odds<G extends GameTypes, T>(
  battle: Battle<G>,
  actor: NoInfer<ActorOf<G>>,
  action: NoInfer<ActionInput<G>>,
  measure: (preview: Preview<NoInfer<G>>) => T,
  options: OddsOptions<NoInfer<G>> = {},
): Odds<T> {
  need(typeof measure === 'function', 'measure', 'a function of a preview', measure);
  needKeys('The options', options, ['limit', 'samples', 'picks', 'side', 'pay']);
  const { limit = 5000, samples = 1000, picks, side, pay } = options;
  needCount('limit', limit, 1);
  needCount('samples', samples, 1);
  const trial = new Trial(battle, actor, action, side, picks, pay);
  const exact = playEveryWay(trial, measure, limit);
  const tally = exact ?? sample(trial, measure, samples);
  const [outcomes, unfinished] = [tally.outcomes(), tally.unfinished()];
  const shares = [unfinished, ...outcomes.map(({ chance }) => chance)];
  return { exact: !!exact, outcomes, unfinished, margin: exact ? 0 : marginOf(shares, samples) };
}

/** Gives nothing if the ways cannot all be played. */
function playEveryWay<G extends GameTypes, T>(
  trial: Trial<G>,
  measure: (preview: Preview<G>) => T,
  limit: number,
): Tally<T> | undefined {
  const tally = new Tally<T>();
  const ways = new Ways(limit);
  const seed = 'roundkeeper odds';
  const generator = seedGenerator(seed).getState();
  do {
    let copy;
    try {
      copy = trial.copy(seed, () => (ways.abandoned = true));
    } catch {
      // A guess may be unable to clone a watched pile. Any other fault fails a sample too.
      return;
    }
    const { core, play } = copy;
    let result;
    try {
      result = play(loadedDice(fairDice(core), ways.decide));
    } catch (error) {
      // A chain that dice can always prolong looks endless on one way. A true loop fails a sample too.
      if (error instanceof LimitError) return;
      throw error;
    }
    // Shuffles, lots and guesses go straight to the generator.
    if (ways.abandoned || !isSameData(generator, diceState(core))) return;
    const isUnfinished = result.outcome === 'waiting';
    tally.add(measure(result), ways.chance, isUnfinished);
    // A rule may have left a pile in the state, for `measure` to read.
    if (ways.abandoned) return;
  } while (ways.next());
  return tally;
}

function sample<G extends GameTypes, T>(
  trial: Trial<G>,
  measure: (preview: Preview<G>) => T,
  samples: number,
): Tally<T> {
  const tally = new Tally<T>();
  for (let taken = 0; taken < samples; taken++) {
    const result = trial.copy(`roundkeeper sample ${taken}`).play();
    const isUnfinished = result.outcome === 'waiting';
    tally.add(measure(result), 1, isUnfinished);
  }
  return tally;
}
