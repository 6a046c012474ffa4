import type { Stats } from '../../table.js';
import { PROFILES } from '../../units.js';
import type { Sight } from '../play/seat.js';
import { capital, EFFECTS, KINDS, nameOf } from '../words.js';
import { Figure } from './icons.js';

export const effectsOf = ({ actors }: Sight, id: string) => [
  ...new Set(
    actors.find((each) => each.id === id)?.effects.flatMap(({ kind }) => EFFECTS[kind] ?? []),
  ),
];

interface Props {
  /** Under its effects, if the table has told. */
  stats: Stats | undefined;
  view: Sight;
  /** A unit in the view. */
  id: string;
  note?: string;
  refusal?: string;
}

export function UnitCard({ stats: told, view, id, note, refusal }: Props) {
  const { kind, side, hp } = view.state.units[id]!;
  const { move, range, hp: most } = PROFILES[kind];
  const { aim, damage } = told ?? PROFILES[kind];
  const stats = {
    Health: `${hp}/${most}`,
    Move: move,
    Range: range,
    Aim: PROFILES[kind].aim ? aim : '–',
    Damage: [...new Set(damage)].join('–'),
  };
  return (
    <>
      <Figure kind={kind} side={side} />
      <div className="text">
        <h2>
          {nameOf(id)}{' '}
          <small>
            {[side === 'squad' ? capital(kind) : [], effectsOf(view, id)].flat().join(' · ')}
          </small>
        </h2>
        <p role="status">{refusal ? <strong>{refusal}</strong> : (note ?? KINDS[kind])}</p>
      </div>
      <dl className="stats">
        {Object.entries(stats).map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </>
  );
}
