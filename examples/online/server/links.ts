// Matches that are played by a link. The player makes up the token, so that a request to take a
// side can be sent again when its answer was lost.
import type { IncomingMessage, ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import { z } from 'zod';
import type { Admission } from '../protocol.js';
import { gameOf, type Games } from './game.js';
import type { Store } from './store.js';
import { hash, openMatch, roleOf } from './tickets.js';

const asked = z.object({
  token: z.string().min(22),
  game: z.string().optional(),
  map: z.string().optional(),
});

type Answer = [status: number, body: Admission | { message: string }];

const NO_MATCH: Answer = [404, { message: 'The server has no such match. It may have expired.' }];

/** Gives the handler of `POST /matches`, which makes a match, and `POST /matches/ID`, which enters one. */
export function serveLinks(store: Store, games: Games, graceSeconds: number) {
  async function enter(match: string, token: string): Promise<Answer> {
    const found = await store.find(match);
    const game = found && gameOf(games, found.start);
    if (!found || !game?.audience) return NO_MATCH;
    const { red, blue } = found.seats;
    if (!blue && red !== hash(token)) await store.offerBlue(match, hash(token));
    const role = await roleOf(store, games, { match, token });
    const isPlayer = role === 'red' || role === 'blue';
    const side = isPlayer ? game.sides[role] : game.audience;
    return [200, { match, side, isPlayer, graceSeconds }];
  }

  async function answer(request: IncomingMessage): Promise<Answer> {
    const [isOurs, match] = /^\/matches(?:\/([\w-]+))?$/.exec(request.url ?? '') ?? [];
    if (!isOurs) return NO_MATCH;
    const { data } = asked.safeParse(await json(request).catch(() => undefined));
    if (!data) return [400, { message: 'Send JSON with a token of at least 22 characters.' }];
    if (match) return enter(match, data.token);
    const game = games.get(data.game ?? '');
    if (!game?.audience) return [400, { message: 'Name a game that is played by a link.' }];
    return enter(await openMatch(store, game, { red: hash(data.token) }, data.map), data.token);
  }

  return async (request: IncomingMessage, response: ServerResponse) => {
    const [status, body] = await answer(request).catch((error: unknown): Answer => {
      if (error instanceof RangeError) return [400, { message: error.message }];
      console.error(`A link failed. ${String(error)}`);
      return [500, { message: 'The server could not open the match.' }];
    });
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
  };
}
