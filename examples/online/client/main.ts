import type { Side, Update } from '../protocol.js';
import { findDuel } from './connect.js';
import { byId, guardGestures, write } from './controls.js';
import { makeBoard } from './draw.js';
import { narrate } from './log.js';
import { forget, keep, newMemory, recall, type Memory } from './memory.js';
import { Player } from './player.js';
import { absenceOf, refusalOf, statusOf } from './words.js';

/** Filled in by the server that builds this page. */
declare const OTHER_SERVERS: string[];

const servers = [location.origin, ...OTHER_SERVERS];

async function waitForRival(): Promise<Memory> {
  write('status', 'Looking for a duel…');
  const ticket = await findDuel(servers, {
    waiting: () => write('status', 'Waiting for a rival. Open this page in a second tab.'),
    lost: () => write('status', 'The server is not answering. Trying again…'),
  });
  return newMemory(ticket);
}

/** Brings the log up to date, and says what was played while this tab was away. */
function report(memory: Memory, { view, events, past }: Update) {
  const played = view.phase === 'over' ? view.round : view.round - 1;
  const { health } = view.state[view.side as Side];
  if (played > memory.played) {
    const rounds = Array.from({ length: played - memory.played }, (_, i) => memory.played + i + 1);
    if (past) memory.missed.push(...rounds);
    write('notice', past ? absenceOf(rounds, memory.health - health) : '');
  }
  if (past) byId('log').replaceChildren();
  narrate(past ?? events, memory.missed);
  keep(Object.assign(memory, { played, health }));
}

/** Swaps the controls for the way to the next duel, and takes the focus along. */
function offerAnother() {
  if (!byId('again').hidden) return;
  byId<HTMLDialogElement>('leaving').close();
  for (const id of ['orders', 'controls', 'leave']) byId(id).hidden = true;
  byId('again').hidden = false;
  byId('again').focus();
}

/** Shows one duel until the player walks away from it. */
async function play(memory: Memory) {
  let hasLeft = false;
  // Quick clicks wait for each other's replies.
  let moves = Promise.resolve();
  const draw = makeBoard((move) => {
    const round = player.view?.round;
    write('notice', '');
    moves = moves.then(async () => {
      const isLate = player.view?.round !== round;
      const reply = isLate ? ({ ok: false, code: 'stale' } as const) : await player.send(move);
      if (!reply.ok && !hasLeft) write('notice', refusalOf(reply.code));
    });
  });
  const freeze = (status: string) => {
    if (player.view) draw(player.view, false);
    write('status', status);
  };
  const player: Player = new Player(servers, memory.ticket, {
    update(update) {
      draw(update.view, true);
      report(memory, update);
      write('status', statusOf(update.view));
      if (update.view.phase === 'over') offerAnother();
    },
    lost: () => freeze('The connection is lost. Rejoining…'),
  });
  void player.ended.then((ending) => {
    if (hasLeft) return;
    if (ending === 'replaced') freeze('You are playing this duel in another tab.');
    if (ending === 'noSeat') freeze('The server no longer has this duel.');
    offerAnother();
  });

  keep(memory);
  write('status', 'Joining your duel…');
  for (const id of ['orders', 'controls', 'leave']) byId(id).hidden = false;
  await new Promise((resolve) => (byId('again').onclick = byId('quit').onclick = resolve));
  hasLeft = true;
  void player.leave();
}

function clear() {
  forget();
  byId<HTMLDialogElement>('leaving').close();
  for (const id of ['duel', 'again', 'leave']) byId(id).hidden = true;
  for (const id of ['round', 'notice', 'log']) byId(id).replaceChildren();
}

guardGestures();
byId('leave').onclick = () => byId<HTMLDialogElement>('leaving').showModal();
byId('stay').onclick = () => byId<HTMLDialogElement>('leaving').close();
// No reload between duels: it would show the browser's error page if this server has gone.
for (;;) {
  await play(recall() ?? (await waitForRival()));
  clear();
}
