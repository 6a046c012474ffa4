// Follows docs/tutorial.md word for word, in a folder that holds only the tarball.
import assert from 'node:assert/strict';
import { execSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import ts from 'typescript';
import { markdown } from '../docs/snippets.js';
import { launchChromium } from '../support/chromium.js';
import { promises } from './tutorial-play.js';

/** The commands that keep running, and what each prints once it is ready. */
const SERVERS = [
  { command: /^npx vite$/, ready: /http:\/\/localhost:\d+\// },
  { command: / server\.[jt]s$/, ready: /The table is open/ },
];
// A newcomer does not have this checkout's tools on the PATH.
const bins = process.env.PATH.split(path.delimiter).filter((bin) => !bin.includes('node_modules'));
const env = {
  ...process.env,
  PATH: bins.join(path.delimiter),
  FORCE_COLOR: '0',
  npm_config_prefer_offline: 'true',
  npm_config_audit: 'false',
};

/**
 * Every block is a file ("Create `name`:" or "Replace `name`:"), commands, or what the commands
 * before it show. A heading ends the section before it, whose promises are then checked.
 */
function readSteps() {
  const page = readFileSync(path.join(import.meta.dirname, '../../docs/tutorial.md'), 'utf8');
  const tokens = markdown.parse(page, {});
  const steps = [];
  let section;
  tokens.forEach(({ type, info, content, map }, index) => {
    if (type === 'heading_open') {
      if (section in promises) steps.push({ section });
      section = tokens[index + 1].content;
    }
    if (type !== 'fence') return;
    const file = /(?:Create|Replace) `([^`]+)`:$/.exec(tokens[index - 2].content)?.[1];
    const lines = content.trim().split('\n');
    if (file) steps.push({ file, content });
    else if (info === 'sh') steps.push(...lines.map((command) => ({ command })));
    else if (info === 'text' && steps.at(-1)?.command) steps.at(-1).shown = content;
    else assert.fail(`docs/tutorial.md:${map[0] + 1}: Put "Create \`name\`:" above this block.`);
  });
  const checked = steps.flatMap((step) => step.section ?? []);
  assert.deepEqual(checked, Object.keys(promises), 'A section of the tutorial was renamed.');
  return steps;
}

/** Starts a command in its own process group, so that it ends along with npx. */
function serve(command, ready, cwd) {
  const child = spawn(command, { cwd, env, shell: true, detached: true });
  const closed = once(child, 'close');
  const started = new Promise((resolve, reject) => {
    let output = '';
    const fail = () => reject(new Error(`"${command}" did not start:\n${output}`));
    setTimeout(fail, 120_000).unref();
    closed.then(fail, reject);
    child.stderr.on('data', (chunk) => (output += chunk));
    child.stdout.on('data', (chunk) => {
      output += chunk;
      const found = ready.exec(stripVTControlCharacters(output));
      if (found) resolve(found[0]);
    });
  });
  async function stop() {
    if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid);
    await closed;
  }
  return { started, stop };
}

async function follow(steps, cwd) {
  const servers = [];
  const browser = await launchChromium();
  const game = {
    browser,
    async restartServer() {
      const { command, ready, stop } = servers.at(-1);
      await stop();
      await start(command, ready);
    },
  };
  function start(command, ready) {
    servers.push({ command, ready, ...serve(command, ready, cwd) });
    return servers.at(-1).started;
  }

  try {
    for (const { file, content, command, shown, section } of steps) {
      const server = command && SERVERS.find((each) => each.command.test(command));
      if (file) writeFileSync(path.join(cwd, file), content);
      else if (section) await promises[section](game);
      else if (server) {
        const printed = await start(command, server.ready);
        if (shown) Object.assign(game, { address: printed, shown });
      } else {
        const printed = execSync(command, { cwd, env, encoding: 'utf8', timeout: 600_000 });
        if (shown) assert.equal(printed, shown, `"${command}" printed:\n${printed}`);
      }
    }
  } finally {
    await browser.close();
    for (const { stop } of servers) await stop();
  }
}

/** A step as the note on plain JavaScript changes it. */
function inJavaScript(step) {
  const { file, content, command, section } = step;
  if (section) return [step];
  if (file === 'tsconfig.json' || command === 'npx tsc' || command?.includes('@types/')) return [];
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
