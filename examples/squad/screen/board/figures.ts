// Each kind of unit as SVG paths on a grid of 64, facing right. The board and the panels share them.
import type { Kind, Side } from '../../types.js';

type Paint = 'main' | 'dark' | 'light' | 'steel' | 'glow';

export const PAINTS: Record<Side, Record<Paint, string>> = {
  squad: { main: '#2bb3aa', dark: '#17636b', light: '#e9f3ec', steel: '#56657a', glow: '#ffc24b' },
  enemy: { main: '#e5482f', dark: '#7a231f', light: '#ff9a6b', steel: '#3b3f4d', glow: '#fff3b0' },
};

const disc = (x: number, y: number, r: number) =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;

const LEGS: [Paint, string] = ['dark', 'M22 43h8l-1 14h-10v-3l2-1zM33 43h8v10l4 1v3h-11z'];
const TORSO: [Paint, string] = ['main', 'M20 31q0-6 6-6h11q6 0 6 6l-2 15h-19z'];

export const FIGURES: Record<Kind, [Paint, string][]> = {
  trooper: [
    ['dark', 'M12 27h10v17h-10z'],
    LEGS,
    TORSO,
    ['light', 'M21 19a11 11 0 0 1 22 0v7h-19l-5-3z'],
    ['glow', 'M31 16h13v6h-11z'],
    ['steel', 'M25 33h24v-2h3v2h7v4h-13l-1 8h-5l1-6h-16z'],
    ['light', disc(35, 39, 3)],
  ],
  lancer: [
    LEGS,
    ['main', 'M16 30q0-6 7-6h17q6 0 6 6l-4 17h-22z'],
    ['glow', 'M18 15q0-14 17-12l-2 8q-9-1-10 8z'],
    ['light', 'M22 17q0-9 10-9t10 9v6l-9 5l-11-4z'],
    ['dark', 'M31 16h11v4h-4v5h-3v-5h-4z'],
    ['steel', 'M39 56l12-37l4 1l-12 37z'],
    ['glow', 'M48 19l10-17l0 20l-5 2z'],
    ['light', 'M8 29l12-3l12 3v12q-1 10-12 15q-11-5-12-15z'],
    ['main', 'M20 32l6 8l-6 9l-6-9z'],
  ],
  ranger: [
    LEGS,
    ['dark', 'M25 22h13l4 25l-12 3l-8-3l-13 5q7-15 16-30z'],
    ['main', 'M15 6q25-3 27 14l-3 8h-14q-6-9-3-15z'],
    ['steel', 'M31 16q8-2 10 4l-2 6h-7z'],
    ['glow', disc(37, 20, 2.6)],
    ['light', 'M20 34l12-2h31v3.5h-22l-3 4h-8l-9 3z'],
    ['steel', 'M37 28h11v4h-11z'],
  ],
  signaller: [
    ['steel', 'M13 2h3v28h-3z'],
    ['glow', 'M16 2h17l-5 4l5 4h-17z'],
    ['light', 'M8 26h14v19h-14z'],
    ['dark', 'M11 30h6v5h-6z'],
    LEGS,
    TORSO,
    ['light', disc(33, 20, 8.5)],
    ['main', 'M24 18q1-8 10-8q7 0 8 5l6 3z'],
    ['glow', disc(28, 21, 3.5)],
    ['steel', 'M39 32h14v4h-8v6h-6z'],
  ],
  picket: [
    ['steel', 'M26 33l-12 12l2 12h4v-11l11-9zM38 33l12 12l-2 12h-4v-11l-11-9zM29 33h6l-1 21h-4z'],
    ['steel', 'M42 23h15v-2h4v9h-4v-2h-15z'],
    ['main', 'M16 17l6-6h19l6 8v11l-6 6h-19l-6-6z'],
    ['light', 'M22 11h19l4 6h-29z'],
    ['glow', disc(37, 25, 4.5)],
  ],
  ripper: [
    ['steel', 'M17 41l-9 7l3 9h4l-1-7l9-5zM36 43l4 14h5l-2-14zM22 44l2 13h4l1-12z'],
    ['light', 'M13 34l-3-14l11 9l1-14l9 13l4-11l5 15z'],
    ['main', 'M2 28l11 5q13-9 27-2l2 14h-24z'],
    ['light', 'M45 43l15 3l-4 5l-14-2z'],
    ['dark', 'M37 29l13 0l12 10l-5 1l-2 3l-3-3l-3 4l-3-3l-8 5z'],
    ['glow', 'M45 32l8 3l-8 3z'],
  ],
  lobber: [
    ['steel', 'M22 32l17-23l13 9l-15 22z'],
    ['light', 'M36 8l4-5l17 12l-4 5z'],
    ['main', 'M11 45q1-17 19-17t21 17z'],
    ['dark', 'M13 44h38a6.5 6.5 0 0 1 0 13h-38a6.5 6.5 0 0 1 0-13z'],
    ['steel', [14, 26, 38, 50].map((x) => disc(x, 50.5, 3)).join('')],
    ['glow', disc(38, 37, 3.5)],
  ],
  bulwark: [
    ['steel', 'M14 45h12v12h-15zM33 45h12l3 12h-15z'],
    ['dark', 'M6 20l9-10h27l6 10l-4 27h-32z'],
    ['main', 'M3 17l12-7l8 9l-3 16h-15z'],
    ['glow', 'M25 17h15v5h-15z'],
    ['steel', 'M48 29h14v8h-14z'],
    ['main', 'M35 24l11-11l10 6v28l-10 8l-11-7z'],
    ['light', 'M43 24l4-3l3 2v21l-3 3l-4-3z'],
  ],
  sniper: [
    ['steel', 'M22 30l-10 27h4l10-22l8 22h4l-9-27z'],
    ['steel', 'M30 20h28v-2h5v7h-5v-1.5h-28z'],
    ['dark', 'M25 2l12 20l-12 19l-12-19z'],
    ['main', 'M25 2l12 20h-24z'],
    ['glow', disc(28, 21, 3.5)],
  ],
  sapper: [
    ['steel', 'M16 43l-11 5l-1 9h4l2-6l9-3zM24 46l-3 11h5l3-11zM36 46l4 11h5l-3-11z'],
    ['light', 'M46 34l17 8l-17 6z'],
    ['steel', 'M20 27v-6h4l2-4h6l2 4h4v6z'],
    ['main', 'M11 47q0-22 18-22t19 22z'],
    ['dark', 'M12 42h35l1 5h-37z'],
    ['glow', disc(33, 35, 2.8) + disc(41, 37, 2.2)],
  ],
};
