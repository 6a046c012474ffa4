// Feats and helpers that are written outside defineRules.
import {
  defineRules,
  type Context,
  type FeatOf,
  type GameTypes,
  type QueryContext,
  type RoundContext,
} from 'roundkeeper';
import type { Game, Ship } from './program.fixture.js';
import { same } from './same.js';

function sink(ctx: RoundContext<Game>, ship: Ship) {
  ctx.state.hull[ship] -= ctx.random.roll('d6');
  ctx.followUp({ feat: 'drift' }, ship);
  // @ts-expect-error a round hook has no actor
  ctx.leave(ctx.actor);
  // @ts-expect-error so a queued action must name one
  ctx.enqueue({ feat: 'drift' });
}

const fire: FeatOf<Game, 'fire'> = {
  targeted: true,
  options: (ctx) => ctx.actors(),
  *run(ctx, { target }) {
    same<typeof target, Ship>(true);
    yield 'smoke';
    sink(ctx, target);
    yield 'splinters';
  },
};
const drift = { run: (ctx) => sink(ctx, ctx.actor) } satisfies FeatOf<Game, 'drift'>;
class Sail implements FeatOf<Game, 'sail'> {
  readonly targeted = true;
  run(ctx: Context<Game>, { target }: { target: number }) {
    ctx.state.buoy[ctx.actor] = target;
  }
}
const sail = new Sail();

defineRules<Game>({
  feats: { fire, sail, drift },
  hooks: { roundStart: (ctx) => sink(ctx, 'gull'), turnEnd: (ctx) => sink(ctx, ctx.actor) },
  effects: { leak: { roundEnd: (ctx) => sink(ctx, ctx.actor) } },
});
// @ts-expect-error a feat under another's name
defineRules<Game>({ feats: { fire, sail: fire, drift } });
// @ts-expect-error a feat with a target must say so
export const silent: FeatOf<Game, 'fire'> = { run() {} };
// @ts-expect-error a feat without a target must not
export const aimed: FeatOf<Game, 'drift'> = { targeted: true, run() {} };
// @ts-expect-error a feat that the game does not have
export type Ram = FeatOf<Game, 'ram'>;

declare const query: QueryContext<Game>;
// @ts-expect-error a query cannot edit
sink(query, 'gull');

export const forAnyGame = <G extends GameTypes>(ctx: Context<G>): RoundContext<G> => ctx;

interface Twins {
  state: number;
  action: { feat: 'jab' | 'kick'; target: string } | { feat: 'rest' };
}
const blow: FeatOf<Twins, 'jab'> = {
  targeted: true,
  run: (ctx, { target }) => ctx.leave(target),
};
defineRules<Twins>({
  feats: { jab: blow, kick: { targeted: true, run() {} }, rest: { run() {} } },
});

const untyped: FeatOf<GameTypes, 'poke'> = {
  targeted: true,
  run: (_ctx, { target }) => String(target),
};
defineRules({ feats: { poke: untyped } });
