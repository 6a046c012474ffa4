// The screen tells the truth, fits, has no dead end, and finishes.
import { expect, test } from 'vitest';
import { MAPS } from '../../examples/squad/maps.js';
import { playUntil, skirmish } from './squad-scenes.js';
import { button, cell, dialog, logOf, rested, saveOf, stored, useSquad } from './squad-support.js';

const open = useSquad();

const text = (page, selector) => page.locator(selector).innerText();
const pick = (page, id) => page.getByRole('button', { name: new RegExp(`^${id},`) }).click();

async function endTurn(page) {
  await button(page, 'End turn').click();
  await button(dialog(page, 'End the turn?'), 'End turn').click();
}

/** The panels that leave the window, or whose contents spill out of them. */
const misfits = (page) =>
  page.locator('.top, .card, .card .text, .actions, .hint').evaluateAll((all) =>
    all.flatMap((each) => {
      const { right, bottom } = each.getBoundingClientRect();
      const spills =
        each.scrollHeight > each.clientHeight + 2 || each.scrollWidth > each.clientWidth + 2;
      const isTaller = each.offsetHeight > each.parentElement.offsetHeight + 1;
      const isOut = right > innerWidth || bottom > innerHeight;
      return spills || isOut || (each.matches('.text') && isTaller) ? each.className : [];
    }),
  );

test('lists a shot’s steps, names each foe, fits, sounds, and lets hints through', async () => {
  const foes = [
    ['picket', 5, 2, { hp: 50 }],
    ['picket', 5, 4],
  ];
  const idle = () => undefined;
  const battle = playUntil(skirmish(foes), ({ round }) => round === 2, idle, idle);
  const before = () => {
    const { start } = AudioScheduledSourceNode.prototype;
    window.tones = 0;
    AudioScheduledSourceNode.prototype.start = function (at) {
      window.tones++;
      start.call(this, at);
    };
  };
  const page = await open({ save: saveOf(battle), before });
  await rested(page);
  const labels = ['F3', 'F5'].map((name) => cell(page, name).getAttribute('aria-label'));
  expect((await Promise.all(labels)).join()).toMatch(/Picket Moth.*Picket Flint/);
  expect(await text(page, '.outlook')).toContain('2 foes in sight. More may hide or come.');
  const hint = await text(page, '.hint p');
  expect(hint).toMatch(/\(\d more\)/);

  await pick(page, 'Osk');
  await cell(page, 'F3').click();
  await button(page, 'Fire').click();
  await expect.poll(() => text(page, '.hint p')).not.toContain(hint.slice(0, 30));
  await rested(page);
  await cell(page, 'F5').click();
  await expect.poll(() => text(page, '.steps')).toMatch(/^80 aim − 25 recoil.* = \d+%/);
  const [, chance] = /= (\d+%)/.exec(await text(page, '.steps'));
  expect(await text(page, '.hit b')).toBe(chance);

  await button(page, 'Crossfire').click();
  await expect.poll(() => page.locator('.steps li').count()).toBe(2);
  for (const [width, height] of [
    [1024, 768],
    [1280, 590],
    [390, 760],
  ]) {
    await page.setViewportSize({ width, height });
    await expect.poll(() => misfits(page)).toEqual([]);
  }

  await page.keyboard.press('q');
  await page.reload();
  await button(page, 'Muted').waitFor();
  await rested(page);
  const tonesOfWalk = async (id, to) => {
    await pick(page, id);
    await cell(page, to).click();
    await expect.poll(() => logOf(page)).toContain(`${id} heads for ${to}.`);
    await rested(page);
    return page.evaluate(() => window.tones);
  };
  expect(await tonesOfWalk('Brannock', 'A2')).toBe(0);
  await button(page, 'Muted').click();
  expect(await tonesOfWalk('Teal', 'A3')).toBeGreaterThan(0);
});

