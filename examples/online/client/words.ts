// What the page says to a player.
import type { RefusalCode } from 'roundkeeper';
import type { Seat, SeatView } from 'roundkeeper/seat';
import { LAST_ROUND, ORDERS, rivalOf, type Game, type Side } from '../protocol.js';
import type { Link } from './channel.js';

export const nameOf = (side: Side) => (side === 'red' ? 'Red' : 'Blue');

export const labelOf = (action: Game['action']) =>
  action.feat === 'ward'
    ? 'Ward'
    : `${action.feat === 'bolt' ? 'Bolt at' : 'Leap to'} ${action.target + 1}`;

export const NO_STORAGE = 'This browser blocks storage, so a reload would leave the duel.';
export const NOT_CONNECTED = 'That order was not given, as the server is out of reach.';

/** What keeps the player from playing, if anything does. */
export function troubleOf(link: Link, { view, status, error }: Seat<Game>): string | undefined {
  if (error) return 'The server has been updated. Reload this page.';
  if (link === 'replaced') return 'You are playing this duel in another tab.';
  if (link === 'noSeat') return 'The server no longer has this duel.';
  if (link === 'stalled') return 'The connection has stalled. Waiting for the server…';
  if (!view) return 'Joining your duel…';
  if (status === 'connecting') return 'The connection is lost. Rejoining…';
}

export function statusOf(view: SeatView<Game>): string {
  if (view.result) return resultOf(view);
  const last = view.round === LAST_ROUND ? 'Last round: the healthier mage wins. ' : '';
  return last + taskOf(view);
}

function resultOf({ side, result, state }: SeatView<Game>): string {
  const verdict = result === 'draw' ? 'A draw.' : result === side ? 'You win!' : 'You lose.';
  const [own, rival] = [state[side as Side].health, state[rivalOf(side as Side)].health];
  if (!own || !rival) return verdict;
  return `${verdict} After round ${LAST_ROUND} health decides, and it is ${own} to ${rival}.`;
}

function taskOf({ side, actors }: SeatView<Game>): string {
  const rival = actors.find(({ id }) => id !== side)!;
  if (actors.find(({ id }) => id === side)!.committed) {
    return rival.timedOut ? 'Waiting for your rival, who may be away.' : 'Waiting for your rival.';
  }
  if (rival.committed) return 'Give your orders. Your rival is ready.';
  return rival.timedOut ? 'Give your orders. Your rival may be away.' : 'Give your orders.';
}

const REFUSALS: Partial<Record<RefusalCode, string>> = {
  overBudget: `You have only ${ORDERS} orders a round. Take one back first.`,
  stale: 'Too late: that round has been played.',
  notYourTurn: 'Your orders for this round are already in.',
  notAllowed: 'That can no longer be taken back.',
  over: 'The duel is over.',
};

/** A refusal's own message is for developers. */
export const refusalOf = (code: RefusalCode) =>
  REFUSALS[code] ?? 'That did not go through. Try again.';

export function absenceOf(rounds: number[], damage: number): string {
  const which =
    rounds.length > 1 ? `rounds ${rounds[0]} to ${rounds.at(-1)}` : `round ${rounds[0]}`;
  return `You missed ${which} while you were away, and lost ${damage || 'no'} health.`;
}
