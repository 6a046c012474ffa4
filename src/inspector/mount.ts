import type { Battle } from '../battle.js';
import { isObject, need, needKeys } from '../data/checks.js';
import { INTERNALS } from '../data/internals.js';
import type { GameTypes } from '../model/game.js';
import { Focus } from './focus.js';
import { Painter } from './painter.js';
import { keepFuture } from './panels/seek-bar.js';
import { Screen } from './screen.js';
import { addStyles } from './styles.js';
import { Watch } from './watch.js';

/**
 * The settings of {@link mountInspector}.
 * @category Inspector
 */
export interface InspectorOptions {
  /**
   * Makes it a panel that comes and goes. Opening it moves the focus in. Escape and its own button
   * close it, and give the focus back. Default: `false`, for a panel that is always there and
   * leaves the focus to your game.
   */
  closable?: boolean;
  /** With `false`, it only keeps its log until you call `open`. Default: `true`. */
  open?: boolean;
  /** Called when the user has closed it, and not when your code has. */
  onClose?: () => void;
}

/**
 * A mounted inspector. Call it to take the inspector off the page and off the battle for good.
 * @category Inspector
 */
export interface Inspector {
  (): void;
  /** Whether it is in the page. */
  readonly isOpen: boolean;
  /** Puts it in the page, on the tab that it was left on. It does nothing after unmounting. */
  open(): void;
  /** Takes it out of the page. It draws nothing, but goes on keeping its log. */
  close(): void;
}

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
): () => void;
/**
 * Mounts an inspector that can be opened and closed.
 * @example
 * ```ts
 * import type { Battle } from 'roundkeeper';
 * import { mountInspector } from 'roundkeeper/inspector';
 *
 * export function inspectOnF2(battle: Battle) {
 *   const inspector = mountInspector(battle, document.body, { closable: true, open: false });
 *   addEventListener('keydown', ({ key }) => key === 'F2' && inspector.open());
 * }
 * ```
 * @category Inspector
 */
export function mountInspector<G extends GameTypes>(
  battle: Battle<G>,
  element: Element | ShadowRoot,
  options: InspectorOptions,
): Inspector;
export function mountInspector<G extends GameTypes>(
  battle: Battle<G>,
  element: Element | ShadowRoot,
  options: InspectorOptions = {},
): Inspector {
  need(isObject(battle) && INTERNALS in battle, 'battle', 'a Battle', battle);
  need(!!element?.ownerDocument && 'append' in element, 'element', 'an element of a page', element);
  needKeys('The options', options, ['closable', 'open', 'onClose']);
  const { closable = false, open: startsOpen = true, onClose } = options;
  need(typeof closable === 'boolean', 'closable', 'true or false', closable);
  need(typeof startsOpen === 'boolean', 'open', 'true or false', startsOpen);
  need(onClose === undefined || typeof onClose === 'function', 'onClose', 'a function', onClose);

  const host = element.ownerDocument.createElement('roundkeeper-inspector');
  const shadow = host.attachShadow({ mode: 'open' });
  const painter = new Painter(shadow);
  addStyles(shadow);
  const watch = new Watch(battle as unknown as Battle, painter.redrawSoon);
  const screen = new Screen(
    battle as unknown as Battle,
    watch,
    painter.redraw,
    closable && dismiss,
  );
  const focus = new Focus(shadow, onEscape);
  if (!closable) focus.returnAfterClicks();
  let isMounted = true;
  let isOpen = false;

  function onEscape(): void {
    if (keepFuture(screen)) painter.redraw();
    else if (closable) dismiss();
    else focus.giveBack();
  }

  function dismiss(): void {
    close();
    onClose?.();
  }

  function open(): void {
    if (!isMounted) return;
    if (!isOpen) {
      isOpen = true;
      element.append(host);
      painter.start(screen);
    }
    if (closable) focus.moveIn();
  }

  function close(): void {
    if (!isOpen) return;
    isOpen = false;
    screen.cutAt = undefined;
    painter.stop();
    if (closable || shadow.activeElement) focus.moveOut();
    host.remove();
  }

  function unmount(): void {
    close();
    if (isMounted) watch.stop();
    isMounted = false;
  }

  if (startsOpen) open();
  const inspector = Object.assign(unmount, { open, close });
  return Object.defineProperty(inspector, 'isOpen', { get: () => isOpen }) as Inspector;
}
