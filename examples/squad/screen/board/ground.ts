// What a side knows to be on the ground: its zone, its mines, coming shells and watched cells.
import { inBlast, isFloor } from '../../grid.js';
import { watchersOf } from '../play/offers.js';
import type { Sight } from '../play/seat.js';
import type { Layout } from './layout.js';
import { AMBER, INK, RED, TEAL } from './palette.js';
import { area, polygon, stripes, type Pen } from './shapes.js';

export function drawGround(pen: Pen, layout: Layout, view: Sight): void {
  const { state } = view;
  const floor = layout.cells.filter((cell) => isFloor(state, cell));
  pen.clear();
  for (const cell of floor) {
    const at = layout.centre(cell);
    if (view.stage === 'deploy' && layout.tile(cell) === '+') stripes(pen, at, TEAL, 0.3);
    if (watchersOf(view, cell).length > 0) polygon(pen, at, [26, -42, 42, -42, 42, -26], AMBER);
  }
  for (const mark of state.marks) {
    const cells = floor.filter((cell) => inBlast(mark, cell));
    for (const cell of cells) stripes(pen, layout.centre(cell), RED, 0.5);
    area(pen, layout, cells, RED, 0.2);
    const { x, y } = layout.centre(mark);
    pen.lineStyle(5, RED).strokeCircle(x, y, 32).fillStyle(RED).fillCircle(x, y, 8);
  }
  for (const mine of state.mines) {
    const { x, y } = layout.centre(mine.at);
    pen.fillStyle(INK).fillEllipse(x, y + 10, 48, 30);
    pen.fillStyle(0x17636b).fillEllipse(x, y + 7, 42, 22);
    pen.fillStyle(TEAL).fillEllipse(x, y + 4, 16, 9);
  }
}
