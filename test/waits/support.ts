import { Battle } from 'roundkeeper';
import { smallBattle } from '../support/battles.js';

export const CARDS = ['axe', 'bow', 'cap'];

export const note = (ctx, ...entries) => void ctx.state.log.push(...entries);

const FEATS = {
  mark: { run: (ctx, { text = 'mark' }) => note(ctx, text) },
  win: { run: (ctx) => ctx.endBattle('won') },
  pick: {
    waits: true,
    *run(ctx, { count }) {
      note(ctx, yield* ctx.choose(ctx.actor, 'card', CARDS, count));
    },
  },
};

/** A battle in which A has declared `main`, a waiting feat with this `run`. */
export function waiting(run, rules = {}, options = {}) {
  const feats = { ...FEATS, main: { waits: true, run }, ...rules.feats };
  const made = smallBattle({ ...rules, feats }, options);
  made.battle.declare('A', { feat: 'main' });
  return made;
}

/** The same, played until it needs input. */
export function asked(run, rules, options) {
  const made = waiting(run, rules, options);
  if (made.battle.runRound() !== 'waiting') throw new Error('Nothing was asked.');
  return made;
}

export const picking = (count) =>
  function* (ctx) {
    note(ctx, yield* ctx.choose('A', 'card', CARDS, count));
  };

export function* pickTwice(ctx) {
  note(ctx, yield* ctx.choose('A', 'first', CARDS));
  note(ctx, yield* ctx.choose('A', 'second', CARDS));
}

export function* bothPick(ctx) {
  const entries = ['A', 'B'].map((actor) => ({ actor, options: CARDS }));
  note(ctx, ...(yield* ctx.chooseAll('card', entries)));
}

/** Answers, and plays on. */
export function answer(battle, actor, indices) {
  battle.choose(actor, indices);
  return battle.runRound();
}

export const reload = (rules, battle, options) =>
  Battle.load(rules, JSON.stringify(battle.save()), options);

export function thrown(run) {
  try {
    run();
  } catch (error) {
    return error;
  }
  throw new Error('Nothing was thrown.');
}

/** The actions' events, as text. */
export const story = (events) =>
  events
    .filter(({ type }) => type.startsWith('action'))
    .map(({ type, action, reason }) => `${reason ?? type.slice(6).toLowerCase()} ${action.feat}`);
