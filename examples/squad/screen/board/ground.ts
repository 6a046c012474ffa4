// What a side knows to be on the ground: its zone, its mines, coming shells and watched cells.
import { inBlast, isFloor, unitAt } from '../../grid.js';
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
  for (const mine of state.mines) {
    const { x, y } = layout.centre(mine.at);
    pen.fillStyle(INK).fillEllipse(x, y + 10, 48, 30);
    pen.fillStyle(0x17636b).fillEllipse(x, y + 7, 42, 22);
    pen.fillStyle(TEAL).fillEllipse(x, y + 4, 16, 9);
  }
}

/** `under` lies over the selection and the move range, and `over` over the units, so nothing hides a mark. */
export function drawMarks(under: Pen, over: Pen, layout: Layout, { state }: Sight): void {
  under.clear();
  over.clear();
  for (const mark of state.marks) {
    const cells = layout.cells.filter((cell) => isFloor(state, cell) && inBlast(mark, cell));
    area(under, layout, cells, RED, 0.3);
    for (const cell of cells) {
      const at = layout.centre(cell);
      stripes(under, at, RED, 0.7);
      if (!unitAt(state, cell)) continue;
      const [x, y] = [at.x + 30, at.y - 30];
      polygon(over, { x, y }, [0, -16, 17, 14, -17, 14], RED);
      over
        .fillStyle(INK)
        .fillRect(x - 2, y - 6, 4, 11)
        .fillRect(x - 2, y + 7, 4, 4);
    }
    const { x, y } = layout.centre(mark);
    under.lineStyle(5, RED).strokeCircle(x, y, 32).fillStyle(RED).fillCircle(x, y, 8);
  }
}
