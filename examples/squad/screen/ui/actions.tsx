import { profileOf } from '../../units.js';
import type { Sight } from '../play/seat.js';
import { FEATS, featText, hasSecretWatch, type Feat } from '../words.js';
import { useKeys } from './gestures.js';
import { Icon } from './icons.js';
import type { Orders } from './use-orders.js';

const COMMON: Feat[] = ['walk', 'shoot', 'crossfire', 'overwatch', 'brace'];
const TALENTS: Record<string, Feat[]> = { rally: ['rally'], mine: ['mine'], mortar: ['mark'] };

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
  const feats = [...COMMON, ...((talent && TALENTS[talent]) || [])];
  const isActive = unit !== undefined && view.stage !== 'deploy';
  const isDeploying = view.stage === 'deploy' && view.side === 'squad';
  const current = orders.pinned?.action.feat ?? orders.feat;
  useKeys(
    isActive ? Object.fromEntries(feats.map((feat, index) => [index + 1, () => take(feat)])) : {},
  );

  return (
    <div className="actions" role="group" aria-label="Actions">
      {feats.map((feat, index) => (
        <button
          key={feat}
          title={featText(feat, hasSecretWatch(view))}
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
      <button className={isDeploying ? 'end primary' : 'end'} disabled={!onEnd} onClick={onEnd}>
        <kbd aria-hidden="true">E</kbd>
        <Icon name="end" />
        {isDeploying ? 'Begin' : 'End turn'}
      </button>
    </div>
  );
}
