import { expect, test } from 'vitest';
import { findDuel } from '../../examples/online/client/connect.js';
import { button, canPress, clickAgain, focused, lineOf, press } from './page-support.js';
import { SERVER_GONE, shows, useBrowser } from './page-support.js';
import { startRedis, startServer } from './processes.js';
import { LAST_ROUND } from '../../examples/online/protocol.js';
import { bolt, commit, forTest, give, player, until } from './support.js';

const openTab = useBrowser();
const slowServer = (settings) => forTest(startServer({ TICK_MS: '5000', ...settings }));

/** A page whose rival is a client in Node. */
async function pageAndRival(settings) {
  const server = await slowServer(settings);
  const page = await openTab(server);
  await shows(page, '#status', 'Waiting for a rival');
  const rival = await player([server], await findDuel([server.url]));
  await shows(page, '#status', 'Give your orders');
  return { server, page, line: lineOf(page), rival };
}

/** Moves go out in order, so once this one shows, any stray one has been counted. */
async function inputsSoFar(page, line) {
  await press(page, 'Leap to 1');
  await shows(page, '#orders', 'Leap to 1');
  return (await line.inputs()) - 1;
}

test('two tabs play a duel by clicks, across a reload', async () => {
  const server = await slowServer();
  const [one, two] = [await openTab(server), await openTab(server)];
  await press(one, 'Ward', 'Take back: Ward', 'Bolt at 3');
  await shows(one, '#orders', 'Bolt at 3');
  await one.reload();
  await shows(one, '#orders', 'Bolt at 3');
  await press(one, 'Bolt at 3', 'Ready');
  await shows(two, '#status', 'Your rival is ready');
  await press(two, 'Leap to 4', 'Ready');
  await shows(two, '#own', '6 / 10');
  await shows(two, '#log', 'Bolt at 3, 2 damage');

  await press(one, 'Bolt at 4', 'Bolt at 4', 'Ready');
  await press(two, 'Ready');
  await shows(one, '#status', 'You win');
  await shows(two, '#status', 'You lose');
  expect(await focused(two)).toBe('You lose.');
  for (const page of [one, two]) await press(page, 'Find another duel');
  await shows(two, '#round', 'Round 1 ');
  expect(await two.textContent('#log')).toBe('');
  await press(two, 'Ward', 'Take back: Ward', 'Ready');
  await shows(one, '#status', 'Your rival is ready');
});

test('the page moves to another server when its own dies', async () => {
  const shared = { REDIS_URL: (await forTest(startRedis())).url };
  const other = await slowServer(shared);
  const first = await slowServer({ ...shared, OTHER_SERVERS: other.url });
  const options = { expected: SERVER_GONE };
  const [one, two] = [await openTab(first, options), await openTab(first, options)];
  await press(one, 'Bolt at 3');
  await shows(one, '#orders', 'Bolt at 3');
  await first.stop();
  await shows(one, '#status', 'Rejoining');
  await press(one, 'Ready');
  await press(two, 'Ready');
  await shows(two, '#own', '6 / 10');
});

test('a double click on Ready commits one round', async () => {
  const { page, line, rival } = await pageAndRival();
  await give(rival, commit);
  await press(page, 'Ready');
  await shows(page, '#round', 'Round 2 ');
  await canPress(page, 'Ready');
  await clickAgain(page);
  expect(await inputsSoFar(page, line)).toBe(1);
  await shows(page, '#log', 'Nobody gave an order');
});

test('a press that comes just as the round ends does not commit the next', async () => {
  const { page, line, rival } = await pageAndRival();
  await press(page, 'Ready');
  await canPress(page, 'Not ready');
  await page.evaluate(() => {
    const late = new MutationObserver(() => document.getElementById('commit').click());
    late.observe(document.getElementById('round'), { childList: true });
  });
  await give(rival, commit);
  await shows(page, '#round', 'Round 2 ');
  expect(await inputsSoFar(page, line)).toBe(1);
});

