import { createHash, randomBytes, randomUUID } from 'node:crypto';
import { z } from 'zod';
import { SIDES, type Side, type Ticket } from '../protocol.js';
import { Duel } from './duel.js';
import type { HostedGame } from './game.js';
import type { Store } from './store.js';

const ticket = z.object({ duel: z.uuid(), token: z.string() });
const secret = () => randomBytes(24).toString('base64url');
const hash = (token: string) => createHash('sha256').update(token).digest('hex');

/** Stores a new duel, and gives a ticket for each side. */
export async function openDuel(store: Store, game: HostedGame): Promise<[Ticket, Ticket]> {
  const duel = randomUUID();
  const [red, blue] = [secret(), secret()];
  const save = Duel.start(secret(), game).save();
  await store.create(duel, { red: hash(red), blue: hash(blue) }, save);
  return [
    { duel, token: red },
    { duel, token: blue },
  ];
}

/** The side that a ticket is good for, if it is one. */
export async function sideOf(store: Store, given: unknown): Promise<Side | undefined> {
  const { data } = ticket.safeParse(given);
  if (!data) return;
  const seats = await store.seats(data.duel);
  const shown = hash(data.token);
  return SIDES.find((side) => seats?.[side] === shown);
}
