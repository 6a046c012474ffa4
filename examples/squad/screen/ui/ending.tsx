import type { ReactNode } from 'react';
import { SQUAD } from '../../maps.js';
import { unitsOf } from '../../units.js';
import type { Sight } from '../play/seat.js';
import { resultName } from '../words.js';
import { Dialog } from './dialog.js';
import { Figure } from './icons.js';

interface Props {
  view: Sight;
  onClose: () => void;
  onReplay: () => void;
  onRewind?: () => void;
  onMenu: () => void;
  /** More to say or to offer. */
  children?: ReactNode;
}

export function Ending({
  view: { state, result, round, side },
  onClose,
  onReplay,
  onRewind,
  onMenu,
  children,
}: Props) {
  const standing = unitsOf(state, 'squad').length;
  const isWon = result === 'squad';
  const loss =
    standing > 0
      ? `Round ${round} ended with foes still out there.`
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
      {children}
      <footer>
        <button data-first onClick={onClose}>
          See the board
        </button>
        <button onClick={closeAnd(onReplay)}>Watch replay</button>
        {onRewind && <button onClick={closeAnd(onRewind)}>Rewind</button>}
        <button className="primary" onClick={closeAnd(onMenu)}>
          Play again
        </button>
      </footer>
    </Dialog>
  );
}
