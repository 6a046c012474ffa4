/** Makes one gesture one input, for every control on the page. */

/** The longest that a double tap takes. */
const DOUBLE_TAP_MS = 300;
/** After this long, clicks that keep coming are meant. */
const BURST_MS = 600;
/** Less than a cell, so that a quick click on the next one counts. */
const SAME_SPOT_PX = 16;

/**
 * Swallows the rest of a double click, whatever has come under the pointer since, and the repeats
 * of a held key. A control with `data-repeats` takes every click.
 */
export function dropRepeats(): void {
  let taken: MouseEvent | undefined;
  let isTouch = false;

  function isRepeat(click: MouseEvent): boolean {
    // A click that a key makes has a `detail` of 0.
    if (!taken || click.detail === 0) return false;
    if (Math.hypot(click.x - taken.x, click.y - taken.y) > SAME_SPOT_PX) return false;
    if (click.target === taken.target && (click.target as Element).matches('[data-repeats]'))
      return false;
    const elapsed = click.timeStamp - taken.timeStamp;
    // `detail` counts clicks by the user's own double-click speed, but not every browser counts taps.
    if (click.detail === 1) return isTouch && elapsed < DOUBLE_TAP_MS;
    return click.detail === 2 || elapsed < BURST_MS;
  }

  addEventListener('pointerdown', ({ pointerType }) => (isTouch = pointerType === 'touch'), true);
  addEventListener(
    'click',
    (click) => {
      if (isRepeat(click)) swallow(click);
      else if (click.detail > 0) taken = click;
    },
    true,
  );
  addEventListener(
    'keydown',
    (event) => {
      if (!event.repeat || /^(Arrow|Page|Tab$)/.test(event.key)) return;
      // The browser itself clicks a focused button for each repeat of Enter.
      if (event.key === 'Enter') swallow(event);
      else event.stopPropagation();
    },
    true,
  );
}

function swallow(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}
