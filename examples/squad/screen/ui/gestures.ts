// One gesture is one input: the second half of a double click, and a held key, do nothing.
import { useEffect, useEffectEvent } from 'react';

/** A control inside `data-repeats` judges its repeats itself. */
export function dropRepeats(): void {
  const drop = (event: Event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  const options = { capture: true };
  addEventListener(
    'click',
    (event) => {
      if (event.detail > 1 && !(event.target as Element).closest('[data-repeats]')) drop(event);
    },
    options,
  );
  addEventListener(
    'keydown',
    (event) => {
      if (event.repeat && /^(Enter|Escape|.)$/.test(event.key) && !isInInspector(event))
        drop(event);
    },
    options,
  );
}

const isInInspector = ({ target }: Event) =>
  (target as Element).localName === 'roundkeeper-inspector';

/** Binds keys, by `event.key` in lower case. They rest while a dialog is open. */
export function useKeys(keys: Record<string, (() => unknown) | undefined>): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const run = keys[event.key.toLowerCase()];
    if (!run || event.ctrlKey || event.metaKey || event.altKey) return;
    if (document.querySelector('dialog[open]')) return;
    event.preventDefault();
    run();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent) => onKey(event);
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  }, []);
}
