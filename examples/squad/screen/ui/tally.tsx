// The match's figures, counted from what one seat was shown.
import { SQUAD } from '../../maps.js';
import type { Side } from '../../types.js';
import { otherSide } from '../../units.js';
import type { SquadSeat } from '../play/seat.js';

const sideOf = (id: string): Side => (id in SQUAD ? 'squad' : 'enemy');

function count(log: SquadSeat['log']) {
  const none = () => ({ shots: 0, hits: 0, lost: 0, fallen: 0 });
  const sides = { squad: none(), enemy: none() };
  for (const event of log) {
    if (event.type !== 'cue') continue;
    const { cue } = event;
    if (cue.type === 'hurt') sides[sideOf(cue.unit)].lost += cue.amount;
    if (cue.type === 'fell') sides[sideOf(cue.unit)].fallen++;
    if (cue.type !== 'shot' && cue.type !== 'sniped') continue;
    const shooter = sides[cue.type === 'shot' ? sideOf(cue.unit) : otherSide(sideOf(cue.unit))];
    shooter.shots++;
    if (cue.hit) shooter.hits++;
  }
  return { Squad: sides.squad, Enemy: sides.enemy };
}

export const Tally = ({ log }: { log: SquadSeat['log'] }) => (
  <table className="tally">
    <thead>
      <tr>
        <th>As you saw it</th>
        <th>Shots that hit</th>
        <th>Damage taken</th>
        <th>Fallen</th>
      </tr>
    </thead>
    <tbody>
      {Object.entries(count(log)).map(([name, { shots, hits, lost, fallen }]) => (
        <tr key={name}>
          <th scope="row">{name}</th>
          <td>
            {hits} of {shots}
          </td>
          <td>{lost}</td>
          <td>{fallen}</td>
        </tr>
      ))}
    </tbody>
  </table>
);
