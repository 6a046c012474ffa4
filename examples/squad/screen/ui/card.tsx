// The panel under the board: what is happening, or what a press would do.
import { unitAt } from '../../grid.js';
import type { Match } from '../play/match.js';
import { dangersOf, haltedWalk, pathTo, type Offer } from '../play/offers.js';
import type { Sight } from '../play/show.js';
import { cellName, STAGES } from '../words.js';
import { useKeys } from './gestures.js';
import { OfferCard } from './offer-card.js';
import { UnitCard } from './unit-card.js';
import type { Orders } from './use-orders.js';

interface Props {
  match: Match;
  view: Sight;
  busy: boolean;
  orders: Orders;
  onEnding: () => void;
}

export function Card(props: Props) {
  const [mode, content] = contentOf(props);
  return (
    <section className="card" aria-label="Orders" data-mode={mode}>
      {content}
    </section>
  );
}

function contentOf({ match, view, busy, orders, onEnding }: Props) {
  const { unit, aimed, pointed, refusal } = orders;
  if (!busy && view.result) {
    return ['over', <Over view={view} onEnding={onEnding} />] as const;
  }
  const walk = !busy && haltedWalk(view);
  if (walk) return ['choice', <UnderFire match={match} view={view} walk={walk} />] as const;
  if (!unit) return ['playing', <Playing match={match} view={view} />] as const;
  if (aimed) return ['aiming', <OfferCard view={view} offer={aimed} orders={orders} />] as const;
  const other = pointed && unitAt(view.state, pointed);
  const note = view.stage === 'deploy' && !other ? deployNote(unit, orders.unplaced) : undefined;
  const card = (
    <UnitCard battle={match.battle} view={view} id={other ?? unit} note={note} refusal={refusal} />
  );
  return [other || refusal ? 'looking' : 'ready', card] as const;
}

const deployNote = (unit: string, unplaced: string[]) =>
  unplaced.length > 0 ? `Pick a striped cell for ${unit}.` : 'All four are placed. Press Begin.';

function Playing({ match, view }: { match: Match; view: Sight }) {
  useKeys({ s: () => match.skip() });
  return (
    <>
      <div className="text">
        <h2>{STAGES[view.stage ?? 'environment']}…</h2>
        {view.stage === 'enemy' && <p>You see only what your squad sees.</p>}
      </div>
      <button onClick={() => match.skip()}>Skip</button>
    </>
  );
}

function UnderFire({ match, view, walk }: { match: Match; view: Sight; walk: Offer }) {
  const { actor, cell } = walk;
  const dangers = dangersOf(view, pathTo(view.state, actor, cell));
  const request = view.requests.find((each) => each.kind === 'choose')!;
  const answer = (option: 'halt' | 'pressOn') => () =>
    match.send({ type: 'choose', actor, indices: [request.options.indexOf(option)] });
  return (
    <>
      <div className="text" role="alert">
        <h2>{actor} is hit!</h2>
        <p>
          Halt here with {view.state.units[actor]!.hp} health, or press on to {cellName(cell)}?{' '}
          <strong>{dangers.join(' ')}</strong>
        </p>
      </div>
      <button autoFocus onClick={answer('halt')}>
        Halt
      </button>
      <button className="primary" onClick={answer('pressOn')}>
        Press on
      </button>
    </>
  );
}

const Over = ({ view, onEnding }: { view: Sight; onEnding: () => void }) => (
  <>
    <div className="text">
      <h2>{view.result === 'squad' ? 'Victory' : 'Defeat'}</h2>
      <p>You can still watch the replay, or rewind.</p>
    </div>
    <button onClick={onEnding}>Result</button>
  </>
);
