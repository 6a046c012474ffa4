import { rescuerAt } from '../rescue/grid.js';
import { nameOf } from '../rescue/narrate.js';
import type { Cell, RescueState, Tile } from '../rescue/types.js';
import { picture, portrait } from './art.js';
import { byId, el } from './dom.js';

/** What is on screen. Cues change it, since the battle's state can be ahead of them. */
export class Board {
  readonly root = byId<HTMLElement>('board');
  readonly #cells: HTMLButtonElement[][];
  readonly #pawns = new Map<string, HTMLElement>();
  #cursor: HTMLButtonElement | undefined;

  constructor(state: RescueState) {
    this.root.style.setProperty('--columns', String(state.tiles[0]!.length));
    this.root.style.setProperty('--rows', String(state.tiles.length));
    this.#cells = state.tiles.map((tiles, row) =>
      tiles.map((_, column) => {
        const cell = el('button', (row + column) % 2 ? 'cell odd' : 'cell');
        cell.tabIndex = -1;
        Object.assign(cell.dataset, { row, column });
        cell.style.setProperty('--phase', `${-((row * 7 + column * 3) % 10) / 10}s`);
        return cell;
      }),
    );
    this.root.replaceChildren(...this.#cells.flat());
    state.tiles.forEach((tiles, row) =>
      tiles.forEach((tile, column) => this.setTile({ row, column }, tile)),
    );
    for (const { id, at, health } of state.crew) {
      const pawn = el('span', '', portrait(state, id), el('b', '', id));
      this.#pawns.set(id, this.add(pawn, 'pawn', at));
      pawn.hidden = health === 0;
    }
  }

  cell({ row, column }: Cell): HTMLButtonElement | undefined {
    return this.#cells[row]?.[column];
  }

  pawn(id: string): HTMLElement {
    return this.#pawns.get(id)!;
  }

  setTile(at: Cell, tile: Tile): void {
    const cell = this.cell(at)!;
    cell.dataset.tile = tile;
    cell.replaceChildren(tile === 'floor' ? '' : picture(tile));
  }

  /** Lays something over a cell. */
  add(node: HTMLElement, kind: string, at: Cell): HTMLElement {
    node.classList.add('piece', kind);
    node.ariaHidden = 'true';
    node.style.translate = offset(at);
    node.classList.toggle('top', at.row === 0);
    node.classList.toggle('left', at.column === 0);
    node.classList.toggle('right', at.column === this.#cells[0]!.length - 1);
    return this.root.appendChild(node);
  }

  spotlight(id: string | undefined): void {
    for (const [who, pawn] of this.#pawns) pawn.classList.toggle('active', who === id);
  }

  /** Lights the legal targets, and says the same in each cell's label. */
  light(state: RescueState, targets: { target: Cell; feat: string }[]): void {
    for (const cell of this.#cells.flat()) delete cell.dataset.legal;
    for (const { target, feat } of targets) this.cell(target)!.dataset.legal ??= feat;
    for (const cell of this.#cells.flat()) {
      const at = placeOf(cell);
      const rescuer = rescuerAt(state, at);
      const { tile, legal } = cell.dataset;
      const what = rescuer ? nameOf(state, rescuer.id) : tile;
      cell.title = `${what} (${at.row + 1},${at.column + 1})${legal ? `: ${legal}` : ''}`;
    }
  }

  /** Makes a cell the board's one tab stop. */
  setCursor(at: Cell, focus = this.root.contains(document.activeElement)): void {
    const cell = this.cell(at);
    if (!cell) return;
    if (this.#cursor) this.#cursor.tabIndex = -1;
    this.#cursor = cell;
    cell.tabIndex = 0;
    if (focus) cell.focus({ preventScroll: true });
    this.reveal(at);
  }

  moveCursor(by: Cell): void {
    if (!this.#cursor) return;
    const { row, column } = placeOf(this.#cursor);
    this.setCursor({ row: row + by.row, column: column + by.column }, true);
  }

  /** Scrolls a board that is too large for its frame, but never the page. */
  reveal(at: Cell): void {
    const { offsetLeft, offsetTop, offsetWidth: size } = this.cell(at)!;
    const frame = this.root.parentElement!;
    const near = (now: number, start: number, room: number) =>
      Math.min(Math.max(now, start + 3 * size - room), start - 2 * size);
    frame.scrollTo(
      near(frame.scrollLeft, offsetLeft, frame.clientWidth),
      near(frame.scrollTop, offsetTop, frame.clientHeight),
    );
  }
}

export const offset = ({ row, column }: Cell): string => `${column * 100}% ${row * 100}%`;

export const placeOf = ({ dataset }: HTMLElement): Cell => ({
  row: Number(dataset.row),
  column: Number(dataset.column),
});
