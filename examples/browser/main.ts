/** Connects the page's controls to the game in play. */
import { placeOf } from './board.js';
import { showHelp } from './dialogs.js';
import { byId } from './dom.js';
import { Games } from './games.js';
import { dropRepeats } from './gestures.js';
import { onKey } from './keys.js';
import { selectedLevel } from './levels.js';
import { read, write } from './storage.js';

const games = new Games();
const speedMenu = byId<HTMLSelectElement>('speed');
const fileInput = byId<HTMLInputElement>('file');
const seekBar = byId<HTMLInputElement>('seek');

const manual = import.meta.env.VITE_MANUAL as string | undefined;
if (manual) byId<HTMLAnchorElement>('manual').href = manual;

const clicks: Record<string, () => unknown> = {
  new: () => games.start(selectedLevel()),
  again: () => games.start(),
  open: () => fileInput.click(),
  watch: () => games.watchReplay(),
  replay: () => games.watchReplay(),
  leave: () => games.leaveReplay(),
  commit: () => games.table.commit(),
  bot: () => games.table.askBot(),
  undo: () => games.table.undo(),
  redo: () => games.table.redo(),
  pause: () => games.table.clock.togglePause(),
  step: () => games.table.clock.step(),
  skip: () => games.table.clock.skip(),
  auto() {
    games.table.auto = !games.table.auto;
    games.table.run();
  },
  help: () => showHelp(games.table.battle.state),
  'hint-close'() {
    byId('hint').hidden = true;
    write('hint-seen', 'yes');
  },
  'error-close': () => (byId('error').hidden = true),
  'end-close': () => (games.table.isEndDismissed = games.table.finished),
};
for (const [id, click] of Object.entries(clicks)) {
  byId(id).onclick = () => {
    click();
    games.draw();
  };
}
byId('board').onclick = ({ target }) => {
  const cell = (target as Element).closest<HTMLElement>('.cell');
  if (!cell) return;
  games.table.board.setCursor(placeOf(cell));
  games.orders.pickCell(placeOf(cell));
};
speedMenu.onchange = () => games.table.clock.setSpeed(Number(speedMenu.value));
seekBar.oninput = () => games.seek(seekBar.valueAsNumber);
fileInput.onchange = () => {
  const file = fileInput.files?.[0];
  // Cleared, so that the same file can be picked again once it is mended.
  if (file) void games.load(file).then(() => (fileInput.value = ''));
};
dropRepeats();
addEventListener('keydown', (event) => onKey(event, games.table, games.orders));
addEventListener('storage', () => games.checkOtherTabs());

byId('hint').hidden = read('hint-seen') !== null;
games.openStored();
