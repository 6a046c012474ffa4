import { PROFILES } from '../../units.js';
import type { Sight } from '../play/show.js';
import { EFFECTS, KINDS, nameOf } from '../words.js';
import { Figure } from './icons.js';

export const effectsOf = ({ actors }: Sight, id: string) => [
  ...new Set(
    actors.find((each) => each.id === id)?.effects.flatMap(({ kind }) => EFFECTS[kind] ?? []),
  ),
];

export function UnitCard({
  view,
  id,
  note,
  refusal,
}: {
  view: Sight;
  id: string;
  note?: string;
  refusal?: string;
}) {
  const { kind, side, hp } = view.state.units[id]!;
  const { move, range, aim, damage, hp: most } = PROFILES[kind];
  const stats = {
    Health: `${hp}/${most}`,
    Move: move,
    Range: range,
    Aim: aim || '–',
    Damage: [...new Set(damage)].join('–'),
  };
  return (
    <>
      <Figure kind={kind} side={side} />
      <div className="text">
        <h2>
          {nameOf(id)}{' '}
          <small>{[side === 'squad' ? kind : [], effectsOf(view, id)].flat().join(' · ')}</small>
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
