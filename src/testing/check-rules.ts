import { Battle, type BattleOptions } from '../battle.js';
import { isId, isObject, isPromise, need, needCount, needKeys } from '../data/checks.js';
import { INTERNALS } from '../data/internals.js';
import type { GameTypes } from '../model/game.js';
import type { Rules } from '../model/rules.js';
import { show } from '../random/show.js';
import { compileRules } from '../rules/compile.js';
import type { Rulebook } from '../rules/rulebook.js';
import { CheckError } from './errors.js';
import { RandomGame, type Tally } from './random-game.js';
import { differ } from './twin.js';

/**
 * How much {@link checkRules} plays.
 * @category Testing
 */
export interface CheckOptions {
  /** Default: 10. */
  games?: number;
  /** Decides the games' seeds and every input. Default: 0. */
  seed?: number | string;
  /** A game that has not ended after this many rounds is left there. Default: 20. */
  rounds?: number;
}

/**
 * What {@link checkRules} played without finding a fault.
 * @category Testing
 */
export interface CheckReport {
  /** How many games it played. */
  games: number;
  /** How many of them came to their end. */
  ended: number;
  /** Rounds in all games together. */
  rounds: number;
  /** Inputs in all games together. */
  inputs: number;
  /** What the games did not reach, and what to do about it. */
  warnings: string[];
}

/**
 * Plays games with random inputs under {@link strict}, and has a twin that was saved and loaded make
 * each move again. It throws {@link CheckError} at the first fault. `setup` gives the options for a
 * new battle, or the battle itself. Options with no `seed` get the one that `setup` was given.
 * @example
 * ```ts
 * import { defineRules } from 'roundkeeper';
 * import { checkRules } from 'roundkeeper/testing';
 *
 * const rules = defineRules<{ state: { gold: number }; action: { feat: 'dig' } }>({
 *   feats: { dig: { run: (ctx) => (ctx.state.gold += ctx.random.roll('1d6')) } },
 *   hooks: { roundEnd: (ctx) => ctx.state.gold > 20 && ctx.endBattle() },
 * });
 * const report = checkRules(rules, () => ({ state: { gold: 0 }, actors: ['mole'] }), { games: 5 });
 * console.log(report.ended, report.warnings); // 5 []
 * ```
 * @category Testing
 */
export function checkRules<G extends GameTypes>(
  rules: Rules<G>,
  setup: (seed: string) => BattleOptions<NoInfer<G>> | Battle<NoInfer<G>>,
  options: CheckOptions = {},
): CheckReport {
  const rulebook = compileRules(rules);
  need(typeof setup === 'function', 'setup', 'a function of a seed', setup);
  needKeys('The options', options, ['games', 'seed', 'rounds']);
  const { games = 10, seed = 0, rounds = 20 } = options;
  needCount('games', games, 1);
  needCount('rounds', rounds, 1);
  need(isId(seed), 'seed', 'a string or a number', seed);

  function start(gameSeed: string): Battle {
    const given = setup(gameSeed);
    if (isPromise(given))
      throw new TypeError('setup cannot be async. Load what it needs before you call checkRules.');
    need(isObject(given), 'What setup returns', 'a Battle or the options for one', given);
    const battle =
      given instanceof Battle ? given : new Battle(rules, { seed: gameSeed, ...given });
    return battle as unknown as Battle;
  }

  const tally: Tally = { rounds: 0, inputs: 0, played: new Set(), endless: undefined };
  let ended = 0;
  for (let game = 1; game <= games; game++) {
    const gameSeed = `${seed}-${game}`;
    const battle = start(gameSeed);
    const first = game === 1 ? stateOf(battle) : undefined;
    new RandomGame(rules as unknown as Rules, battle, gameSeed, tally).play(rounds);
    if (battle.phase === 'over') ended++;
    const drift = first && differ(first, stateOf(start(gameSeed)) ?? 'null', 'state');
    if (drift) {
      const fault = `setup gave another state for the same seed: ${drift}. Build all of it anew in each call, from the seed alone.`;
      throw new CheckError(`Seed ${show(gameSeed)}: ${fault}`, gameSeed, undefined, undefined);
    }
  }

  const warnings = featWarnings(rulebook, tally);
  if (!tally.played.size && rulebook.feats.size) {
    const fault = ['No feat was ever played, so the games show nothing.', ...warnings].join(' ');
    throw new CheckError(fault, `${seed}-1`, undefined, undefined);
  }
  if (tally.endless)
    warnings.push(`A round found no end: ${tally.endless} over and over. See to canCommit.`);
  else if (!ended) {
    warnings.push(
      `No game ended within ${rounds} rounds. Call ctx.endBattle, raise rounds, or set up a battle nearer its end.`,
    );
  }
  return { games, ended, rounds: tally.rounds, inputs: tally.inputs, warnings };
}

function stateOf(battle: Battle): string | undefined {
  try {
    return JSON.stringify(battle[INTERNALS].session.core.stateData());
  } catch {
    // The game names what cannot be saved, with its path.
    return undefined;
  }
}

function featWarnings({ feats }: Rulebook, { played }: Tally): string[] {
  return [...feats.values()]
    .filter(({ name }) => !played.has(name))
    .map(({ name, targeted, options, internal }) =>
      targeted === true && !options && !internal
        ? `Feat ${show(name)} was never played: it needs a target, and has no options to list any.`
        : `Feat ${show(name)} was never played. Play more games, or set up a battle that allows it.`,
    );
}
