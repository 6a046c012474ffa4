import { watchFilm } from 'roundkeeper/seat';
import type { Game } from './rules.js';
import { addButton, present, show } from './screen.js';

const film = localStorage.getItem('film');
if (film) {
  const seat = watchFilm<Game>(film, { present });
  show(seat);
  addButton('Play', seat.play);
  addButton('Pause', seat.pause);
  addButton('Restart', () => seat.seek(0));
} else {
  addButton('Finish a game in the page first', () => location.assign('?home=page'));
}
