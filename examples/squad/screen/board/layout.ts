// Where a cell is on screen. On an upright screen the map is turned, with the squad at the bottom.
import { MAPS, type MapName } from '../../maps.js';
import type { Cell } from '../../types.js';

/** The side of a cell, in the canvas's pixels. */
export const TILE = 96;

export interface Point {
  x: number;
  y: number;
}

export class Layout {
  readonly terrain: string[];
  readonly columns: number;
  readonly rows: number;
  /** Row by row, as they are on screen. */
  readonly cells: Cell[] = [];

  constructor(
    readonly map: MapName,
    readonly isUpright: boolean,
  ) {
    this.terrain = MAPS[map].terrain;
    const [long, short] = [this.terrain[0]!.length, this.terrain.length];
    [this.columns, this.rows] = isUpright ? [short, long] : [long, short];
    for (let row = 0; row < this.rows; row++) {
      for (let column = 0; column < this.columns; column++) {
        this.cells.push(isUpright ? { x: long - 1 - row, y: column } : { x: column, y: row });
      }
    }
  }

  get width(): number {
    return this.columns * TILE;
  }

  get height(): number {
    return this.rows * TILE;
  }

  centre({ x, y }: Cell): Point {
    const [column, row] = this.isUpright ? [y, this.rows - 1 - x] : [x, y];
    return { x: (column + 0.5) * TILE, y: (row + 0.5) * TILE };
  }

  /** The cell that lies so far to the right and down on screen. It may be off the map. */
  beside({ x, y }: Cell, right: number, down: number): Cell {
    return this.isUpright ? { x: x - down, y: y + right } : { x: x + right, y: y + down };
  }

  tile({ x, y }: Cell): string | undefined {
    return this.terrain[y]?.[x];
  }
}
