import type { Battle } from '../battle.js';
import { isObject, need } from '../data/checks.js';
import { INTERNALS } from '../data/internals.js';
import type { GameTypes } from '../model/game.js';
import { app } from './app.js';
import { drawnAs, patch } from './dom.js';
import { shareKeys } from './focus.js';
import { Screen } from './screen.js';
import { addStyles } from './styles.js';
import { Watch } from './watch.js';

/** The least time between a change and its redraw, in milliseconds, so that many changes share one. */
const SHORTEST_WAIT = 30;
/** After a slow redraw, the game gets this many times as long to itself. */
const REST = 4;
/** How often to look for a driver, since one comes and goes with no event. */
const DRIVER_WAIT = 150;

/**
 * Shows a battle from the inside, live, at the end of `element`. It shows every secret, so it is for
 * development. Watching changes nothing; only its controls do.
 * @returns A function that takes the inspector off the page and off the battle.
 * @example
 * ```ts
 * import type { Battle } from 'roundkeeper';
 * import { mountInspector } from 'roundkeeper/inspector';
 *
 * export const inspect = (battle: Battle) => mountInspector(battle, document.body);
 * ```
 * @category Inspector
 */
export function mountInspector<G extends GameTypes>(
  battle: Battle<G>,
  element: Element | ShadowRoot,
): () => void {
  need(isObject(battle) && INTERNALS in battle, 'battle', 'a Battle', battle);
  need(!!element?.ownerDocument && 'append' in element, 'element', 'an element of a page', element);
  const host = element.ownerDocument.createElement('roundkeeper-inspector');
  const shadow = host.attachShadow({ mode: 'open' });
  const root = drawnAs(shadow.appendChild(element.ownerDocument.createElement('div')));
  addStyles(shadow);
  shareKeys(shadow);

  let timer: ReturnType<typeof setTimeout> | undefined;
  let wait = SHORTEST_WAIT;
  let isMounted = true;
  let drawnTab = '';
  let drawnDriver: Screen['driver'];
  const scrolls = new Map<string, number>();
  const panel = () => shadow.querySelector<HTMLElement>('#panel');
  const watch = new Watch(battle as unknown as Battle, () => (timer ??= setTimeout(redraw, wait)));
  const screen = new Screen(battle as unknown as Battle, watch, redraw);

  function redraw(): void {
    clearTimeout(timer);
    timer = undefined;
    if (!isMounted) return;
    const start = performance.now();
    const focused = shadow.activeElement as HTMLElement | null;
    const isNewTab = drawnTab !== screen.tab;
    if (isNewTab) scrolls.set(drawnTab, panel()?.scrollTop ?? 0);
    drawnDriver = screen.driver;
    patch(root, app(screen));
    if (isNewTab) panel()!.scrollTop = scrolls.get((drawnTab = screen.tab)) ?? 0;
    // A row that moves loses the focus, and one that has gone would hand it to the page.
    if (focused && (shadow.activeElement !== focused || focused.matches(':disabled'))) {
      const remains = focused.isConnected && !focused.matches(':disabled');
      (remains ? focused : panel()!).focus({ preventScroll: true });
    }
    wait = Math.max(SHORTEST_WAIT, REST * (performance.now() - start));
  }

  element.append(host);
  redraw();
  const lookout = setInterval(() => screen.driver === drawnDriver || redraw(), DRIVER_WAIT);
  // It must not keep a test under Node from ending. In quotes, so that the build keeps the name.
  (lookout as unknown as Record<string, () => void>)['unref']?.();
  return () => {
    isMounted = false;
    clearTimeout(timer);
    clearInterval(lookout);
    watch.stop();
    host.remove();
  };
}
