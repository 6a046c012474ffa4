import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { cell, loadLevel, mode, texts, upload, useGame } from './support.js';

const openGame = useGame();
const phone = { viewport: { width: 390, height: 664 }, hasTouch: true, isMobile: true };
const hall = { name: 'Hall', crew: [{ symbol: 'A' }], diagram: ['A...@', '+####'] };
const oldSave = readFileSync(new URL('../fixtures/format-1/rescue.json', import.meta.url), 'utf8');

// At seed 7 the crew plans as Yellow, Green, Blue, Red.
const planner = (page) => page.textContent('#prompt b');
const queue = (page) => texts(page, '#queue li');
const log = (page) => texts(page, '#log p');
const stored = (page) => page.evaluate(() => localStorage.getItem('rescue:save'));

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** Skips rather than waits, and so does not depend on how fast the round plays. */
async function playRound(page) {
  await press(page, ...'bbbb', 's');
  await mode(page, 'planning');
}

async function isInView(page, selector) {
  const { x, y, width, height } = await page.locator(selector).boundingBox();
  return page.evaluate(
    ([selector, x, y]) => !!document.elementFromPoint(x, y)?.closest(selector),
    [selector, x + width / 2, y + height / 2],
  );
}

/** Clicks or taps at given times in seconds, which the page sees however late they arrive. */
async function clickAt(page, selector, times, { touch = false } = {}) {
  await page.locator(selector).evaluate((each) => each.scrollIntoView({ block: 'nearest' }));
  const box = await page.locator(selector).boundingBox();
  const spot = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  const session = await page.context().newCDPSession(page);
  const start = Date.now() / 1000;
  for (const [index, time] of times.entries()) {
    const timestamp = start + time;
    if (touch) {
      await session.send('Input.dispatchTouchEvent', {
        type: 'touchStart',
        touchPoints: [spot],
        timestamp,
      });
      await session.send('Input.dispatchTouchEvent', {
        type: 'touchEnd',
        touchPoints: [],
        timestamp,
      });
    } else {
      const click = { ...spot, button: 'left', clickCount: index + 1, timestamp };
      for (const type of ['mousePressed', 'mouseReleased'])
        await session.send('Input.dispatchMouseEvent', { type, ...click });
    }
  }
}

describe('one gesture is one input', () => {
  test('for a double click, while single clicks all count', async () => {
    const page = await openGame({ seed: 7 });
    for (let count = 0; count < 3; count++) await page.click('[data-feat=panic]');
    await page.locator('#queue button').first().dblclick();
    expect(await queue(page)).toHaveLength(2);
    await page.dblclick('#commit');
    expect(await planner(page)).toBe('Green');
    await page.dblclick('#bot');
    expect(await planner(page)).toBe('Blue');
    await page.click('#commit');
    expect(await planner(page)).toBe('Red');
  });

  test('for a triple click, but not for clicks that keep coming', async () => {
    const page = await openGame({ seed: 7 });
    await clickAt(page, '#commit', [0, 0.15, 0.3]);
    expect(await planner(page)).toBe('Green');
    await clickAt(page, '#commit', [0, 0.4, 0.8]);
    expect(await planner(page)).toBe('Red');
  });

  test('for a double tap', async () => {
    const page = await openGame({ seed: 7, ...phone });
    await page.evaluate(() => {
      window.taps = 0;
      addEventListener('mouseup', () => window.taps++);
    });
    await clickAt(page, '#commit', [0, 0.15], { touch: true });
    await page.waitForFunction(() => window.taps === 2);
    expect(await planner(page)).toBe('Green');
  });

  test('for a held key, though arrows repeat', async () => {
    const page = await openGame({ seed: 7 });
    async function hold(key) {
      for (let count = 0; count < 3; count++) await page.keyboard.down(key);
      await page.keyboard.up(key);
    }
    await hold('5');
    await press(page, '5', '5');
    await hold('Backspace');
    expect(await queue(page)).toHaveLength(2);
    await hold('c');
    expect(await planner(page)).toBe('Green');
    await page.focus('#commit');
    await hold('Enter');
    expect(await planner(page)).toBe('Blue');
    await hold('ArrowRight');
    expect(await page.getAttribute('.cell:focus', 'data-column')).toBe('5');
  });
});

