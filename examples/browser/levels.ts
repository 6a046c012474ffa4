/// <reference types="vite/client" />
/** The menu of levels for a new game. */
import { parseLevel } from '../rescue/level.js';
import type { RescueState } from '../rescue/types.js';
import { byId } from './dom.js';

const files = import.meta.glob<string>('../rescue/levels/*.json', {
  query: '?raw',
  import: 'default',
  eager: true,
});
const levels = ['house', 'warehouse', 'hotel'].map((name) =>
  parseLevel(files[`../rescue/levels/${name}.json`]!),
);
const menu = byId<HTMLSelectElement>('levels');

const sameLevel = (a: RescueState, b: RescueState) => JSON.stringify(a) === JSON.stringify(b);

export const selectedLevel = (): RescueState => levels[menu.selectedIndex] ?? levels[0]!;

/** Selects a level, and adds it if it is the player's own. */
export function offerLevel(level: RescueState): void {
  if (!levels.some((known) => sameLevel(known, level))) levels.push(level);
  menu.replaceChildren(...levels.map(({ name }) => new Option(name)));
  menu.selectedIndex = levels.findIndex((known) => sameLevel(known, level));
}
