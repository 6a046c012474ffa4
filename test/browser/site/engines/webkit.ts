// WebKitGTK's MiniBrowser, through its WebDriver. It has no headless mode, so it gets an Xvfb.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { Builder, Key } from 'selenium-webdriver';
import { DriverService } from 'selenium-webdriver/remote/index.js';
import { findProgram } from './programs.js';

const PATIENCE_MS = 100_000;
const KEYS = { Enter: Key.RETURN, Escape: Key.ESCAPE, ArrowRight: Key.ARROW_RIGHT };

export async function openWebKit() {
  const driverProgram = findProgram(['WebKitWebDriver'], 'webkit2gtk-driver');
  const xvfbProgram = findProgram(['Xvfb'], 'xvfb');
  const home = mkdtempSync(path.join(tmpdir(), 'roundkeeper-webkit-'));
  const logFile = path.join(home, 'log');
  const log = openSync(logFile, 'a');

  // It picks a free display, and writes the number once it is ready.
  const xvfb = spawn(xvfbProgram, '-displayfd 1 -nolisten tcp -screen 0 1280x900x24'.split(' '), {
    stdio: ['ignore', 'pipe', log],
  });
  const xvfbEnded = once(xvfb, 'exit');
  let service, driver;

  async function close() {
    try {
      await driver?.quit();
    } finally {
      await service?.kill();
      // A browser that did not quit ends with its display.
      xvfb.kill();
      await xvfbEnded;
      closeSync(log);
      rmSync(home, { recursive: true, force: true, maxRetries: 5 });
    }
  }

  try {
    const [display] = await Promise.race([once(xvfb.stdout, 'data'), xvfbEnded]);
    if (!Buffer.isBuffer(display)) throw new Error('Xvfb ended at once.');
    service = new DriverService.Builder(driverProgram)
      .setLoopback(true)
      .setStdio(['ignore', log, log])
      .setEnvironment({
        PATH: process.env.PATH,
        HOME: home,
        DISPLAY: `:${String(display).trim()}`,
        // GTK would otherwise start a bus and its daemons, which outlive the browser.
        DBUS_SESSION_BUS_ADDRESS: 'disabled:',
        NO_AT_BRIDGE: '1',
        // With no GPU, drawing through software GL is many times slower.
        WEBKIT_DISABLE_COMPOSITING_MODE: '1',
        WEBKIT_SKIA_ENABLE_CPU_RENDERING: '1',
      })
      .build();
    driver = await new Builder()
      .disableEnvironmentOverrides()
      .usingServer(await service.start(PATIENCE_MS))
      .withCapabilities({ browserName: 'MiniBrowser', timeouts: { script: PATIENCE_MS } })
      .build();
    await driver.manage().window().setRect({ width: 1280, height: 870 });
  } catch (cause) {
    const output = readFileSync(logFile, 'utf8');
    await close();
    throw new Error(`WebKit did not start. Its output was:\n${output}`, { cause });
  }

  return {
    version: (await driver.getCapabilities()).getBrowserVersion(),
    goto: (url) => driver.get(url),
    clickAt: ({ x, y }) => driver.actions().move({ x, y, duration: 0 }).click().perform(),
    press: (key) =>
      driver
        .actions()
        .sendKeys(KEYS[key] ?? key)
        .perform(),
    evaluate: (run, argument) => driver.executeScript(run, argument),
    screenshot: async () => Buffer.from(await driver.takeScreenshot(), 'base64'),
    close,
  };
}
