import { openTable } from 'roundkeeper/table';
import { foeOf, newBattle, type Side } from './rules.js';
import { addButton, present, show } from './screen.js';

const table = openTable(newBattle());
let side: Side = 'knight';
let seat = table.seat(side, { present });
show(seat);

addButton('Hand over', () => {
  seat.close();
  side = foeOf(side);
  seat = table.seat(side, { present });
  show(seat);
});
