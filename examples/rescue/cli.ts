import { constants } from 'node:os';
import { ReplayError } from 'roundkeeper';
import { HELP, readArguments, UsageError } from './arguments.js';
import { readLevel, readSave, saveTarget, writeSave } from './files.js';
import { play } from './play.js';
import { newBattle } from './rules.js';
import { replayGame, resumeGame, saveGame, type Game } from './save-file.js';
import { animation, canAnimate, transcript } from './terminal.js';
import { printable } from './text.js';

function openGame({ resume, replay, level, seed }: ReturnType<typeof readArguments>): Game {
  if (resume) return readSave(resume, resumeGame);
  if (replay) return readSave(replay, replayGame);
  return { battle: newBattle(readLevel(level), seed, { record: true }), seed };
}

/** The handlers stay on, so that a second Ctrl-C cannot cut the save short. */
function catchInterrupts(): AbortSignal {
  const controller = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM'] as const) {
    process.on(name, () => {
      process.exitCode = 128 + constants.signals[name];
      controller.abort();
    });
  }
  return controller.signal;
}

const tell = (line: string) => console.error(printable(line));

async function main(): Promise<void> {
  const options = readArguments();
  if (options.help) return void process.stdout.write(HELP);
  const { save, replay, rounds } = options;
  const game = openGame(options);
  const { battle, seed } = game;
  // A bad name is better found before the game than after it.
  if (save) saveTarget(save);
  if (options.resume && battle.phase === 'over') tell('This game is over. Watch it with --replay.');

  const signal = catchInterrupts();
  const display =
    !options.instant && canAnimate(battle.state, process.stdout) ? animation : transcript;
  const show = display(battle, seed, process.stdout);
  try {
    await play(battle, { show, rounds, signal, replay: Boolean(replay) });
  } catch (error) {
    throw error instanceof ReplayError ? new UsageError(`${replay}: ${error.message}`) : error;
  }

  if (save) {
    writeSave(save, saveGame(game));
    const next = battle.phase === 'over' ? 'Watch it with --replay' : 'Go on with --resume';
    tell(`Saved round ${battle.round} to ${save}. ${next}.`);
  } else if (battle.phase !== 'over') {
    tell(
      replay
        ? `The replay stops in round ${battle.round}.`
        : `Stopped in round ${battle.round}, unsaved. Use --save to keep a game.`,
    );
  }
}

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // The reader has had enough, as with `| head`. A save may still be due.
  if (error.code !== 'EPIPE') throw error;
});

try {
  await main();
} catch (error) {
  if (!(error instanceof UsageError)) throw error;
  tell(error.message);
  process.exitCode = 1;
}
