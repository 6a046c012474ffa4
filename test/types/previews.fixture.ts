// preview, odds and rig take the game's type from the battle or the rules.
import type { Battle, BattleEvent, Rules } from 'roundkeeper';
import { odds, preview, type Odds } from 'roundkeeper/ai';
import { rig } from 'roundkeeper/testing';
import { same } from './same.js';

type Unit = 'imp' | 'monk';
interface Game {
  state: { hp: Record<Unit, number> };
  actor: Unit;
  action: { feat: 'hit' | 'prick'; target: Unit } | { feat: 'rest' };
  effect: { kind: 'thorns'; data: number };
  choice: { discard: number };
}
declare const rules: Rules<Game>;

const { play, battle } = rig(rules, {
  state: { hp: { imp: 3, monk: 9 } },
  actors: ['imp', { id: 'monk', side: 'temple' }],
  setup(ctx) {
    same<typeof ctx.state, Game['state']>(true);
    ctx.addEffect({ kind: 'thorns', on: 'imp', data: 2 });
    // @ts-expect-error not an effect
    ctx.addEffect({ kind: 'horns', on: 'imp', data: 2 });
  },
  rolls: [20, true, 'imp'],
  picks: [0, [1, 2], null, { feat: 'rest' }],
});
same<typeof battle, Battle<Game>>(true);

const _events = play('imp', { feat: 'prick', target: 'monk' }, { rolls: [1] });
same<typeof _events, BattleEvent<Game>[]>(true);
// @ts-expect-error not an actor
play('ogre', { feat: 'rest' });
// @ts-expect-error it needs a target
play('imp', { feat: 'hit' });
// @ts-expect-error not a feat
play('imp', { feat: 'rest' }, { picks: [{ feat: 'nap' }] });
// @ts-expect-error the state is incomplete
rig(rules, { state: { hp: { imp: 3 } }, actors: [] });

const _preview = preview(battle, 'monk', { feat: 'hit', target: 'imp' }, { rolls: [6] });
same<typeof _preview.state, Game['state']>(true);
same<typeof _preview.events, BattleEvent<Game>[]>(true);
// @ts-expect-error not an actor
preview(battle, 'ogre', { feat: 'rest' });
// @ts-expect-error it takes no target
preview(battle, 'imp', { feat: 'rest', target: 'monk' });

const _odds = odds(battle, 'monk', { feat: 'hit', target: 'imp' }, ({ state }) => state.hp.imp);
same<typeof _odds, Odds<number>>(true);
// @ts-expect-error not a feat
odds(battle, 'monk', { feat: 'nap' }, () => 0);
