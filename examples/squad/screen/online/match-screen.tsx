// The same screen as the local game's, on a seat whose table is on the server.
import { useState, useSyncExternalStore } from 'react';
import { takeSeat } from 'roundkeeper/seat';
import { MatchChannel, type Link } from '../../../online/client/channel.js';
import type { Entry } from '../../../online/client/matches.js';
import type { Note } from '../../table.js';
import type { Game } from '../../types.js';
import type { Board } from '../board/board.js';
import { useSeat, type SquadSeat } from '../play/seat.js';
import { BattleScreen } from '../ui/battle-screen.js';
import { Dialog } from '../ui/dialog.js';
import { SaveFilm } from './films.js';
import { MatchBar } from './match-bar.js';

export interface OnlineMatch {
  entry: Entry;
  channel: MatchChannel;
  seat: SquadSeat;
}

export function sitDown(entry: Entry, board: Board): OnlineMatch {
  const channel = new MatchChannel(entry.servers, entry.ticket);
  return { entry, channel, seat: board.seat((options) => takeSeat<Game, Note>(channel, options)) };
}

/** Goes to the local game. */
export const leave = () => location.assign(location.pathname);

const DEAD_ENDS: Partial<Record<Link, { text: string; retry?: string }>> = {
  noSeat: { text: 'The server no longer has this match.' },
  replaced: { text: 'Your side is now played in another tab.', retry: 'Play on here' },
  full: { text: 'This match has as many watchers as it can take.', retry: 'Try again' },
  over: { text: 'The match has ended.', retry: 'See how' },
};

export function MatchScreen({ entry, channel, seat, board }: OnlineMatch & { board: Board }) {
  const link = useSyncExternalStore(channel.subscribe, () => channel.link);
  const beat = useSyncExternalStore(channel.subscribe, () => channel.beat);
  const [view, status] = [useSeat(seat, 'view'), useSeat(seat, 'status')];
  const [isMenuOpen, setMenuOpen] = useState(false);
  const [hasInvited, setInvited] = useState(false);
  const isOver = status === 'over';
  const isInviting = !hasInvited && entry.side === 'squad' && beat?.hasBegun === false;
  const deadEnd = seat.error
    ? { text: seat.error.message, retry: 'Reload' }
    : !isOver && status !== 'showing' && DEAD_ENDS[link];

  function close() {
    setMenuOpen(false);
    setInvited(true);
  }

  // One who was never let in is neither joining nor watching.
  if (deadEnd && !view) return <DeadEnd {...deadEnd} />;
  return (
    <>
      <MatchBar entry={entry} seat={seat} link={link} beat={beat} />
      {entry.isPlayer && !entry.isRemembered && !isOver && (
        <p className="notice" role="alert">
          This browser stores nothing, so a reload will lose your side.
        </p>
      )}
      {!view && <p className="loading">Joining the match…</p>}
      <BattleScreen
        seat={seat}
        board={board}
        ending={
          <>
            <Forfeit seat={seat} />
            <SaveFilm seat={seat} />
          </>
        }
        onMenu={() => setMenuOpen(true)}
      />
      {(isMenuOpen || isInviting) && !deadEnd && (
        <Dialog title={beat?.hasBegun ? 'This match' : 'Invite a friend'} onClose={close}>
          <p>
            {beat?.hasBegun
              ? 'Anyone who opens this link watches.'
              : 'The first to open this link leads the enemy, and anyone else watches. The clock starts when they come.'}
          </p>
          <ShareLink link={entry.link} />
          {entry.isPlayer && !isOver && (
            <p>A player who stays away for {entry.graceSeconds} seconds loses.</p>
          )}
          <footer>
            <button onClick={leave}>{isOver ? 'New game' : 'Leave the match'}</button>
            <button className="primary" onClick={close}>
              To the board
            </button>
          </footer>
        </Dialog>
      )}
      {deadEnd && <DeadEnd {...deadEnd} />}
    </>
  );
}

/** The server ends such a match with a feat of its own, which the squad's types do not list. */
function Forfeit({ seat }: { seat: SquadSeat }) {
  const isForfeit = seat.log.some(
    (event) => event.type === 'actionStart' && (event.action.feat as string) === 'forfeit',
  );
  const loser = seat.view?.result === 'squad' ? 'enemy' : 'squad';
  return isForfeit && <p>The {loser}’s player stayed away, and lost by it.</p>;
}

function ShareLink({ link }: { link: string }) {
  const [outcome, setOutcome] = useState('');
  async function copy() {
    try {
      await navigator.clipboard.writeText(link);
      setOutcome('Copied.');
    } catch {
      // A page without TLS has no clipboard.
      setOutcome('This browser will not copy it. Select the link, and copy it yourself.');
    }
  }
  return (
    <div className="share">
      <input readOnly aria-label="Link" value={link} onFocus={({ target }) => target.select()} />
      <button data-first onClick={() => void copy()}>
        Copy
      </button>
      <small role="status">{outcome}</small>
    </div>
  );
}

export const DeadEnd = ({ text, retry }: { text: string; retry?: string }) => (
  <Dialog title="Not in the match">
    <p role="alert">{text}</p>
    <footer>
      <button onClick={leave}>Main menu</button>
      {retry && (
        <button className="primary" onClick={() => location.reload()}>
          {retry}
        </button>
      )}
    </footer>
  </Dialog>
);
