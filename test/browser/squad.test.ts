import { readFileSync } from 'node:fs';
import { Battle } from 'roundkeeper';
import { describe, expect, test } from 'vitest';
import { squadBot } from '../../examples/squad/bot.js';
import { careful, deployment, playMatch, scripted } from '../../examples/squad/players.js';
import { rules } from '../../examples/squad/rules.js';
import { narrate } from '../../examples/squad/screen/play/narrate.js';
import { FEATS, nameOf } from '../../examples/squad/screen/words.js';
import { ambush, battleOn, playUntil, skirmish } from './squad-scenes.js';
import {
  battleOf,
  button,
  cell,
  dialog,
  inputsOf,
  logOf,
  PHONE,
  rested,
  saveOf,
  stored,
  useSquad,
} from './squad-support.js';

const open = useSquad();

const card = (page) => page.locator('.card').innerText();
const pick = (page, id) => page.getByRole('button', { name: new RegExp(`^${id},`) }).click();
const board = (page) => page.locator('canvas').evaluate((canvas) => canvas.toDataURL());
const labels = (page) =>
  page.locator('[data-cell]').evaluateAll((all) => all.map((each) => each.ariaLabel));
const frames = (page) =>
  page.evaluate(async () => {
    for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
  });
const quiet = () => saveOf(skirmish([['bulwark', 11, 6]]));

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
  await rested(page);
}

async function walk(page, to) {
  await cell(page, to).click();
  await rested(page);
}

/** The careful player, which places all four before it commits any, as the screen does. */
function player(battle, side) {
  const unplaced = battle.actors(side).find((id) => !battle.state.units[id].at);
  return unplaced ? deployment(battle, unplaced) : scripted(careful)(battle, side);
}

async function click(page, battle, { type, actor, action }) {
  if (type === 'choose') return button(page, 'Press on').click();
  if (type === 'commit') return button(page, 'Begin').click();
  await pick(page, actor);
  if (action.feat === 'deploy' || action.feat === 'walk') return cell(page, action.target).click();
  await button(page, FEATS[action.feat].name).click();
  const wanted = action.target && cell(page, battle.state.units[action.target].at);
  if (wanted) {
    const isAimed = async () =>
      (await wanted.getAttribute('tabindex')) === '0' &&
      (await card(page)).includes(action.partner ?? nameOf(action.target));
    while (!(await isAimed())) await button(page, 'Next option').click();
  }
  await page.locator('button.confirm').click();
}

