import { SQUAD } from '../../maps.js';
import { unitsOf } from '../../units.js';
import type { Sight } from '../play/show.js';
import { Dialog } from './dialog.js';
import { Figure } from './icons.js';

interface Props {
  view: Sight;
  onClose: () => void;
  onReplay: () => void;
  onRewind: () => void;
  onMenu: () => void;
}

export function Ending({
  view: { state, result, round },
  onClose,
  onReplay,
  onRewind,
  onMenu,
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
      title={isWon ? 'Victory' : 'Defeat'}
      className={isWon ? 'ending won' : 'ending lost'}
      onClose={onClose}
    >
      <p>
        {isWon ? `The ground is yours in round ${round}, with ${standing} of 4 standing.` : loss}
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
      <footer>
        <button data-first onClick={onClose}>
          See the board
        </button>
        <button onClick={closeAnd(onReplay)}>Watch replay</button>
        <button onClick={closeAnd(onRewind)}>Rewind</button>
        <button className="primary" onClick={closeAnd(onMenu)}>
          Play again
        </button>
      </footer>
    </Dialog>
  );
}
