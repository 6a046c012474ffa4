// Follows docs/tutorial.md word for word, in a folder that holds only the tarball.
import assert from 'node:assert/strict';
import { execSync, spawn } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import ts from 'typescript';
import { markdown } from '../docs/snippets.js';
import { launchChromium } from '../support/chromium.js';

const SERVE = 'npx vite';
// A newcomer does not have this checkout's tools on the PATH.
const bins = process.env.PATH.split(path.delimiter).filter((bin) => !bin.includes('node_modules'));
const env = {
  ...process.env,
  PATH: bins.join(path.delimiter),
  FORCE_COLOR: '0',
  npm_config_prefer_offline: 'true',
  npm_config_audit: 'false',
};
const shell = (command, cwd) => execSync(command, { cwd, env, encoding: 'utf8', timeout: 600_000 });

/** Every block is a file ("Create `name`:"), commands, or what the commands before it show. */
function readSteps() {
  const page = readFileSync(path.join(import.meta.dirname, '../../docs/tutorial.md'), 'utf8');
  const tokens = markdown.parse(page, {});
  const steps = [];
  tokens.forEach(({ type, info, content, map }, index) => {
    if (type !== 'fence') return;
    const file = /Create `([^`]+)`:$/.exec(tokens[index - 2].content)?.[1];
    const lines = content.trim().split('\n');
    if (file) steps.push({ file, content });
    else if (info === 'sh') steps.push(...lines.map((command) => ({ command })));
    else if (info === 'text' && steps.at(-1)?.command) steps.at(-1).shown = content;
    else assert.fail(`docs/tutorial.md:${map[0] + 1}: Put "Create \`name\`:" above this block.`);
  });
  return steps;
}

function addressOf(server) {
  return new Promise((resolve, reject) => {
    let output = '';
    const fail = () => reject(new Error(`"${SERVE}" gave no address:\n${output}`));
    setTimeout(fail, 60_000).unref();
    server.on('error', reject).on('exit', fail);
    server.stderr.on('data', (chunk) => (output += chunk));
    server.stdout.on('data', (chunk) => {
      output += chunk;
      const found = /http:\/\/localhost:\d+\//.exec(stripVTControlCharacters(output));
      if (found) resolve(found[0]);
    });
  });
}

async function strike(page, shown) {
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  // Notes who is animated, and how many other animations are running as each one starts.
  await page.evaluate(`{
    const animate = Element.prototype.animate;
    window.animated = [];
    Element.prototype.animate = function (...args) {
      animated.push(this.id + ' ' + document.getAnimations().length);
      return animate.apply(this, args);
    };
  }`);
  await page.getByText('knight: 12').waitFor();
  await page.getByRole('button', { name: 'Strike' }).click();
  await page.locator('button:enabled').waitFor();
  const words = (text) => text.trim().split(/\s+/);
  assert.deepEqual(words(await page.innerText('body')), words(shown));
  assert.deepEqual(await page.evaluate('animated'), ['knight 0', 'wolf 0', 'wolf 0', 'knight 0']);
  while (!/wins$/.test(await page.innerText('button'))) {
    await page.click('button');
    await page.locator('button:enabled, button:has-text("wins")').waitFor();
  }
  assert.deepEqual(errors, []);
}

async function play(folder, shown) {
  // Its own process group, so that Vite ends along with npx.
  const server = spawn(SERVE, { cwd: folder, env, shell: true, detached: true });
  let browser;
  try {
    const address = await addressOf(server);
    browser = await launchChromium();
    const page = await browser.newPage();
    await page.goto(address);
    await strike(page, shown);
  } finally {
    if (server.exitCode === null) process.kill(-server.pid);
    await browser?.close();
  }
}

async function follow(steps, folder) {
  for (const { file, content, command, shown } of steps) {
    if (file) writeFileSync(path.join(folder, file), content);
    else if (command === SERVE) await play(folder, shown);
    else {
      const printed = shell(command, folder);
      if (shown) assert.equal(printed, shown, `"${command}" printed:\n${printed}`);
    }
  }
}

/** A step as the note on plain JavaScript changes it. */
function inJavaScript(step) {
  const { file, content, command } = step;
  if (file === 'tsconfig.json' || command === 'npx tsc') return [];
  if (command) {
    const plain = command.replace(/npx tsx (\w+)\.ts/, 'node $1.js');
    return [{ ...step, command: plain.replace(/ (typescript|tsx)@\d+/g, '') }];
  }
  if (!file.endsWith('.ts')) return [{ file, content: content.replace('.ts"', '.js"') }];
  const options = { target: ts.ScriptTarget.ES2022, module: ts.ModuleKind.ES2022 };
  return [{ file: file.replace(/ts$/, 'js'), content: ts.transpile(content, options) }];
}

export async function followTutorial(tarball, folder) {
  const steps = readSteps();
  assert(steps.find(({ command }) => command === SERVE)?.shown, 'The tutorial shows no page.');
  const versions = { TypeScript: steps, JavaScript: steps.flatMap(inJavaScript) };
  for (const [language, version] of Object.entries(versions)) {
    mkdirSync(folder);
    cpSync(tarball, path.join(folder, path.basename(tarball)));
    await follow(version, folder);
    rmSync(folder, { recursive: true, maxRetries: 5 });
    console.log(`ok tutorial: ${language}`);
  }
}

/** Follows it with the one change that its note on git URLs asks for. */
export async function followTutorialFromGit(url, folder) {
  const steps = readSteps();
  const install = steps.find(({ command }) => command?.endsWith('.tgz'));
  install.command = `npm install ${url}`;
  mkdirSync(folder);
  await follow(steps, folder);
  console.log('ok tutorial: from a git URL');
}
