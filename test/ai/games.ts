import { Battle, defineRules } from 'roundkeeper';

/** Plays on to the next request or the end. */
export function playOn(battle) {
  while (battle.runRound() === 'roundEnd');
  return battle;
}

/** A battle of A and B that waits for its first input. Each has one action a turn. */
export function start(rules, options = {}) {
  const defined = defineRules({ planning: 'onTurn', budget: 1, autoCommit: true, ...rules });
  const battle = new Battle(defined, { seed: 1, state: {}, actors: ['A', 'B'], ...options });
  return rules.planning === 'free' ? battle : playOn(battle);
}

/** For games whose result is the winner, or else a table of scores. */
export const score = ({ result }, side) =>
  result === undefined ? 0.5 : typeof result === 'object' ? result[side] : Number(result === side);

export const pickFrom = (options, run) => ({ targeted: true, options: () => options, run });

export function take(ctx, count) {
  if ((ctx.state.left -= count) <= 0) ctx.endBattle(ctx.actor);
}

/** Whoever takes the last stone wins, which is done by leaving a multiple of four. */
export const nim = {
  planning: 'onTurn',
  budget: 1,
  autoCommit: true,
  canCommit: (ctx) => ctx.state.moved === `${ctx.round} ${ctx.actor}`,
  feats: {
    take: pickFrom([1, 2, 3], (ctx, { target }) => {
      ctx.state.moved = `${ctx.round} ${ctx.actor}`;
      take(ctx, target);
    }),
  },
};

/** A race on dice, with a choice in the middle of a feat, so that a search's seed matters. */
export const race = {
  planning: 'onTurn',
  budget: 1,
  autoCommit: true,
  feats: {
    run: {
      ...pickFrom([1, 2, 3, 4], function* (ctx) {
        const rolls = [0, 1, 2].map(() => ctx.random.int(1, 3));
        const [stride] = yield* ctx.choose(ctx.actor, 'stride', rolls);
        if ((ctx.state[ctx.actor] += stride) >= 9) ctx.endBattle(ctx.actor);
      }),
      waits: true,
    },
  },
};
