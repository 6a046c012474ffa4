import { openTable } from 'roundkeeper/table';
import { bots, newBattle } from './rules.js';
import { present, show } from './screen.js';

const table = openTable(newBattle(), { bots });
const seat = table.seat('knight', { present });
show(seat);

seat.subscribe(() => {
  if (seat.status === 'over') localStorage.setItem('film', JSON.stringify(seat.film()));
});
