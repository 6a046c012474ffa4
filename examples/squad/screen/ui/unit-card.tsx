import type { Battle } from 'roundkeeper';
import type { Game } from '../../types.js';
import { PROFILES } from '../../units.js';
import type { Sight } from '../play/show.js';
import { capital, EFFECTS, KINDS, nameOf } from '../words.js';
import { Figure } from './icons.js';

export const effectsOf = ({ actors }: Sight, id: string) => [
  ...new Set(
    actors.find((each) => each.id === id)?.effects.flatMap(({ kind }) => EFFECTS[kind] ?? []),
  ),
];

interface Props {
  battle: Battle<Game>;
  view: Sight;
  /** A unit in the view. */
  id: string;
  note?: string;
  refusal?: string;
}

export function UnitCard({ battle, view, id, note, refusal }: Props) {
  const { kind, side, hp } = view.state.units[id]!;
  const { move, range, aim, damage, hp: most } = PROFILES[kind];
  const stat = (name: 'aim' | 'damage', base: number) =>
    battle.query(id, (ctx) => ctx.stat(name, id, base));
  const stats = {
    Health: `${hp}/${most}`,
    Move: move,
    Range: range,
    Aim: aim ? stat('aim', aim) : '–',
    Damage: [...new Set(damage)].map((base) => stat('damage', base)).join('–'),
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
