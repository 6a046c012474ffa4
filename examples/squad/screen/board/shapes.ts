// Small shapes that several layers of the board draw.
import type Phaser from 'phaser';
import { same } from '../../grid.js';
import type { Cell } from '../../types.js';
import { TILE, type Layout, type Point } from './layout.js';
import { css, FONT, INK } from './palette.js';

export type Pen = Phaser.GameObjects.Graphics;

export const DEPTH = { terrain: 0, fog: 1, ground: 2, marks: 2.5, units: 3, aim: 4, effects: 5 };

/** `offsets` holds x and y in turn. The shape is outlined in ink. */
export function polygon(pen: Pen, at: Point, offsets: number[], colour: number): void {
  pen.fillStyle(colour).lineStyle(2.5, INK).beginPath();
  for (let i = 0; i < offsets.length; i += 2)
    pen.lineTo(at.x + offsets[i]!, at.y + offsets[i + 1]!);
  pen.closePath().fillPath().strokePath();
}

export function shield(pen: Pen, at: Point, colour: number, isFull: boolean): void {
  polygon(pen, at, [-10, -9, 0, -12, 10, -9, 9, 4, 0, 13, -9, 4], colour);
  if (!isFull) polygon(pen, at, [0, -12, 10, -9, 9, 4, 0, 13], 0x39445a);
}

export function eye(pen: Pen, at: Point, colour: number): void {
  polygon(pen, at, [-14, 0, -6, -8, 6, -8, 14, 0, 6, 8, -6, 8], colour);
  pen.fillStyle(INK).fillCircle(at.x, at.y, 4);
}

export function reticle(pen: Pen, { x, y }: Point, colour: number, width: number, r = 44): void {
  pen.lineStyle(width, colour);
  for (const dx of [-1, 1]) {
    for (const dy of [-1, 1]) {
      const [cornerX, cornerY] = [x + dx * r, y + dy * r];
      pen
        .beginPath()
        .moveTo(cornerX - dx * 18, cornerY)
        .lineTo(cornerX, cornerY);
      pen.lineTo(cornerX, cornerY - dy * 18).strokePath();
    }
  }
}

/** Tints some cells, but for those that are to stay bare, and draws a line round them all. */
export function area(
  pen: Pen,
  layout: Layout,
  cells: Cell[],
  colour: number,
  alpha: number,
  isBare?: (cell: Cell) => boolean,
): void {
  const half = TILE / 2;
  pen.fillStyle(colour, alpha).lineStyle(3, colour, 0.9);
  for (const cell of cells) {
    const { x, y } = layout.centre(cell);
    if (!isBare?.(cell)) pen.fillRect(x - half, y - half, TILE, TILE);
    for (const [dx, dy] of [
      [1, 0],
      [-1, 0],
      [0, 1],
      [0, -1],
    ] as const) {
      const next = layout.beside(cell, dx, dy);
      if (cells.some((other) => same(other, next))) continue;
      const [midX, midY] = [x + dx * (half - 1.5), y + dy * (half - 1.5)];
      pen.lineBetween(midX - dy * half, midY - dx * half, midX + dy * half, midY + dx * half);
    }
  }
}

export function stripes(pen: Pen, { x, y }: Point, colour: number, alpha: number): void {
  const [left, top] = [x - TILE / 2, y - TILE / 2];
  pen.lineStyle(5, colour, alpha);
  for (let along = 12; along < TILE; along += 24) {
    pen.lineBetween(left + along, top, left, top + along);
    pen.lineBetween(left + TILE, top + along, left + along, top + TILE);
  }
}

export const label = (scene: Phaser.Scene, text: string, size: number, colour: number) =>
  scene.add
    .text(0, 0, text, { fontFamily: FONT, fontSize: size, fontStyle: 'bold', color: css(colour) })
    .setOrigin(0.5)
    .setDepth(DEPTH.effects);
