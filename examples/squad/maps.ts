import type { Arrival, Kind, State } from './types.js';
import { newUnit } from './units.js';

export interface SquadMap {
  title: string;
  /** See `State.terrain`. */
  terrain: string[];
  /** A kind, column and row for each. Wave 0 is there from the start; others come in that round. */
  waves: Record<number, [Kind, number, number][]>;
  lastRound: number;
}

export const MAPS = {
  depot: {
    title: 'The Salt Depot',
    terrain: [
      '............',
      '++..o...o...',
      '++....#.....',
      '++.o..#..o..',
      '++..........',
      '....o..~o...',
      '............',
    ],
    waves: {
      0: [
        ['picket', 9, 1],
        ['picket', 10, 3],
        ['sniper', 11, 2],
        ['sapper', 10, 6],
      ],
      2: [['ripper', 11, 0]],
    },
    lastRound: 12,
  },
  causeway: {
    title: 'Kettle Causeway',
    terrain: [
      '....#....#....',
      '++.o...~..o...',
      '++....o.......',
      '++.o.~~..o..#.',
      '++......o.....',
      '...o..~...o...',
      '....#....#....',
    ],
    waves: {
      0: [
        ['picket', 11, 1],
        ['picket', 10, 3],
        ['ripper', 12, 5],
        ['lobber', 13, 3],
        ['picket', 11, 5],
      ],
      2: [
        ['ripper', 13, 0],
        ['lobber', 13, 6],
      ],
      4: [
        ['bulwark', 13, 4],
        ['sniper', 13, 1],
      ],
    },
    lastRound: 14,
  },
  foundry: {
    title: 'The Cold Foundry',
    terrain: [
      '.....#........',
      '++.o.#..o..#..',
      '++.....~......',
      '++..o..~.o....',
      '++.....~....#.',
      '...o.#...o....',
      '.....#.....o..',
      '..o.....o.....',
    ],
    waves: {
      0: [
        ['bulwark', 10, 3],
        ['sapper', 10, 5],
        ['picket', 9, 1],
        ['lobber', 13, 4],
        ['lobber', 12, 1],
      ],
      3: [
        ['ripper', 13, 7],
        ['ripper', 13, 0],
      ],
      5: [
        ['bulwark', 13, 2],
        ['picket', 13, 6],
      ],
    },
    lastRound: 14,
  },
} satisfies Record<string, SquadMap>;

export type MapName = keyof typeof MAPS;

export const SQUAD: Record<string, Kind> = {
  Brannock: 'lancer',
  Teal: 'trooper',
  Osk: 'ranger',
  Wick: 'signaller',
};

export function newState(map: SquadMap, enemy: State['enemy'] = 'script'): State {
  const units: State['units'] = {};
  const arrivals: Arrival[] = [];
  for (const [id, kind] of Object.entries(SQUAD)) units[id] = newUnit(kind, 'squad');
  const counts: Partial<Record<Kind, number>> = {};
  for (const [wave, members] of Object.entries(map.waves)) {
    for (const [kind, x, y] of members) {
      counts[kind] = (counts[kind] ?? 0) + 1;
      const id = `${kind}-${counts[kind]}`;
      if (wave === '0') units[id] = { ...newUnit(kind, 'enemy'), at: { x, y } };
      else arrivals.push({ id, kind, at: { x, y }, round: Number(wave) });
    }
  }
  const { terrain, lastRound } = map;
  return { terrain: [...terrain], units, arrivals, lastRound, enemy, edition: 2 };
}
