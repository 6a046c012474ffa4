import type { Action, Context, QueryContext, Rules, Until } from 'roundkeeper';
import { benchOf, hurt, placesOf, recall, rivalOf, sendOut, standingAt, teamOf } from './field.js';
import { ARENA, type Game, type Move, type Place } from './types.js';

type Query = QueryContext<Game>;

/** Moves of a higher priority go first, whatever the speeds. The rest have 0. */
export const PRIORITY: Partial<Record<Action<Game>['feat'], number>> = { startle: 2, dart: 1 };

const THREE_ROUNDS: Until<Game> = { at: 'roundEnd', count: 3 };

const knows = (ctx: Query, { feat }: Action<Game>) =>
  ctx.state[ctx.actor]!.moves.some((move) => move === feat) || 'It does not know that move';
const targets = (ctx: Query) =>
  placesOf(rivalOf(teamOf(ctx, ctx.actor))).filter((place) => standingAt(ctx, place));
const effectOn = (ctx: Query, id: string, kind: Game['effect']) =>
  ctx.effects(id).find((effect) => effect.kind === kind);

/** What all strikes share. One whose target has fainted turns to the other foe. */
const aimed = {
  targeted: true,
  options: targets,
  canDeclare: (ctx: Query, action: Action<Game> & { target: Place }) =>
    targets(ctx).includes(action.target) ? knows(ctx, action) : 'No foe stands there',
  canRun: (ctx: Query, { target }: { target: Place }) => targets(ctx).includes(target),
  retarget: (ctx: Query) => targets(ctx)[0],
} as const;

/** Hurts whoever stands at a place, and gives its id. */
function strike(ctx: Context<Game>, place: Place, damage: number) {
  const foe = standingAt(ctx, place)!;
  hurt(ctx, foe, damage);
  return foe;
}

export const moves: Pick<Rules<Game>['feats'], Move> = {
  ram: { ...aimed, run: (ctx, { target }) => strike(ctx, target, 6) },
  dart: { ...aimed, run: (ctx, { target }) => strike(ctx, target, 3) },
  startle: {
    ...aimed,
    run: (ctx, { target }) =>
      ctx.addEffect({ kind: 'flinch', on: strike(ctx, target, 1), until: { at: 'roundEnd' } }),
  },
  singe: {
    ...aimed,
    run(ctx, { target }) {
      const foe = strike(ctx, target, 2);
      if (!effectOn(ctx, foe, 'burn')) ctx.addEffect({ kind: 'burn', on: foe });
    },
  },
  hitAndRun: {
    ...aimed,
    waits: true,
    *run(ctx, { target }) {
      strike(ctx, target, 4);
      const team = teamOf(ctx, ctx.actor);
      const [relief] = yield* ctx.choose(team, 'replacement', benchOf(ctx, team));
      if (!relief) return;
      const place = ctx.state[ctx.actor]!.place!;
      recall(ctx, ctx.actor);
      sendOut(ctx, relief, place);
    },
  },
  slipstream: {
    canDeclare: knows,
    run(ctx) {
      const team = teamOf(ctx, ctx.actor);
      const blowing = effectOn(ctx, team, 'slipstream');
      if (blowing) ctx.updateEffect(blowing, { until: THREE_ROUNDS });
      else ctx.addEffect({ kind: 'slipstream', on: team, until: THREE_ROUNDS });
    },
  },
  topsyTurvy: {
    canDeclare: knows,
    run(ctx) {
      const reversed = effectOn(ctx, ARENA, 'topsyTurvy');
      if (reversed) ctx.removeEffect(reversed.id);
      else ctx.addEffect({ kind: 'topsyTurvy', on: ARENA, until: THREE_ROUNDS });
    },
  },
};
