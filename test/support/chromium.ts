import { chromium } from 'playwright-core';
import { findProgram } from './programs.js';

const findChromium = () => findProgram(['chromium', 'chromium-browser'], 'chromium');

export const launchChromium = () =>
  chromium.launch({ executablePath: findChromium(), args: ['--disable-gpu', '--disable-quic'] });
