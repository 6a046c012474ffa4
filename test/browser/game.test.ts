import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseLevel } from '../../examples/rescue/level.js';
import { play } from '../../examples/rescue/play.js';
import { newBattle } from '../../examples/rescue/rules.js';
import { saveGame } from '../../examples/rescue/save-file.js';
import { cell, loadLevel, mode, texts, upload, useGame } from './support.js';

const openGame = useGame();
const hall = {
  name: 'Hall',
  crew: [{ symbol: 'A' }],
  diagram: ['A......@', '########', '..^.....'],
};

async function walkTheHall(page) {
  await loadLevel(page, hall);
  for (const column of [2, 4, 6]) await cell(page, 0, column).click();
}

async function finishTheHall(page, { retracted = false } = {}) {
  await mode(page, 'planning');
  await cell(page, 0, 7).click();
  await page.click('#commit');
  await mode(page, 'over');
  const battle = newBattle(parseLevel(JSON.stringify(hall)), 'test');
  for (const columns of [[2, 4, 6], [7]]) {
    battle.runRound();
    for (const column of columns)
      battle.declare('A', { feat: column === 7 ? 'save' : 'walk', target: { row: 0, column } });
    // A retracted action uses up an id, which the checksum covers.
    if (retracted && battle.round === 1) {
      battle.retract('A');
      battle.declare('A', { feat: 'walk', target: { row: 0, column: 6 } });
    }
    battle.commit('A');
    battle.runRound();
  }
  expect(await page.textContent('#end-title')).toBe('Rescued!');
  expect(await page.textContent('#checksum')).toBe(battle.checksum());
}

test('a level is won by clicks, with a retraction on the way', async () => {
  const page = await openGame();
  await walkTheHall(page);
  expect(await page.locator('[data-legal]').count()).toBe(0);
  await page.getByLabel('Retract walk (1,7)').click();
  expect(await texts(page, '#list-actions .chip')).toEqual(['walk (1,3)', 'walk (1,5)']);
  expect(await page.locator('[data-legal]').count()).toBe(4);
  await cell(page, 2, 0).click();
  expect(await page.textContent('#prompt')).toContain('No clear way');
  await cell(page, 0, 6).click();
  await page.click('#commit');
  await finishTheHall(page, { retracted: true });
});

test('a round is stepped, reloaded in mid-action, and ends as it does in Node', async () => {
  const page = await openGame({ reducedMotion: 'no-preference' });
  await walkTheHall(page);
  await page.click('#pause');
  await page.click('#commit');
  const steps = [];
  const place = () => page.locator('.pawn').evaluate((pawn) => pawn.style.translate);
  for (let count = 0; count < 3; count++) {
    await page.waitForFunction(() =>
      document.getAnimations().every((a) => a instanceof CSSAnimation),
    );
    await page.click('#step');
    steps.push(parseInt(await place()));
  }
  expect(steps).toEqual([100, 200, 300]);
  expect(await texts(page, '.chip.current')).toEqual(['walk (1,5)']);
  await page.reload();
  await finishTheHall(page);
  expect((await texts(page, '#log p')).slice(0, 4)).toEqual([
    'Round 1',
    'A walks to (1,3).',
    'A walks to (1,5).',
    'A walks to (1,7).',
  ]);
});

test('a recording made in Node replays to the same checksum and the same board', async () => {
  const level = parseLevel(
    readFileSync(new URL('../../examples/rescue/levels/house.json', import.meta.url)),
  );
  const battle = newBattle(level, 7, { record: true });
  await play(battle, { show() {} });
  const page = await openGame();
  await upload(page, saveGame({ battle, seed: 7 }));
  await page.click('#replay');
  await page.waitForSelector('body.replay');
  while (await page.isHidden('#end')) await page.keyboard.press('s');
  expect(await page.textContent('#replay')).toBe('Watch again');
  expect(await page.textContent('#checksum')).toBe(battle.checksum());
  const shown = await page
    .locator('.cell')
    .evaluateAll((cells) => cells.map((one) => one.dataset.tile));
  expect(shown).toEqual(battle.state.tiles.flat());
});

test('the keyboard alone plays a level', async () => {
  const page = await openGame();
  await loadLevel(page, { ...hall, diagram: ['A..@'] });
  for (const key of ['5', 'Backspace', 'ArrowRight', 'ArrowRight', 'Enter', '4', 'Enter'])
    await page.keyboard.press(key);
  expect(await texts(page, '#list-actions .chip')).toEqual(['walk (1,3)', 'save (1,4)']);
  await page.keyboard.press('c');
  await mode(page, 'over');
  expect(await page.textContent('#end-title')).toBe('Rescued!');
});

test('the bot plays to the end, and a hostile name stays text', async () => {
  const name = '<img src=x onerror=alert(1)>';
  const page = await openGame();
  await loadLevel(page, { ...hall, name, crew: [{ symbol: 'A', name }] });
  expect(await texts(page, '#bar .name')).toEqual([name]);
  await page.click('#auto');
  await mode(page, 'over');
  expect(await page.textContent('#log')).toContain(`${name} saves`);
  expect(await page.locator('img').count()).toBe(0);
});

test('a bad level shows its error and leaves the game alone', async () => {
  const page = await openGame();
  await page.locator('[data-legal]').first().click();
  await upload(page, '{\n  "name": oops }');
  expect(await page.getByRole('alert').textContent()).toContain('mine.json. Line 2, column 11');
  await page.reload();
  await mode(page, 'planning');
  expect(await texts(page, '#queue li')).toHaveLength(1);
});

test.each([
  ['damaged', () => localStorage.setItem('rescue:save', '{"game":'), 'could not be opened'],
  [
    'blocked',
    () =>
      Object.defineProperty(window, 'localStorage', {
        get() {
          throw new Error('denied');
        },
      }),
    'blocked or full',
  ],
])('%s storage is reported, and the game goes on', async (_, before, message) => {
  const page = await openGame({ before });
  expect(await page.getByRole('alert').textContent()).toContain(message);
  await walkTheHall(page);
  await page.click('#commit');
  await finishTheHall(page);
});

test('the widest level fits a phone, and nothing moves under reduced motion', async () => {
  const page = await openGame({ viewport: { width: 360, height: 740 }, reducedMotion: 'reduce' });
  await page.selectOption('#levels', 'The grand hotel');
  await page.click('#new');
  expect(await page.textContent('#level-name')).toBe('The grand hotel');
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  await page.click('#auto');
  await page.waitForSelector('.chip.current');
  expect(
    await page.evaluate(() => document.getAnimations().flatMap((a) => a.effect.getKeyframes())),
  ).toEqual([]);
});

test('a lost game says so, and can be played again', async () => {
  const page = await openGame();
  await loadLevel(page, { ...hall, rounds: 1 });
  await page.click('#commit');
  await mode(page, 'over');
  expect(await page.textContent('#end-text')).toContain('time ran out');
  await page.click('#again');
  await mode(page, 'planning');
  expect(await page.textContent('#level-name')).toBe('Hall');
  expect(await page.isHidden('#end')).toBe(true);
});
