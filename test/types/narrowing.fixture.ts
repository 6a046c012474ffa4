import { defineRules, type ActionId, type BattleEvent, type Context } from 'roundkeeper';
import { battle, type Game, type Ship } from './program.fixture.js';
import { same } from './same.js';

declare const event: BattleEvent<Game>;
if (event.type === 'cue') same<typeof event.cue, Game['cue']>(true);
if (event.type === 'turnStart') same<typeof event.actor, Ship>(true);
if (event.type === 'request' && event.kind === 'activate') same<typeof event.options, Ship[]>(true);
if (event.type === 'actionStart' && event.action.feat === 'sail') {
  same<typeof event.action.target, number>(true);
}
// @ts-expect-error a round has no actor
if (event.type === 'roundEnd') console.log(event.actor);

battle.on('actionEnd', (_event) => same<typeof _event.id, ActionId>(true));
battle.on('change', (_event) => same<typeof _event.revision, number>(true));
// @ts-expect-error unknown event
battle.on('actionEnded', () => {});

interface Ailments {
  state: { hp: number };
  action: { feat: 'wait' };
  effect: { kind: 'burn'; data: { heat: number } } | { kind: 'mark'; data: string } | 'stun';
}

defineRules<Ailments>({
  feats: { wait: { run() {} } },
  effects: {
    burn: { turnEnd: (ctx, effect) => (ctx.state.hp -= effect.data.heat--) },
    mark: { expire: (_ctx, _effect) => same<typeof _effect.data, string>(true) },
    stun: { turnStart: (ctx) => ctx.endTurn() },
  },
});

declare const ctx: Context<Ailments>;
for (const effect of ctx.effects(0)) {
  if (effect.kind === 'burn') same<typeof effect.data.heat, number>(true);
}
ctx.addEffect({ kind: 'burn', on: 0, data: { heat: 2 }, until: { at: 'turnEnd', count: 2 } });
ctx.addEffect({ kind: 'stun', on: 0 });
// @ts-expect-error missing data
ctx.addEffect({ kind: 'burn', on: 0 });
// @ts-expect-error the data of another kind
ctx.addEffect({ kind: 'burn', on: 0, data: 'hot' });
// @ts-expect-error unknown kind
ctx.addEffect({ kind: 'chill', on: 0 });
