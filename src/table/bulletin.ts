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
  /** The same, with the index of each group that the last stamp's menu had. Nothing, if it is that menu. */
  readonly menuChange: readonly (string | number)[] | undefined;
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
  const places = new Map(last.menu.map((group, at) => [group, at]));
  const menuChange = isSameMenu ? undefined : now.menu.map((group) => places.get(group) ?? group);
  return { ...now, stamp: [opened, last.stamp[1] + 1], menuChange };
}
