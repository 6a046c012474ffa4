// What is left to do, from the side's view alone.
import { AUDIENCE } from '../../types.js';
import { unitsOf } from '../../units.js';
import type { Sight } from '../play/seat.js';

function foesLeft({ state, side }: Sight): string {
  if (side === AUDIENCE) return 'Units may be hidden, or yet to come.';
  if (side === 'enemy') {
    const [next] = state.arrivals;
    if (!next) return 'You have no reinforcements to come.';
    return `${state.arrivals.length} of yours to come, from round ${next.round}.`;
  }
  const seen = unitsOf(state, 'enemy').length;
  // The battle would be over if there were none. How many there are is not the squad's to know.
  if (seen === 0) return 'Foes remain, hidden or yet to come.';
  return `${seen} ${seen === 1 ? 'foe' : 'foes'} in sight. More may hide or come.`;
}

export const Outlook = ({ view }: { view: Sight }) => (
  <p className="outlook">
    {!view.result && view.round === view.state.lastRound && <strong>Last round! </strong>}
    {view.result ? view.state.isFogLifted && 'The fog has lifted.' : foesLeft(view)}
  </p>
);
