// Who stands where, and who fights whom.
import type { QueryContext, RoundContext } from 'roundkeeper';
import type { Game } from './types.js';

type Query = QueryContext<Game>;

export const CELLS = [0, 1, 2, 3, 4, 5, 6, 7];

export const unit = (ctx: Query, id = ctx.actor) => ctx.state.units[id]!;
export const gap = (ctx: Query, id: string) => Math.abs(unit(ctx).at - unit(ctx, id).at);

/** Each hero is a side of its own, to keep its secrets, so the party is all but the monsters. */
export const party = (ctx: Omit<Query, 'actor'>) =>
  ctx.actors().filter((id) => ctx.sideOf(id) !== 'monsters');

/** The nearest comes first. */
export function foes(ctx: Query) {
  const all = unit(ctx).breed ? party(ctx) : ctx.actors('monsters');
  return all.sort((a, b) => gap(ctx, a) - gap(ctx, b));
}

/** Takes a unit out of the battle, with its summons. */
export function fall(ctx: RoundContext<Game>, id: string) {
  ctx.leave(id);
  for (const other of party(ctx)) if (ctx.state.units[other]!.owner === id) ctx.leave(other);
  if (!party(ctx).length) ctx.endBattle('monsters');
  if (!ctx.actors('monsters').length) ctx.endBattle('heroes');
}
