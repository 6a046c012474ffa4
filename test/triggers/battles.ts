import { Battle, byCharge, byInitiative, bySides } from 'roundkeeper';
import { expect } from 'vitest';
import { PLANNINGS, smallBattle } from '../support/battles.js';

const SCORES = { A: 4, B: 3, C: 2, D: 1 };
const ORDERS = {
  initiative: byInitiative({ score: (ctx) => SCORES[ctx.actor] ?? 0 }),
  sides: bySides(),
  alternating: bySides({ activation: 'alternate' }),
  charge: byCharge({ speed: () => 10, threshold: 100 }),
};

/** Every order with every planning mode that it allows. Each gives everyone one turn a round. */
export const MODES = Object.entries(ORDERS).flatMap(([name, order]) =>
  PLANNINGS.filter((planning) => name !== 'charge' || ['free', 'onTurn'].includes(planning)).map(
    (planning) => [`${name}, ${planning}`, { order, planning }],
  ),
);

export const TEAMS = [
  { id: 'A', side: 'red' },
  { id: 'B', side: 'blue' },
  { id: 'C', side: 'red' },
  { id: 'D', side: 'blue' },
];

export const log = (ctx, ...words) => void ctx.state.log.push(words.join(' '));

/** A feat that logs its actor and its `text`. */
export const say = { run: (ctx, { text }) => log(ctx, ctx.actor, text) };

/** A battle in which A's action in the first round is `run`. */
export function casting(run, rules = {}, options = {}) {
  const feats = { say, ...rules.feats, cast: { run } };
  const ai = (ctx) => (ctx.actor === 'A' && ctx.round === 1 ? [{ feat: 'cast' }] : []);
  return smallBattle({ ai, ...rules, feats }, options);
}

/** Plays on to the end of a round, and checks that a save and a fork at every event get there too. */
export function playTo(lastRound, { battle, rules }) {
  const copies = [];
  const finish = (each, onEvent) => {
    while (each.phase !== 'over' && !(each.phase === 'idle' && each.round >= lastRound)) {
      if (each.step()) onEvent?.();
      else if (each.phase !== 'over') throw new Error('The battle wants input.');
    }
    return each.checksum();
  };
  const checksum = finish(battle, () => {
    copies.push(battle.fork(), Battle.load(rules, JSON.stringify(battle.save())));
  });
  for (const copy of copies) expect(finish(copy)).toBe(checksum);
  return battle.state.log;
}

/** What the driver throws. */
export function errorOf(battle) {
  try {
    battle.runRound();
  } catch (error) {
    return error;
  }
  throw new Error('The round threw nothing.');
}
