import type { FeatOf } from 'roundkeeper';
import { hurt } from '../combat.js';
import { equip } from '../effects.js';
import { isFree, tileAt } from '../grid.js';
import type { Game } from '../types.js';
import { newUnit } from '../units.js';

export const VENT_DAMAGE = 2;

export const erupt: FeatOf<Game, 'erupt'> = {
  internal: true,
  *run(ctx) {
    for (const [id, { at }] of Object.entries(ctx.state.units)) {
      if (!at || tileAt(ctx.state, at) !== '~') continue;
      yield { type: 'steam', at: { ...at } };
      hurt(ctx, id, VENT_DAMAGE);
    }
  },
};

export const reinforce: FeatOf<Game, 'reinforce'> = {
  internal: true,
  *run(ctx) {
    const { state } = ctx;
    for (const { id, kind, at, round } of state.arrivals) {
      if (round > ctx.round || !isFree(state, at)) continue;
      state.arrivals = state.arrivals.filter((arrival) => arrival.id !== id);
      state.units[id] = { ...newUnit(kind, 'enemy'), at };
      ctx.join({ id, side: 'enemy' });
      equip(ctx, id);
      yield { type: 'placed', unit: id, at: { ...at } };
    }
  },
};