describe('play', () => {
  test('wins a map by clicks against the bot in its worker', async () => {
    // Whichever seed the player wins on, so that retuning the bot does not break this.
    const seed = [...'abcdefghijklmnopqrst'].find(
      (each) =>
        playMatch(battleOn('depot', each), player, squadBot('quick', each).decide) === 'squad',
    );
    const page = await open({ seed });
    await button(page, 'New game').click();
    for (;;) {
      await rested(page);
      const battle = await battleOf(page);
      if (battle.phase === 'over') break;
      await click(page, battle, player(battle, 'squad'));
    }
    expect(page.workers()).toHaveLength(1);
    await dialog(page, 'Victory').waitFor();
    await button(page, 'See the board').click();
    expect(await page.locator('dialog').count()).toBe(0);

    const log = await logOf(page);
    await page.reload();
    await dialog(page, 'Victory').waitFor();
    expect(await logOf(page)).toEqual(log);
  }, 400_000);

  test('is lost when the rounds run out, and can be rewound from there', async () => {
    const page = await open({ save: saveOf(skirmish([['bulwark', 11, 6]], { lastRound: 1 })) });
    await button(page, 'End turn').click();
    await button(dialog(page, 'End the turn?'), 'End turn').click();
    expect(await dialog(page, 'Defeat').innerText()).toContain('Round 1 ended with foes');
    await button(dialog(page, 'Defeat'), 'Rewind').click();
    await page.getByRole('button', { name: 'The squad ends its turn' }).first().click();
    await button(dialog(page, 'Rewind the battle?'), 'Rewind').click();
    await rested(page);
    await walk(page, 'C2');
    expect((await battleOf(page)).state.units.Brannock.at).toEqual({ x: 2, y: 1 });
  });

  test('shows exact odds before a shot, gives reasons, and has every feat by keyboard', async () => {
    const page = await open({
      save: saveOf(
        skirmish([
          ['picket', 5, 2, { hp: 4 }],
          ['bulwark', 11, 6],
        ]),
      ),
    });
    await cell(page, 'F3').click();
    expect(await card(page)).toContain('It is 5 cells away, and Brannock’s range is 3.');
    await page.mouse.move(0, 0);
    await press(page, '4', 'Enter');
    await press(page, '2');
    // Teal hits 3 times in 4, and one hit in 3 does 4.
    expect(await card(page)).toMatch(/75%\s+to hit\s+25%\s+to kill/);
    await press(page, '6', 'Enter');
    await press(page, 'n', 'n', '6', 'Enter');
    await press(page, 'ArrowDown', 'ArrowRight', 'Enter');
    await press(page, '3', 'Enter');
    await press(page, '5', 'Enter');
    const orders = (await inputsOf(page)).slice(8, 14).map(({ action }) => action.feat);
    expect(orders).toEqual(['overwatch', 'mine', 'rally', 'walk', 'crossfire', 'brace']);
  });

  test('shows the same whatever is hidden', async () => {
    const seen = [];
    // The sniper lurks on a cell that Teal can walk to, and the picket behind the wall.
    for (const hidden of [
      [],
      [
        ['sniper', 5, 2],
        ['picket', 7, 2],
      ],
    ]) {
      const page = await open({ save: saveOf(skirmish([['picket', 5, 0], ...hidden])) });
      await pick(page, 'Osk');
      await walk(page, 'A4');
      await pick(page, 'Teal');
      await frames(page);
      const range = await board(page);
      await press(page, '2');
      await frames(page);
      const screen = [
        range,
        await board(page),
        await labels(page),
        await page.locator('main').ariaSnapshot(),
      ];
      await press(page, 'r');
      seen.push([screen, await page.getByRole('slider').getAttribute('max')]);
      await page.close();
    }
    expect(seen[1]).toEqual(seen[0]);
  });

  test('works by touch on a phone, with everything on screen', async () => {
    const page = await open(PHONE);
    await page.getByRole('radio', { name: /Foundry/ }).tap();
    await page.getByRole('radio', { name: /Hard/ }).tap();
    await button(page, 'New game').tap();
    await rested(page);
    for (const [index, name] of ['B2', 'B3', 'B4', 'B5'].entries()) {
      await cell(page, name).tap();
      expect(await inputsOf(page)).toHaveLength(index);
      await (index % 2 ? button(page, 'Confirm') : cell(page, name)).tap();
      await rested(page);
    }
    await button(page, 'Begin').tap();
    await rested(page);
    await button(page, 'Got it').tap();
    await button(page, 'End turn').tap();
    await button(dialog(page, 'End the turn?'), 'End turn').tap();
    await page.waitForSelector('.log li:text("Round 2 · Your turn")', { state: 'attached' });
    expect(JSON.parse(await stored(page)).setup).toMatchObject({
      map: 'foundry',
      strength: 'thorough',
    });
    const outside = await page.locator('button:visible').evaluateAll(
      (all) =>
        all.filter((each) => {
          const { left, right, top, bottom } = each.getBoundingClientRect();
          return left < 0 || top < 0 || right > 390 || bottom > 760;
        }).length,
    );
    expect(outside).toBe(0);
  });

  test('takes a double click on a cell or a held key as one input, and draws nothing while idle', async () => {
    const before = () => {
      const request = requestAnimationFrame;
      window.requestAnimationFrame = (callback) => (
        (window.asked = (window.asked ?? 0) + 1),
        request(callback)
      );
    };
    const page = await open({ save: quiet(), before });
    const count = async () => (await inputsOf(page)).length - 8;
    // The battle is at rest again before the second half comes.
    async function doubleClick(target) {
      await target.hover();
      for (const clickCount of [1, 2]) {
        await page.mouse.down({ clickCount });
        await page.mouse.up({ clickCount });
        await rested(page);
      }
    }
    await walk(page, 'A2');
    await doubleClick(cell(page, 'A3'));
    await walk(page, 'C3');
    expect(await count()).toBe(3);
    await button(page, 'Undo').click();
    await rested(page);
    expect(await count()).toBe(2);
    for (const key of 'zzz') {
      await page.keyboard.down(key);
      await rested(page);
    }
    expect(await count()).toBe(1);
    expect((await logOf(page)).at(-1)).toBe('Brannock heads for A2.');

    const asked = () =>
      page.evaluate(async () => {
        const from = window.asked;
        await new Promise((resolve) => setTimeout(resolve, 300));
        return window.asked - from;
      });
    await expect.poll(asked).toBe(0);
  });
});

