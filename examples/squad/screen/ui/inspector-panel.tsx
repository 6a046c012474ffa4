import { useEffect, useState, type ComponentProps } from 'react';
import { Icon } from './icons.js';
import type Inspector from './inspector.js';

type Props = ComponentProps<typeof Inspector> & { onClose: () => void };

/** Fetches the inspector when it is opened. If that fails, the game goes on. */
export function InspectorPanel({ onClose, ...props }: Props) {
  const [loaded, setLoaded] = useState<{ default: typeof Inspector } | 'failed'>();
  useEffect(() => void import('./inspector.js').then(setLoaded, () => setLoaded('failed')), []);
  return (
    <aside className="inspector" aria-label="Inspector">
      <header>
        <p>
          <b>Inspector</b> It sees through the fog.
        </p>
        <button className="quiet" aria-label="Close the inspector" onClick={onClose}>
          <Icon name="close" />
        </button>
      </header>
      {loaded === 'failed' ? (
        <p className="notice" role="alert">
          The inspector did not load. You can play on, or reload the page to try again.
        </p>
      ) : (
        loaded && <loaded.default {...props} />
      )}
    </aside>
  );
}
