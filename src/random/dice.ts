import { show } from './show.js';

/** Keeps a slip such as `1000000000d6` from freezing the game. */
const MAX_DICE = 10_000;

// Two signs are allowed because `1d20+${bonus}` gives "1d20+-2" for a negative bonus.
const TERM = /([+-]{1,2})(?:(\d*)d(\d+|%)(?:(k[hl]?)(\d*))?|(\d+))/gy;

interface Pool {
  sign: 1 | -1;
  count: number;
  sides: number;
  keep: number;
  keepLowest: boolean;
}

/** Checked dice notation: pools of dice in written order, and the sum of the plain numbers. */
export interface Dice {
  pools: Pool[];
  modifier: number;
}

/** Reads dice notation, or throws an error that quotes it. */
export function parseDice(notation: string): Dice {
  if (typeof notation !== 'string') {
    throw new TypeError(`Dice notation must be text such as "2d6+3", but got ${show(notation)}.`);
  }
  const refusal = (advice: string) => new RangeError(`Cannot roll ${show(notation)}: ${advice}.`);
  // Without its space, "2d6 3" would pass for 2d63.
  if (/\d\s+\d/.test(notation)) throw refusal('put + or - between the numbers');

  const text = notation
    .replace(/\s/g, '')
    .toLowerCase()
    .replace(/^(?![+-])/, '+');
  const terms = [...text.matchAll(TERM)];
  if (terms.map(([term]) => term).join('') !== text) {
    throw refusal('write dice like "d20", "2d6+3", "4d6kh3", "2d20kl1" or "d%"');
  }

  const dice: Dice = { pools: [], modifier: 0 };
  let diceCount = 0;
  let largest = 0;
  for (const [, signs, countText, sidesText, keepRule, keepText, constant] of terms) {
    const sign = signs === '-' || signs === '+-' || signs === '-+' ? -1 : 1;
    if (constant) {
      dice.modifier += sign * Number(constant);
      largest += Number(constant);
      continue;
    }
    const count = Number(countText || 1);
    const sides = sidesText === '%' ? 100 : Number(sidesText);
    const keep = keepRule ? Number(keepText || 1) : count;
    if (sides < 1) throw refusal('a die needs at least one side');
    if (keep > count) throw refusal(`keep no more dice than the ${count} rolled`);
    diceCount += count;
    largest += count * sides;
    dice.pools.push({ sign, count, sides, keep, keepLowest: keepRule === 'kl' });
  }
  if (diceCount > MAX_DICE) throw refusal(`roll at most ${MAX_DICE} dice at once`);
  if (!Number.isSafeInteger(largest)) throw refusal('use smaller numbers, so the total is exact');
  return dice;
}

/** Totals a roll, asking `rollDie` for each die from left to right. */
export function rollDice({ pools, modifier }: Dice, rollDie: (sides: number) => number): number {
  let total = modifier;
  for (const { sign, count, sides, keep, keepLowest } of pools) {
    const faces = Array.from({ length: count }, () => rollDie(sides));
    if (keep < count) faces.sort((a, b) => (keepLowest ? a - b : b - a));
    for (const face of faces.slice(0, keep)) total += sign * face;
  }
  return total;
}
