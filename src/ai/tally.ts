import { isPlain } from '../data/checks.js';
import { pathTo, SAVE_LIMITS } from '../data/json.js';
import { show } from '../random/show.js';

/** Adds up the weight of each value, where values with the same data are one. */
export class Tally<T> {
  private readonly entries = new Map<string, { value: T; weight: number }>();
  private stopped = 0;

  add(value: T, weight: number, isUnfinished: boolean): void {
    if (isUnfinished) this.stopped += weight;
    const key = keyOf(value, 'value', 0);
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

/** Text that is the same for the same data, whatever the order of keys. */
function keyOf(value: unknown, path: string, depth: number): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (value === undefined || value === null || typeof value === 'boolean') return String(value);
  if (typeof value === 'number' && !Number.isNaN(value)) return String(value);
  if (typeof value !== 'object') return notData(path, `is ${show(value)}`);
  if (depth > SAVE_LIMITS.depth) return notData('value', 'contains itself');
  const inner = (item: unknown, key: string | number) => keyOf(item, pathTo(path, key), depth + 1);
  if (Array.isArray(value)) return `[${Array.from(value, inner).join()}]`;
  if (!isPlain(value)) return notData(path, `is a ${value.constructor.name}`);
  const keys = Object.keys(value).filter((key) => value[key] !== undefined);
  const fields = keys.sort().map((key) => `${JSON.stringify(key)}:${inner(value[key], key)}`);
  return `{${fields.join()}}`;
}

function notData(path: string, problem: string): never {
  throw new TypeError(`measure must give plain data, but its ${path} ${problem}.`);
}
