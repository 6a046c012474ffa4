// What random rules and random inputs are both made of.
import { LimitError, makeSeededRng } from 'roundkeeper';
import { aTile } from './frozen.js';

export const IDS = ['a', 'b', 0, '', 7, '7', '__proto__'];
export const SIDES = ['red', 'blue', 0];

/** Seeded choices for a test, apart from any battle's own dice. */
export function chooser(seed) {
  const float = makeSeededRng(seed);
  const int = (min, max) => min + Math.floor(float() * (max - min + 1));
  return { float, int, pick: (list) => list[int(0, list.length - 1)], chance: (p) => float() < p };
}

// `dice` is a chooser or `ctx.random`, so rules and inputs share these.
export function anAction(dice, { feats }, actors) {
  const feat = dice.pick(feats);
  const isAimed = feat === 'hit' || (feat === 'wave' && dice.int(0, 1));
  return isAimed ? { feat, target: dice.pick(actors.length ? actors : IDS) } : { feat };
}

export function anEntrant(dice, { features, sides = SIDES }, id) {
  const deck = [0, 1, 2, 3].map((card) => (card ? { id: card } : { id: card, feat: 'dance' }));
  const entrant = { id, side: dice.pick(sides), ...(dice.int(0, 1) ? { deck } : {}) };
  const isBenched = features.includes('roster') && dice.int(0, 4) === 0;
  return isBenched ? { ...entrant, takesTurns: false } : entrant;
}

/** An answer that a choice allows. */
export function somePicks(dice, { options, min, max }) {
  const left = [...options.keys()];
  const take = () => left.splice(dice.int(0, left.length - 1), 1)[0];
  return Array.from({ length: dice.int(min, max) }, take);
}

/**
 * Each unit stands in several places of the state, and gets into actions, cards, effects and the
 * result. Rules write to it through one place, so a copy that splits it has another checksum.
 * `features` and `feats` tell inputs what these rules know.
 */
export function newState({ features, feats }) {
  const units = [0, 1].map((name) => ({ name, wear: 0 }));
  return {
    features,
    feats,
    fuel: 8,
    patience: 8,
    sum: 0,
    ids: [0],
    units,
    grid: [[units[1]], units],
  };
}

/** An action may have no unit, and one from a damaged save anything in its place. */
export function wear(ctx, unit) {
  if (Number.isSafeInteger(unit?.wear)) ctx.state.sum += ++unit.wear;
}

/** Folds a value into the state, to be compared. */
export function note({ state }, value) {
  for (const letter of String(value)) state.sum = (state.sum * 31 + letter.charCodeAt(0)) % 9973;
}

/** What the `canDeclare` of random rules allows. */
export const mayDeclare = (ctx, { feat }) => feat !== 'dance' || ctx.state.sum % 3 > 0;

export const someone = (ctx) => ctx.random.pick(ctx.actors());
export const aUnit = (ctx) => ctx.random.pick(ctx.state.units);
export const deed = (ctx) => ({
  ...anAction(ctx.random, ctx.state, ctx.actors()),
  unit: aUnit(ctx),
  ...aTile(ctx.state),
});
export const remember = (ctx, id) => (ctx.state.ids = [...ctx.state.ids.slice(-3), id]);

export const LOW_LIMIT = 5;
const PLANNED_FAILURE = 'A rule that throws on purpose';

export function fail() {
  throw new Error(PLANNED_FAILURE);
}

/**
 * Whether an error is that of a random rule that throws on purpose, of a limit set low on purpose,
 * or of an edit made between stages that the next one's order does not have.
 */
export const isPlanned = (error) =>
  (error instanceof LimitError && Number(/in (\d+) steps/.exec(error.message)?.[1]) <= LOW_LIMIT) ||
  /^An edit of the order.*has no meaning under/.test(error?.message) ||
  error?.cause?.message === PLANNED_FAILURE;
