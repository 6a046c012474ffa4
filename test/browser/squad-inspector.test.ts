import { expect, test } from 'vitest';
import { button, cell, PHONE, rested, saveOf, useSquad } from './squad-support.js';
import { skirmish } from './squad-scenes.js';

const open = useSquad();
const quiet = () => skirmish([['bulwark', 11, 6]]);
const inspectorOf = (page) => page.locator('roundkeeper-inspector');
const partOf = (page, name) => inspectorOf(page).locator(`section[aria-label="${name}"]`);
const linesOf = async (locator) =>
  (await locator.allInnerTexts()).map((line) => line.replace(/\s+/g, ' ').trim());

/** Osk has gone on watch, and then Wick has rallied Teal. */
function midTurn() {
  const battle = quiet();
  battle.declare('Osk', { feat: 'overwatch' });
  battle.runRound();
  battle.declare('Wick', { feat: 'rally', target: 'Teal' });
  battle.runRound();
  return saveOf(battle);
}

test('the inspector takes every quick click, and the game’s keys work afterwards', async () => {
  const page = await open({ save: saveOf(quiet()) });
  await rested(page);
  await page.keyboard.press('i');
  const inspector = inspectorOf(page);
  expect(await button(inspector, 'Step').isDisabled()).toBe(true);
  const fold = button(inspector, 'Other inputs');
  await fold.dblclick();
  expect(await fold.getAttribute('aria-expanded')).toBe('false');
  await page.keyboard.press('i');
  await expect.poll(() => inspector.count(), { timeout: 5000 }).toBe(0);
});

test('explains what came before it was opened, and keeps its log and gives the focus back on Escape', async () => {
  const page = await open({ save: midTurn() });
  await rested(page);
  const inspector = inspectorOf(page);
  await cell(page, 'B2').focus();
  await page.keyboard.press('i');
  await inspector.locator('[role=tab]:focus').waitFor();
  expect(await inspector.locator('.status').innerText()).toContain('3 turns open together');
  expect((await linesOf(partOf(page, 'Turn list').locator('tbody tr'))).slice(-4)).toEqual([
    'Osk done player was open together; its input came first',
    'Wick open open together; its input came after Osk’s',
    'Brannock open open together; no input yet',
    'Teal open open together; no input yet',
  ]);
  await inspector.getByRole('tab', { name: 'Effects' }).click();
  expect((await linesOf(partOf(page, 'Effects').locator('li'))).join('\n')).toMatch(
    /riposte #1 on Brannock Triggers attacked Lasts until a rule removes it.*rallied.*Modifies aim, damage/s,
  );
  await inspector.getByRole('tab', { name: 'Log' }).click();
  const log = await partOf(page, 'Events').innerText();
  expect(log).toContain('rally → Teal');

  for (const key of ['Escape', 'i']) {
    await page.keyboard.press(key);
    await inspector.waitFor({ state: 'detached' });
    expect(await page.locator(':focus').getAttribute('data-cell')).toBe('B2');
    await page.keyboard.press('i');
    expect(await partOf(page, 'Events').innerText()).toBe(log);
  }
  // A click on the board gives the game its keys back, and Escape still closes the inspector.
  await cell(page, 'B3').click();
  await page.locator('[data-cell]:focus').waitFor();
  await page.keyboard.press('Escape');
  await inspector.waitFor({ state: 'detached' });
});

test.each([
  [844, 390],
  [667, 375],
])('can be used on a phone held sideways, at %i by %i', async (width, height) => {
  const page = await open({ save: midTurn(), ...PHONE, viewport: { width, height } });
  await rested(page);
  await button(page, 'Inspector').tap();
  const inspector = inspectorOf(page);
  const scroller = inspector.getByRole('region', { name: 'Battle inspector' });
  const room = async () => height - (await inspector.getByRole('tabpanel').boundingBox()).y;
  expect(await room()).toBeGreaterThan(150);
  for (const name of ['Decks', 'Round']) {
    await inspector.getByRole('tab', { name }).tap();
    expect(await room()).toBeGreaterThan(height - 45);
  }
  await scroller.evaluate((element) => (element.scrollTop = element.scrollHeight));
  const [tabs, whole] = [
    await inspector.locator('.tabs').boundingBox(),
    await scroller.boundingBox(),
  ];
  expect(tabs.y).toBeGreaterThanOrEqual(0);
  const board = await cell(page, 'L1').boundingBox();
  expect(board.x + board.width / 2).toBeLessThan(whole.x);
  expect(await scroller.evaluate((each) => each.scrollWidth - each.clientWidth)).toBe(0);

  await inspector
    .getByRole('button', { name: /^walk \d+$/ })
    .first()
    .tap();
  await button(inspector, 'walk → {x: 0, y: 1}').tap();
  await button(inspector, 'Close the inspector').tap();
  await expect.poll(() => cell(page, 'A2').getAttribute('aria-label')).toContain('Brannock');
});
