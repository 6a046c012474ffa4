import type { Cell, Rescuer, Scene, Tile } from './types.js';

/** How each tile is written in a diagram. */
export const SYMBOLS: Readonly<Record<Tile, string>> = {
  floor: '.',
  wall: '#',
  fire: '^',
  door: '+',
  crate: '=',
  tank: '~',
  victim: '@',
  valuables: '$',
};

export const copyCell = ({ row, column }: Cell): Cell => ({ row, column });

export const sameCell = (a: Cell, b: Cell): boolean => a.row === b.row && a.column === b.column;

export const distance = (a: Cell, b: Cell): number =>
  Math.abs(a.row - b.row) + Math.abs(a.column - b.column);

export const neighbours = ({ row, column }: Cell): Cell[] => [
  { row: row - 1, column },
  { row, column: column + 1 },
  { row: row + 1, column },
  { row, column: column - 1 },
];

/** The next cell on the line from `from` through its neighbour `over`. */
export const beyond = (from: Cell, over: Cell): Cell => ({
  row: 2 * over.row - from.row,
  column: 2 * over.column - from.column,
});

/** All that is off the board counts as wall. */
export const tileAt = (scene: Scene, cell: Cell): Tile =>
  scene.tiles[cell.row]?.[cell.column] ?? 'wall';

/** Replaces the row, so that a scene can share its other rows with a draft of itself. */
export function setTile(scene: Scene, cell: Cell, tile: Tile): void {
  const row = scene.tiles[cell.row]!.slice();
  row[cell.column] = tile;
  scene.tiles[cell.row] = row;
}

export const isOpen = (tile: Tile): boolean => tile === 'floor' || tile === 'valuables';

export const rescuerAt = (scene: Scene, cell: Cell): Rescuer | undefined =>
  scene.crew.find((rescuer) => rescuer.health > 0 && sameCell(rescuer.at, cell));

export function rescuerOf(scene: Scene, id: string): Rescuer {
  const rescuer = scene.crew.find((member) => member.id === id);
  if (!rescuer) throw new RangeError(`Actor "${id}" is not in the level's crew.`);
  return rescuer;
}

/** The cells that hold `tile`, at most `range` steps from `centre`, walls or not. */
export function tilesNear(scene: Scene, centre: Cell, range: number, tile: Tile): Cell[] {
  const found: Cell[] = [];
  for (let row = centre.row - range; row <= centre.row + range; row++) {
    const span = range - Math.abs(row - centre.row);
    for (let column = centre.column - span; column <= centre.column + span; column++) {
      if (scene.tiles[row]?.[column] === tile) found.push({ row, column });
    }
  }
  return found;
}

/** Every shortest route of one or two steps over open tiles, one for each cell reached. */
export function routesFrom(scene: Scene, start: Cell): Cell[][] {
  const firsts = neighbours(start).filter((cell) => isOpen(tileAt(scene, cell)));
  const routes = firsts.map((cell) => [cell]);
  for (const first of firsts) {
    for (const cell of neighbours(first)) {
      if (sameCell(cell, start) || !isOpen(tileAt(scene, cell))) continue;
      if (!routes.some((route) => sameCell(route.at(-1)!, cell))) routes.push([first, cell]);
    }
  }
  return routes;
}

export const routeTo = (scene: Scene, start: Cell, end: Cell): Cell[] | undefined =>
  routesFrom(scene, start).find((route) => sameCell(route.at(-1)!, end));
