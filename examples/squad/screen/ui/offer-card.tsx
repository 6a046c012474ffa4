// What an action would do, before it is confirmed.
import { beside, coverAt } from '../../grid.js';
import { unitOf } from '../../units.js';
import { dangersOf, hazardsAt, pathTo, type Offer } from '../play/offers.js';
import { isAttack, type ShotOdds } from '../../shot-odds.js';
import type { Sight } from '../play/seat.js';
import { describe, FEATS, percent, type Feat } from '../words.js';
import { Figure, Icon } from './icons.js';
import type { Orders } from './use-orders.js';

export function OfferCard({ view, offer, orders }: { view: Sight; offer: Offer; orders: Orders }) {
  const { actor, action, odds } = offer;
  const subject = view.state.units[isAttack(action) ? action.target : actor]!;
  const title = describe(actor, action);
  const [note, ...warnings] = notesOn(view, offer);
  return (
    <>
      <Figure kind={subject.kind} side={subject.side} />
      <div className="text">
        <h2>{title}</h2>
        <p>
          {note} {warnings.length > 0 && <strong>{warnings.join(' ')}</strong>}
        </p>
      </div>
      {odds && <Chances odds={odds} />}
      {orders.alternatives.length > 1 && (
        <button
          className="other"
          data-repeats
          aria-label="Next option"
          title="Next option"
          onClick={() => orders.take(action.feat as Feat)}
        >
          <Icon name="next" />
        </button>
      )}
      {orders.pinned ? (
        <button
          key={JSON.stringify(action)}
          className="primary confirm"
          autoFocus
          onClick={() => orders.confirm(offer)}
        >
          {isAttack(action) ? 'Fire' : 'Confirm'}
        </button>
      ) : (
        <small className="confirm">{isAttack(action) ? 'Click to aim' : 'Click to confirm'}</small>
      )}
    </>
  );
}

/** A remark, and then any warnings. */
function notesOn(view: Sight, { actor, action, cell, odds }: Offer): string[] {
  const { state } = view;
  if (isAttack(action)) {
    const cover = coverAt(state, cell, unitOf(state, actor).at);
    const note = `${state.units[action.target]!.hp} health, ${cover ? `in cover (−${cover})` : 'in the open'}.`;
    return odds?.hitBack ? [note, `${percent(odds.hitBack)} to be hit back.`] : [note];
  }
  if (action.feat === 'deploy') return ['It can be moved until you begin.'];
  if (action.feat === 'overwatch' || action.feat === 'brace') {
    return [FEATS[action.feat].does, ...hazardsAt(state, cell)];
  }
  if (action.feat !== 'walk') return [FEATS[action.feat as Feat].does];
  const hasCover = beside(cell).some(({ x, y }) =>
    ['o', '#'].includes(state.terrain[y]?.[x] ?? ''),
  );
  const note = hasCover ? 'Covered on the shielded sides.' : 'No cover there.';
  return [note, ...dangersOf(view, pathTo(state, actor, cell))];
}

const Chances = ({ odds: { hit, kill, damage } }: { odds: ShotOdds }) => (
  <div className="chances">
    <p className="hit">
      <b>{percent(hit)}</b> to hit
    </p>
    <p className="kill">
      <b>{percent(kill)}</b> to kill
    </p>
    <ol className="spread" aria-label="Damage">
      {damage.map(({ amount, chance }) => (
        <li key={amount} title={`${percent(chance)} to do ${amount} damage`}>
          <i
            style={{
              height: `${2 + (30 * chance) / Math.max(...damage.map((each) => each.chance))}px`,
            }}
          />
          {amount === 0 ? '0' : `−${amount}`}
        </li>
      ))}
    </ol>
  </div>
);
