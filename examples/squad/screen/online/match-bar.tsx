// The line above an online match: who one is, who else is there, and the clock.
import type { Link } from '../../../online/client/channel.js';
import type { Entry } from '../../../online/client/matches.js';
import type { Beat } from '../../../online/protocol.js';
import { useSeat, type Sight, type SquadSeat } from '../play/seat.js';

interface Props {
  entry: Entry;
  seat: SquadSeat;
  link: Link;
  beat: Beat | undefined;
}

const HURRY_SECONDS = 15;

export function MatchBar({ entry, seat, link, beat }: Props) {
  const [view, others] = [useSeat(seat, 'view'), useSeat(seat, 'others')];
  const isOver = view?.result !== undefined;
  const away = ['squad', 'enemy'].filter(
    (side) => side !== entry.side && !others.some((each) => each.side === side && each.connected),
  );

  function news(): [text: string, tone?: 'good' | 'bad'] {
    if (isOver) return ['The match is over.'];
    if (link === 'stalled') return ['The connection has stalled…', 'bad'];
    if (link !== 'up' && link !== 'connecting') return ['Not connected.', 'bad'];
    if (link === 'connecting' || !view) return view ? ['Reconnecting…', 'bad'] : ['Connecting…'];
    if (!beat?.hasBegun) return ['Waiting for a friend. The link is in the menu.'];
    if (away.length === 0)
      return [entry.isPlayer ? 'Your friend is here.' : 'Both are here.', 'good'];
    if (away.length === 2) return ['Both players are away.', 'bad'];
    const who = entry.isPlayer ? 'Your friend' : `The ${away[0]}’s player`;
    const grace = beat.graceLeft === undefined ? '' : `, and loses in ${beat.graceLeft} s`;
    return [`${who} is away${grace}.`, 'bad'];
  }

  const [text, tone] = news();
  return (
    <section className="match-bar" aria-label="Match">
      <b>{entry.isPlayer ? `You lead the ${entry.side}` : 'You are watching'}</b>
      <p className={tone}>{text}</p>
      {view && !isOver && <Clock view={view} />}
    </section>
  );
}

/** The server ticks once a second. A side whose units are all hidden has no request to see. */
function Clock({ view: { requests, side } }: { view: Sight }) {
  const [first] = requests;
  const left = Math.min(...requests.map(({ ticksLeft = Infinity }) => ticksLeft));
  if (!first || left === Infinity) return null;
  const isOwn = first.side === side;
  return (
    <span role="timer" className={isOwn && left <= HURRY_SECONDS ? 'bad' : undefined}>
      {isOwn ? 'Your time' : `The ${first.side}’s time`}{' '}
      <b>
        {Math.floor(left / 60)}:{String(left % 60).padStart(2, '0')}
      </b>
    </span>
  );
}
