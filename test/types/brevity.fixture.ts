import { Battle, byInitiative, defineRules, type Feat } from 'roundkeeper';
import { same } from './same.js';

interface Least {
  state: { log: string[]; at: { x: number }; seen: Set<string> };
  action: { feat: 'say'; target: string } | { feat: 'hop' | 'nap' };
}

const least = defineRules<Least>({
  feats: {
    say: { targeted: true, run: (ctx, { target }) => ctx.state.log.push(target) },
    hop: {
      *run() {
        yield { any: 'cue' };
      },
    },
    nap: { run: (ctx) => ctx.leave(ctx.actor) },
  },
  hooks: { roundEnd: (ctx) => ctx.endBattle(), turnEnd: (ctx) => (ctx.state.log = []) },
  ai: (ctx) => (ctx.round > 1 ? [{ feat: 'say', target: 'hi' }, { feat: 'nap' }] : undefined),
});
const battle = new Battle(least, {
  state: { log: [], at: { x: 0 }, seen: new Set<string>() },
  actors: [0, 'b'],
});
battle.declare(0, { feat: 'hop' });
same<typeof battle.state, Least['state']>(true);
// @ts-expect-error the game has no default feat
battle.declare(0, { target: 'hi' });

export const shorthands: Feat<Least>[] = [
  { run: (ctx) => ctx.followUp({ feat: 'nap' }) },
  { run: (ctx) => ctx.state.log.pop() },
  { run: (ctx) => ctx.random.shuffle(ctx.state.log) },
  { run: (ctx) => (ctx.state.at = { x: 1 }) },
  { run: (ctx) => ctx.state.seen.add('door') },
];

const untyped = defineRules({
  order: byInitiative({ score: (ctx) => ctx.random.roll('d6') }),
  defaultFeat: 'say',
  feats: {
    say: { targeted: true, run: (ctx, { target }) => ctx.cue(target) },
    nap: { run: (ctx) => ctx.followUp({ feat: 'say', target: 'zzz', volume: 1 }) },
  },
  effects: { stun: { turnStart: (ctx) => ctx.endTurn() } },
});
const loose = new Battle(untyped, { state: {}, actors: ['a', 1] });
loose.declare('a', { feat: 'nap' });
loose.declare('a', { feat: 'say', target: 3 });
loose.declare(1, { target: 'hi' });
// @ts-expect-error async feat
defineRules({ feats: { nap: { async run() {} } } });

// Generated and shared actions often group several feats in one member.
interface Grouped {
  state: null;
  action: { feat: 'walk' | 'dash'; target: number };
  defaultFeat: 'walk';
}
declare const grouped: Battle<Grouped>;
grouped.declare('a', { target: 2 });
// @ts-expect-error mistyped target
grouped.declare('a', { target: '2' });
