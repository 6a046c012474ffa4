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
    `import('/main.ts').then(({ game, battle }) => void Object.assign(window, { game, battle }))`,
  );
  await until(`game.scene.isActive('duel')`);
  await page.evaluate(`void (window.scene = game.scene.getScene('duel'))`);
}, 120_000);

const until = (condition) => page.waitForFunction(condition);
const hp = () => page.evaluate('battle.state.hp');
const places = () => page.evaluate('[scene.tokens.knight.x, scene.tokens.wolf.x]');

/** Starts a round with the tweens paused, so that it stands at its first cue. */
async function strikeAndHold() {
  await page.evaluate('void scene.tweens.pauseAll()');
  await page.click('canvas');
  await until('scene.tweens.getTweens().length === 1');
}

test('the round waits for each tween', async () => {
  await strikeAndHold();
  await until(`game.loop.frame > ${(await page.evaluate('game.loop.frame')) + 40}`);
  expect(await hp()).toEqual({ knight: 12, wolf: 9 });
  await expect(page.evaluate('battle.runRound()')).rejects.toThrow('RefusedError');

  // Where Phaser last put each token, which the helper's jump to the last frame cannot fake.
  await page.evaluate(`{
    window.seen = [];
    const watch = (tween) => tween.on('complete', () => seen.push(tween.data[0].current));
    watch(scene.tweens.getTweens()[0]);
    const add = scene.tweens.add.bind(scene.tweens);
    scene.tweens.add = (config) => watch(add(config));
    void scene.tweens.resumeAll();
  }`);
  await until(`battle.phase === 'idle'`);
  expect(await page.evaluate('seen')).toEqual([260, 120, 220, 360]);
  expect(await hp()).toEqual({ knight: 9, wolf: 6 });
});

test('a second click skips to the last frame', async () => {
  await strikeAndHold();
  await page.click('canvas');
  await until(`battle.phase === 'idle'`);
  expect(await hp()).toEqual({ knight: 9, wolf: 6 });
  expect(await places()).toEqual([120, 360]);
});

test('the round goes on however other code ends a tween', async () => {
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
    if (at % 4 === 0) await page.click('canvas');
    await until('window.tween = scene.tweens.getTweens().find((each) => each.isActive()), !!tween');
    const revision = await page.evaluate('battle.revision');
    await page.evaluate(`void (${way})`);
    await until(`battle.revision > ${revision}`);
  }
  expect(await hp()).toEqual({ knight: 6, wolf: 3 });
  expect(await places()).toEqual([120, 360]);
  expect(await listeners()).toBe(before);
});

test.each(['stop', 'remove'])('scene.%s() in mid-tween frees the battle', async (how) => {
  await strikeAndHold();
  await page.evaluate(`void game.scene.${how}('duel')`);
  expect(await hp()).toEqual({ knight: 12, wolf: 9 });
  expect(await page.evaluate('battle.runRound()')).toBe('roundEnd');
  expect(await hp()).toEqual({ knight: 9, wolf: 6 });
});

test('a restarted scene plays the rest of the round', async () => {
  await strikeAndHold();
  await page.evaluate('scene.tweens.resumeAll(), void scene.scene.restart()');
  await until(`battle.phase === 'idle'`);
  expect(await hp()).toEqual({ knight: 9, wolf: 6 });
  expect(await places()).toEqual([120, 360]);
});
