import { randomInt } from 'node:crypto';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { LevelError, parseLevel } from './level.js';
import { planTurn } from './planner.js';
import { newBattle } from './rules.js';
import { animation, canAnimate, transcript } from './terminal.js';
import { printable } from './text.js';
import type { RescueState } from './types.js';

const LEVELS = ['house', 'warehouse', 'hotel'] as const;
const MAX_BYTES = 1_000_000;

const HELP = `Plays a level of the rescue game to its end.

Usage: npm start -- [level] [--seed <seed>] [--instant]

  level          a JSON file, or one of ${LEVELS.join(', ')} (default: ${LEVELS[0]})
  --seed <seed>  a number or a word; the same seed plays the same game (default: random)
  --instant      print a transcript at once, as when the output is piped
  -h, --help     show this help

docs/rescue.md has the rules and the level format.
`;

/** A mistake of the user's, which needs no stack trace. */
class UsageError extends Error {}

function readArguments() {
  try {
    return parseArgs({
      allowPositionals: true,
      options: {
        seed: { type: 'string' },
        instant: { type: 'boolean' },
        help: { type: 'boolean', short: 'h' },
      },
    });
  } catch (error) {
    const [problem] = (error as Error).message.split(/\.(?:\s|$)/);
    throw new UsageError(`${problem}. See npm start -- --help.`);
  }
}

/** Digits stand for the number, so that `--seed 7` is the battle that `seed: 7` gives in code. */
function readSeed(text: string | undefined): number | string {
  if (text === undefined) return randomInt(1_000_000);
  if (text === '') throw new UsageError('--seed needs a number or a word.');
  return /^-?\d{1,15}$/.test(text) ? Number(text) : text;
}

function loadLevel(name: string): RescueState {
  // npm runs scripts in the package's folder, and keeps the user's own in INIT_CWD.
  const path = LEVELS.some((level) => level === name)
    ? fileURLToPath(new URL(`levels/${name}.json`, import.meta.url))
    : resolve(process.env.INIT_CWD ?? '.', name);
  if (!existsSync(path)) {
    throw new UsageError(
      `There is no file ${path}. Give a level file, or one of ${LEVELS.join(', ')}.`,
    );
  }
  try {
    const stats = statSync(path);
    if (stats.isDirectory()) throw new LevelError('This is a folder. Give a level file.');
    if (stats.size > MAX_BYTES) throw new LevelError('This is over 1 MB, too large for a level.');
    return parseLevel(readFileSync(path));
  } catch (error) {
    if (error instanceof LevelError || (error instanceof Error && 'syscall' in error)) {
      throw new UsageError(`${name}: ${error.message}`);
    }
    throw error;
  }
}

async function main(): Promise<void> {
  const { values, positionals } = readArguments();
  if (values.help) return void process.stdout.write(HELP);
  if (positionals.length > 1) {
    throw new UsageError(
      'Give one level at most. Options go after "--": npm start -- house --seed 7',
    );
  }
  const seed = readSeed(values.seed);
  const battle = newBattle(loadLevel(positionals[0] ?? LEVELS[0]), seed);
  const display =
    !values.instant && canAnimate(battle.state, process.stdout) ? animation : transcript;
  const show = display(battle, seed, process.stdout);

  while (battle.phase !== 'over') {
    for await (const event of battle.playback()) {
      await show(event);
      if (event.type !== 'request' || event.kind !== 'declare') continue;
      for (const action of planTurn(battle, event.actor)) battle.declare(event.actor, action);
      battle.commit(event.actor);
    }
  }
}

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // The reader has had enough, as with `| head`.
  if (error.code === 'EPIPE') process.exit(0);
  throw error;
});

try {
  await main();
} catch (error) {
  if (!(error instanceof UsageError)) throw error;
  console.error(printable(error.message));
  process.exitCode = 1;
}
