import { availableParallelism } from 'node:os';
import { LEVELS, parseFor, UsageError } from '../rescue/arguments.js';
import { COSTS } from '../rescue/moves.js';
import { PLAYERS, type Feat, type PlayerName } from './players.js';

const NAMES = Object.keys(PLAYERS).join(', ');
const FEATS = Object.keys(COSTS).join(', ');
const COUNT = 10_000;
const MAX_COUNT = 1_000_000_000;
const MAX_WORKERS = 256;

export const HELP = `Plays seeded rescue battles and prints the win rates.

Usage: npm run balance -- [options]

  --level <level>  a JSON file, or one of ${LEVELS.join(', ')} (default: all of these)
  --player <name>  one of ${NAMES} (default: planner); bot is slow, so lower --count
  --ban <feat>     one of ${FEATS}; plays the same seeds again without it
  --count <n>      battles in all, shared among the levels and players (default: ${COUNT})
  --workers <n>    threads (default: one for each core)
  -h, --help       show this help

Repeat --level, --player or --ban to compare several. Feats are banned one at a time.
`;

const parse = () =>
  parseFor('npm run balance', {
    options: {
      level: { type: 'string', multiple: true },
      player: { type: 'string', multiple: true },
      ban: { type: 'string', multiple: true },
      count: { type: 'string' },
      workers: { type: 'string' },
      help: { type: 'boolean', short: 'h' },
    },
  }).values;

function readWhole(name: string, text: string | undefined, min: number, max: number) {
  if (text === undefined) return undefined;
  if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
  throw new UsageError(`--${name} needs a whole number from ${min} to ${max}, but is "${text}".`);
}

function readPlayer(name: string): PlayerName {
  if (Object.hasOwn(PLAYERS, name)) return name as PlayerName;
  throw new UsageError(`--player needs one of ${NAMES}, but is "${name}".`);
}

function readFeat(name: string): Feat {
  if (Object.hasOwn(COSTS, name)) return name as Feat;
  throw new UsageError(`--ban needs one of ${FEATS}, but is "${name}".`);
}

export function readArguments() {
  const { help, level, player, ban, count, workers } = parse();
  const levels = [...new Set(level ?? LEVELS)];
  const players = [...new Set(player ?? ['planner'])].map(readPlayer);
  return {
    help,
    levels,
    players,
    bans: [...new Set(ban)].map(readFeat),
    count: readWhole('count', count, levels.length * players.length, MAX_COUNT) ?? COUNT,
    workers: readWhole('workers', workers, 1, MAX_WORKERS) ?? availableParallelism(),
  };
}
