// Two mages face each other across a river, each on one of five stones.
import { Battle, byInitiative, defineRules, type ScoreContext } from 'roundkeeper';
import { z } from 'zod';
import { DEADLINE, FULL_HEALTH, LAST_ROUND, ORDERS, rivalOf, SIDES, STONES } from './protocol.js';
import type { Game } from './protocol.js';

const aimed = z.object({ target: z.int().min(0).lt(STONES) });

/** Bolts are slow: whoever casts fewer goes first, and may be gone when the other's land. */
function initiative(ctx: ScoreContext<Game>): number[] {
  const bolts = ctx.queued(ctx.actor).filter(({ action }) => action.feat === 'bolt');
  return [-bolts.length, ctx.random.roll('d20')];
}

export const rules = defineRules<Game>({
  planning: 'simultaneous',
  order: byInitiative({ score: initiative, ties: 'random' }),
  budget: ORDERS,
  deadline: { ticks: DEADLINE },
  effects: { ward: {} },
  feats: {
    leap: {
      targeted: true,
      schema: aimed,
      run: (ctx, { target }) => (ctx.state[ctx.actor].stone = target),
    },
    bolt: {
      targeted: true,
      schema: aimed,
      *run(ctx, { target }) {
        const rival = rivalOf(ctx.actor);
        const force = [4, 2][Math.abs(ctx.state[rival].stone - target)] ?? 0;
        const damage = ctx.effects(rival).length ? force / 2 : force;
        ctx.state[rival].health = Math.max(0, ctx.state[rival].health - damage);
        yield { damage };
        if (ctx.state[rival].health === 0) ctx.endBattle(ctx.actor);
      },
    },
    ward: {
      schema: z.object({}),
      run: (ctx) => ctx.addEffect({ kind: 'ward', on: ctx.actor, until: { at: 'roundEnd' } }),
    },
  },
  hooks: {
    roundEnd(ctx) {
      const lead = ctx.state.red.health - ctx.state.blue.health;
      if (ctx.round === LAST_ROUND) ctx.endBattle(lead > 0 ? 'red' : lead < 0 ? 'blue' : 'draw');
    },
  },
});

export function newBattle(seed: string): Battle<Game> {
  const mage = () => ({ health: FULL_HEALTH, stone: Math.floor(STONES / 2) });
  return new Battle(rules, { seed, state: { red: mage(), blue: mage() }, actors: SIDES });
}
