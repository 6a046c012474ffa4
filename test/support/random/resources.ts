// Resources of every kind, laid over the feats, the ai and the view of random rules.
import { note } from './pieces.js';

export const RESOURCES = ['mana', 'steps', 'guard', 'rage', 'charges'];
const REFILLS = ['turnStart', 'turnEnd', 'roundStart', 'roundEnd', 'never'];

const aName = (ctx) => ctx.random.pick(RESOURCES);
const add = (ctx, who) => ctx.addResource(who, aName(ctx), ctx.random.pick([1, 3, 0.1, -1, -2]));
const read = (ctx, who) => note(ctx, ctx.resource(who, aName(ctx)));

function aResource({ pick, int, chance }, refill) {
  const size = pick([int(1, 4), (ctx) => 1 + (ctx.round % 3), (ctx) => 1 + (ctx.state.sum % 4)]);
  return {
    size,
    refill,
    ...(refill !== 'never' && chance(0.5) && { gain: pick([1, 0.5, (ctx) => ctx.round % 3]) }),
    ...(chance(0.3) && { start: pick([0, 6, (ctx) => ctx.state.sum % 3]) }),
  };
}

/** It takes no more of the budget than the feat did, so the ai's own check of that still holds. */
function aCost({ pick, chance }, budget = 1) {
  const [one, other] = [pick(RESOURCES), pick(RESOURCES)];
  const cost = { ...(chance(0.7) && { budget }), [one]: pick([1, 1, 2, 0.3]) };
  return pick([budget, cost, cost, (ctx) => ({ [other]: ctx.round % 2, ...cost })]);
}

/** What a sequence of actions leaves out because its actor could not pay. */
function affordable(ctx, feats, actions) {
  return actions.filter((action) => {
    const { cost } = feats[action.feat];
    const amounts = typeof cost === 'function' ? cost(ctx, action) : cost;
    return RESOURCES.every((name) => !(amounts[name] > ctx.resource(ctx.actor, name)));
  });
}

export function withResources(rules, { dice, moves }) {
  const first = dice.int(0, 4);
  const feats = Object.fromEntries(
    Object.entries(rules.feats).map(([name, feat]) => [
      name,
      { ...feat, cost: aCost(dice, feat.cost) },
    ]),
  );
  moves.push(add, add, read);
  return {
    ...rules,
    feats,
    resources: Object.fromEntries(
      RESOURCES.map((name, at) => [name, aResource(dice, REFILLS[(first + at) % 5])]),
    ),
    ai(ctx, offered) {
      const answer = rules.ai(ctx, offered);
      return answer && !offered ? affordable(ctx, feats, answer) : answer;
    },
    view: (state, _, ctx) => ({
      ...state,
      purses: ctx
        .actors()
        .map((id) => [String(ctx.budget(id)), ...RESOURCES.map((name) => ctx.resource(id, name))]),
    }),
  };
}
