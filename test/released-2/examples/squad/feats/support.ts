import type { FeatOf, QueryContext } from 'roundkeeper';
import { effectOn } from '../effects.js';
import { distance } from '../grid.js';
import type { Game } from '../types.js';
import { alliesOf, profileOf, unitOf } from '../units.js';
import { atUnit, noTarget } from './schemas.js';

export const EARSHOT = 4;

function inEarshot(ctx: QueryContext<Game>): string[] {
  const { state, actor } = ctx;
  const at = state.units[actor]?.at;
  if (!at || profileOf(state, actor).talent !== 'rally') return [];
  return alliesOf(state, actor).filter(
    (id) => distance(at, unitOf(state, id).at) <= EARSHOT && !effectOn(ctx, id, 'rallied'),
  );
}

/** It lasts the round, so it also helps an overwatch or a counter. */
export const rally: FeatOf<Game, 'rally'> = {
  schema: atUnit,
  targeted: true,
  options: inEarshot,
  canDeclare: (ctx, { target }) =>
    inEarshot(ctx).includes(target) || 'A signaller rallies an ally within 4 cells, once a round.',
  run: (ctx, { target }) =>
    ctx.addEffect({ kind: 'rallied', on: target, source: ctx.actor, until: { at: 'roundEnd' } }),
};

export const brace: FeatOf<Game, 'brace'> = {
  schema: noTarget,
  options: () => [{ feat: 'brace' }],
  run(ctx) {
    ctx.addEffect({ kind: 'braced', on: ctx.actor, until: { at: 'turnStart' } });
    ctx.endTurn();
  },
};
