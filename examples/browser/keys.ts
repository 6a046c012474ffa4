import type { Cell } from '../rescue/types.js';
import { byId } from './dom.js';
import { FEATS, type Orders } from './orders.js';
import type { Table } from './table.js';

const ARROWS: Record<string, Cell> = {
  arrowup: { row: -1, column: 0 },
  arrowdown: { row: 1, column: 0 },
  arrowleft: { row: 0, column: -1 },
  arrowright: { row: 0, column: 1 },
};
const BUTTONS: Record<string, string> = {
  c: 'commit',
  b: 'bot',
  z: 'undo',
  y: 'redo',
  p: 'pause',
  n: 'step',
  s: 'skip',
  escape: 'end-close',
};

/** Cells are buttons, so Enter and Space need nothing here. */
export function onKey(event: KeyboardEvent, table: Table, orders: Orders): void {
  if (event.altKey || event.target instanceof HTMLSelectElement) return;
  if (document.querySelector('dialog[open]')) return;
  let key = event.key.toLowerCase();
  if (key === 'z' && event.shiftKey) key = 'y';
  if ((event.ctrlKey || event.metaKey) && event.key.toLowerCase() !== 'z') return;
  const [arrow, button, feat] = [ARROWS[key], BUTTONS[key], FEATS[Number(key) - 1]];
  if (arrow && table.planner !== undefined && event.target !== byId('log'))
    table.board.moveCursor(arrow);
  else if (button) byId(button).click();
  else if (feat) orders.pickFeat(feat);
  else if (key === 'backspace') table.retract();
  else return;
  event.preventDefault();
}
