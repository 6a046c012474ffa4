// All that the screen knows of a match is one side's seat, wherever its table is.
import { useSyncExternalStore } from 'react';
import type { Seat, SeatView } from 'roundkeeper/seat';
import type { Note } from '../../table.js';
import type { Game } from '../../types.js';

export type SquadSeat = Seat<Game, Note>;
export type Sight = SeatView<Game>;

/** A member of a seat. The component is drawn again when it changes. */
export const useSeat = <Key extends keyof SquadSeat>(seat: SquadSeat, key: Key) =>
  useSyncExternalStore(seat.subscribe, () => seat[key]);
