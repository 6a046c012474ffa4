// What an action would do, before it is confirmed.
import { chanceOf } from '../../combat.js';
import { beside } from '../../grid.js';
import { dangersOf, hazardsAt, pathTo, type Offer } from '../play/offers.js';
import { isAttack, type ShotOdds } from '../../shot-odds.js';
import type { Sight } from '../play/seat.js';
import { describe, FEATS, featText, hasSecretWatch, nameOf, percent, type Feat } from '../words.js';
import { Figure, Icon } from './icons.js';
import type { Orders } from './use-orders.js';

interface Props {
  view: Sight;
  offer: Offer;
  orders: Orders;
  pressWord: string;
}

export function OfferCard({ view, offer, orders, pressWord }: Props) {
  const { actor, action, odds } = offer;
  const subject = view.state.units[isAttack(action) ? action.target : actor]!;
  const title = describe(actor, action);
  const [note, ...warnings] = notesOn(view, offer);
  return (
    <>
      <Figure kind={subject.kind} side={subject.side} />
      <div className="text">
        <h2>{title}</h2>
        <p role="status">
          {orders.refusal ? <strong>{orders.refusal}</strong> : note}{' '}
          {warnings.length > 0 && <strong>{warnings.join(' ')}</strong>}
        </p>
        {odds && !orders.refusal && <Steps shots={odds.shots} />}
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
        <small className="confirm">
          {pressWord} to {isAttack(action) ? 'aim' : 'confirm'}
        </small>
      )}
    </>
  );
}

/** A remark, and then any warnings. */
function notesOn(view: Sight, { actor, action, cell, odds }: Offer): string[] {
  const { state } = view;
  if (isAttack(action)) {
    const note = `${state.units[action.target]!.hp} health.`;
    return odds?.hitBack ? [note, `${percent(odds.hitBack)} to be hit back.`] : [note];
  }
  if (action.feat === 'deploy') return ['It can be moved until you begin.'];
  if (action.feat === 'overwatch' || action.feat === 'brace') {
    return [featText(action.feat, hasSecretWatch(view)), ...hazardsAt(state, cell)];
  }
  if (action.feat !== 'walk') return [FEATS[action.feat as Feat].does];
  const hasCover = beside(cell).some(({ x, y }) =>
    ['o', '#'].includes(state.terrain[y]?.[x] ?? ''),
  );
  const note = hasCover ? 'Covered on the shielded sides.' : 'No cover there.';
  return [note, ...dangersOf(view, pathTo(state, actor, cell))];
}

/** Each shooter's chance as a sum, such as "75 aim − 25 recoil − 30 cover = 20%". */
const Steps = ({ shots }: Pick<ShotOdds, 'shots'>) => (
  <ul className="steps" aria-label="Chance to hit">
    {shots.map(({ unit, steps }) => {
      const terms = steps.map(
        ({ cause, change }, at) =>
          `${change < 0 ? '− ' : at > 0 ? '+ ' : ''}${Math.abs(change)} ${cause}`,
      );
      const total = steps.reduce((sum, { change }) => sum + change, 0);
      // The rules hold a chance within its limits before they add a crossfire's bonus.
      const bonus = steps.find(({ cause }) => cause === 'crossfire')?.change ?? 0;
      const chance = Math.min(100, chanceOf(total - bonus, 0) + bonus);
      const limit = chance === total ? '' : chance > total ? ', the least' : ', the most';
      return (
        <li key={unit}>
          {shots.length > 1 && `${nameOf(unit)}: `}
          {terms.join(' ')} = {chance}%{limit}
        </li>
      );
    })}
  </ul>
);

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
