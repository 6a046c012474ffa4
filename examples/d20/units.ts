import type { Game, Name, Unit } from './types.js';

export const SIDES: Record<Game['result'], Name[]> = {
  heroes: ['Brannoc', 'Ysolde', 'Pell'],
  monsters: ['Mirewyrm', 'Fenwitch', 'Gnawer', 'Pool'],
};

const BASIC: Unit['feats'] = ['step', 'attack', 'ready', 'opportunityAttack', 'readiedAttack'];

function unit(x: number, y: number, hp: number, sheet: Partial<Unit>): Unit {
  const usual = { armour: 12, aim: 5, wits: 2, damage: '1d6+1', attacks: 1, speed: 4 };
  const feats = [...BASIC, ...(sheet.feats ?? [])];
  return { at: { x, y }, hp, maxHp: hp, slots: 0, legendary: 0, ...usual, ...sheet, feats };
}

export const newUnits = (): Game['state'] => ({
  Brannoc: unit(1, 2, 36, { armour: 17, aim: 7, damage: '2d6+4', attacks: 2 }),
  Ysolde: unit(0, 1, 20, { slots: 5, feats: ['embers', 'shield', 'counterspell'] }),
  Pell: unit(0, 3, 24, { armour: 15, slots: 5, feats: ['bless', 'mend', 'counterspell'] }),
  Mirewyrm: unit(7, 2, 48, { armour: 14, attacks: 2, legendary: 2, feats: ['tail', 'moult'] }),
  Fenwitch: unit(7, 0, 18, { slots: 4, feats: ['embers', 'mend', 'shield', 'counterspell'] }),
  Gnawer: unit(6, 4, 11, { speed: 5 }),
  Pool: { ...unit(3, 2, 0, { speed: 0 }), feats: ['surge'] },
});
