import { readFileSync } from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { Battle } from 'roundkeeper';
import { afterAll, afterEach, beforeAll, describe, expect, inject, test } from 'vitest';
import { rules } from '../../../examples/squad/rules.js';
import { readBlocks } from '../../../website/run/blocks.js';
import { markdown } from '../../docs/snippets.js';
import { playAtRandom } from '../../support/random-rules.js';
import { KEY } from '../squad-support.js';
import { DRIVERS } from './engines/drivers.js';
import { gameOf, replay } from './engines/replay.js';
import { serve } from './engines/server.js';
import { tabOf } from './engines/tab.js';

const SEEDS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];
let site, matches, replayScript;

function playInNode(seed) {
  const { rules, options } = gameOf(seed);
  const battle = new Battle(rules, { ...options(), record: true });
  const events = playAtRandom(battle, seed, { steps: 600 });
  const recording = JSON.stringify(battle.recording());
  return { seed, recording, events, battle, checksum: battle.checksum() };
}

beforeAll(async () => {
  site = await serve(inject('site'));
  matches = SEEDS.map(playInNode);
  const { outputFiles } = await build({
    entryPoints: [path.join(import.meta.dirname, 'engines/replay.ts')],
    bundle: true,
    globalName: 'bundle',
    write: false,
  });
  replayScript = outputFiles[0].text;
});
afterAll(() => site?.close());

test('the recordings have dice, decks, fog, waits and resources', () => {
  const types = matches.flatMap(({ events }) => events.map(({ type }) => type));
  expect(types).toEqual(expect.arrayContaining(['cardsMoved', 'vanished', 'chosen']));
  for (const { battle, recording } of matches) {
    expect(battle.round).toBeGreaterThan(1);
    expect(battle.save().random).not.toEqual(JSON.parse(recording).start.random);
    expect(battle.state.features).toEqual(expect.arrayContaining(['decks', 'resources']));
  }
});

