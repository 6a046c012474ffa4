import path from 'node:path';
import { createServer } from 'vite';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { useBrowser } from './browser.js';

const root = path.join(import.meta.dirname, '../..');
let server, page;

beforeAll(async () => {
  server = await createServer({
    root: path.join(root, 'examples/phaser'),
    cacheDir: path.join(root, 'node_modules/.vite-phaser'),
    logLevel: 'error',
    server: { host: '127.0.0.1', port: 0, watch: null },
  });
  await server.listen();
}, 120_000);
afterAll(() => server?.close(), 120_000);
const browser = useBrowser();

beforeEach(async () => {
  const [url] = server.resolvedUrls.local;
  page = await (await browser.newContext()).newPage();
  browser.watch(page, url);
  await page.goto(url);
  await page.evaluate(
    `import('/main.ts').then(({ game, table }) => void Object.assign(window, { game, table }))`,
  );
  await until(`game.scene.isActive('duel')`);
  // The scene keeps its seat to itself, so start it again with a table that tells.
  await page.evaluate(`{
    const sit = table.seat;
    table.seat = (...args) => (window.seat = sit(...args));
    window.scene = game.scene.getScene('duel');
    void scene.scene.restart();
  }`);
  await asked();
}, 120_000);

const until = (condition) => page.waitForFunction(condition);
const asked = () => until(`window.seat?.status === 'asked'`);
/** As the tokens show it. */
const hp = () =>
  page.evaluate(`Object.fromEntries(
    Object.entries(scene.tokens).map(([who, { text }]) => [who, parseInt(text.slice(who.length))]),
  )`);
const places = () => page.evaluate('[scene.tokens.knight.x, scene.tokens.wolf.x]');

/** Starts a round with the tweens paused, so that it stands at its first cue. */
async function strikeAndHold() {
  await page.evaluate('void scene.tweens.pauseAll()');
  await page.click('canvas');
  await until('scene.tweens.getTweens().length === 1');
}

test('the seat waits for each tween', async () => {
  await strikeAndHold();
  await until(`game.loop.frame > ${(await page.evaluate('game.loop.frame')) + 40}`);
  expect(await hp()).toEqual({ knight: 12, wolf: 9 });
  expect(await page.evaluate('seat.status')).toBe('showing');

  // Where Phaser last put each token, which the helper's jump to the last frame cannot fake.
  await page.evaluate(`{
    window.seen = [];
    const watch = (tween) => tween.on('complete', () => seen.push(tween.data[0].current));
    watch(scene.tweens.getTweens()[0]);
    const add = scene.tweens.add.bind(scene.tweens);
    scene.tweens.add = (config) => watch(add(config));
    void scene.tweens.resumeAll();
  }`);
  await asked();
  expect(await page.evaluate('seen')).toEqual([260, 120, 220, 360]);
  expect(await hp()).toEqual({ knight: 9, wolf: 6 });
});

test('a second click skips to the last frame', async () => {
  await strikeAndHold();
  await page.click('canvas');
  await asked();
  expect(await hp()).toEqual({ knight: 9, wolf: 6 });
  expect(await places()).toEqual([120, 360]);
});

test('the seat goes on however other code ends a tween', async () => {
  const listeners = () => page.evaluate(`scene.events.listenerCount('update')`);
  const before = await listeners();
  const ways = [
    'tween.stop()',
    'tween.remove()',
    'tween.destroy()',
    'tween.complete()',
    'scene.tweens.killTweensOf(tween.targets)',
    'scene.tweens.killAll()',
    'scene.tweens.remove(tween)',
    'tween.stop(), scene.tweens.tick()',
  ];
  // The tweens stay paused, so nothing else can end one. A round has four.
  await page.evaluate('void scene.tweens.pauseAll()');
  for (const [at, way] of ways.entries()) {
    if (at % 4 === 0) await asked().then(() => page.click('canvas'));
    await until('window.tween = scene.tweens.getTweens().find((each) => each.isActive()), !!tween');
    const shown = await page.evaluate('seat.log.length');
    await page.evaluate(`void (${way})`);
    await until(`seat.log.length > ${shown}`);
  }
  expect(await hp()).toEqual({ knight: 6, wolf: 3 });
  expect(await places()).toEqual([120, 360]);
  expect(await listeners()).toBe(before);
});

test('the presenter makes text and particles, whose Math.random does not trouble strict', async () => {
  await strikeAndHold();
  await page.evaluate(`{
    window.draws = { text: 0, explode: 0 };
    let count = 0;
    const random = Math.random;
    Math.random = () => (count++, random());
    for (const [owner, name] of [[scene.add, 'text'], [scene.sparks, 'explode']]) {
      const original = owner[name].bind(owner);
      owner[name] = (...args) => {
        const before = count;
        const made = original(...args);
        draws[name] += count - before;
        return made;
      };
    }
    void scene.tweens.killAll();
  }`);
  await until(`scene.children.list.some(({ text }) => text === '-3')`);
  expect(await hp()).toEqual({ knight: 12, wolf: 6 });
  await page.evaluate('void scene.tweens.resumeAll()');
  await asked();

  // The rules run again now that both have been made.
  await page.click('canvas');
  await until(`scene.tokens.knight.text.endsWith('6')`);
  await asked();
  const { text, explode } = await page.evaluate('draws');
  expect(Math.min(text, explode)).toBeGreaterThan(0);
  expect(await page.evaluate(`scene.children.list.some(({ text }) => text === '-3')`)).toBe(false);

  const meddle = page.evaluate('table.battle.state.hp.wolf++, table.battle.save()');
  await expect(meddle).rejects.toThrow('StrictError');
});

test.each(['stop', 'remove'])('scene.%s() in mid-tween closes the seat', async (how) => {
  await strikeAndHold();
  await page.evaluate(`void game.scene.${how}('duel')`);
  await until(`seat.status === 'closed'`);
  expect(await page.evaluate('table.battle.state.hp')).toEqual({ knight: 9, wolf: 6 });
});

test('a restarted scene shows the round again, and plays on to the end', async () => {
  await strikeAndHold();
  await page.evaluate('window.old = seat, scene.tweens.resumeAll(), void scene.scene.restart()');
  await until('seat !== old');
  await asked();
  expect(await hp()).toEqual({ knight: 9, wolf: 6 });
  expect(await places()).toEqual([120, 360]);

  await page.click('canvas');
  await until(`scene.tokens.knight.text.endsWith('6')`);
  await asked();
  await page.click('canvas');
  await until(`scene.hint.text === 'The knight wins'`);
});
