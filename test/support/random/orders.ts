import { byCharge, byInitiative, bySides } from 'roundkeeper';
import { someone } from './pieces.js';

const rescore = (ctx, who) => (ctx.random.int(0, 1) ? ctx.rescore(who) : ctx.rescore());

const PLACE_EDITS = [
  (ctx, who) => ctx.delayTurn(who, ctx.random.pick([{}, { after: someone(ctx) }])),
  (ctx, who) => ctx.swap(who, someone(ctx)),
];

/** Each order, with the edits that have a meaning only under some. */
export const ORDERS = {
  initiative: ({ pick }) => ({
    order: byInitiative({
      score: pick([(ctx) => ctx.random.roll('1d4'), (ctx) => [ctx.state.sum % 2, 1], () => 1]),
      ties: pick(['joined', 'random']),
      rescore: pick(['round', 'once', 'turn']),
    }),
    edits: [...PLACE_EDITS, rescore, (ctx, who) => ctx.setInitiative(who, ctx.random.int(0, 5))],
  }),
  sides: ({ pick }) => ({
    order: bySides({ activation: pick(['all', 'alternate']) }),
    edits: [
      ...PLACE_EDITS,
      (ctx) => ctx.reverseSides(),
      (ctx, who) => ctx.passLead(ctx.sideOf(who)),
    ],
  }),
  charge: ({ pick, int }) => ({
    order: byCharge({
      speed: (ctx) => ctx.random.int(2, 6),
      start: (ctx) => ctx.random.int(0, 9),
      threshold: 12,
      roundLength: int(2, 5),
      ...pick([{}, { spend: (_, { actions }) => (actions.length ? 0 : 4) }]),
    }),
    edits: [rescore],
    plannings: ['free', 'onTurn'],
  }),
};
