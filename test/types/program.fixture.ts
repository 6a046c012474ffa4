import { Battle, byInitiative, defineRules } from 'roundkeeper';

export type Ship = 'gull' | 'orca';
export interface Game {
  state: { hull: Record<Ship, number>; buoy: Record<Ship, number> };
  action: { feat: 'fire'; target: Ship } | { feat: 'sail'; target: number } | { feat: 'drift' };
  actor: Ship;
  cue: 'smoke' | 'splinters';
  defaultFeat: 'sail';
}

export const rules = defineRules<Game>({
  order: byInitiative({ score: (ctx) => ctx.random.roll('2d6') + ctx.state.hull[ctx.actor] }),
  budget: 3,
  defaultFeat: 'sail',
  feats: {
    fire: {
      targeted: true,
      canRun: (ctx, { target }) => ctx.has(target) || 'Already sunk',
      *run(ctx, { target }) {
        yield 'smoke';
        ctx.state.hull[target] -= 4;
        yield 'splinters';
        if (ctx.state.hull[target] < 1) ctx.leave(target);
      },
    },
    sail: {
      targeted: true,
      run(ctx, { target }) {
        ctx.state.buoy[ctx.actor] = target;
      },
    },
    drift: { run() {} },
  },
});

export const state = { hull: { gull: 6, orca: 9 }, buoy: { gull: 1, orca: 2 } };
export const battle = new Battle(rules, {
  seed: 12,
  state,
  actors: [
    { id: 'gull', side: 'navy' },
    { id: 'orca', side: 'pirates' },
  ],
});
battle.declare('gull', { target: 0 });
battle.declare('gull', { feat: 'fire', target: 'orca' });
battle.declare('orca', { feat: 'drift' });
await battle.playRound({ present: async (event) => console.log(event.type) });

new Battle(rules, { seed: 'harbour', state, actors: ['gull', 'orca'] });
