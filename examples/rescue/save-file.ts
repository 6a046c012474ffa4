/** The save format. It imports nothing of Node's, so that a page can use it. */
import { Battle, SaveError, type Recording } from 'roundkeeper';
import { checkState } from './check-state.js';
import { LevelError, parseJson } from './level-text.js';
import { narrate } from './narrate.js';
import { rules } from './rules.js';
import { record, wrong } from './shape.js';
import { printable } from './text.js';
import type { Rescue } from './types.js';

const GAME = 'rescue';
const FORMAT = 1;

type File = string | Uint8Array;

export interface Game {
  battle: Battle<Rescue>;
  seed: number | string;
}

/** A fault in a save. Its message names the place and is safe to print. */
export class SaveFileError extends Error {
  override name = 'SaveFileError';

  constructor(message: string) {
    super(printable(message));
  }
}

/** The text of a save, at any instant. The battle must have been made with `record: true`. */
export function saveGame({ battle, seed }: Game): string {
  const file = {
    game: GAME,
    format: FORMAT,
    seed,
    battle: battle.save(),
    recording: battle.recording(),
  };
  return `${JSON.stringify(file)}\n`;
}

/**
 * The game where it was saved, still recording. A request may be open already.
 * @throws {@link SaveFileError} for a fault in the file.
 */
export function resumeGame(file: File, { undo = false } = {}): Game {
  const { seed, battle: saved, recording } = explained(() => open(file));
  // Otherwise a damaged recording would pass into every later save unnoticed.
  startReplay(recording);
  const trial = explained(() => Battle.load(rules, saved));
  explained(() => checkState(trial, 'battle.state'));
  tryPending(trial);
  return { seed, battle: explained(() => Battle.load(rules, saved, { record: recording, undo })) };
}

/**
 * The game at its very start, set to replay. Its driver throws `ReplayError` if play differs.
 * @throws {@link SaveFileError} for a fault in the file.
 */
export function replayGame(file: File): Game {
  const { seed, recording } = explained(() => open(file));
  return { seed, battle: startReplay(recording) };
}

/** Whether a file says that it is a rescue save, sound or not. */
export function isSave(file: File): boolean {
  try {
    return isMarked(parseJson(file));
  } catch (error) {
    if (error instanceof LevelError) return false;
    throw error;
  }
}

const isMarked = (json: unknown): json is Record<string, unknown> =>
  (json as { game?: unknown } | null)?.game === GAME;

function open(file: File) {
  const json = parseJson(file);
  if (!isMarked(json)) {
    throw new SaveFileError(`This is not a rescue save: it lacks "game": "${GAME}".`);
  }
  if (json.format !== FORMAT)
    wrong('format', `${FORMAT} for this version of the game`, json.format);
  const { seed, battle, recording } = record(json, 'The save', [
    'game',
    'format',
    'seed',
    'battle',
    'recording',
  ]);
  if (typeof seed !== 'number' && typeof seed !== 'string') wrong('seed', 'a number or text', seed);
  for (const [key, part] of Object.entries({ battle, recording })) {
    if (typeof part !== 'object' || part === null) wrong(key, 'an object', part);
  }
  return {
    seed,
    battle,
    recording: recording as Recording,
  };
}

function startReplay(recording: Recording): Battle<Rescue> {
  const battle = explained(() => Battle.replay(rules, recording));
  explained(() => checkState(battle, 'recording.start.state'));
  return battle;
}

/** Queued actions and unshown cues hold this game's data too, so a spare copy plays them out. */
function tryPending(trial: Battle<Rescue>): void {
  try {
    for (let event; (event = trial.step()) && event.type !== 'roundEnd';)
      narrate(event, trial.state);
  } catch (error) {
    throw new SaveFileError(
      `battle: an action or event pending in round ${trial.round} is damaged (${(error as Error).message}).`,
    );
  }
}

function explained<T>(read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof SaveError || error instanceof LevelError)) throw error;
    if (error instanceof SaveError && error.path === 'recording.end') {
      throw new SaveFileError(
        'battle does not match recording.end, so the file was edited or damaged. Use an earlier copy.',
      );
    }
    // The library's paths start at "save", which this file keeps under "battle".
    throw new SaveFileError(error.message.replace(/^save\b/, 'battle'));
  }
}