describe('the save', () => {
  test('of format 2 opens with its whole log, and plays on', async () => {
    const save = readFileSync(new URL('../fixtures/format-2/squad.json', import.meta.url), 'utf8');
    const page = await open({ save });
    await rested(page);
    const replay = Battle.replay(rules, JSON.parse(save).recording);
    const lines = [];
    replay.on('event', (event) => {
      const seen = replay.viewEvent(event, 'squad');
      lines.push(seen && narrate(seen, 'squad')?.text);
    });
    while (replay.replaying) replay.step();
    expect(await logOf(page)).toEqual(lines.filter(Boolean));
    expect(lines).toContain('Round 4 · Your turn');
    await press(page, '5', 'Enter');
    expect((await logOf(page)).join()).toMatch(/Round 4 · Your turn.*braces/);
  });

  test('survives a reload in mid-walk, in mid-choice and in the enemy’s turn', async () => {
    const page = await open({ save: saveOf(ambush()), speed: 'Normal', reducedMotion: 'reduce' });
    await pick(page, 'Teal');
    await cell(page, 'F3').hover();
    expect(await card(page)).toContain('Crosses Picket Moth’s overwatch.');
    await cell(page, 'F3').click();
    await page.reload();
    await button(page, 'Halt').waitFor();
    const log = await logOf(page);
    expect(log).toContain('Picket Moth fires from overwatch.');
    await page.reload();
    await button(page, 'Halt').waitFor();
    expect(await logOf(page)).toEqual(log);
    await button(page, 'Halt').click();
    await rested(page);
    expect((await battleOf(page)).state.units.Teal.at).toEqual({ x: 3, y: 2 });

    await press(page, 'e');
    await button(dialog(page, 'End the turn?'), 'End turn').click();
    const expected = await battleOf(page);
    await page.reload();
    await page.waitForSelector('.card');
    await press(page, 's');
    const enemy = squadBot('quick', 'test');
    while (expected.runRound() !== 'waiting' || expected.requests[0].side === 'enemy') {
      if (expected.requests.length > 0) expected.apply(enemy.decide(expected, 'enemy'));
    }
    expect((await battleOf(page)).checksum()).toBe(expected.checksum());
  });

  test('is never overwritten by an older tab, even one that missed the news', async () => {
    const deaf = () => addEventListener('storage', (event) => event.stopImmediatePropagation());
    const older = await open({ save: quiet(), before: deaf });
    const other = await open({ beside: older });
    const newer = await open({ beside: older });
    await rested(newer);
    await walk(newer, 'C2');
    const save = await stored(newer);
    await dialog(other, 'The game has moved on').waitFor();
    await expect.poll(() => stored(older)).toBe(save);
    await cell(older, 'A2').click();
    await button(older, 'Play on here').click();
    await rested(older);
    expect(await stored(older)).toBe(save);
    expect(await logOf(older)).toEqual(await logOf(newer));
  });

  test.each([
    ['cut short', (save) => save.slice(0, 200), 'damaged or cut short'],
    [
      'from other rules',
      (save) => save.replace('\\"lastRound\\":12', '\\"lastRound\\":13'),
      'under other rules',
    ],
  ])('is explained and kept when %s', async (_, spoil, cause) => {
    const save = spoil(quiet());
    const page = await open({ save });
    expect(await page.getByRole('alert').innerText()).toContain(cause);
    expect(await stored(page)).toBe(save);
    await button(page, 'New game').click();
    await rested(page);
    expect(await page.evaluate(() => Object.values(localStorage))).toContain(save);
  });

  test('says so when the browser stores nothing, and plays on', async () => {
    const before = () => {
      Storage.prototype.setItem = () => {
        throw new DOMException('Full', 'QuotaExceededError');
      };
    };
    const page = await open({ save: quiet(), before });
    await rested(page);
    await walk(page, 'C2');
    expect(await page.getByRole('alert').innerText()).toContain('not storing the game');
    expect(await labels(page)).toContain('C2, Brannock, 10 health');
  });
});

