import { createHash, randomBytes, randomUUID } from 'node:crypto';
import { z } from 'zod';
import { SIDES, type Side, type Ticket } from '../protocol.js';
import { gameOf, startOf, type Games, type HostedGame } from './game.js';
import type { Seats, Store } from './store.js';

export type Role = Side | 'watcher';

const ticket = z.object({ match: z.uuid(), token: z.string().optional() });
const secret = () => randomBytes(24).toString('base64url');
export const hash = (token: string) => createHash('sha256').update(token).digest('hex');

/** Stores a new match, and gives its id. */
export async function openMatch(store: Store, game: HostedGame, seats: Seats, map?: string) {
  const match = randomUUID();
  await store.create(match, seats, startOf(game, game.start(secret(), map)));
  return match;
}

/** Stores a new match, and gives a ticket for each side. */
export async function openPair(store: Store, game: HostedGame): Promise<[Ticket, Ticket]> {
  const [red, blue] = [secret(), secret()];
  const match = await openMatch(store, game, { red: hash(red), blue: hash(blue) });
  return [
    { match, token: red },
    { match, token: blue },
  ];
}

/** What a ticket is good for, if it is one. */
export async function roleOf(
  store: Store,
  games: Games,
  given: unknown,
): Promise<Role | undefined> {
  const { data } = ticket.safeParse(given);
  const found = data && (await store.find(data.match));
  if (!found) return;
  if (data.token === undefined) return gameOf(games, found.start).audience ? 'watcher' : undefined;
  const shown = hash(data.token);
  return SIDES.find((side) => found.seats[side] === shown);
}
