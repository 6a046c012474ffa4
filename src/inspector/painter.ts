import { app } from './app.js';
import { drawnAs, patch, type Drawn } from './dom.js';
import type { Screen } from './screen.js';

/** The least time between a change and its redraw, in milliseconds, so that many changes share one. */
const SHORTEST_WAIT = 30;
/** After a slow redraw, the game gets this many times as long to itself. */
const REST = 4;
/** How often to look for a driver, since one comes and goes with no event. */
const DRIVER_WAIT = 150;

/** Draws a screen into a shadow root, and keeps the user's focus and scroll. */
export class Painter {
  private readonly root: Drawn;
  /** What is being drawn. There is nothing while the inspector is closed. */
  private screen: Screen | undefined = undefined;
  private timer: ReturnType<typeof setTimeout> | undefined = undefined;
  private lookout: ReturnType<typeof setInterval> | undefined = undefined;
  private wait = SHORTEST_WAIT;
  private drawnTab = '';
  private drawnDriver: Screen['driver'] = undefined;
  private readonly scrolls = new Map<string, number>();

  constructor(private readonly shadow: ShadowRoot) {
    this.root = drawnAs(shadow.appendChild(shadow.ownerDocument.createElement('div')));
  }

  start(screen: Screen): void {
    this.screen = screen;
    this.redraw();
    const look = () => screen.driver === this.drawnDriver || this.redraw();
    this.lookout = setInterval(look, DRIVER_WAIT);
    // It must not keep a test under Node from ending. In quotes, so that the build keeps the name.
    (this.lookout as unknown as Record<string, () => void>)['unref']?.();
  }

  stop(): void {
    this.screen = undefined;
    clearTimeout(this.timer);
    clearInterval(this.lookout);
  }

  readonly redrawSoon = (): void => {
    if (this.screen) this.timer ??= setTimeout(this.redraw, this.wait);
  };

  readonly redraw = (): void => {
    const { screen, shadow, scrolls } = this;
    clearTimeout(this.timer);
    this.timer = undefined;
    if (!screen) return;
    const start = performance.now();
    const panel = () => shadow.querySelector<HTMLElement>('#panel');
    const focused = shadow.activeElement as HTMLElement | null;
    const isNewTab = this.drawnTab !== screen.tab;
    if (isNewTab) scrolls.set(this.drawnTab, panel()?.scrollTop ?? 0);
    this.drawnDriver = screen.driver;
    patch(this.root, app(screen));
    if (isNewTab) {
      // This moves only in a low window, where the header then makes room for the tab.
      const head = shadow.querySelector('header')!;
      if (this.drawnTab) head.parentElement!.scrollTop = head.offsetHeight;
      panel()!.scrollTop = scrolls.get((this.drawnTab = screen.tab)) ?? 0;
    }
    // A row that moves loses the focus, and one that has gone would hand it to the page.
    if (focused && (shadow.activeElement !== focused || focused.matches(':disabled'))) {
      const remains = focused.isConnected && !focused.matches(':disabled');
      (remains ? focused : panel()!).focus({ preventScroll: true });
    }
    if (focused && screen.focusOn) shadow.querySelector<HTMLElement>(`#${screen.focusOn}`)?.focus();
    screen.focusOn = '';
    this.wait = Math.max(SHORTEST_WAIT, REST * (performance.now() - start));
  };
}