test('a double click on a chip takes back one order', async () => {
  const { page, line } = await pageAndRival();
  await press(page, 'Bolt at 2', 'Bolt at 4', 'Take back: Bolt at 2');
  await expect.poll(() => page.textContent('#orders')).toBe('Bolt at 4 ✕');
  await clickAgain(page);
  expect(await inputsSoFar(page, line)).toBe(3);
  await shows(page, '#orders', 'Bolt at 4');
});

test.each(['Enter', 'Space'])('a held %s is one press', async (key) => {
  const { page, line, rival } = await pageAndRival();
  await give(rival, commit);
  await button(page, 'Ready').focus();
  await page.keyboard.down(key);
  // Enter presses on the way down, and Space on the way up.
  if (key === 'Enter') await shows(page, '#round', 'Round 2 ');
  await canPress(page, 'Ready');
  for (let repeat = 0; repeat < 3; repeat++) await page.keyboard.down(key);
  await page.keyboard.up(key);
  await shows(page, '#round', 'Round 2 ');
  expect(await inputsSoFar(page, line)).toBe(1);
});

test('Ready can be taken back until both are in', async () => {
  const { page, line, rival } = await pageAndRival();
  const isIn = () => rival.view.actors.some(({ committed }) => committed);
  await press(page, 'Bolt at 1', 'Ready');
  await until(isIn);
  await page.reload();
  await press(page, 'Not ready');
  await until(() => !isIn());
  await press(page, 'Take back: Bolt at 1', 'Bolt at 3', 'Ready');
  await until(isIn);

  await line.hold();
  await press(page, 'Not ready');
  await give(rival, commit);
  await shows(page, '#rival', '6 / 10');
  await line.release();
  await shows(page, '#notice', 'Too late: that round has been played.');
});

test('the log survives a reload, and missed rounds are reported', async () => {
  const { server, page, rival } = await pageAndRival({ TICK_MS: '300' });
  await press(page, 'Bolt at 3', 'Ready');
  await give(rival, commit);
  await shows(page, '#log', 'Bolt at 3, 4 damage');
  const first = await page.textContent('[data-round="1"]');
  await page.reload();
  await shows(page, '#log', first);
  expect(await page.textContent('#notice')).toBe('');

  await page.goto('about:blank');
  const left = rival.view.round;
  for (const round of [left, left + 1]) {
    await give(rival, bolt(1), commit);
    await until(() => rival.view.round > round);
  }
  await page.goto(server.url);
  await shows(page, '#notice', `You missed rounds ${left} to `);
  await shows(page, '#notice', 'lost 4 health');
  const missed = await page.textContent(`[data-round="${left}"]`);
  expect(missed).toMatch(/while you were away.*ran out of time.*Bolt at 2, 2 damage/);
  expect(await page.textContent('[data-round="1"]')).toBe(first);
});

test('a player can leave a duel whose rival has gone, and find another', async () => {
  const { server, page, rival } = await pageAndRival();
  await rival.leave();
  await press(page, 'Leave this duel', 'Stay', 'Ward');
  await shows(page, '#orders', 'Ward');
  await press(page, 'Leave this duel', 'Leave');
  await shows(page, '#status', 'Waiting for a rival');
  expect(await page.isVisible('#duel')).toBe(false);
  await page.reload();
  await shows(page, '#status', 'Waiting for a rival');
  const next = await player([server], await findDuel([server.url]));
  await give(next, commit);
  await shows(page, '#status', 'Your rival is ready');
});

test('the countdown has a label and a number that falls', async () => {
  const { page, rival } = await pageAndRival({ TICK_MS: '1000' });
  const read = async (name) =>
    Number(/\d+/.exec(await page.getByRole('timer', { name }).textContent()));
  const start = await read('Time left');
  await expect.poll(() => read('Time left')).toBeLessThan(start);
  await press(page, 'Ready');
  await expect.poll(async () => (await read('rival')) - rival.view.requests[0].ticksLeft).toBe(0);
  await press(page, 'Not ready');
  expect(await read('Time left')).toBeLessThan(start);
});

