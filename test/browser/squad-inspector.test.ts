import { expect, test } from 'vitest';
import { button, rested, saveOf, useSquad } from './squad-support.js';
import { skirmish } from './squad-scenes.js';

const open = useSquad();

test('the inspector takes every quick click, and the game’s keys work afterwards', async () => {
  const page = await open({ save: saveOf(skirmish([['bulwark', 11, 6]])) });
  await rested(page);
  await page.keyboard.press('i');
  const inspector = page.locator('roundkeeper-inspector');
  expect(await button(inspector, 'Step').isDisabled()).toBe(true);
  const fold = button(inspector, 'Other inputs');
  await fold.dblclick();
  expect(await fold.getAttribute('aria-expanded')).toBe('false');
  await page.keyboard.press('i');
  await expect.poll(() => inspector.count(), { timeout: 5000 }).toBe(0);
});
