import { isSameData } from '../data/checks.js';
import type { Stamp, Standing } from '../seat/protocol.js';

/** All that a side's seats may be told, as it was when a save began. */
export interface Bulletin {
  /** How many steps of the side's story. */
  readonly count: number;
  readonly start: number;
  readonly version: number;
  readonly stamp: Stamp;
  readonly standing: Standing;
  /** Its groups, as JSON text. */
  readonly menu: readonly string[];
  /** The same, with a pair for each run of groups that the last stamp's menu had. Nothing, if it is that menu. */
  readonly menuChange: readonly string[] | undefined;
}

/** The stamp moves only with news, so that it does not count other sides' secrets. */
export function nextBulletin(
  last: Bulletin | undefined,
  opened: number,
  now: Omit<Bulletin, 'stamp' | 'menuChange'>,
): Bulletin {
  if (!last) return { ...now, stamp: [opened, 0], menuChange: now.menu };
  const isSameMenu = isSameData(last.menu, now.menu);
  if (isSameMenu && isSameData(last.standing, now.standing)) return { ...last, ...now };
  const menuChange = isSameMenu ? undefined : changeOf(last.menu, now.menu);
  return { ...now, stamp: [opened, last.stamp[1] + 1], menuChange };
}

function changeOf(old: readonly string[], now: readonly string[]): string[] {
  const places = new Map(old.map((group, at) => [group, at]));
  const parts: (string | [start: number, count: number])[] = [];
  for (const group of now) {
    const [at, run] = [places.get(group), parts.at(-1)];
    if (at === undefined) parts.push(group);
    else if (Array.isArray(run) && run[0] + run[1] === at) run[1]++;
    else parts.push([at, 1]);
  }
  return parts.map((part) => (typeof part === 'string' ? part : JSON.stringify(part)));
}
