// All that is printed on the cards.

/** The top half attacks or summons, and the bottom half moves. The lowest initiative goes first. */
interface HeroCard {
  initiative: number;
  top: { power: number; range: number } | 'summon';
  move: number;
}

const cards = {
  jab: { initiative: 12, top: { power: 2, range: 1 }, move: 3 },
  hook: { initiative: 27, top: { power: 3, range: 1 }, move: 2 },
  sling: { initiative: 38, top: { power: 2, range: 3 }, move: 2 },
  barge: { initiative: 54, top: { power: 2, range: 1 }, move: 4 },
  hew: { initiative: 66, top: { power: 4, range: 1 }, move: 1 },
  topple: { initiative: 81, top: { power: 5, range: 1 }, move: 1 },
  spark: { initiative: 18, top: { power: 1, range: 4 }, move: 3 },
  kindle: { initiative: 33, top: 'summon', move: 2 },
  cinder: { initiative: 47, top: { power: 2, range: 3 }, move: 2 },
  smoke: { initiative: 59, top: { power: 1, range: 2 }, move: 4 },
  scorch: { initiative: 72, top: { power: 3, range: 2 }, move: 1 },
  blaze: { initiative: 90, top: { power: 4, range: 3 }, move: 1 },
} satisfies Record<string, HeroCard>;

export type CardId = keyof typeof cards;
export const CARDS: Record<CardId, HeroCard> = cards;

export const HANDS = {
  porter: ['jab', 'hook', 'sling', 'barge', 'hew', 'topple'],
  chandler: ['spark', 'kindle', 'cinder', 'smoke', 'scorch', 'blaze'],
} satisfies Record<string, CardId[]>;

/** Once a card with `reshuffles` has been drawn, its deck is shuffled as the round ends. */
export interface SharedCard {
  name: string;
  reshuffles?: true;
}

export interface Tactic extends SharedCard {
  initiative: number;
  move: number;
  power: number;
}

export type Breed = 'silverfish' | 'mould';

export const TACTICS: Record<Breed, Tactic[]> = {
  silverfish: [
    { name: 'dart', initiative: 15, move: 3, power: 1 },
    { name: 'nibble', initiative: 42, move: 2, power: 2 },
    { name: 'swarm', initiative: 63, move: 2, power: 3, reshuffles: true },
  ],
  mould: [
    { name: 'creep', initiative: 50, move: 2, power: 2 },
    { name: 'smother', initiative: 77, move: 1, power: 3 },
    { name: 'bloom', initiative: 95, move: 1, power: 4, reshuffles: true },
  ],
};

/** An attack's damage is its power, times `times`, plus `plus`. */
export interface Luck extends SharedCard {
  times: number;
  plus: number;
}

export const LUCK: Luck[] = [
  { name: 'a miss', times: 0, plus: 0, reshuffles: true },
  { name: 'a double', times: 2, plus: 0, reshuffles: true },
  ...[-1, -1, 0, 0, 0, 0, 1, 1].map((plus) => ({
    name: plus < 0 ? `${plus}` : `+${plus}`,
    times: 1,
    plus,
  })),
];
