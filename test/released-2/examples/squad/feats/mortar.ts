import type { FeatOf, QueryContext } from 'roundkeeper';
import { hurt } from '../combat.js';
import { cellsOf, distance, inBlast, isFloor } from '../grid.js';
import { FIELD, type Cell, type Game } from '../types.js';
import { PROFILES, profileOf, unitOf } from '../units.js';
import { atCell } from './schemas.js';

/** A mortar needs no sight, but cannot fire at its own feet. */
export function canMark({ state, actor }: QueryContext<Game>, cell: Cell): boolean {
  const { talent, range } = profileOf(state, actor);
  if (talent !== 'mortar') return false;
  const gap = distance(unitOf(state, actor).at, cell);
  return gap >= 3 && gap <= range && isFloor(state, cell);
}

/** Shows where the next shell will land, which gives the other side a stage to act on it. */
export const mark: FeatOf<Game, 'mark'> = {
  schema: atCell,
  targeted: true,
  cost: 2,
  options: (ctx) =>
    profileOf(ctx.state, ctx.actor).talent === 'mortar'
      ? cellsOf(ctx.state).filter((cell) => canMark(ctx, cell))
      : [],
  canDeclare: (ctx, { target }) =>
    canMark(ctx, target) || 'A mortar marks a floor cell in its range, at least 3 cells away.',
  run(ctx, { target: { x, y } }) {
    unitOf(ctx.state, ctx.actor).intent = { x, y };
    ctx.cue({ type: 'marked', at: { x, y } });
  },
};

export const shell: FeatOf<Game, 'shell'> = {
  targeted: true,
  internal: true,
  run(ctx, { target }) {
    delete unitOf(ctx.state, ctx.actor).intent;
    // A side gets its own units' cues whole, and these may name foes that it does not see.
    ctx.followUp({ feat: 'burst', target }, FIELD);
  },
};

/** A shell never misses, and spares neither side. */
export const burst: FeatOf<Game, 'burst'> = {
  targeted: true,
  internal: true,
  *run(ctx, { target }) {
    const { state } = ctx;
    const [damage] = PROFILES.lobber.damage;
    yield { type: 'blast', at: target };
    for (const [id, { at }] of Object.entries(state.units)) {
      if (at && inBlast(target, at)) hurt(ctx, id, damage);
    }
  },
};
