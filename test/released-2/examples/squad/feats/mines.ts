import type { Context, FeatOf, QueryContext } from 'roundkeeper';
import { hurt } from '../combat.js';
import { beside, isFree, same } from '../grid.js';
import type { Cell, Game } from '../types.js';
import { profileOf, unitOf } from '../units.js';
import { atCell } from './schemas.js';

export const MINE_DAMAGE = 3;

/** A foe's mine does not bar a cell, or the refusal would give it away. */
export function minePlaces({ state, actor }: QueryContext<Game>): Cell[] {
  const { at, side, hasMined } = state.units[actor]!;
  if (!at || hasMined || profileOf(state, actor).talent !== 'mine') return [];
  return beside(at)
    .filter((cell) => isFree(state, cell))
    .filter((cell) => !state.mines?.some((each) => each.side === side && same(each.at, cell)));
}

export const mine: FeatOf<Game, 'mine'> = {
  targeted: true,
  schema: atCell,
  options: minePlaces,
  canDeclare: (ctx, { target }) =>
    minePlaces(ctx).some((cell) => same(cell, target)) ||
    'A trooper or sapper lays its one mine on a free cell beside it.',
  run(ctx, { target: { x, y } }) {
    const unit = unitOf(ctx.state, ctx.actor);
    unit.hasMined = true;
    (ctx.state.mines ??= []).push({ side: unit.side, at: { x, y } });
    ctx.cue({ type: 'mined', at: { x, y } });
  },
};

/** Sets off a foe's mine under the actor, if there is one. */
export function tripMine(ctx: Context<Game>): void {
  const { state, actor } = ctx;
  const { at, side } = unitOf(state, actor);
  const tripped = state.mines?.find((each) => each.side !== side && same(each.at, at));
  if (!tripped) return;
  state.mines = state.mines!.filter((each) => each !== tripped);
  ctx.cue({ type: 'detonated', at: { ...at } });
  hurt(ctx, actor, MINE_DAMAGE);
}