describe.each(Object.keys(DRIVERS))('%s', (name) => {
  let driver, tab;

  beforeAll(async () => {
    driver = await DRIVERS[name]();
    tab = tabOf(driver, site.root);
    console.info(`${name}: ${driver.version}`);
  });
  afterEach(async () => expect(await tab.takeErrors()).toEqual([]));
  afterAll(() => driver?.close());

  test('plays a round of the squad game, by pointer and by keyboard', async () => {
    await tab.open('play/squad/index.html?seed=test');
    await tab.sees('.line-up');
    expect(await tab.evaluate(widestFigure)).toBeLessThan(100);
    await tab.click('dialog button', 'New game');
    for (const [id, cell] of Object.entries({
      Brannock: 'B2',
      Teal: 'B3',
      Osk: 'B4',
      Wick: 'B5',
    })) {
      await tab.sees('.card', `Pick a striped cell for ${id}`);
      await tab.click(`[data-cell=${cell}]`);
    }
    await tab.click('.actions button', 'Begin');
    await tab.sees('[data-stage=player] .card[data-mode=ready]');

    await tab.click('[data-cell=C2]');
    await tab.sees('[aria-label="Brannock, 10 health, 1 points"]:enabled');
    await tab.press('4');
    await tab.sees('.card button:focus', 'Confirm');
    await tab.press('Enter');
    await tab.sees('.roster [aria-pressed=true]', 'Teal');
    await tab.press('e');
    await tab.click('dialog button', 'End turn');
    await tab.sees('.log li', 'Round 2 · Your turn');
    await tab.sees('.card[data-mode=ready]');

    // The page's save replays in Node, which holds it to the browser's checksums.
    const save = await tab.evaluate((key) => localStorage.getItem(key), KEY);
    const battle = Battle.replay(rules, JSON.parse(save).recording);
    battle.seek(Infinity);
    const orders = battle.marks().filter(({ kind, action }) => kind === 'input' && action);
    const featsOf = (side) =>
      orders.filter(({ actor }) => battle.actors(side).includes(actor)).map((it) => it.action.feat);
    expect(battle.round).toBe(2);
    expect(featsOf('squad').slice(4)).toEqual(['walk', 'overwatch']);
    // Only the bot in the worker gives the enemy orders.
    expect(featsOf('enemy')).toContain('walk');
    expect(await tab.evaluate(countColours)).toBeGreaterThan(100);
    expect(await tab.evaluate(widestFigure)).toBeLessThan(100);
  }, 300_000);

  test("runs the front page's snippet, and inspects its battle", async () => {
    const [{ output }] = readBlocks(markdown.parse(readFileSync('README.md', 'utf8'), {}));
    await tab.open('index.html');
    await tab.click('#snippet-1 button', 'Run');
    await tab.sees('#snippet-1 [role=status]', 'Finished.');
    expect(await tab.texts('.snippet-output')).toEqual([output.text]);

    await tab.click('#snippet-1 button', 'Inspect');
    await expect.poll(() => tab.evaluate(inspectorText)).toContain('knight');
  });

  test('runs what is typed into a snippet, and stops an endless loop', async () => {
    await tab.open('index.html');
    await tab.click('#snippet-1 button', 'Edit');
    await tab.sees('.cm-focused');
    await tab.press(...'console.log(6 / 2); while (true);');
    await tab.click('#snippet-1 button', 'Run');
    await tab.sees('.snippet-output', '3\n');
    await tab.click('#snippet-1 button', 'Stop');
    await tab.sees('#snippet-1 [role=status]', 'Stopped.');
    expect(await tab.texts('.snippet-output')).toEqual(['3\n']);
  });

  async function replayInPage(all) {
    await tab.open('index.html');
    await tab.evaluate(
      (script) => void (0, eval)(script + ';window.bundle = bundle'),
      replayScript,
    );
    const given = all.map(({ seed, recording }) => ({ seed, recording }));
    return tab.evaluate((each) => each.map(window.bundle.replay), given);
  }

  test('replays recordings from Node to the same checksums, and shows a side the same', async () => {
    const expected = matches.map((match) => ({
      checksum: match.checksum,
      seen: replay(match).seen,
    }));
    expect(await replayInPage(matches)).toEqual(expected);
  });

  test('refuses a recording whose dice were tampered with', async () => {
    const [{ seed, recording }] = matches;
    const tampered = JSON.parse(recording);
    tampered.start.random[0] ^= 1;
    expect(await replayInPage([{ seed, recording: JSON.stringify(tampered) }])).toEqual([
      { error: expect.stringMatching(/^ReplayError/) },
    ]);
  });

  test('would notice an error in a page or in its worker', async () => {
    await tab.open('index.html');
    await tab.evaluate(() => {
      const script = document.createElement('script');
      script.text = `
        console.error('logged');
        Promise.reject(new Error('rejected'));
        new Worker(URL.createObjectURL(new Blob(['throw new Error("in a worker")'], { type: 'text/javascript' })));
        throw new Error('thrown');`;
      document.head.append(script);
    });
    await expect.poll(() => tab.evaluate(() => window.pageErrors.length)).toBe(4);
    const errors = (await tab.takeErrors()).join();
    for (const text of ['logged', 'rejected', 'in a worker', 'thrown'])
      expect(errors).toContain(text);
  });
});

/** Runs in the browser. A board that was never drawn has one colour. */
function countColours() {
  const canvas = document.querySelector('canvas');
  const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
  return new Set(new Uint32Array(data.buffer)).size;
}

/** Runs in the browser. Engines differ in how they size an SVG that is given no width. */
function widestFigure() {
  const figures = [...document.querySelectorAll('.figure')];
  return Math.max(...figures.map((each) => each.getBoundingClientRect().width));
}

/** Runs in the browser. */
function inspectorText() {
  const frame = document.querySelector('.snippet iframe')?.contentDocument;
  return frame?.querySelector('roundkeeper-inspector')?.shadowRoot.textContent ?? '';
}
