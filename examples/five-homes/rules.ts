import { Battle, defineRules } from 'roundkeeper';

export type Side = 'knight' | 'troll';
export type Game = {
  state: Record<Side, number>;
  action: { feat: 'strike' | 'mend' };
  cue: string;
};

export const foeOf = (side: unknown): Side => (side === 'knight' ? 'troll' : 'knight');

export const rules = defineRules<Game>({
  planning: 'onTurn',
  budget: 1,
  autoCommit: true,
  feats: {
    strike: {
      *run(ctx) {
        const foe = foeOf(ctx.actor);
        yield `The ${ctx.actor} swings`;
        ctx.state[foe] = Math.max(0, ctx.state[foe] - ctx.random.roll('d4+2'));
        yield `The ${foe} is down to ${ctx.state[foe]}`;
        if (ctx.state[foe] === 0) ctx.endBattle();
      },
    },
    mend: {
      *run(ctx) {
        const self = ctx.actor as Side;
        ctx.state[self] = Math.min(15, ctx.state[self] + 2);
        yield `The ${self} mends to ${ctx.state[self]}`;
      },
    },
  },
});

export const newBattle = (seed = Date.now() % 2 ** 32) =>
  new Battle(rules, { seed, state: { knight: 15, troll: 15 }, actors: ['knight', 'troll'] });

export const bots = {
  troll: () => ({ type: 'declare', actor: 'troll', action: { feat: 'strike' } }) as const,
};
