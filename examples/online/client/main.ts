import type { Ticket } from '../protocol.js';
import { findDuel } from './connect.js';
import { byId, makeBoard, narrate, statusOf } from './draw.js';
import { Player } from './player.js';

/** Filled in by the server that builds this page. */
declare const OTHER_SERVERS: string[];

const servers = [location.origin, ...OTHER_SERVERS];
const say = (text: string) => {
  // A screen reader would repeat it at every tick.
  if (byId('status').textContent !== text) byId('status').textContent = text;
};

/** Kept for each tab, so that a reload resumes the duel and a second tab is a second player. */
async function getTicket(): Promise<Ticket> {
  try {
    const kept = JSON.parse(sessionStorage.getItem('ticket') ?? '') as Ticket;
    say('Rejoining your duel.');
    return kept;
  } catch {
    const ticket = await findDuel(servers);
    sessionStorage.setItem('ticket', JSON.stringify(ticket));
    return ticket;
  }
}

byId('again').onclick = () => {
  sessionStorage.removeItem('ticket');
  location.reload();
};

// Quick clicks wait for each other's replies.
let moves = Promise.resolve();
const draw = makeBoard((move) => {
  const round = player.view?.round;
  moves = moves.then(async () => {
    if (player.view?.round !== round) return;
    const reply = await player.send(move);
    if (!reply.ok) say(reply.message);
  });
});

function freeze(status: string) {
  if (player.view) draw(player.view, false);
  say(status);
}

const player = new Player(servers, await getTicket(), {
  update({ view, events }) {
    draw(view, true);
    narrate(events);
    say(statusOf(view));
    byId('again').hidden = view.phase !== 'over';
  },
  lost: () => freeze('The connection is lost. Rejoining…'),
});

const ending = await player.ended;
if (ending === 'replaced') freeze('You are playing this duel in another tab.');
if (ending === 'noSeat') freeze('The server no longer has this duel.');
byId('again').hidden = false;
