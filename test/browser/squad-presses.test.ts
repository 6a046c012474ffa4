// No order is given that was not shown, and no deliberate press is lost.
import { expect, test } from 'vitest';
import { ambush, skirmish } from './squad-scenes.js';
import { button, cell, inputsOf, logOf, rested, saveOf, useSquad } from './squad-support.js';

const open = useSquad();

const card = (page) => page.locator('.card').innerText();
const orders = async (page) => (await inputsOf(page)).slice(8).map(({ action }) => action?.feat);
const pick = (page, id) => page.getByRole('button', { name: new RegExp(`^${id},`) }).click();

/** Clicks that the browser counts as one run, with no wait for the page between them. */
async function quickClicks(page, targets) {
  const boxes = await Promise.all(targets.map((target) => target.boundingBox()));
  for (const [index, { x, y, width, height }] of boxes.entries()) {
    await page.mouse.move(x + width / 2, y + height / 2);
    await page.mouse.down({ clickCount: index + 1 });
    await page.mouse.up({ clickCount: index + 1 });
  }
}

test('an order is shown before it is given, in the words of the means in use', async () => {
  const page = await open({ save: saveOf(skirmish([['picket', 5, 2]])) });
  await rested(page);
  await pick(page, 'Teal');
  await cell(page, 'F3').click();
  await button(page, 'Fire').waitFor();
  await cell(page, 'C3').click();
  await button(page, 'Confirm').waitFor();
  expect(await card(page)).toContain('Teal moves to C3');

  for (const feat of ['Overwatch', 'Brace']) {
    await button(page, feat).click();
    await cell(page, 'D6').click();
    expect(await card(page)).toContain(`${feat} needs no target.`);
    await cell(page, 'E7').hover();
    expect(await button(page, 'Confirm').count()).toBe(1);
  }
  expect(await orders(page)).toEqual([]);

  await page.keyboard.press('Escape');
  await cell(page, 'C3').hover();
  await expect.poll(() => card(page)).toContain('Click to confirm');
  await page.keyboard.press('ArrowRight');
  await expect.poll(() => card(page)).toContain('Press Enter to confirm');
  await page.evaluate(() => {
    window.visited = [];
    addEventListener('focusin', ({ target }) => window.visited.push(target.dataset.cell));
  });
  await page.keyboard.press('Enter');
  await expect.poll(() => logOf(page)).toContain('Teal heads for D3.');
  await rested(page);
  expect(await page.evaluate(() => window.visited)).not.toContain('A1');
  expect(await page.evaluate(() => document.activeElement.dataset.cell)).toBe('D3');
});

test('quick clicks on the zone and on Undo all count, and one on Begin only begins', async () => {
  const page = await open({ speed: 'Normal' });
  await button(page, 'New game').click();
  await rested(page);
  const zone = ['B2', 'B3', 'B4', 'B5'];
  await quickClicks(
    page,
    zone.map((name) => cell(page, name)),
  );
  const landings = async () =>
    (await logOf(page)).flatMap((line) => /deploys at (\w+)/.exec(line)?.[1] ?? []);
  await expect.poll(landings).toEqual(zone);
  await rested(page);
  await quickClicks(page, Array(3).fill(button(page, 'Undo')));
  await expect.poll(landings).toEqual(['B2']);
  await rested(page);
  // The cursor stays on each landing, so the keyboard goes on from there.
  await cell(page, 'B3').click();
  await expect.poll(landings).toEqual(['B2', 'B3']);
  for (const name of ['B4', 'B5']) {
    await rested(page);
    await page.keyboard.press('ArrowDown');
    await page.keyboard.press('Enter');
    await expect.poll(landings).toContain(name);
  }
  await expect.poll(landings).toEqual(zone);

  await button(page, 'Begin').click();
  await expect.poll(() => button(page, 'End turn').isEnabled()).toBe(true);
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  expect(await page.locator('dialog').count()).toBe(0);
});

test('a late Skip does not answer for a unit under fire', async () => {
  const page = await open({ save: saveOf(ambush()), speed: 'Normal' });
  await rested(page);
  await pick(page, 'Teal');
  const shown = button(page, 'Skip').boundingBox();
  await cell(page, 'F3').click();
  const skip = await shown;
  for (const name of ['Halt', 'Press on']) {
    expect((await button(page, name).boundingBox()).x).toBeGreaterThan(skip.x + skip.width);
  }
  await expect.poll(() => page.evaluate(() => document.activeElement.textContent)).toBe('Halt');
});
