import { isPlainObject } from '../data/checks.js';
import { pathTo, SAVE_LIMITS } from '../data/json.js';
import { isReference } from '../data/paths.js';
import { sortedText, type AroundText } from '../data/sorted-text.js';
import { show } from '../random/show.js';

/** Adds up the weight of each value, where values with the same data are one. */
export class Tally<T> {
  private readonly entries = new Map<string, { value: T; weight: number }>();
  private stopped = 0;

  add(value: T, weight: number, isUnfinished: boolean): void {
    if (isUnfinished) this.stopped += weight;
    const key = sortedText(value, onlyPlainData);
    const entry = this.entries.get(key);
    if (entry) entry.weight += weight;
    else this.entries.set(key, { value, weight });
  }

  /** The share of the plays that stopped short. */
  unfinished(): number {
    return shareOf(this.stopped, this.total());
  }

  /** Each value with its share of the whole: numbers lowest first, anything else likeliest first. */
  outcomes(): { value: T; chance: number }[] {
    const total = this.total();
    const outcomes = [...this.entries.values()].map(({ value, weight }) => ({
      value,
      chance: shareOf(weight, total),
    }));
    return outcomes.every(({ value }) => typeof value === 'number')
      ? outcomes.sort((a, b) => Number(a.value) - Number(b.value))
      : outcomes.sort((a, b) => b.chance - a.chance);
  }

  private total(): number {
    return [...this.entries.values()].reduce((sum, { weight }) => sum + weight, 0);
  }
}

/** The last digits are only the noise of adding up, and would show 0.3 as 0.30000000000000004. */
const shareOf = (weight: number, total: number) => Number((weight / total).toPrecision(14));

const onlyPlainData: AroundText = (value, keys, write) => {
  const path = () => (keys as (string | number)[]).reduce<string>(pathTo, 'value');
  if (isReference(value)) {
    if (keys.length > SAVE_LIMITS.depth) notData('value', 'contains itself');
    if (!Array.isArray(value) && !isPlainObject(value))
      notData(path(), `is a ${value.constructor.name}`);
  } else if (Number.isNaN(value) || ['function', 'symbol', 'bigint'].includes(typeof value))
    notData(path(), `is ${show(value)}`);
  return write();
};

function notData(path: string, problem: string): never {
  throw new TypeError(`measure must give plain data, but its ${path} ${problem}.`);
}
