// A d20 fight: three heroes against a wyrm and its servants, in its lair.
import { Battle, byInitiative, defineRules } from 'roundkeeper';
import type { BattleOptions } from 'roundkeeper';
import { effects } from './effects.js';
import { inviteCounters, spells } from './spells.js';
import { nextAction } from './tactics.js';
import type { Game, Query } from './types.js';
import { newUnits, SIDES } from './units.js';
import { attack, provoke, reactionAttack, ready, step } from './weapons.js';
import { inviteLegendary, moult, surge, tail } from './wyrm.js';

const sheet = (ctx: Query) => ctx.state[ctx.actor];
const isMonster = (ctx: Query) => ctx.sideOf(ctx.actor) === 'monsters';

export const rules = defineRules<Game>({
  planning: 'onTurn',
  order: byInitiative({
    // The lair acts on 20, and loses ties.
    score: (ctx) => (ctx.actor === 'Pool' ? 19.5 : ctx.random.roll('d20') + sheet(ctx).wits),
    rescore: 'once',
  }),

  budget: 1, // the action
  resources: {
    bonus: { size: 1, refill: 'turnStart' },
    reaction: { size: 1, refill: 'turnStart' },
    move: { size: (ctx) => sheet(ctx).speed, refill: 'turnStart' },
    // Only `attack` adds to it, and what is not used is lost with the turn.
    attacks: { size: 0, refill: 'turnEnd' },
    slots: { size: (ctx) => sheet(ctx).slots, refill: 'never' },
    legendary: { size: (ctx) => sheet(ctx).legendary, refill: 'turnStart' },
  },

  feats: {
    step,
    attack,
    ready,
    opportunityAttack: reactionAttack,
    readiedAttack: reactionAttack,
    ...spells,
    tail,
    moult,
    surge,
  },
  featsOf: (ctx) => sheet(ctx).feats,
  onlyOptions: true,
  effects,
  hooks: {
    beforeAction(ctx, action) {
      if (action.feat === 'step') provoke(ctx, action.target);
      if (action.feat in spells) inviteCounters(ctx);
    },
    turnEnd: inviteLegendary,
  },

  ai(ctx, offered) {
    if (isMonster(ctx)) return offered ? offered[0] : nextAction(ctx);
  },
  aiChoose(ctx, { options, max }) {
    if (isMonster(ctx)) return [...options.keys()].slice(0, max);
  },
});

export function newBattle(seed: number | string, options?: Partial<BattleOptions<Game>>) {
  const actors = Object.entries(SIDES).flatMap(([side, ids]) => ids.map((id) => ({ id, side })));
  return new Battle(rules, { seed, state: newUnits(), actors, ...options });
}