describe('a click does what was shown', () => {
  const middle = async (page, selector) => {
    const { x, y, width, height } = await page.locator(selector).boundingBox();
    return [x + width / 2, y + height / 2];
  };

  test.each([
    ['the round', hall, 'planning'],
    ['the game', { ...hall, rounds: 1 }, 'over'],
  ])('on a phone, when Step or Skip comes after the end of %s', async (_, level, after) => {
    const page = await openGame(phone);
    await loadLevel(page, level);
    await press(page, 'p', '5', 'c');
    await mode(page, 'playing');
    const spots = [await middle(page, '#step'), await middle(page, '#skip')];
    await page.touchscreen.tap(...spots[1]);
    await mode(page, after);
    const save = await stored(page);
    // Wherever the page is scrolled to, and so whatever lies beneath.
    for (const top of [0, 40, 80, 120, 2000]) {
      await page.evaluate((top) => scrollTo(0, top), top);
      const hit = (spots) => spots.map(([x, y]) => document.elementFromPoint(x, y).id);
      expect(await page.evaluate(hit, spots)).toEqual(['step', 'skip']);
      for (const spot of spots) await page.touchscreen.tap(...spot);
    }
    expect(await stored(page)).toBe(save);
  });

  test.each([
    ['clicks', {}, false],
    ['taps', phone, true],
  ])('for quick %s on Undo and Redo, which all count', async (_, device, touch) => {
    const page = await openGame({ seed: 7, ...device });
    await press(page, '5', '5', '5');
    await clickAt(page, '#undo', [0, 0.15, 0.3], { touch });
    await expect.poll(() => queue(page), { timeout: 5000 }).toHaveLength(0);
    await clickAt(page, '#redo', [0, 0.15, 0.3], { touch });
    await expect.poll(() => queue(page), { timeout: 5000 }).toHaveLength(3);
  });
});

describe('nothing is lost', () => {
  test('to an older tab, which stops and can take up the newer game', async () => {
    const older = await openGame({ seed: 7 });
    const newer = await openGame({ seed: 7, beside: older });
    expect(await older.isVisible('#other-tab')).toBe(false);
    await press(newer, 'c', 'c');
    await expect.poll(() => stored(older)).toBe(await stored(newer));
    await older.click('#catch-up');
    await expect.poll(() => planner(older)).toBe('Blue');
    await press(older, 'c');
    await newer.waitForSelector('#other-tab[open]');
  });

  test('to an older tab that slept through the news', async () => {
    const before = () => addEventListener('storage', (event) => event.stopImmediatePropagation());
    const older = await openGame({ seed: 7, before });
    const newer = await openGame({ seed: 7, beside: older });
    await press(newer, 'c', 'c');
    const save = await stored(newer);
    await expect.poll(() => stored(older)).toBe(save);
    await older.click('#commit');
    await older.waitForSelector('#other-tab[open]');
    expect(await stored(older)).toBe(save);
  });

  test('to a new game, a level or a save, without a yes', async () => {
    const page = await openGame({ seed: 7 });
    await press(page, 'c');
    await page.reload();
    await mode(page, 'planning');
    const save = await stored(page);
    for (const replace of [
      () => page.dblclick('#new'),
      () => upload(page, JSON.stringify(hall)),
      () => upload(page, oldSave),
    ]) {
      await replace();
      await page.waitForSelector('#discard[open]');
      await press(page, 'c', 'Escape');
      await expect.poll(() => page.inputValue('#file')).toBe('');
      expect([await planner(page), await stored(page)]).toEqual(['Green', save]);
    }
    await page.click('#new');
    await page.click('#discard-yes');
    await expect.poll(() => planner(page)).toBe('Yellow');
  });

  test('to a reload: the log and undo come back', async () => {
    const page = await openGame({ seed: 7 });
    await playRound(page);
    await press(page, '5');
    const before = await log(page);
    expect(before.length).toBeGreaterThan(5);
    await page.reload();
    await mode(page, 'planning');
    expect(await log(page)).toEqual(before);
    await page.click('#undo');
    expect(await queue(page)).toEqual([]);
    expect(await page.isDisabled('#undo')).toBe(true);
  });

  test("from a stored save of format 1, or from another game's storage", async () => {
    const page = await openGame({ stored: { 'rescue:save': oldSave, 'squad:save': 'theirs' } });
    expect(await log(page)).toContain('Round 1');
    expect(await page.isHidden('#error')).toBe(true);
    await page.click('#hint-close');
    expect(await page.evaluate(() => ({ ...localStorage }))).toEqual({
      'rescue:save': expect.any(String),
      'rescue:hint-seen': 'yes',
      'squad:save': 'theirs',
    });
  });
});

