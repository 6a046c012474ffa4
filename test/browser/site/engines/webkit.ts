// WebKitGTK's MiniBrowser, through its WebDriver. It has no headless mode, so it gets an Xvfb.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { Builder, Key } from 'selenium-webdriver';
import { waitForServer } from 'selenium-webdriver/http/util.js';
import { freePort } from '../../../online/processes.js';
import { findProgram } from '../../../support/programs.js';

const PATIENCE_MS = 100_000;
const KEYS = { Enter: Key.RETURN, Escape: Key.ESCAPE };

/** Starts a program in a process group of its own, so that `stop` ends all that it starts. */
function start(program, args, env?) {
  const child = spawn(program, args, { env, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
  let isRunning = true;
  const kill = () => isRunning && process.kill(-child.pid);
  process.once('exit', kill);
  // It comes once the last process that holds the pipes has ended.
  const closed = once(child, 'close').then(() => {
    isRunning = false;
    process.off('exit', kill);
  });
  return {
    stdout: child.stdout,
    /** Waits for `ready`, and fails if the program ends first. */
    async until(ready) {
      const result = await Promise.race([ready, closed]);
      if (!isRunning) throw new Error(`${program} ended at once:\n${output}`);
      return result;
    },
    stop: () => (kill(), closed),
  };
}

export async function openWebKit() {
  const driverProgram = findProgram(['WebKitWebDriver'], 'webkit2gtk-driver');
  const xvfbProgram = findProgram(['Xvfb'], 'xvfb');
  const home = mkdtempSync(path.join(tmpdir(), 'roundkeeper-webkit-'));
  let xvfb, service;

  /** It does not ask the browser to quit, which would wait behind a command that hangs. */
  async function close() {
    await service?.stop();
    await xvfb?.stop();
    rmSync(home, { recursive: true, force: true });
  }

  try {
    // It picks a free display, and writes the number once it is ready.
    xvfb = start(xvfbProgram, '-displayfd 1 -nolisten tcp -screen 0 1280x900x24'.split(' '));
    const [display] = await xvfb.until(once(xvfb.stdout, 'data'));
    const port = await freePort();
    service = start(driverProgram, ['--host=127.0.0.1', `--port=${port}`], {
      PATH: process.env.PATH,
      HOME: home,
      DISPLAY: `:${parseInt(display)}`,
      // GTK may otherwise start a bus and its daemons, which outlive the browser.
      DBUS_SESSION_BUS_ADDRESS: 'disabled:',
      NO_AT_BRIDGE: '1',
      // With no GPU, drawing through software GL is several times slower.
      WEBKIT_DISABLE_COMPOSITING_MODE: '1',
      WEBKIT_SKIA_ENABLE_CPU_RENDERING: '1',
    });
    const url = `http://127.0.0.1:${port}`;
    await service.until(waitForServer(url, PATIENCE_MS));
    const driver = await new Builder()
      .disableEnvironmentOverrides()
      .usingServer(url)
      .withCapabilities({ browserName: 'MiniBrowser', timeouts: { script: PATIENCE_MS } })
      .build();
    await driver.manage().window().setRect({ width: 1280, height: 870 });
    const act = () => driver.actions();
    return {
      version: (await driver.getCapabilities()).getBrowserVersion(),
      goto: (address) => driver.get(address),
      clickAt: ({ x, y }) => act().move({ x, y, duration: 0 }).click().perform(),
      press: (key) =>
        act()
          .sendKeys(KEYS[key] ?? key)
          .perform(),
      evaluate: (run, argument) => driver.executeScript(run, argument),
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}
