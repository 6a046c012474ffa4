// Reads any value of a game's without running its code: no getter, `toString` or `toJSON` is called.

/** Stands for a property that would have to be run to be read. */
const GETTER = Symbol('getter');

const LONGEST_TEXT = 120;
const MOST_FIELDS = 6;

export interface Contents {
  /** Such as `Map` or `Unit`; empty for an array or a plain object. */
  name: string;
  size: number;
  isList: boolean;
  /** The first `count` keys, with their values. */
  take(count: number): [string, unknown][];
}

export const cut = (text: string, length = LONGEST_TEXT): string =>
  text.length > length ? `${text.slice(0, length)}…` : text;

/** What an object holds, or nothing for a value that has no parts to show. */
export function contentsOf(value: unknown): Contents | undefined {
  if (typeof value !== 'object' || !value) return;
  try {
    return value instanceof Date || value instanceof RegExp ? undefined : read(value);
  } catch {
    // A proxy can throw at any look.
    return;
  }
}

function read(value: object): Contents {
  const name = classOf(value);
  const listing = (
    size: number,
    isList: boolean,
    entries: [string, unknown][] | Contents['take'],
  ) => ({
    name,
    size,
    isList,
    take: typeof entries === 'function' ? entries : (count: number) => entries.slice(0, count),
  });
  if (value instanceof Map)
    return listing(value.size, false, (count) =>
      first(value, count).map(([key, item]) => [
        typeof key === 'string' ? key : brief(key, 1),
        item,
      ]),
    );
  if (value instanceof Set)
    return listing(value.size, true, (count) =>
      first(value, count).map((item, at) => [`${at}`, item]),
    );
  if (Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value)) {
    const size = value.length as number;
    return listing(size, true, (count) =>
      Array.from({ length: Math.min(count, size) }, (_, at) => [`${at}`, field(value, at)]),
    );
  }
  const keys = value instanceof Error ? ['message', ...Object.keys(value)] : Object.keys(value);
  return listing(keys.length, false, (count) =>
    keys.slice(0, count).map((key) => [key, field(value, key)]),
  );
}

function first<T>(items: Iterable<T>, count: number): T[] {
  const taken: T[] = [];
  for (const item of items) if (taken.push(item) >= count) break;
  return taken;
}

function field(owner: object, key: PropertyKey): unknown {
  const property = Object.getOwnPropertyDescriptor(owner, key);
  return property?.get ? GETTER : property?.value;
}

function classOf(value: object): string {
  const prototype = Object.getPrototypeOf(value) as object | null;
  const maker = prototype && field(prototype, 'constructor');
  const name = typeof maker === 'function' && field(maker, 'name');
  return typeof name !== 'string' || name === 'Object' || name === 'Array' ? '' : name;
}

/** A value on one line, `depth` levels deep. */
export function brief(value: unknown, depth = 2): string {
  if (value === GETTER) return '(getter)';
  if (typeof value === 'string') return JSON.stringify(cut(value));
  if (typeof value === 'function') return '(function)';
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value !== 'object' || !value) return String(value);
  try {
    if (value instanceof Date) return `Date ${Date.prototype.toUTCString.call(value)}`;
    if (value instanceof RegExp) return RegExp.prototype.toString.call(value);
    const contents = read(value);
    const { name, size, isList } = contents;
    const parts = (depth > 0 ? contents.take(MOST_FIELDS) : []).map(
      ([key, item]) => `${isList ? '' : `${cut(key)}: `}${brief(item, depth - 1)}`,
    );
    if (size > parts.length) parts.push('…');
    const inside = cut(parts.join(', '));
    return `${name && `${name} `}${isList ? `[${inside}]` : `{${inside}}`}`;
  } catch {
    return '(unreadable)';
  }
}
