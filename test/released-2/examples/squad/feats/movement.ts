import type { FeatOf, QueryContext } from 'roundkeeper';
import {
  cellsOf,
  distance,
  isFree,
  pathOf,
  routes,
  same,
  tileAt,
  unitAt,
  type Route,
} from '../grid.js';
import { sees, viewOf } from '../sight.js';
import type { Cell, Game, Side, State } from '../types.js';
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

/** Whether a side takes a cell to be empty. */
function seemsEmpty(state: State, side: Side, cell: Cell): boolean {
  const id = unitAt(state, cell);
  return id === undefined || !sees(state, side, id);
}

/** Where one action point takes a unit, as far as its side knows. */
export function walksOf(state: State, id: string): Cell[] {
  const unit = state.units[id];
  if (!unit?.at) return [];
  const open = (cell: Cell) => seemsEmpty(state, unit.side, cell);
  return routes(state, [unit.at], profileOf(state, id).move, open)
    .slice(1)
    .map(({ to }) => to);
}

/** The way to one of those cells. Every option is checked, so it tries only steps that could lead there. */
export function routeTo(state: State, id: string, goal: Cell): Route | undefined {
  const unit = state.units[id];
  if (!unit?.at) return undefined;
  const { move } = profileOf(state, id);
  const open = (cell: Cell, steps: number) =>
    steps + distance(cell, goal) <= move && seemsEmpty(state, unit.side, cell);
  return routes(state, [unit.at], move, open).find(({ to, steps }) => steps > 0 && same(to, goal));
}

export const walk: FeatOf<Game, 'walk'> = {
  schema: atCell,
  targeted: true,
  waits: true,
  options: (ctx) => walksOf(ctx.state, ctx.actor),
  canRun: (ctx, { target }) =>
    Boolean(routeTo(ctx.state, ctx.actor, target)) || 'That is out of reach.',
  *run(ctx, { target }) {
    const { state, actor } = ctx;
    const unit = unitOf(state, actor);
    for (const cell of pathOf(routeTo(state, actor, target)!)) {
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
