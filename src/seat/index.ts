/**
 * One side's window on a battle that a table runs, in the page or elsewhere. It holds neither
 * `Battle` nor the rules. Start with {@link takeSeat}.
 *
 * @module roundkeeper/seat
 */
export { pickFrom, type Picker } from './pick.js';
export { takeSeat } from './take-seat.js';
export type { Channel, Film, MenuEntry, Seat, SeatEvent, SeatOptions, SeatView } from './types.js';
export { watchFilm, type FilmSeat } from './watch-film.js';
