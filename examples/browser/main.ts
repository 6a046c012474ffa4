/// <reference types="vite/client" />
/** Starts, resumes and replays games, and connects the page's controls to the one in play. */
import { parseLevel } from '../rescue/level.js';
import { newBattle } from '../rescue/rules.js';
import { isSave, replayGame, resumeGame, saveGame, type Game } from '../rescue/save-file.js';
import type { RescueState } from '../rescue/types.js';
import { placeOf } from './board.js';
import { byId, messageOf, showError } from './dom.js';
import { onKey } from './keys.js';
import { Orders } from './orders.js';
import { drawPanels, log } from './panels.js';
import { read, write } from './storage.js';
import { Table } from './table.js';

const MAX_FILE_BYTES = 5_000_000;

const files = import.meta.glob<string>('../rescue/levels/*.json', {
  query: '?raw',
  import: 'default',
  eager: true,
});
const levels = ['house', 'warehouse', 'hotel'].map((name) =>
  parseLevel(files[`../rescue/levels/${name}.json`]!),
);
const levelMenu = byId<HTMLSelectElement>('levels');
const speedMenu = byId<HTMLSelectElement>('speed');
const fileInput = byId<HTMLInputElement>('file');

let table: Table;
let orders: Orders;
/** The save of the player's own game, which a replay leaves alone. */
let saved = '';
let canStore = true;

function draw(): void {
  drawPanels(table);
  orders.draw();
}

function save(game: Game): void {
  saved = saveGame(game);
  const stored = write('save', saved);
  if (canStore && !stored)
    showError(
      'This browser’s storage is blocked or full. You can play, but a reload will lose your progress.',
    );
  canStore = stored;
}

function open(game: Game, isReplay = false): void {
  table?.close();
  byId('log').replaceChildren();
  const fail = (error: unknown) => showError(`The game stopped: ${messageOf(error)}`);
  table = new Table(game, isReplay, { draw, log, save, fail });
  orders = new Orders(table);
  table.clock.setSpeed(Number(speedMenu.value));
  table.run();
}

function start(level: RescueState): void {
  const seed = new URLSearchParams(location.search).get('seed') ?? Math.floor(Math.random() * 1e9);
  offer(level);
  open({ seed, battle: newBattle(level, seed, { record: true }) });
}

function resume(file: string | Uint8Array): void {
  const game = resumeGame(file);
  offer(replayGame(file).battle.state);
  open(game);
}

/** Selects a level in the menu, and adds it if it is the player's own. */
function offer(level: RescueState): void {
  if (!levels.some((known) => sameLevel(known, level))) levels.push(level);
  levelMenu.replaceChildren(...levels.map(({ name }) => new Option(name)));
  levelMenu.selectedIndex = levels.findIndex((known) => sameLevel(known, level));
}

const sameLevel = (a: RescueState, b: RescueState) => JSON.stringify(a) === JSON.stringify(b);

async function load(file: File): Promise<void> {
  byId('error').hidden = true;
  try {
    if (file.size > MAX_FILE_BYTES) throw new Error('It is over 5 MB. Pick a level or a save.');
    const bytes = new Uint8Array(await file.arrayBuffer());
    if (isSave(bytes)) resume(bytes);
    else start(parseLevel(bytes));
  } catch (error) {
    showError(`Cannot load ${file.name}. ${messageOf(error)}`);
  }
}

const clicks: Record<string, () => unknown> = {
  new: () => start(levels[levelMenu.selectedIndex]!),
  again: () => start(replayGame(saved).battle.state),
  open: () => fileInput.click(),
  replay: () => open(replayGame(saved), true),
  leave: () => resume(saved),
  commit: () => table.commit(),
  bot: () => table.askBot(),
  pause: () => table.clock.togglePause(),
  step: () => table.clock.step(),
  skip: () => table.clock.skip(),
  auto() {
    table.auto = !table.auto;
    table.run();
  },
  help: () => (byId('hint').hidden = !byId('hint').hidden),
  'hint-close'() {
    byId('hint').hidden = true;
    write('hint-seen', 'yes');
  },
  'error-close': () => (byId('error').hidden = true),
};
for (const [id, click] of Object.entries(clicks)) {
  byId(id).onclick = () => {
    click();
    draw();
  };
}
byId('board').onclick = ({ target }) => {
  const cell = (target as Element).closest<HTMLElement>('.cell');
  if (!cell) return;
  table.board.setCursor(placeOf(cell));
  orders.pickCell(placeOf(cell));
};
speedMenu.onchange = () => table.clock.setSpeed(Number(speedMenu.value));
fileInput.onchange = () => {
  const file = fileInput.files?.[0];
  // Cleared, so that the same file can be picked again once it is mended.
  if (file) void load(file).then(() => (fileInput.value = ''));
};
addEventListener('keydown', (event) => onKey(event, table, orders));

byId('hint').hidden = read('hint-seen') !== null;
const stored = read('save');
try {
  if (stored === null) start(levels[0]!);
  else resume(stored);
} catch (error) {
  write('damaged-save', stored ?? '');
  start(levels[0]!);
  showError(`The saved game could not be opened, so a new one has begun. ${messageOf(error)}`);
}
