// Actors who come back, or are copied, with what `ctx.carry` gives.
import { anEntrant, IDS, note } from './pieces.js';

function look(ctx, who) {
  const { deck, effects, resources } = ctx.carry(who);
  note(ctx, [deck?.hand.length, effects.map(({ until }) => until?.count), resources?.mana]);
}

const enter = (ctx, id, carried) =>
  ctx.join(
    { ...anEntrant(ctx.random, ctx.state, id), carried },
    { late: ctx.random.pick(['next', 'nextRound']) },
  );

function comeBack(ctx, who) {
  const carried = ctx.carry(who);
  ctx.leave(who);
  if (!ctx.has(who)) enter(ctx, who, carried);
}

function double(ctx, who) {
  const id = ctx.random.pick(IDS);
  if (!ctx.has(id)) enter(ctx, id, ctx.carry(who));
}

export function withCarry(rules, { dice, moves }) {
  moves.push(look, dice.pick([comeBack, double]), dice.pick([comeBack, double]));
  return rules;
}
