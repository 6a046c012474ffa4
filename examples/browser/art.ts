/** Every picture in the game, on a grid of 32 by 32. */
import type { RescueState, Tile } from '../rescue/types.js';
import { el } from './dom.js';

const ART = {
  floor: '',
  wall: '<path fill="#39303f" d="M0 0h32v32H0z"/><path fill="#594859" d="M1 1h14v9H1zM17 1h14v9H17zM0 12h7v8H0zM25 12h7v8h-7zM1 22h14v9H1z"/><path fill="#645061" d="M9 12h14v8H9zM17 22h14v9H17z"/>',
  fire: '<ellipse cx="16" cy="27" rx="13" ry="4" fill="#3a1a12"/><path class="flame" fill="#f0481f" d="M16 1c1 7 7 8 7 13l3-4c6 11 1 19-10 19S1 20 7 9l3 5c0-6 4-8 6-13z"/><path class="flame inner" fill="#ffa62b" d="M16 10c2 5 8 8 7 13s-13 7-14 0c0-5 5-7 7-13z"/><path class="flame" fill="#fff0a0" d="M16 19c6 6 3 9 0 9s-6-3 0-9z"/>',
  door: '<path fill="#39303f" d="M0 0h32v32H0z"/><path fill="#a8612f" d="M4 32V11q0-9 12-9t12 9v21z"/><path stroke="#74401e" d="M12 3v29M20 3v29"/><path stroke="#3d3540" stroke-width="2" d="M4 11h9M4 25h9"/><circle cx="24" cy="19" r="2" fill="#ffd75e"/>',
  crate:
    '<rect x="3" y="5" width="27" height="26" rx="2" fill="#0004"/><path fill="#d9a559" stroke="#7d5226" stroke-width="3" stroke-linejoin="round" d="M4 4h24v24H4zl24 24M28 4 4 28"/>',
  tank: '<ellipse cx="16" cy="28" rx="12" ry="3" fill="#0004"/><rect x="6" y="4" width="20" height="25" rx="5" fill="#2f8fd8"/><path stroke="#1a5a94" stroke-width="2" d="M6 9h20M6 25h20M13 3h6"/><path fill="#e2f6ff" d="M16 11c6 7 4 11 0 11s-6-4 0-11z"/>',
  victim:
    '<ellipse cx="16" cy="29" rx="8" ry="2" fill="#0004"/><path class="wave" stroke="#f6c9a0" stroke-width="3" stroke-linecap="round" d="M12 18 6 10M20 18l6-8"/><path stroke="#39304f" stroke-width="3.5" d="M13.5 23v6M18.5 23v6"/><rect x="10.5" y="15" width="11" height="10" rx="3" fill="#fdf6ff"/><circle cx="16" cy="10" r="6" fill="#f6c9a0"/><path fill="#4b2a1a" d="M10 9c0-8 12-8 12 0q-6-4-12 0z"/><g fill="#321"><circle cx="13.7" cy="10" r=".9"/><circle cx="18.3" cy="10" r=".9"/><circle cx="16" cy="13.3" r="1.3"/></g>',
  valuables:
    '<g fill="#ffd34d" stroke="#9c6c10"><ellipse cx="12" cy="23" rx="6" ry="3"/><ellipse cx="12" cy="20" rx="6" ry="3"/><ellipse cx="12" cy="17" rx="6" ry="3"/><circle cx="21" cy="21" r="5"/></g><path fill="#fff" d="m22 7 1 3 3 1-3 1-1 3-1-3-3-1 3-1z"/>',
  rescuer:
    '<ellipse cx="16" cy="30" rx="9" ry="2" fill="#0005"/><path stroke="#1d1822" stroke-width="4" d="M13 25v5M19 25v5"/><rect x="8" y="16" width="16" height="11" rx="4" fill="currentColor" stroke="#1d1822"/><path stroke="#fff8cf" stroke-width="2" d="M8.5 22h15"/><circle cx="16" cy="12" r="6" fill="#eab98d"/><path fill="currentColor" stroke="#1d1822" stroke-linejoin="round" d="M5.5 11 9 8c0-9 14-9 14 0l3.5 3z"/><path fill="#fff8cf" d="M14 4h4v3l-2 2-2-2z"/><g fill="#321"><circle cx="13.5" cy="13.5" r="1"/><circle cx="18.5" cy="13.5" r="1"/></g>',
  water: '<path fill="#8fdcff" d="M16 3c13 15 9 25 0 25S3 18 16 3z"/>',
} satisfies Record<Tile | 'rescuer' | 'water', string>;

export type Picture = keyof typeof ART;

const COLOURS = [
  '#ff6257',
  '#58a8ff',
  '#55d17d',
  '#ffd84a',
  '#f2f2f2',
  '#c792ff',
  '#ff9ed0',
  '#4fe0d8',
];

export function picture(name: Picture): HTMLElement {
  const node = el('span', 'art');
  node.innerHTML = `<svg viewBox="0 0 32 32" aria-hidden="true">${ART[name]}</svg>`;
  return node;
}

export const colourOf = (state: RescueState, id: string): string =>
  COLOURS[state.crew.findIndex((member) => member.id === id) % COLOURS.length]!;

export function portrait(state: RescueState, id: string): HTMLElement {
  const node = picture('rescuer');
  node.style.color = colourOf(state, id);
  return node;
}