describe('going back', () => {
  const midGame = () => playUntil(battleOn('depot'), ({ round }) => round === 3);

  test('asks before a new game or a rewind, which keeps the log up to there', async () => {
    const page = await open({ save: saveOf(midGame()) });
    await rested(page);
    const [save, log] = [await stored(page), await logOf(page)];
    await press(page, 'm');
    await button(page, 'New game').dblclick();
    await button(page, 'Cancel').click();
    await button(page, 'Resume').click();
    await press(page, 'w');
    const order = page.getByRole('button', { name: 'Osk deploys' });
    await order.click();
    await button(page, 'Cancel').click();
    expect(await stored(page)).toBe(save);

    await order.click();
    await button(dialog(page, 'Rewind the battle?'), 'Rewind').click();
    await rested(page);
    expect(await logOf(page)).toEqual(log.slice(0, log.indexOf('Osk deploys at B4.')));
    expect(await inputsOf(page)).toHaveLength(4);

    await press(page, 'm');
    await button(page, 'New game').click();
    await button(page, 'Discard and start').click();
    await rested(page);
    expect(await inputsOf(page)).toEqual([]);
  });

  test('replays with a seek bar, and leaves the match as it was', async () => {
    const page = await open({ save: saveOf(midGame()) });
    await rested(page);
    await frames(page);
    const [save, log, picture] = [await stored(page), await logOf(page), await board(page)];
    await button(page, 'Replay').click();
    const bar = page.getByRole('slider');
    const last = await bar.getAttribute('max');
    await bar.fill(last);
    await expect.poll(() => logOf(page)).toEqual(log);
    await bar.fill('3');
    await expect.poll(() => logOf(page)).toEqual(log.slice(0, log.indexOf('Osk deploys at B4.')));
    await button(page, 'Next').click();
    await expect.poll(async () => (await logOf(page)).at(-1)).toBe('Osk deploys at B4.');
    await bar.fill(String(last - 3));
    await button(page, 'Play').click();
    await expect.poll(() => bar.inputValue()).toBe(last);
    await button(page, 'Leave').click();
    await expect.poll(async () => (await board(page)) === picture).toBe(true);
    expect(await stored(page)).toBe(save);
  });

  test('fetches the inspector on its key, and follows what is done in it', async () => {
    const page = await open({ save: quiet() });
    await rested(page);
    await walk(page, 'A2');
    await Promise.all([page.waitForRequest(/inspector/), page.keyboard.press('i')]);
    const inspector = page.locator('roundkeeper-inspector');
    await button(inspector, 'Undo').click();
    await expect.poll(() => labels(page)).toContain('B2, Brannock, 10 health');
    await button(inspector, 'Redo').click();
    await expect.poll(async () => (await logOf(page)).at(-1)).toBe('Brannock heads for A2.');

    await button(page, 'Replay').click();
    await page.locator('.card input').fill('0');
    await inspector.getByRole('slider').press('End');
    await expect.poll(async () => (await logOf(page)).at(-1)).toBe('Brannock heads for A2.');
    await button(page, 'Inspector').click();
    expect(await inspector.count()).toBe(0);
  });
});
