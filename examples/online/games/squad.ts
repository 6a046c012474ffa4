// The squad game for two: its own rules, with a clock and a way to lose by leaving.
import { Battle, defineRules, type Context } from 'roundkeeper';
import { cellsOf, isFree, tileAt } from '../../squad/grid.js';
import type { MapName } from '../../squad/maps.js';
import { newBattle, rules as squadRules } from '../../squad/rules.js';
import { tableOptions } from '../../squad/table.js';
import { AUDIENCE, FIELD, type Game } from '../../squad/types.js';
import { hosted } from '../server/game.js';

/** No stage lists these, so no player can declare them. */
const hostFeats = {
  /** Lands a unit that was not deployed in time. */
  muster: {
    run(ctx: Context<Game> & { actor: string }) {
      const { state } = ctx;
      const target = cellsOf(state).find((at) => tileAt(state, at) === '+' && isFree(state, at));
      if (target) ctx.followUp({ feat: 'deploy', target });
    },
  },
  forfeit: {
    run: (ctx: Context<Game>, { side }: { side: string }) =>
      ctx.endBattle(side === 'squad' ? 'enemy' : 'squad'),
  },
};

// The squad's types know nothing of the host's feats.
const hostAction = (action: { feat: keyof typeof hostFeats; side?: string }) => action as never;

export const rules = defineRules<Game>({
  ...squadRules,
  feats: { ...squadRules.feats, ...hostFeats },
  deadline: {
    // A side's units count down together, so this is the time for all of its moves in a round.
    ticks: 120,
    answer: 20,
    onTimeout(ctx) {
      if (!ctx.state.units[ctx.actor]?.at) ctx.enqueue(hostAction({ feat: 'muster' }));
    },
  },
});

/** One player leads the squad, and the other its enemy. */
export const game = hosted<Game>({
  name: 'squad',
  sides: { red: 'squad', blue: 'enemy' },
  rules,
  start: (seed, map = 'depot') =>
    Battle.load(rules, newBattle(seed, { map: map as MapName, enemy: 'input' }).save()),
  table: tableOptions,
  audience: AUDIENCE,
  forfeit: (side) => ({
    type: 'perform',
    actor: FIELD,
    action: hostAction({ feat: 'forfeit', side }),
  }),
});
