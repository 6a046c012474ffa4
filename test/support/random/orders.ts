import { byBeats, byCharge, byInitiative, byLineup, bySides } from 'roundkeeper';
import { PLANNINGS } from '../battles.js';
import { IDS, SIDES, someone } from './pieces.js';

const rescore = (ctx, who) => (ctx.random.int(0, 1) ? ctx.rescore(who) : ctx.rescore());

const TURN_EDITS = [(ctx, who) => ctx.actNext(who), (ctx, who) => ctx.extraTurn(who)];

const PLACE_EDITS = [
  ...TURN_EDITS,
  (ctx, who) => ctx.delayTurn(who, { before: someone(ctx) }),
  (ctx, who) => ctx.delayTurn(who, ctx.random.pick([{}, { after: someone(ctx) }])),
  (ctx, who) => ctx.swap(who, someone(ctx)),
];

/** Ids, groups and picks, with repeats and with actors that are not there. */
function lineup(ctx) {
  const { random } = ctx;
  const anId = () => random.pick([...ctx.actors(), ...ctx.actors(), random.pick(IDS)]);
  const aGroup = () => [...ctx.actors().filter(() => random.int(0, 2)), anId()];
  const aPick = () => ({
    pick: ctx.actors(ctx.sideOf(anId()) ?? SIDES[0]).filter(() => random.int(0, 4)),
  });
  return Array.from({ length: random.int(1, 6) }, () =>
    random.pick([anId, aGroup, aPick, aPick])(),
  );
}

/** A few entries that come round several times, as when sides take it in turns to pick. */
function rota(ctx) {
  const entries = lineup(ctx).slice(0, 3);
  return Array.from({ length: ctx.random.int(3, 8) }, () => ctx.random.pick(entries));
}

/** Each order, with the edits that have a meaning only under some. */
const ORDERS = {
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
    edits: [...TURN_EDITS, rescore],
    plannings: ['free', 'onTurn'],
  }),
  lineup: ({ chance }, long) => ({
    order: byLineup({ lineup: long && chance(0.7) ? rota : lineup }),
    edits: PLACE_EDITS,
    plannings: [...PLANNINGS, 'onTurn', 'onTurn'],
  }),
  beats: () => ({
    order: byBeats(),
    edits: [(ctx, who) => ctx.endTurn(who)],
    plannings: ['free', 'ahead', 'simultaneous'],
  }),
};

/** An order, its edits, and a planning mode that it serves. `named` asks for a certain order. */
export function aPass(dice, { staged, named, long }) {
  const orderName =
    named ?? dice.pick(Object.keys(ORDERS).filter((name) => !staged || name !== 'charge'));
  const { order, edits, plannings = PLANNINGS } = ORDERS[orderName](dice, long);
  return { orderName, order, edits, planning: dice.pick(plannings) };
}
