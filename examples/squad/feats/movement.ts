import type { FeatOf, QueryContext } from 'roundkeeper';
import { cellsOf, isFree, routes, same, tileAt, type Route } from '../grid.js';
import { viewOf } from '../sight.js';
import type { Game, State } from '../types.js';
import { profileOf, unitOf } from '../units.js';
import { tripMine } from './mines.js';
import { atCell } from './schemas.js';

function landings({ state }: QueryContext<Game>) {
  const seen = viewOf(state, 'squad');
  return cellsOf(seen).filter((cell) => tileAt(seen, cell) === '+' && isFree(seen, cell));
}

/** It is free, so a unit can be moved about the zone until it commits. */
export const deploy: FeatOf<Game, 'deploy'> = {
  schema: atCell,
  targeted: true,
  cost: 0,
  options: landings,
  canDeclare: (ctx, { target }) =>
    landings(ctx).some((cell) => same(cell, target)) || 'Pick a free cell of the deployment zone.',
  run(ctx, { target: { x, y } }) {
    if (!isFree(ctx.state, { x, y })) return;
    ctx.state.units[ctx.actor]!.at = { x, y };
    ctx.cue({ type: 'placed', unit: ctx.actor, at: { x, y } });
  },
};

/** Where one action point takes a unit, and by which way, as far as its side knows. */
export function walksOf(state: State, id: string): Route[] {
  const unit = state.units[id];
  return unit?.at ? routes(viewOf(state, unit.side), unit.at, profileOf(state, id).move) : [];
}

export const walk: FeatOf<Game, 'walk'> = {
  schema: atCell,
  targeted: true,
  waits: true,
  options: (ctx) => walksOf(ctx.state, ctx.actor).map(({ to }) => to),
  canRun: (ctx, { target }) =>
    walksOf(ctx.state, ctx.actor).some(({ to }) => same(to, target)) || 'That is out of reach.',
  *run(ctx, { target }) {
    const { state, actor } = ctx;
    const unit = unitOf(state, actor);
    const { path } = walksOf(state, actor).find(({ to }) => same(to, target))!;
    for (const cell of path) {
      // The way was planned without the foes that were hidden then.
      if (!isFree(state, cell)) return;
      const { hp } = unit;
      unit.at = cell;
      yield { type: 'stepped', unit: actor, at: { ...cell } };
      tripMine(ctx);
      if (!ctx.has(actor)) return;
      for (const watcher of ctx.trigger('stepped', actor, { watchers: [] }).watchers) {
        yield* ctx.play({ feat: 'snapShot', target: actor }, watcher);
        if (!ctx.has(actor)) return;
      }
      if (unit.hp < hp && !same(cell, target)) {
        const [answer] = yield* ctx.choose(actor, 'underFire', ['halt', 'pressOn']);
        if (answer !== 'pressOn') return;
      }
    }
  },
};
