// Squad matches by a link. It loads no Colyseus, so a page can import it when it has no server.
import type { Admission, Ticket } from '../protocol.js';
import { keep, recall } from './tab-storage.js';

/** Filled in by the server that builds the page. */
declare const OTHER_SERVERS: string[] | undefined;

const PATIENCE_MS = 10_000;

/** Whether this page came from the online server. */
export const isOnline = typeof OTHER_SERVERS !== 'undefined';

/** One's place in a match. Play it with `takeSeat(new MatchChannel(servers, ticket))`. */
export interface Entry extends Admission {
  servers: string[];
  ticket: Ticket;
  /** For the friend, and for watchers. It holds no secret of a player's. */
  link: string;
  /** If not, storage is blocked, and a reload loses the side. */
  isRemembered: boolean;
}

/** The match that a link leads to, if any. */
export const matchIn = (link = location.href) => new URL(link).searchParams.get('match');

/** Makes a match, in which the caller leads the squad. It rejects with words for a player. */
export async function makeMatch(map: string, server = location.origin): Promise<Entry> {
  const token = newToken();
  return entryOf(await post(`${server}/matches`, { game: 'squad', map, token }), token, server);
}

/** Takes the side that this tab had, or else the free one, or else watches. It rejects as `makeMatch` does. */
export async function enterMatch(match: string, server = location.origin): Promise<Entry> {
  const token = recall<string>(`match ${match}`) ?? newToken();
  // Before asking, since the side may be taken for it though the answer is lost.
  keep(`match ${match}`, token);
  const url = `${server}/matches/${encodeURIComponent(match)}`;
  return entryOf(await post(url, { token }), token, server);
}

function entryOf(admission: Admission, token: string, server: string): Entry {
  const { match, isPlayer } = admission;
  return {
    ...admission,
    servers: [server, ...(isOnline ? OTHER_SERVERS! : [])],
    ticket: isPlayer ? { match, token } : { match },
    link: `${server}/squad/?match=${match}`,
    isRemembered: keep(`match ${match}`, token),
  };
}

/** `randomUUID` is missing from pages without TLS. */
const newToken = () => crypto.getRandomValues(new Uint32Array(6)).join('-').padEnd(22, '-');

async function post(url: string, body: object): Promise<Admission> {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const answer = await fetch(url, { method: 'POST', body: JSON.stringify(body), signal })
    .then((response) => response.json() as Promise<Admission | { message: string }>)
    .catch(() => ({ message: 'The server is not answering. Try again in a moment.' }));
  if ('message' in answer) throw new Error(answer.message);
  return answer;
}
