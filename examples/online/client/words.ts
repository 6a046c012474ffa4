// What the page says to a player.
import { ORDERS, type Game, type Reply, type Side, type Update } from '../protocol.js';

type Code = Extract<Reply, { ok: false }>['code'];

export const nameOf = (side: Side) => (side === 'red' ? 'Red' : 'Blue');

export const labelOf = (action: Game['action']) =>
  action.feat === 'ward'
    ? 'Ward'
    : `${action.feat === 'bolt' ? 'Bolt at' : 'Leap to'} ${action.target + 1}`;

export function statusOf({ side, result, actors }: Update['view']): string {
  if (result) return result === 'draw' ? 'A draw.' : result === side ? 'You win!' : 'You lose.';
  const rival = actors.find(({ id }) => id !== side)!;
  if (actors.find(({ id }) => id === side)!.committed) {
    return rival.timedOut ? 'Waiting for your rival, who may be away.' : 'Waiting for your rival.';
  }
  if (rival.committed) return 'Give your orders. Your rival is ready.';
  return rival.timedOut ? 'Give your orders. Your rival may be away.' : 'Give your orders.';
}

const REFUSALS: Partial<Record<Code, string>> = {
  overBudget: `You have only ${ORDERS} orders a round. Take one back first.`,
  stale: 'Too late: that round has been played.',
  notYourTurn: 'Your orders for this round are already in.',
  notAllowed: 'That can no longer be taken back.',
  tooFast: 'That was too fast. Wait a moment, and try again.',
  over: 'The duel is over.',
};

/** A refusal's own message is for developers. */
export const refusalOf = (code: Code) => REFUSALS[code] ?? 'That did not go through. Try again.';

export function absenceOf(rounds: number[], damage: number): string {
  const which =
    rounds.length > 1 ? `rounds ${rounds[0]} to ${rounds.at(-1)}` : `round ${rounds[0]}`;
  return `You missed ${which} while you were away, and lost ${damage || 'no'} health.`;
}
