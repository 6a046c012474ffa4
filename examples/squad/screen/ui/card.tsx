// The panel under the board: what is happening, or what a press would do.
import { unitAt } from '../../grid.js';
import { AUDIENCE } from '../../types.js';
import { dangersOf, haltedWalk, pathTo, type Offer } from '../play/offers.js';
import type { Sight, SquadSeat } from '../play/seat.js';
import { cellName, isTurnOf, nameOf, resultName, stageName } from '../words.js';
import { useKeys, usePressWord, useSettled } from './gestures.js';
import { OfferCard } from './offer-card.js';
import { UnitCard } from './unit-card.js';
import type { Orders } from './use-orders.js';

interface Props {
  seat: SquadSeat;
  view: Sight;
  orders: Orders;
  onEnding: () => void;
}

export function Card(props: Props) {
  const [mode, content] = contentOf(props, usePressWord());
  return (
    <section className="card" aria-label="Orders" data-mode={mode}>
      {content}
    </section>
  );
}

function contentOf({ seat, view, orders, onEnding }: Props, pressWord: string) {
  const { busy, unit, aimed, pointed, refusal } = orders;
  if (!busy && view.result) {
    return ['over', <Over view={view} onEnding={onEnding} />] as const;
  }
  const walk = !busy && haltedWalk(view);
  if (walk) return ['choice', <UnderFire orders={orders} view={view} walk={walk} />] as const;
  if (!unit) return ['playing', <Playing seat={seat} view={view} />] as const;
  if (aimed)
    return [
      'aiming',
      <OfferCard view={view} offer={aimed} orders={orders} pressWord={pressWord} />,
    ] as const;
  const other = pointed && unitAt(view.state, pointed);
  const note = view.stage === 'deploy' && !other ? deployNote(unit, orders.unplaced) : undefined;
  const card = (
    <UnitCard
      stats={orders.stats?.[other ?? unit]}
      view={view}
      id={other ?? unit}
      note={note}
      refusal={refusal}
    />
  );
  return [other || refusal ? 'looking' : 'ready', card] as const;
}

const deployNote = (unit: string, unplaced: string[]) =>
  unplaced.length > 0 ? `Pick a striped cell for ${unit}.` : 'All four are placed. Press Begin.';

const LIMITS: Record<string, string> = {
  squad: 'You see only what your squad sees.',
  enemy: 'You see only what your units see.',
  [AUDIENCE]: 'You see only what both sides see.',
};

function Playing({ seat, view }: { seat: SquadSeat; view: Sight }) {
  useKeys({ s: seat.skip });
  return (
    <>
      {/* It comes first, where no card that follows has a button. */}
      <button onClick={seat.skip}>Skip</button>
      <div className="text">
        <h2>{stageName(view.stage, view.side)}…</h2>
        {!isTurnOf(view.stage, view.side) && <p>{LIMITS[view.side]}</p>}
      </div>
    </>
  );
}

function UnderFire({ orders, view, walk }: { orders: Orders; view: Sight; walk: Offer }) {
  const { actor, cell } = walk;
  const isSettled = useSettled();
  const dangers = dangersOf(view, pathTo(view.state, actor, cell));
  const request = view.requests.find((each) => each.kind === 'choose')!;
  const answer = (option: 'halt' | 'pressOn') => () =>
    void orders.send({ type: 'choose', actor, indices: [request.options.indexOf(option)] });
  return (
    <>
      <div className="text" role="alert">
        <h2>{nameOf(actor)} is hit!</h2>
        <p>
          Halt here with {view.state.units[actor]!.hp} health, or press on to {cellName(cell)}?{' '}
          <strong>{dangers.join(' ')}</strong>
        </p>
      </div>
      <button key={String(isSettled)} autoFocus disabled={!isSettled} onClick={answer('halt')}>
        Halt
      </button>
      <button className="primary" disabled={!isSettled} onClick={answer('pressOn')}>
        Press on
      </button>
    </>
  );
}

const Over = ({ view, onEnding }: { view: Sight; onEnding: () => void }) => (
  <>
    <div className="text">
      <h2>{resultName(view.result, view.side)}</h2>
      <p>You can still watch the replay.</p>
    </div>
    <button onClick={onEnding}>Result</button>
  </>
);
