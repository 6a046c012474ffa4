import { profileOf } from '../../units.js';
import type { Sight } from '../play/show.js';
import { FEATS, type Feat } from '../words.js';
import { useKeys } from './gestures.js';
import { Icon } from './icons.js';
import type { Orders } from './use-orders.js';

const COMMON: Feat[] = ['walk', 'shoot', 'crossfire', 'overwatch', 'brace'];

/** A feat with no offer can still be pressed, to learn why it has none. */
export function Actions({
  view,
  orders,
  onEnd,
}: {
  view: Sight;
  orders: Orders;
  onEnd?: () => void;
}) {
  const { unit, all, take } = orders;
  const talent = unit && profileOf(view.state, unit).talent;
  const feats: Feat[] = talent === 'rally' || talent === 'mine' ? [...COMMON, talent] : COMMON;
  const isActive = unit !== undefined && view.stage === 'player';
  const current = orders.pinned?.action.feat ?? orders.feat;
  useKeys(
    isActive ? Object.fromEntries(feats.map((feat, index) => [index + 1, () => take(feat)])) : {},
  );

  return (
    <div className="actions" role="group" aria-label="Actions">
      {feats.map((feat, index) => (
        <button
          key={feat}
          title={FEATS[feat].does}
          className={all.some(({ action }) => action.feat === feat) ? '' : 'idle'}
          aria-pressed={isActive && feat === current}
          disabled={!isActive}
          onClick={() => take(feat)}
        >
          <kbd aria-hidden="true">{index + 1}</kbd>
          <Icon name={feat} />
          {FEATS[feat].name}
        </button>
      ))}
      <button
        className={view.stage === 'deploy' ? 'end primary' : 'end'}
        disabled={!onEnd}
        onClick={onEnd}
      >
        <kbd aria-hidden="true">E</kbd>
        <Icon name="end" />
        {view.stage === 'deploy' ? 'Begin' : 'End turn'}
      </button>
    </div>
  );
}
