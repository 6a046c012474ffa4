// A press acts only on what the player has seen: a held key, and a quick click on a control that has
// only just come under the pointer, do nothing.
import { useEffect, useEffectEvent, useState, useSyncExternalStore } from 'react';

/** Quick clicks on one control all count. One inside `data-repeats` judges its repeats itself. */
export function dropRepeats(): void {
  let first: { control: Element; label: string | null } | undefined;
  const drop = (event: Event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  const options = { capture: true };
  addEventListener(
    'click',
    (event) => {
      const target = event.target as Element;
      const control = target.closest('button, a, label') ?? target;
      // A button such as Begin turns into another in place. A tool keeps its key as it changes.
      const label = control.ariaKeyShortcuts ?? control.textContent;
      if (event.detail <= 1) first = { control, label };
      else if (control === first?.control && label === first.label) return;
      else if (!target.closest('[data-repeats]') && !isInInspector(event)) drop(event);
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

/** False for a moment after a component appears, so that a press meant for what was there misses it. */
export function useSettled(): boolean {
  const [isSettled, setSettled] = useState(false);
  useEffect(() => {
    const timer = setTimeout(setSettled, 500, true);
    return () => clearTimeout(timer);
  }, []);
  return isSettled;
}

let pressWord = 'Click';

function onMeans(listener: () => void) {
  const note = (event: Event) => {
    if (!(event instanceof PointerEvent)) pressWord = 'Press Enter';
    else pressWord = event.pointerType === 'mouse' ? 'Click' : 'Tap';
    listener();
  };
  const types = ['keydown', 'pointerdown', 'pointermove'];
  for (const type of types) addEventListener(type, note, true);
  return () => types.forEach((type) => removeEventListener(type, note, true));
}

/** How to tell the player to press a cell, by what they last used. */
export const usePressWord = () => useSyncExternalStore(onMeans, () => pressWord);
