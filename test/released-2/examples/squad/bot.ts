// A player for either side. Estimates pick a few actions, and `searchBot` tries them under the real rules.
import type { Battle, Id } from 'roundkeeper';
import { searchBot, type SearchBot } from 'roundkeeper/ai';
import { leadIn } from './bot/lead.js';
import { sceneOf } from './bot/prospects.js';
import { shortlist, type Notices } from './bot/shortlist.js';
import { surveyFor } from './bot/survey.js';
import { FIELD, type Game, type SquadInput } from './types.js';
import { sideOf } from './units.js';

/**
 * More iterations alone hardly change its play, so the weaker bot also overlooks some of its actions.
 * A count, unlike a time, gives the same play on every machine.
 */
export const STRENGTHS = {
  quick: {
    iterations: 12,
    notices: ({ feat }, index) => (feat === 'walk' ? index % 5 === 0 : feat !== 'crossfire'),
  },
  thorough: { iterations: 32, notices: () => true },
} satisfies Record<string, { iterations: number; notices: Notices }>;

export type Strength = keyof typeof STRENGTHS;

/** With the same strength and seed, it gives the same input wherever its side knows the same. */
export function squadBot(strength: Strength, seed: number | string): SearchBot<Game> {
  if (!Object.hasOwn(STRENGTHS, strength)) {
    const known = Object.keys(STRENGTHS).join(', ');
    throw new RangeError(`There is no strength "${strength}". Try ${known}.`);
  }

  const { iterations, notices } = STRENGTHS[strength];

  function searchFor(battle: Battle<Game>, side: Id): SearchBot<Game> {
    const { survey, inputs } = prepare(battle, side, seed, notices);
    return searchBot<Game>({
      seed,
      iterations: inputs.length > 1 ? iterations : 1,
      // The score allows for the points that are left, so playing them out would mostly add luck.
      depth: 1,
      consider: () => inputs,
      score(future) {
        const lead = future.query(FIELD, (ctx) => leadIn(sceneOf(ctx, survey)));
        // Nearly straight, so that the bot takes the same risks whether it is ahead or behind.
        return 0.5 + Math.atan(lead / 200) / Math.PI;
      },
    });
  }

  return {
    decide: (battle, side) => searchFor(battle, side).decide(battle, side),
    decideAsync: async (battle, side, options) =>
      searchFor(battle, side).decideAsync(battle, side, options),
  };
}

/** What the thorough bot would send without a search. */
export const firstThought = (battle: Battle<Game>, side: Id, seed: number | string): SquadInput =>
  prepare(battle, side, seed, STRENGTHS.thorough.notices).inputs[0]!;

function prepare(battle: Battle<Game>, side: Id, seed: number | string, notices: Notices) {
  const survey = surveyFor(battle.view(side).state, sideOf(side), battle.round);
  return { survey, inputs: shortlist(battle.fork({ seed, side }), survey, notices) };
}
