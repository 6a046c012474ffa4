import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { launchChromium } from '../support/chromium.js';

/** What Chromium logs by itself when a server has gone. */
export const SERVER_GONE = /net::ERR_(CONNECTION_(REFUSED|RESET)|EMPTY_RESPONSE)|WebSocket/;

/** Gives a function that opens a tab. Its test fails on any console error but the `expected`. */
export function useBrowser() {
  let browser;
  beforeAll(async () => void (browser = await launchChromium()));
  afterAll(() => browser.close());
  return async (server, { expected, prepare } = {}) => {
    const context = await browser.newContext();
    const problems = [];
    context.on('console', (message) => {
      if (message.type() === 'error' && !expected?.test(message.text())) {
        problems.push(message.text());
      }
    });
    context.on('weberror', (error) => problems.push(error.error().message));
    onTestFinished(async () => {
      await context.close();
      expect(problems).toEqual([]);
    });
    const page = await context.newPage();
    await page.addInitScript(tapSockets);
    if (prepare) await page.addInitScript(prepare);
    await page.goto(server.url);
    return page;
  };
}

/** Runs in the page. Counts the inputs that it sends, and holds them up while `held` is a list. */
function tapSockets() {
  const { send } = WebSocket.prototype;
  window.line = { inputs: new Set(), held: undefined };
  WebSocket.prototype.send = function (data) {
    // Colyseus writes every message into one buffer.
    const copy = Uint8Array.from(data);
    // A seat repeats an input under the same count until it is answered.
    const [, count] = /"type":"send","count":(\d+)/.exec(new TextDecoder().decode(copy)) ?? [];
    if (count) window.line.inputs.add(count);
    if (window.line.held) window.line.held.push(() => send.call(this, copy));
    else send.call(this, copy);
  };
}

export const lineOf = (page) => ({
  inputs: () => page.evaluate(() => window.line.inputs.size),
  hold: () => page.evaluate(() => void (window.line.held = [])),
  release: () =>
    page.evaluate(() => {
      for (const send of window.line.held) send();
      window.line.held = undefined;
    }),
});

export const shows = (page, selector, text) =>
  expect.poll(() => page.textContent(selector)).toContain(text);

export const button = (page, name) => page.getByRole('button', { name, exact: true });

export async function press(page, ...names) {
  for (const name of names) await button(page, name).click();
}

export const canPress = (page, name) =>
  expect.poll(() => button(page, name).isEnabled()).toBe(true);

export const focused = (page) =>
  page.evaluate(() => {
    const { activeElement } = document;
    return activeElement.getAttribute('aria-label') ?? activeElement.textContent;
  });

/** The second half of a double click, wherever the pointer is. */
export async function clickAgain(page) {
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
}
