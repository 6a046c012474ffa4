import type { QueryContext, RoundContext, Rules } from 'roundkeeper';
import { canShoot } from './combat.js';
import { distance } from './grid.js';
import type { Game } from './types.js';
import { profileOf, unitOf } from './units.js';

export const COUNTER_RANGE = 2;
export const RECOIL = 25;

export const effectOn = (
  ctx: Pick<QueryContext<Game>, 'effects'>,
  id: string,
  kind: Game['effect'],
) => ctx.effects(id).find((effect) => effect.kind === kind);

/** Gives a unit that enters the battle the lasting effect of its talent. */
export function equip(ctx: RoundContext<Game>, id: string): void {
  const { talent } = profileOf(ctx.state, id);
  if (talent === 'counter') ctx.addEffect({ kind: 'riposte', on: id });
}

export const effects: Rules<Game>['effects'] = {
  watching: {
    scope: 'all',
    triggers: {
      // It only signs up. The walk plays the shots, so that they land between two steps.
      stepped(ctx, { on }, { watchers }) {
        if (canShoot(ctx.state, on, ctx.actor)) watchers.push(on);
      },
    },
  },
  riposte: {
    triggers: {
      attacked(ctx, { on }, { by }) {
        const gap = distance(unitOf(ctx.state, on).at, unitOf(ctx.state, by).at);
        if (gap <= COUNTER_RANGE) ctx.followUp({ feat: 'counter', target: by });
      },
    },
  },
  rallied: { modify: { aim: (_, __, aim) => aim + 20, damage: (_, __, damage) => damage + 1 } },
  braced: { modify: { defence: (_, __, defence) => defence + 25 } },
  recoil: { modify: { aim: (_, __, aim) => aim - RECOIL } },
  // The bearer has had this stage's point back.
  refunded: {},
};