test('the lobby notices a dead server, and its return', async () => {
  const server = await slowServer();
  const page = await openTab(server, { expected: SERVER_GONE });
  await shows(page, '#status', 'Waiting for a rival');
  await server.stop();
  await shows(page, '#status', 'The server is not answering');
  await slowServer({ PORT: new URL(server.url).port });
  await shows(page, '#status', 'Waiting for a rival');
});

test('a refusal is in players’ words, and stays until the next move', async () => {
  const { page, line, rival } = await pageAndRival();
  await line.hold();
  await press(page, 'Bolt at 1', 'Bolt at 2', 'Bolt at 3');
  await line.release();
  const words = 'You have only 2 orders a round. Take one back first.';
  await shows(page, '#notice', words);
  await give(rival, commit);
  await shows(page, '#status', 'Your rival is ready');
  expect(await page.textContent('#notice')).toBe(words);
  await press(page, 'Take back: Bolt at 1');
  expect(await page.textContent('#notice')).toBe('');
});

test('the focus stays in the controls through a round', async () => {
  const { page, rival } = await pageAndRival();
  for (const name of ['Bolt at 1', 'Bolt at 2']) await button(page, name).press('Enter');
  await shows(page, '#orders', 'Bolt at 2');
  expect(await focused(page)).toBe('Bolt at 2');
  await button(page, 'Take back: Bolt at 1').press('Enter');
  await expect.poll(() => focused(page)).toBe('Take back: Bolt at 2');

  await button(page, 'Ready').press('Enter');
  await canPress(page, 'Not ready');
  expect(await focused(page)).toBe('Not ready');
  await give(rival, commit);
  await canPress(page, 'Ready');
  await page.keyboard.press('Enter');
  await until(() => rival.view.actors.some(({ committed }) => committed));
  expect(rival.view.round).toBe(2);
});

test('the last round says how it is decided, and a second Enter leaves the result up', async () => {
  const { page, rival } = await pageAndRival();
  await give(rival, bolt(1));
  for (let round = 1; round <= LAST_ROUND; round++) {
    await shows(page, '#round', `Round ${round} `);
    if (round === LAST_ROUND) await shows(page, '#status', 'the healthier mage wins');
    await until(() => rival.view.round === round);
    await give(rival, commit);
    await canPress(page, 'Ready');
    await button(page, 'Ready').press('Enter');
  }
  const result = 'You lose. After round 12 health decides, and it is 8 to 10.';
  await shows(page, '#status', result);
  await canPress(page, 'Find another duel');
  await page.keyboard.press('Enter');
  expect(await page.textContent('#status')).toBe(result);
  await page.keyboard.press('Tab');
  expect(await focused(page)).toBe('Find another duel');
});

test('quick clicks on one stone each give an order, or are told why not', async () => {
  const { page } = await pageAndRival();
  await button(page, 'Bolt at 2').dblclick();
  await expect.poll(() => page.textContent('#orders')).toBe('Bolt at 2 ✕Bolt at 2 ✕');
  await clickAgain(page);
  await shows(page, '#notice', 'You have only 2 orders a round.');
});

test('the page says that the connection has stalled, until it moves again', async () => {
  const { server, page } = await pageAndRival();
  server.child.kill('SIGSTOP');
  await shows(page, '#status', 'The connection has stalled');
  server.child.kill('SIGCONT');
  await shows(page, '#status', 'Give your orders');
});

test('with storage blocked, the page says so and plays', async () => {
  const server = await slowServer();
  const prepare = () =>
    Object.defineProperty(window, 'sessionStorage', {
      get() {
        throw new DOMException('Access is denied.', 'SecurityError');
      },
    });
  const page = await openTab(server, { prepare });
  await player([server], await findDuel([server.url]));
  await shows(page, '#notice', 'This browser blocks storage');
  await press(page, 'Ward');
  await shows(page, '#orders', 'Ward');
  await press(page, 'Leave this duel', 'Leave');
  await shows(page, '#status', 'Waiting for a rival');
});
