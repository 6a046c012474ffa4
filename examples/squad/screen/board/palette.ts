import type { MapName } from '../../maps.js';

export const INK = 0x0c131c;
export const PAPER = 0xf4efe2;
export const TEAL = 0x4fe0d2;
export const RED = 0xff5c47;
export const AMBER = 0xffc24b;

export const SIDE_COLOURS = { squad: TEAL, enemy: RED };

export const FONT = '"Avenir Next", "Segoe UI", system-ui, sans-serif';

export const css = (colour: number) => `#${colour.toString(16).padStart(6, '0')}`;

/** The hue, saturation and lightness of each map's floor. */
export const FLOORS: Record<MapName, [number, number, number]> = {
  depot: [208, 15, 53],
  causeway: [150, 12, 48],
  foundry: [226, 13, 52],
};
