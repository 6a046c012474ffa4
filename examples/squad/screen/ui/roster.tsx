import { SQUAD } from '../../maps.js';
import type { Kind } from '../../types.js';
import { PROFILES } from '../../units.js';
import { pointsOf } from '../play/offers.js';
import type { Sight } from '../play/seat.js';
import { capital, nameOf } from '../words.js';
import { Figure } from './icons.js';
import { effectsOf } from './unit-card.js';

interface Props {
  view: Sight;
  selected?: string;
  /** The units that can be picked. */
  ready?: string[];
  onSelect?: (id: string) => void;
}

/** The enemy's ranks change too much to keep the fallen. The audience gets those of the squad that it sees. */
function membersOf({ side, state }: Sight): [string, Kind][] {
  if (side === 'squad') return Object.entries(SQUAD);
  return Object.entries(state.units)
    .filter(([, unit]) => unit.side === (side === 'enemy' ? side : 'squad'))
    .map(([id, { kind }]) => [id, kind]);
}

export const Roster = ({ view, selected, ready = [], onSelect }: Props) => (
  <div className="roster" role="group" aria-label="Squad" data-side={view.side}>
    {membersOf(view).map(([id, kind]) => {
      const [hp, most, points] = [
        view.state.units[id]?.hp ?? 0,
        PROFILES[kind].hp,
        pointsOf(view, id),
      ];
      return (
        <button
          key={id}
          className={hp > 0 ? '' : 'fallen'}
          aria-label={`${nameOf(id)}, ${hp} health, ${points} points`}
          aria-pressed={id === selected}
          disabled={!ready.includes(id)}
          onClick={() => onSelect?.(id)}
        >
          <Figure kind={kind} side={id in SQUAD ? 'squad' : 'enemy'} />
          <b>
            {nameOf(id)}{' '}
            <small>
              {hp > 0 ? effectsOf(view, id).join(', ') || (id in SQUAD && capital(kind)) : 'Fallen'}
            </small>
          </b>
          <span className="health">
            {Array.from({ length: most }, (_, pip) => (
              <i key={pip} className={pip < hp ? 'full' : ''} />
            ))}
          </span>
          <span className="points">
            {Array.from({ length: points }, (_, pip) => (
              <i key={pip} />
            ))}
          </span>
        </button>
      );
    })}
  </div>
);