test("undo and redo take a commit, or a bot's whole turn, at a time", async () => {
  const page = await openGame({ seed: 7 });
  await press(page, '5', 'c', 'b');
  const planned = await texts(page, '#list-actions .chip');
  await page.click('#undo');
  expect([await planner(page), await queue(page)]).toEqual(['Green', []]);
  await press(page, 'Control+z');
  expect([await planner(page), await queue(page)]).toEqual(['Yellow', ['panic ✕']]);
  await press(page, 'y');
  await page.click('#redo');
  expect(await planner(page)).toBe('Blue');
  expect(await texts(page, '#list-actions .chip')).toEqual(planned);
});

test('a game in play is replayed and sought in, and is then as it was', async () => {
  const page = await openGame({ seed: 7 });
  await playRound(page);
  await press(page, '5');
  const tiles = () =>
    page.locator('.cell').evaluateAll((all) => all.map((one) => one.dataset.tile));
  const look = async () => [await log(page), await tiles(), await stored(page)];
  const before = await look();
  await page.click('#watch');
  await page.locator('#seek').fill('4');
  expect(await page.inputValue('#seek')).toBe('4');
  const part = await log(page);
  expect(part.length).toBeGreaterThan(1);
  expect(part.length).toBeLessThan(before[0].length);
  await page.click('#skip');
  await page.click('#pause');
  await mode(page, 'watched');
  expect(await look()).toEqual(before);
  await page.locator('#seek').fill('0');
  expect(await log(page)).toEqual([]);
  await page.locator('#seek').press('End');
  await mode(page, 'watched');
  expect(await look()).toEqual(before);
  await page.click('#leave');
  await mode(page, 'planning');
  expect([await look(), await queue(page)]).toEqual([before, ['panic ✕']]);
});

test('a door gives its own reason', async () => {
  const page = await openGame({ seed: 7 });
  await cell(page, 7, 3).click();
  expect(await page.textContent('#prompt')).toBe('Stand beside the door to break it.');
  await cell(page, 7, 2).click();
  await press(page, '5');
  await cell(page, 7, 3).click();
  expect(await page.textContent('#prompt')).toBe(
    'It takes 2 points to break the door, and Yellow has 1.',
  );
});

test('on a phone, a doomed action is marked and its fizzle is seen beside the controls', async () => {
  const page = await openGame(phone);
  await loadLevel(page, hall);
  for (const column of [2, 3, 4]) await cell(page, 0, column).click();
  expect(await page.locator('.doomed').count()).toBe(0);
  await page.getByLabel('Retract walk (1,4)').click();
  expect(await texts(page, '#queue .doomed')).toEqual(['save (1,5) ✕']);
  expect(await page.locator('.mark.doomed').count()).toBe(1);
  expect(await page.textContent('#prompt')).toContain('will fizzle. That is out of reach.');
  await press(page, 'p');
  await page.click('#commit');
  for (const control of ['#pause', '#step', '#skip'])
    expect(await isInView(page, control)).toBe(true);
  // Two steps, and the fizzle.
  for (let beat = 0; beat < 3; beat++) {
    await page.waitForFunction(() => document.getAnimations().length === 0);
    await page.click('#step');
  }
  await page.waitForSelector('.fizzled');
  expect(await isInView(page, '#fizzles')).toBe(true);
  await page.click('#skip');
  await page.click('#pause');
  await mode(page, 'planning');
  expect(await page.textContent('#fizzles')).toContain('last round: A cannot save (1,5)');
});

test("the help tells how this level's fire spreads and how one loses", async () => {
  const page = await openGame();
  await loadLevel(page, { ...hall, spread: 4, rounds: 7 });
  await page.click('#help');
  expect(await page.innerText('#rules')).toMatch(/chance of 4 in 6.*You lose when.*round 7/s);
});

test('the result leaves the board in view, and can be dismissed', async () => {
  const page = await openGame(phone);
  await loadLevel(page, { ...hall, diagram: ['A@'] });
  await cell(page, 0, 1).click();
  await press(page, 'c', 's');
  await page.waitForSelector('#end');
  expect([await isInView(page, '#board'), await isInView(page, '#end')]).toEqual([true, true]);
  await page.click('#end-close');
  expect(await page.isHidden('#end')).toBe(true);
  expect(await page.textContent('#prompt')).toBe('The game is over. The crew won.');
});
