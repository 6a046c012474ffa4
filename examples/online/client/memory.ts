// What a tab knows of its duel, across a reload.
import { FULL_HEALTH, type Ticket } from '../protocol.js';
import { keep, recall } from './tab-storage.js';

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

export function recallDuel(): Memory | null {
  const memory = recall<Memory & { ticket?: { duel?: string } }>('duel');
  // An older page called the match `duel`.
  if (memory?.ticket?.duel) memory.ticket.match = memory.ticket.duel;
  return memory;
}

export const keepDuel = (memory: Memory | null) => keep('duel', memory);
