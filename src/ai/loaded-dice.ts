import { parseDice, type Dice } from '../random/dice.js';
import { checkChance, checkPick, checkRange, type Random } from '../random/random.js';

/** One call of `ctx.random`, with arguments that have passed their checks. */
export type Roll =
  | { call: 'float' }
  | { call: 'int'; min: number; max: number }
  | { call: 'roll'; notation: string; dice: Dice }
  | { call: 'chance'; p: number }
  | { call: 'pick'; items: readonly unknown[] };

/** Gives the result of a roll. `fair` rolls it with the battle's own dice. */
export type Decide = (roll: Roll, fair: () => unknown) => unknown;

/**
 * Dice for the rules that `decide` answers. Shuffles and the lots that break ties stay
 * with the battle's own generator, since nobody could say how many numbers they will take.
 */
export function loadedDice(fair: Random, decide: Decide): Random {
  const ask = <T>(roll: Roll, rollFairly: () => T) => decide(roll, rollFairly) as T;
  return {
    shuffle: fair.shuffle,
    float: () => ask({ call: 'float' }, fair.float),
    int(min, max) {
      checkRange(min, max);
      return ask({ call: 'int', min, max }, () => fair.int(min, max));
    },
    roll: (notation) =>
      ask({ call: 'roll', notation, dice: parseDice(notation) }, () => fair.roll(notation)),
    chance(p) {
      checkChance(p);
      return ask({ call: 'chance', p }, () => fair.chance(p));
    },
    pick(items) {
      checkPick(items);
      return ask({ call: 'pick', items }, () => fair.pick(items));
    },
  };
}
