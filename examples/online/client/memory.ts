// Kept for each tab, so that a reload resumes the duel and a second tab is a second player.
import { FULL_HEALTH, type Ticket } from '../protocol.js';

export interface Memory {
  ticket: Ticket;
  /** How many rounds had been played when this tab last heard, and its health then. */
  played: number;
  health: number;
  /** The rounds that were played while it was away. */
  missed: number[];
}

export const newMemory = (ticket: Ticket): Memory => ({
  ticket,
  played: 0,
  health: FULL_HEALTH,
  missed: [],
});

export function recall(): Memory | null {
  try {
    return JSON.parse(sessionStorage.getItem('duel') ?? 'null') as Memory | null;
  } catch {
    return null;
  }
}

export const keep = (memory: Memory) => sessionStorage.setItem('duel', JSON.stringify(memory));
export const forget = () => sessionStorage.removeItem('duel');
