// Paints a map once, onto a texture.
import { makeSeededRng } from 'roundkeeper';
import type { Cell } from '../../types.js';
import { cellName } from '../words.js';
import { TILE, type Layout } from './layout.js';
import { FLOORS, FONT } from './palette.js';

type Pen = CanvasRenderingContext2D;

export function paintTerrain(pen: Pen, layout: Layout): void {
  const random = makeSeededRng(layout.map);
  const each = (paint: (cell: Cell, tile: string) => void) => {
    for (const cell of layout.cells) {
      const { x, y } = layout.centre(cell);
      pen.save();
      pen.translate(x - TILE / 2, y - TILE / 2);
      paint(cell, layout.tile(cell)!);
      pen.restore();
    }
  };
  each((cell, tile) => {
    floor(pen, FLOORS[layout.map], (cell.x + cell.y) % 2, random);
    if (tile === '~') vent(pen);
    pen.font = `600 13px ${FONT}`;
    pen.fillStyle = '#0c131c55';
    pen.fillText(cellName(cell), 8, 19);
  });
  // Row by row, so that nearer things stand in front.
  each((cell, tile) => {
    if (tile === 'o') crate(pen);
    if (tile === '#') wall(pen, layout.tile(layout.beside(cell, 0, 1)) === '#');
  });
}

function box(pen: Pen, fill: string, x: number, y: number, w: number, h: number, radius = 0) {
  pen.fillStyle = fill;
  pen.beginPath();
  pen.roundRect(x, y, w, h, radius);
  pen.fill();
}

function floor(pen: Pen, [hue, saturation, light]: number[], shade: number, random: () => number) {
  const tone = (by: number) => `hsl(${hue} ${saturation}% ${light! + by}%)`;
  const own = shade * 2 + random() * 2.5;
  box(pen, tone(-10), 0, 0, TILE, TILE);
  box(pen, tone(own + 5), 1.5, 1.5, TILE - 3, TILE - 3, 5);
  box(pen, tone(own), 1.5, 4, TILE - 3, TILE - 5.5, 5);
  for (let speck = 0; speck < 9; speck++) {
    const size = 2 + random() * 3;
    box(
      pen,
      tone(own + (speck % 2 ? 5 : -4)),
      6 + random() * 80,
      8 + random() * 78,
      size * 1.6,
      size,
      2,
    );
  }
  if (random() > 0.16) return;
  pen.strokeStyle = tone(-8);
  pen.lineWidth = 1.5;
  const x = 30 + random() * 40;
  pen.stroke(new Path2D(`M${x} 95l7-14l-8-9l11-13m-3 22l13-4`));
}

function vent(pen: Pen) {
  const glow = pen.createRadialGradient(48, 48, 24, 48, 48, 48);
  glow.addColorStop(0, '#ff9b3dcc');
  glow.addColorStop(1, '#ff9b3d00');
  pen.fillStyle = glow;
  pen.fillRect(0, 0, TILE, TILE);
  box(pen, '#1b222d', 14, 14, 68, 68, 34);
  box(pen, '#566273', 17, 17, 62, 62, 31);
  box(pen, '#232a36', 22, 22, 52, 52, 26);
  [26, 40, 44, 40, 26].forEach((width, row) => {
    box(pen, row % 2 ? '#ff8a3d' : '#ffb347', 48 - width / 2, 27.5 + row * 9, width, 5, 2.5);
  });
}

function crate(pen: Pen) {
  box(pen, '#0c131c55', 16, 36, 76, 56, 8);
  box(pen, '#24180e', 11, 15, 74, 72, 7);
  box(pen, '#8a5a2b', 14, 50, 68, 34, 4);
  box(pen, '#d9a256', 14, 18, 68, 38, 4);
  for (const y of [29, 42]) box(pen, '#b67f3c', 14, y, 68, 2);
  pen.strokeStyle = '#5d3b1b';
  pen.lineWidth = 4;
  pen.stroke(new Path2D('M24 59l48 22M72 59l-48 22'));
  for (const x of [19, 69]) {
    box(pen, '#f0c47e', x, 18, 8, 38);
    box(pen, '#a56f35', x, 56, 8, 28);
  }
}

/** A wall with another below it shows no face, so the two read as one. */
function wall(pen: Pen, goesOn: boolean) {
  const top = goesOn ? TILE : 58;
  box(pen, '#0c131c55', 8, 8, TILE + 2, TILE, 4);
  box(pen, '#0c131c', 0, -10, TILE, TILE + 10, 3);
  box(pen, '#1f2937', 3, 40, TILE - 6, 53);
  for (const x of [31, 63]) box(pen, '#141c27', x, 58, 2, 35);
  box(pen, '#ffc24b', 3, 70, TILE - 6, 9);
  pen.fillStyle = '#141c27';
  for (let x = 6; x < 84; x += 18) pen.fill(new Path2D(`M${x} 79l6-9h8l-6 9z`));
  box(pen, '#63758d', 3, -7, TILE - 6, top + 7);
  box(pen, '#3c4a5e', 8, -2, TILE - 16, top - 3, 2);
  for (const x of [14, 77]) for (const y of [4, top - 16]) box(pen, '#7f92ab', x, y, 5, 5, 3);
}
