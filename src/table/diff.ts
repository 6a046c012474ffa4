import { isId, isList, isObject, isPlainObject, isSameData } from '../data/checks.js';
import { copyData, pathTo, setField } from '../data/json.js';
import { REORDER, type Patch } from '../seat/patch.js';

type Fields = Record<string, unknown>;

const isFields = (value: unknown): value is Fields => isObject(value) && isPlainObject(value);

/**
 * The patch from one view or save to the next, if they differ. What both hold, as with a frozen map, is not
 * looked into. Throws a `SaveError` at a new value that JSON would lose.
 */
export function diff(
  old: unknown,
  now: unknown,
  keys: (string | number)[] = [],
): Patch | undefined {
  if (old === now) return;
  if (isList(old) && isList(now) && old.length && now.length) return diffItems(old, now, keys);
  if (isFields(old) && isFields(now)) return diffFields(old, now, keys);
  if (isList(old) && isList(now) && old.length === now.length) return;
  const isPlain = typeof now === 'string' || typeof now === 'boolean' || Number.isFinite(now);
  return [isPlain ? now : copyData(now, keys.reduce<string>(pathTo, 'view'))];
}

function diffFields(old: Fields, now: Fields, keys: (string | number)[]): Patch | undefined {
  let patch: Fields | undefined;
  for (const key in now) {
    const [was, is] = [Object.hasOwn(old, key) ? old[key] : undefined, now[key]];
    const change = was === is ? undefined : is === undefined ? 0 : under(key, was, is, keys);
    if (change !== undefined) setField((patch ??= {}), key, change);
  }
  for (const key in old)
    if (!Object.hasOwn(now, key) && old[key] !== undefined) setField((patch ??= {}), key, 0);
  // Rules and screens go through their units in the order of the keys. The top level is the library's own.
  const order = keys.length ? orderOf(old, now) : undefined;
  return (order ? [patch ?? {}, order] : patch) as Patch | undefined;
}

/** The new order of the keys, unless it is that of those which stay and then those which are added. */
function orderOf(old: Fields, now: Fields): number[] | undefined {
  const [before, after] = [Object.keys(old), Object.keys(now)];
  const isSame = (key: string, at: number) =>
    key === before[at] && (old[key] !== undefined || now[key] === undefined);
  if (after.every(isSame)) return;
  const has = (fields: Fields) => (key: string) =>
    Object.hasOwn(fields, key) && fields[key] !== undefined;
  const keys = after.filter(has(now));
  const usual = [...new Set([...before.filter(has(old)).filter(has(now)), ...keys])];
  if (keys.every((key, at) => key === usual[at])) return;
  const places = new Map([...keys].sort().map((key, at) => [key, at]));
  return keys.map((key) => places.get(key)!);
}

function diffItems(
  old: readonly unknown[],
  now: readonly unknown[],
  keys: (string | number)[],
): Patch | undefined {
  const sources = sourcesOf(old, now);
  let patch: Fields | undefined = sources && { [REORDER]: runsOf(sources) };
  for (let at = 0; at < now.length; at++) {
    const source = sources ? sources[at]! : at;
    // JSON makes null of an item that is missing.
    const [was, is] = [source < 0 ? undefined : (old[source] ?? null), now[at] ?? null];
    const change = was === is ? undefined : under(at, was, is, keys);
    if (change) (patch ??= {})[at] = change;
  }
  return patch as Patch | undefined;
}

function under(key: string | number, old: unknown, now: unknown, keys: (string | number)[]) {
  keys.push(key);
  const patch = diff(old, now, keys);
  keys.pop();
  return patch;
}

const idOf = (item: unknown) => (isObject(item) && isId(item.id) ? item.id : undefined);

/** For each item, the index of the old one that it comes from, or -1. Nothing, if all keep their places. */
function sourcesOf(old: readonly unknown[], now: readonly unknown[]): number[] | undefined {
  if (old.length === now.length && now.every((item, at) => idOf(item) === idOf(old[at]))) return;
  const places = new Map(old.map((item, at) => [idOf(item), at]));
  // Each old item is used once at most, which bounds what a patch can build.
  const take = (id: unknown) => {
    const place = places.get(id as string) ?? -1;
    places.delete(id as string);
    return place;
  };
  // Requests get new ids all the time, and are better patched in their places.
  if (!places.has(undefined) && now.some((item) => places.has(idOf(item))))
    return now.map((item) => take(idOf(item)));
  if (old.length === now.length) return;
  let tail = 0;
  const most = Math.min(old.length, now.length);
  while (tail < most && isSameData(old.at(-1 - tail), now.at(-1 - tail))) tail++;
  const shift = old.length - now.length;
  return Array.from(now, (_, at) =>
    at >= now.length - tail ? at + shift : at < most - tail ? at : -1,
  );
}

function runsOf(sources: readonly number[]): number[] {
  const runs: number[] = [];
  sources.forEach((source, at) => {
    const last = sources[at - 1];
    const goesOn = last !== undefined && (last < 0 ? source < 0 : source === last + 1);
    if (goesOn) runs[runs.length - 1]!++;
    else runs.push(source, 1);
  });
  return runs;
}
