import type { Kind, Side } from '../../types.js';
import { FIGURES, PAINTS } from '../board/figures.js';

const ICONS = {
  walk: 'M4 19h6v-7h9M15 7l5 5l-5 5',
  shoot: 'M12 5a7 7 0 1 0 .01 0M12 2v6M12 16v6M2 12h6M16 12h6',
  crossfire: 'M3 21l7-11M21 21l-7-11M12 3a3.5 3.5 0 1 0 .01 0',
  overwatch: 'M2 12q10-13 20 0q-10 13-20 0M12 9.5a2.5 2.5 0 1 0 .01 0',
  brace: 'M12 3l8 3v6q-1 6-8 9q-7-3-8-9v-6z',
  rally: 'M5 12l7-7l7 7M5 19l7-7l7 7',
  mine: 'M3 19h18q-1-7-9-7t-9 7M12 4v4M5 7l2 2M19 7l-2 2',
  mark: 'M12 3v9M8 8l4 4 4-4M4 18a8 3 0 1 0 16 0a8 3 0 1 0-16 0',
  end: 'M5 5l9 7l-9 7zM19 5v14',
  undo: 'M8 4l-5 5l5 5M3 9h12a5 5 0 0 1 0 11h-5',
  rewind: 'M11 6l-8 6l8 6zM21 6l-8 6l8 6z',
  play: 'M7 4l13 8l-13 8z',
  pause: 'M8 5v14M16 5v14',
  back: 'M15 5l-7 7l7 7',
  next: 'M9 5l7 7l-7 7',
  speed: 'M4 19a10 10 0 1 1 16 0M12 14l5-6',
  sound: 'M3 9h4l5-4v14l-5-4h-4zM16 9q2 3 0 6M19 6q4 6 0 12',
  muted: 'M3 9h4l5-4v14l-5-4h-4zM16 9l6 6M22 9l-6 6',
  inspect: 'M8 7l-5 5l5 5M16 7l5 5l-5 5M13.5 5l-3 14',
  help: 'M8 8a4 4 0 1 1 6 3.5q-2 1-2 3.5M12 19.5v.1',
  menu: 'M4 6h16M4 12h16M4 18h16',
  close: 'M6 6l12 12M18 6l-12 12',
};

export type IconName = keyof typeof ICONS;

export const Icon = ({ name }: { name: IconName }) => (
  <svg className="icon" viewBox="0 0 24 24" aria-hidden="true">
    <path d={ICONS[name]} />
  </svg>
);

export const Figure = ({ kind, side }: { kind: Kind; side: Side }) => (
  <svg className={`figure ${side}`} viewBox="0 0 64 60" aria-hidden="true">
    {FIGURES[kind].map(([paint, path]) => (
      <path key={path} d={path} fill={PAINTS[side][paint]} />
    ))}
  </svg>
);
