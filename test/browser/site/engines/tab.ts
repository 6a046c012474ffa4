import { vi } from 'vitest';

const WAITING = { timeout: 90_000, interval: 100 };

/** What a test does in a page of the site at `root`, with any of the drivers. */
export function tabOf(driver, root) {
  const { evaluate } = driver;
  const errors = [];
  let isOpen = false;

  /** The middle of the first such element, once it can be clicked. */
  const reach = (selector, text = '') =>
    vi.waitFor(async () => {
      const point = await evaluate(pointOf, { selector, text });
      if (typeof point === 'string') throw new Error(`${selector} "${text}" ${point}.`);
      return point;
    }, WAITING);

  const texts = (selector) =>
    evaluate((all) => [...document.querySelectorAll(all)].map((it) => it.textContent), selector);

  async function gatherErrors() {
    if (isOpen) errors.push(...(await evaluate(() => window.pageErrors.splice(0))));
  }

  return {
    evaluate,
    texts,
    async open(address) {
      await gatherErrors();
      await driver.goto(root + address);
      isOpen = true;
    },
    /** Clicks with the browser's own pointer. */
    click: async (selector, text) => driver.clickAt(await reach(selector, text)),
    async press(...keys) {
      for (const key of keys) await driver.press(key);
    },
    /** Waits for such an element, with `text` in it. */
    sees: (selector, text = '') =>
      vi.waitFor(async () => {
        const found = await texts(selector);
        if (found.some((each) => each.includes(text))) return;
        throw new Error(`No ${selector} has "${text}". Found: ${JSON.stringify(found)}`);
      }, WAITING),
    async takeErrors() {
      await gatherErrors();
      return errors.splice(0);
    },
  };
}

/** Runs in the browser. Gives a point, or why there is none yet. */
async function pointOf({ selector, text }) {
  const element = [...document.querySelectorAll(selector)].find((each) =>
    each.textContent.includes(text),
  );
  if (!element) return 'is not in the page';
  if (element.disabled) return 'is disabled';
  element.scrollIntoView({ block: 'center', behavior: 'instant' });
  const middle = () => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
  };
  const before = middle();
  for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
  const { x, y } = middle();
  if (x !== before.x || y !== before.y) return 'is moving';
  return element.contains(document.elementFromPoint(x, y)) ? { x, y } : 'is covered';
}
