import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { launchChromium } from '../support/chromium.js';

/** One Chromium for a file's tests. A test fails if it leaves anything in `problems`. */
export function useBrowser() {
  let browser;
  const problems = [];

  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterEach(async () => {
    for (const context of browser.contexts()) await context.close();
    expect(problems.splice(0)).toEqual([]);
  });
  afterAll(() => browser?.close());

  return {
    problems,
    newContext: (options) => browser.newContext(options),
    /** Notes a page's console errors, and its requests for anything outside `url`. */
    watch(page, url) {
      page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
      page.on('pageerror', (error) => problems.push(error.message));
      page.on('request', (each) => each.url().startsWith(url) || problems.push(each.url()));
    },
  };
}
