// Geometry. It reads only the state, so rules, players and displays can all use it.
import type { Cell, State } from './types.js';

export const same = (a: Cell, b: Cell) => a.x === b.x && a.y === b.y;
export const distance = (a: Cell, b: Cell) => Math.abs(a.x - b.x) + Math.abs(a.y - b.y);

/** The four cells beside one. Of two ways that are as short, a walk takes the earlier here. */
export const beside = ({ x, y }: Cell): Cell[] => [
  { x: x + 1, y },
  { x, y: y + 1 },
  { x: x - 1, y },
  { x, y: y - 1 },
];

/** Beyond the edge all is wall. */
export const tileAt = (state: State, { x, y }: Cell) => state.terrain[y]?.[x] ?? '#';

export function isFloor(state: State, cell: Cell): boolean {
  const tile = tileAt(state, cell);
  return tile !== '#' && tile !== 'o';
}

export function cellsOf(state: State): Cell[] {
  const cells: Cell[] = [];
  state.terrain.forEach((row, y) => {
    for (let x = 0; x < row.length; x++) cells.push({ x, y });
  });
  return cells;
}

export function unitAt(state: State, cell: Cell): string | undefined {
  for (const id in state.units) {
    const { at } = state.units[id]!;
    if (at && same(at, cell)) return id;
  }
}

export const isFree = (state: State, cell: Cell) =>
  isFloor(state, cell) && unitAt(state, cell) === undefined;

/** A cell on a shortest way from a start, and the one before it. */
export interface Route {
  to: Cell;
  steps: number;
  before?: Route;
}

/** The starts, and every floor cell within `most` steps over those that are `open`, nearest first. */
export function routes(
  state: State,
  starts: Cell[],
  most = Infinity,
  open: (cell: Cell, steps: number) => boolean = () => true,
): Route[] {
  const found: Route[] = starts.map((to) => ({ to, steps: 0 }));
  const isTried: boolean[] = [];
  for (const start of starts) isTried[indexOf(state, start)] = true;
  for (const before of found) {
    const steps = before.steps + 1;
    if (steps > most) break;
    for (const to of beside(before.to)) {
      if (!isFloor(state, to) || isTried[indexOf(state, to)]) continue;
      isTried[indexOf(state, to)] = true;
      if (open(to, steps)) found.push({ to, steps, before });
    }
  }
  return found;
}

/** A number for each cell of the map. */
export const indexOf = (state: State, { x, y }: Cell) => x * state.terrain.length + y;

/** The cells of a route, without its start. */
export const pathOf = ({ to, before }: Route): Cell[] => (before ? [...pathOf(before), to] : []);

/** Gives the steps from a cell of the map to the nearest of `goals`, round walls and through units. */
export function stepsTo(state: State, goals: Cell[]): (from: Cell) => number {
  const found: number[] = [];
  for (const { to, steps } of routes(state, goals)) found[indexOf(state, to)] = steps;
  return (from) => found[indexOf(state, from)] ?? Infinity;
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

const coverOf = (tile: string) => (tile === '#' ? 40 : tile === 'o' ? 30 : 0);

/** What a crate or wall beside `at`, on the side that faces `from`, takes off a chance to hit. */
export function coverAt(state: State, at: Cell, from: Cell): number {
  return Math.max(
    coverOf(tileAt(state, { x: at.x + Math.sign(from.x - at.x), y: at.y })),
    coverOf(tileAt(state, { x: at.x, y: at.y + Math.sign(from.y - at.y) })),
  );
}

/** A shell hits its cell and the four beside it. */
export const inBlast = (centre: Cell, cell: Cell) => distance(centre, cell) <= 1;
