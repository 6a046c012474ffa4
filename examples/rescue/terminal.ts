import type { WriteStream } from 'node:tty';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Battle, BattleEvent } from 'roundkeeper';
import { rescuerAt, SYMBOLS } from './grid.js';
import { describeAction, nameOf, narrate } from './narrate.js';
import { printable } from './text.js';
import type { Rescue, RescueState, Tile } from './types.js';

type Presenter = (event: BattleEvent<Rescue>) => void | Promise<void>;
type Paint = (text: string, style: string) => string;

const STYLES: Record<Tile, string> = {
  floor: '2',
  wall: '90',
  fire: '1;31',
  door: '33',
  crate: '33',
  tank: '1;34',
  victim: '1;35',
  valuables: '32',
};
const LOG_LINES = 6;
const STEP_MS = 120;
const LINE_MS = 400;

const plain: Paint = (text) => text;
const coloured: Paint = (text, style) => `\x1b[${style}m${text}\x1b[0m`;

const legend = (paint: Paint) =>
  (Object.keys(SYMBOLS) as Tile[])
    .filter((tile) => tile !== 'floor')
    .map((tile) => `${paint(SYMBOLS[tile], STYLES[tile])} ${tile}`)
    .join('  ');

const heading = (state: RescueState, seed: number | string) =>
  `${printable(state.name)} (seed ${printable(String(seed))}): save ${state.goal} of ${state.victims}`;

const status = ({ round, state }: Battle<Rescue>) =>
  `Round ${round} of ${state.rounds}: ${state.saved} saved, ${state.lost} lost`;

const plans = (battle: Battle<Rescue>, id: string) =>
  battle
    .queued(id)
    .map(({ action }) => describeAction(action))
    .join(', ');

function board({ state, active }: Battle<Rescue>, paint: Paint): string[] {
  const ruler = state.tiles[0]!.map((_, column) => (column + 1) % 10).join(' ');
  const rows = state.tiles.map((tiles, row) => {
    const cells = tiles.map((tile, column) => {
      const id = rescuerAt(state, { row, column })?.id;
      if (id === undefined) return paint(SYMBOLS[tile], STYLES[tile]);
      return paint(id, `1;${tile === 'fire' ? 31 : 36}${id === active ? ';7' : ''}`);
    });
    return `${paint(String(row + 1).padStart(2), '2')} ${cells.join(' ')}`;
  });
  return [`   ${paint(ruler, '2')}`, ...rows];
}

/** Prints the game as a plain transcript, without waiting. */
export function transcript(
  battle: Battle<Rescue>,
  seed: number | string,
  out: WriteStream,
): Presenter {
  const { state } = battle;
  const print = (...lines: string[]) => void out.write(`${lines.join('\n')}\n`);
  print(heading(state, seed), legend(plain));
  if (battle.phase === 'planning' || battle.phase === 'playing') {
    print('', status(battle), ...board(battle, plain));
  }
  return (event) => {
    if (event.type === 'roundStart') {
      const order = battle
        .actors()
        .map((id) => `${nameOf(state, id)} (${id}) ${rollOf(battle, id)}`);
      print('', status(battle), ...board(battle, plain), `Initiative: ${order.join(', ')}`);
    } else if (event.type === 'committed') {
      print(`  ${nameOf(state, event.actor)} declares: ${plans(battle, event.actor) || 'nothing'}`);
    } else if (event.type === 'battleEnd') print('', ...board(battle, plain));
    const line = narrate(event, state);
    if (line) print(line);
  };
}

/** Redraws the game in place, and holds the round back so that it can be followed. */
export function animation(
  battle: Battle<Rescue>,
  seed: number | string,
  out: WriteStream,
): Presenter {
  const { state } = battle;
  const paint = out.hasColors() ? coloured : plain;
  const log: string[] = [];
  let drawn = 0;

  function draw(): void {
    const crew = battle.actors().map((id) => {
      const line = `${rollOf(battle, id).padStart(2)} ${id} ${nameOf(state, id).padEnd(8)} ${plans(battle, id)}`;
      return id === battle.active ? paint(`> ${line}`, '1') : `  ${line}`;
    });
    const room = Math.max(1, Math.min(LOG_LINES, out.rows - frameHeight(state)));
    const lines = [
      paint(heading(state, seed), '1'),
      status(battle),
      ...board(battle, paint),
      legend(paint),
      'Initiative:',
      ...crew,
      '',
      ...log.slice(-room),
    ];
    // Wrapping is off during the write, so that each line takes one row and can be found again.
    const rewind = drawn > 0 ? `\x1b[${drawn}F` : '';
    out.write(`\x1b[?7l${rewind}${lines.map((line) => `\x1b[2K${line}\n`).join('')}\x1b[J\x1b[?7h`);
    drawn = lines.length;
  }

  return (event) => {
    const line = narrate(event, state);
    if (line) log.push(line);
    if (!line && !['roundStart', 'committed', 'cue'].includes(event.type)) return;
    draw();
    return sleep(line && event.type === 'cue' ? LINE_MS : STEP_MS);
  };
}

/** Whether the window has room to redraw this level in place. */
export const canAnimate = (state: RescueState, out: WriteStream): boolean =>
  out.isTTY &&
  process.env.TERM !== 'dumb' &&
  out.rows > frameHeight(state) &&
  out.columns > 2 * state.tiles[0]!.length + 2;

/** The board, the crew, six other lines and at least one of the log. */
const frameHeight = (state: RescueState) => state.tiles.length + state.crew.length + 7;

const rollOf = (battle: Battle<Rescue>, id: string) =>
  String(battle.actorInfo(id).initiative ?? '');
