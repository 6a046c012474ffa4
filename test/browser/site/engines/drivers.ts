// Each opens a browser with one page, and gives the same few calls on it.
import puppeteer from 'puppeteer-core';
import { launchChromium } from '../../../support/chromium.js';
import { findProgram } from '../../../support/programs.js';
import { openWebKit } from './webkit.js';

const viewport = { width: 1280, height: 800 };

/** Puppeteer's profile already does without updates, telemetry and safe browsing. */
const NO_BACKGROUND_TRAFFIC = {
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'dom.push.connection.enabled': false,
  'browser.region.network.url': '',
  // For whatever else it would fetch. The site is served from an address, which needs no look-up.
  'network.dns.disabled': true,
};

/** Playwright needs a Firefox of its own making. Puppeteer speaks WebDriver BiDi to any. */
async function openFirefox() {
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath: findProgram(['firefox-esr', 'firefox'], 'firefox-esr'),
    extraPrefsFirefox: NO_BACKGROUND_TRAFFIC,
    defaultViewport: viewport,
    timeout: 100_000,
  });
  return driverOf(browser, await browser.newPage());
}

async function openChromium() {
  const browser = await launchChromium();
  return driverOf(browser, await browser.newPage({ viewport }));
}

/** Playwright and Puppeteer agree on these. */
const driverOf = async (browser, page) => ({
  version: await browser.version(),
  goto: (url) => page.goto(url, { timeout: 0 }),
  clickAt: ({ x, y }) => page.mouse.click(x, y),
  press: (key) => page.keyboard.press(key),
  evaluate: (run, argument) => page.evaluate(run, argument),
  close: () => browser.close(),
});

export const DRIVERS = { Chromium: openChromium, Firefox: openFirefox, WebKit: openWebKit };
