import { useEffect, useEffectEvent, useState, type ComponentProps } from 'react';
import type Inspector from './inspector.js';

/** Fetches the inspector when it is first opened. If that fails, the game goes on. */
export function InspectorPanel(props: ComponentProps<typeof Inspector>) {
  const { isOpen, onClose } = props;
  const [loaded, setLoaded] = useState<{ default: typeof Inspector } | 'failed'>();
  useEffect(() => {
    if (isOpen) import('./inspector.js').then(setLoaded, () => setLoaded('failed'));
  }, [isOpen]);
  // The inspector hears Escape only while it has the focus. The game's keys are heard later, on the window.
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    if (!isOpen || event.key !== 'Escape' || document.querySelector('dialog[open]')) return;
    event.stopPropagation();
    onClose();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent) => onKey(event);
    document.addEventListener('keydown', listener);
    return () => document.removeEventListener('keydown', listener);
  }, []);
  return (
    <aside className="inspector" aria-label="Inspector" hidden={!isOpen}>
      {loaded === 'failed' ? (
        <p className="notice" role="alert">
          The inspector did not load. You can play on, or reload the page to try again.{' '}
          <button onClick={onClose}>Close</button>
        </p>
      ) : (
        loaded && <loaded.default {...props} />
      )}
    </aside>
  );
}