test('shows a shell’s mark on the selected unit’s cell', async () => {
  const save = saveOf(skirmish([['lobber', 11, 6, { intent: { x: 1, y: 1 } }]]));
  const page = await open({ save });
  await rested(page);
  // How much redder than green the cell's lower left corner is, where the figure leaves it bare.
  const redness = (x, y) =>
    page.locator('canvas').evaluate(
      (canvas, at) => {
        const tile = canvas.width / 12;
        const corner = [at.x * tile + 8, at.y * tile + 50, 10, 30];
        const { data } = canvas.getContext('2d').getImageData(...corner);
        return data.reduce((sum, value, index) => sum + value * [1, -1, 0, 0][index % 4], 0) / 300;
      },
      { x, y },
    );
  await cell(page, 'C2').hover();
  await expect.poll(() => text(page, '.card')).toContain('from shellfire');
  for (const x of [0, 1]) await expect.poll(() => redness(x, 1)).toBeGreaterThan(25);
});

test('warns of the last round, then lifts the fog, counts, and starts the next map', async () => {
  const page = await open({ save: saveOf(skirmish([['sniper', 11, 6]], { lastRound: 1 })) });
  await rested(page);
  expect(await text(page, '.outlook')).toBe('Last round! Foes remain, hidden or yet to come.');
  await endTurn(page);
  await dialog(page, 'Defeat').waitFor();
  const ending = await dialog(page, 'Defeat').innerText();
  expect(ending).toMatch(/Left standing: Sniper Wisp on [A-L]\d/);
  expect(ending).toMatch(/Squad\s+0 of 0\s+0\s+0/);
  expect(await page.locator('[data-cell][aria-label*="in fog"]').count()).toBe(0);
  await button(page, `Next map: ${MAPS.causeway.title}`).click();
  await expect.poll(async () => JSON.parse(await stored(page)).setup.map).toBe('causeway');
  await button(page, 'Begin').waitFor();
});

/** The rules throw as it arrives, and the bot as it weighs it. */
const arrivals = [{ id: 'ghost-1', kind: 'ghost', at: { x: 11, y: 0 }, round: 1 }];

test('offers a way on after a rule throws, or the inspector does not load', async () => {
  const page = await open({
    save: saveOf(skirmish([['bulwark', 11, 6]], { arrivals, enemy: 'script' })),
  });
  await rested(page);
  await page.route(/inspector-.*\.js/, (route) => route.abort());
  await page.keyboard.press('i');
  expect(await page.getByRole('alert').innerText()).toContain('The inspector did not load.');
  expect(open.problems.splice(0).join()).toContain('Failed to load');
  await page.unrouteAll();
  await page.keyboard.press('i');

  const stopped = dialog(page, 'The game has stopped');
  await endTurn(page);
  await button(stopped, 'Rewind').click();
  await page.getByRole('button', { name: 'The squad ends its turn' }).first().click();
  await button(dialog(page, 'Rewind the battle?'), 'Rewind').click();
  await rested(page);
  await cell(page, 'A2').click();
  await expect.poll(() => logOf(page)).toContain('Brannock heads for A2.');

  await endTurn(page);
  await stopped.waitFor();
  await page.reload();
  await button(stopped, 'New game').click();
  await button(dialog(page, 'Fourth Watch'), 'New game').click();
  await button(page, 'Discard and start').click();
  await button(page, 'Begin').waitFor();
  expect(await page.locator('dialog').count()).toBe(0);
});

test('plays a new game after the bot has thrown, with keys that outlive a click in the inspector', async () => {
  const page = await open({ save: saveOf(skirmish([['bulwark', 11, 6]], { arrivals })) });
  await endTurn(page);
  await button(dialog(page, 'The game has stopped'), 'New game').click();
  await button(dialog(page, 'Fourth Watch'), 'New game').click();
  await button(page, 'Discard and start').click();
  for (const name of ['B2', 'B3', 'B4', 'B5']) await cell(page, name).click();
  await button(page, 'Begin').click();
  await endTurn(page);
  await expect.poll(() => logOf(page)).toContain('Round 2 · Your turn');
  expect(await page.locator('dialog').count()).toBe(0);

  await page.keyboard.press('i');
  await page.locator('roundkeeper-inspector').getByRole('tab').last().click();
  await page.keyboard.press('h');
  await dialog(page, 'How to play').waitFor();
});
