// Geometry. It reads only the state, so rules, players and displays can all use it.
import type { Cell, State } from './types.js';

const STEPS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
] as const;

export const same = (a: Cell, b: Cell) => a.x === b.x && a.y === b.y;
export const distance = (a: Cell, b: Cell) => Math.abs(a.x - b.x) + Math.abs(a.y - b.y);

/** Beyond the edge all is wall. */
export const tileAt = (state: State, { x, y }: Cell) => state.terrain[y]?.[x] ?? '#';
export const isFloor = (state: State, cell: Cell) => !'#o'.includes(tileAt(state, cell));

export const cellsOf = (state: State): Cell[] =>
  state.terrain.flatMap((row, y) => [...row].map((_, x) => ({ x, y })));

export const unitAt = (state: State, cell: Cell) =>
  Object.keys(state.units).find((id) => {
    const { at } = state.units[id]!;
    return at && same(at, cell);
  });

export const isFree = (state: State, cell: Cell) =>
  isFloor(state, cell) && unitAt(state, cell) === undefined;

/** A cell, and the shortest way there without the start. */
export interface Route {
  to: Cell;
  path: Cell[];
}

/** Every cell within `steps` over those that are `open`, nearest first. */
export function routes(state: State, from: Cell, steps: number, open = isFree): Route[] {
  const found: Route[] = [{ to: from, path: [] }];
  const seen = new Set([`${from.x},${from.y}`]);
  for (const { to, path } of found) {
    if (path.length === steps) break;
    for (const [dx, dy] of STEPS) {
      const next = { x: to.x + dx, y: to.y + dy };
      const key = `${next.x},${next.y}`;
      if (!seen.has(key) && open(state, next)) found.push({ to: next, path: [...path, next] });
      seen.add(key);
    }
  }
  return found.slice(1);
}

/** Gives the steps from any cell to the nearest of `goals`, round walls and through units. */
export function stepsTo(state: State, goals: Cell[]): (from: Cell) => number {
  const steps = new Map(goals.map(({ x, y }) => [`${x},${y}`, 0]));
  for (const goal of goals) {
    for (const { to, path } of routes(state, goal, Infinity, isFloor)) {
      const key = `${to.x},${to.y}`;
      steps.set(key, Math.min(path.length, steps.get(key) ?? Infinity));
    }
  }
  return ({ x, y }) => steps.get(`${x},${y}`) ?? Infinity;
}

/** Only walls block sight. The line is the same from both ends, so sight is mutual. */
export function inSight(state: State, a: Cell, b: Cell): boolean {
  const length = Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y));
  for (let i = 1; i < length; i++) {
    const x = Math.round((a.x * (length - i) + b.x * i) / length);
    const y = Math.round((a.y * (length - i) + b.y * i) / length);
    if (tileAt(state, { x, y }) === '#') return false;
  }
  return true;
}

const COVER: Record<string, number> = { o: 30, '#': 40 };

/** What a crate or wall beside `at`, on the side that faces `from`, takes off a chance to hit. */
export function coverAt(state: State, at: Cell, from: Cell): number {
  const facing = [
    { x: at.x + Math.sign(from.x - at.x), y: at.y },
    { x: at.x, y: at.y + Math.sign(from.y - at.y) },
  ];
  return Math.max(...facing.map((cell) => COVER[tileAt(state, cell)] ?? 0));
}

/** A shell hits its cell and the four beside it. */
export const inBlast = (centre: Cell, cell: Cell) => distance(centre, cell) <= 1;
