import type { ReactNode } from 'react';
import { SQUAD } from '../../maps.js';
import { unitOf, unitsOf } from '../../units.js';
import type { Sight, SquadSeat } from '../play/seat.js';
import { cellName, nameOf, resultName } from '../words.js';
import { Dialog } from './dialog.js';
import { useSettled } from './gestures.js';
import { Figure } from './icons.js';
import { Tally } from './tally.js';

interface Props {
  view: Sight;
  log: SquadSeat['log'];
  /** The map that one click starts, if this page can start one. */
  next?: { title: string; start: () => void };
  onClose: () => void;
  onReplay: () => void;
  onRewind?: () => void;
  onMenu: () => void;
  /** More to say or to offer. */
  children?: ReactNode;
}

export function Ending({
  view: { state, result, round, side },
  log,
  next,
  onClose,
  onReplay,
  onRewind,
  onMenu,
  children,
}: Props) {
  const standing = unitsOf(state, 'squad').length;
  const isSettled = useSettled();
  const foes = unitsOf(state, 'enemy').map(
    (id) => `${nameOf(id)} on ${cellName(unitOf(state, id).at)}`,
  );
  const isWon = result === 'squad';
  // With rounds and units left, it was lost by staying away.
  const loss =
    standing > 0
      ? round >= state.lastRound && `Round ${round} ended with foes still out there.`
      : `The last of the squad fell in round ${round}.`;
  const closeAnd = (then: () => void) => () => {
    onClose();
    then();
  };
  return (
    <Dialog
      title={resultName(result, side)}
      className={result === side ? 'ending won' : 'ending lost'}
      onClose={onClose}
    >
      {/* Only the squad sees how all of its own have fared. */}
      {side === 'squad' ? (
        <>
          <p>
            {isWon
              ? `The ground is yours in round ${round}, with ${standing} of 4 standing.`
              : loss}
          </p>
          <ul className="survivors">
            {Object.entries(SQUAD).map(([id, kind]) => (
              <li key={id} className={state.units[id] ? '' : 'fallen'}>
                <Figure kind={kind} side="squad" />
                <b>{id}</b>
                <small>{state.units[id] ? `${state.units[id].hp} health` : 'Fallen'}</small>
              </li>
            ))}
          </ul>
        </>
      ) : (
        <p>
          The {result} holds the ground in round {round}.
        </p>
      )}
      <Tally log={log} />
      {state.isFogLifted && foes.length > 0 && <small>Left standing: {foes.join(', ')}.</small>}
      {children}
      <footer>
        <button data-first onClick={onClose}>
          See the board
        </button>
        <button onClick={closeAnd(onReplay)}>Watch replay</button>
        {onRewind && <button onClick={closeAnd(onRewind)}>Rewind</button>}
        <button className={next ? '' : 'primary'} onClick={closeAnd(onMenu)}>
          Play again
        </button>
        {next && (
          <button className="primary next" disabled={!isSettled} onClick={next.start}>
            Next map: {next.title}
          </button>
        )}
      </footer>
    </Dialog>
  );
}
