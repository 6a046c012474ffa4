import { takeSeat, type Seat } from 'roundkeeper/seat';
import type { Game, Move, Side } from '../protocol.js';
import { MatchChannel } from './channel.js';
import { findDuel } from './connect.js';
import { byId, enable, guardGestures, REST_MS, write } from './controls.js';
import { makeBoard } from './draw.js';
import { narrate } from './log.js';
import { keepDuel, newMemory, recallDuel, type Memory } from './memory.js';
import { absenceOf, NO_STORAGE, refusalOf, statusOf, troubleOf } from './words.js';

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

/** Gives a function that brings the log up to date, and says what was played while this tab was away. */
function makeReport(memory: Memory, seat: Seat<Game>) {
  let wasAway = true;
  let told: Seat<Game>['log'] = [];
  return () => {
    const { view, status, log } = seat;
    wasAway ||= status === 'connecting';
    if (!view || status === 'connecting' || status === 'showing') return;
    const played = view.phase === 'over' ? view.round : view.round - 1;
    const { health } = view.state[view.side as Side];
    if (played > memory.played) {
      const rounds = Array.from(
        { length: played - memory.played },
        (_, i) => memory.played + i + 1,
      );
      if (wasAway) memory.missed.push(...rounds);
      write('notice', wasAway ? absenceOf(rounds, memory.health - health) : '');
    }
    // The log only grows, unless the store has gone back to a snapshot.
    if (log[told.length - 1] !== told.at(-1)) {
      byId('log').replaceChildren();
      told = [];
    }
    narrate(log.slice(told.length), memory.missed);
    [told, wasAway] = [[...log], false];
    keepDuel(Object.assign(memory, { played, health }));
  };
}

/** Swaps the controls for the way to the next duel. A press that was meant for Ready must not take it. */
function offerAnother() {
  const again = byId('again');
  if (!again.hidden) return;
  byId<HTMLDialogElement>('leaving').close();
  for (const id of ['orders', 'controls', 'leave']) byId(id).hidden = true;
  again.hidden = false;
  enable(again, false);
  setTimeout(() => enable(again, true), REST_MS);
  byId('status').focus();
}

/** Gives a function that sends a move. Quick clicks wait for each other's answers. */
function makeSender(seat: Seat<Game>) {
  let moves = Promise.resolve();
  return (move: Move) => {
    const { round, side } = seat.view!;
    write('notice', '');
    moves = moves.then(async () => {
      const answer =
        seat.view?.round === round
          ? await seat.send({ ...move, actor: side as Side })
          : ({ ok: false, code: 'stale' } as const);
      if (answer.ok || seat.status === 'closed') return;
      const isSameRound = answer.code === 'stale' && seat.view?.round === round;
      write('notice', refusalOf(isSameRound ? 'notYourTurn' : answer.code));
    });
  };
}

/** Shows one duel until the player walks away from it. */
async function play(memory: Memory) {
  const channel = new MatchChannel(servers, memory.ticket);
  const seat = takeSeat<Game>(channel);
  const draw = makeBoard(makeSender(seat));
  const report = makeReport(memory, seat);
  const show = () => {
    const { view, status, error } = seat;
    const trouble = status === 'over' ? undefined : troubleOf(channel.link, seat);
    if (view) draw(view, !trouble);
    report();
    write('status', trouble ?? statusOf(view!));
    if (status === 'over' || error || ['replaced', 'noSeat'].includes(channel.link)) offerAnother();
  };
  const stops = [seat.subscribe(show), channel.subscribe(show)];

  if (!keepDuel(memory)) write('notice', NO_STORAGE);
  for (const id of ['orders', 'controls', 'leave']) byId(id).hidden = false;
  show();
  await new Promise((resolve) => (byId('again').onclick = byId('quit').onclick = resolve));
  for (const stop of stops) stop();
  seat.close();
  channel.close();
}

function clear() {
  keepDuel(null);
  byId<HTMLDialogElement>('leaving').close();
  for (const id of ['duel', 'again', 'leave']) byId(id).hidden = true;
  for (const id of ['round', 'notice', 'log']) byId(id).replaceChildren();
}

guardGestures();
byId('leave').onclick = () => byId<HTMLDialogElement>('leaving').showModal();
byId('stay').onclick = () => byId<HTMLDialogElement>('leaving').close();
// No reload between duels: it would show the browser's error page if this server has gone.
for (;;) {
  await play(recallDuel() ?? (await waitForRival()));
  clear();
}
