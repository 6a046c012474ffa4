import { existsSync } from 'node:fs';
import path from 'node:path';
import { chromium } from 'playwright-core';

function findChromium() {
  const found = process.env.PATH.split(path.delimiter)
    .flatMap((folder) => ['chromium', 'chromium-browser'].map((name) => path.join(folder, name)))
    .find((file) => existsSync(file));
  if (!found)
    throw new Error('No chromium is on PATH. Install it, on Debian with apt-get install chromium.');
  return found;
}

export const launchChromium = () =>
  chromium.launch({ executablePath: findChromium(), args: ['--disable-gpu', '--disable-quic'] });
