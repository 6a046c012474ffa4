import { randomInt } from 'node:crypto';
import { parseArgs, type ParseArgsConfig } from 'node:util';

export const LEVELS = ['house', 'warehouse', 'hotel'] as const;

export const HELP = `Plays a level of the rescue game.

Usage: npm start -- [level] [options]

  level            a JSON file, or one of ${LEVELS.join(', ')} (default: ${LEVELS[0]})
  --seed <seed>    a number or a word; the same seed plays the same game (default: random)
  --rounds <n>     stop after n more rounds
  --save <file>    save when play stops: at the end, after --rounds, or on Ctrl-C
  --resume <file>  go on from a save; add --save to keep the progress
  --replay <file>  show a saved game from its start
  --instant        print a transcript at once, as when the output is piped
  -h, --help       show this help

examples/rescue/README.md has the rules and the file formats.
`;

/** A mistake of the user's, which needs no stack trace. */
export class UsageError extends Error {}

/** `parseArgs`, with a short complaint that points to the help of `command`. */
export function parseFor<T extends ParseArgsConfig>(command: string, config: T) {
  try {
    return parseArgs(config);
  } catch (error) {
    const [problem] = (error as Error).message.split(/\.(?:\s|$)/);
    throw new UsageError(`${problem}. See ${command} -- --help.`);
  }
}

const parse = () =>
  parseFor('npm start', {
    allowPositionals: true,
    options: {
      seed: { type: 'string' },
      rounds: { type: 'string' },
      save: { type: 'string' },
      resume: { type: 'string' },
      replay: { type: 'string' },
      instant: { type: 'boolean' },
      help: { type: 'boolean', short: 'h' },
    },
  });

/** Digits stand for the number, so that `--seed 7` is the battle that `seed: 7` gives in code. */
function readSeed(text: string | undefined): number | string {
  if (text === undefined) return randomInt(1_000_000);
  if (text === '') throw new UsageError('--seed needs a number or a word.');
  return /^-?\d{1,15}$/.test(text) ? Number(text) : text;
}

function readRounds(text: string | undefined): number {
  if (text === undefined) return Infinity;
  if (/^0*[1-9]\d*$/.test(text)) return Number(text);
  throw new UsageError(`--rounds needs a whole number from 1 up, but is "${text}".`);
}

export function readArguments() {
  const { values, positionals } = parse();
  if (positionals.length > 1) {
    throw new UsageError(
      'Give one level at most. Options go after "--": npm start -- house --seed 7',
    );
  }
  for (const key of ['save', 'resume', 'replay'] as const) {
    if (values[key] === '') throw new UsageError(`--${key} needs a file name.`);
  }
  if (values.replay && (values.resume || values.save)) {
    throw new UsageError('--replay only shows a game. Leave out --resume and --save.');
  }
  if ((values.resume || values.replay) && (positionals[0] ?? values.seed) !== undefined) {
    throw new UsageError('A save has its own level and seed. Leave out the level and --seed.');
  }
  return {
    ...values,
    level: positionals[0] ?? LEVELS[0],
    seed: readSeed(values.seed),
    rounds: readRounds(values.rounds),
  };
}
