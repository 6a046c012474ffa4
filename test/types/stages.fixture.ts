// Stages, lineups and beats, and what they add to the unions.
import { byBeats, byLineup, defineRules } from 'roundkeeper';
import type { Battle, BattleEvent, Context, Input, Stage } from 'roundkeeper';
import { same } from './same.js';

interface Plain {
  state: { ready: boolean };
  action: { feat: 'walk' } | { feat: 'shoot' };
  actor: 'imp' | 'monk';
  effect: 'ward';
}
interface Game extends Plain {
  stage: 'move' | 'fire';
  event: 'uncommitted';
}
type Name = Game['stage'];

const feats = { walk: { run() {} }, shoot: { run() {} } };
defineRules<Game>({
  feats,
  stages: [
    { name: 'move', when: (ctx) => ctx.state.ready, feats: ['walk', 'shoot'], plays: ['walk'] },
    { name: 'fire', order: byBeats(), budget: (ctx) => ctx.round },
    {
      name: 'fire',
      order: byLineup({ lineup: (ctx) => ['imp', ['monk'], { pick: ctx.actors() }] }),
    },
    // @ts-expect-error unknown stage
    { name: 'mvoe' },
    // @ts-expect-error unknown feat
    { name: 'move', feats: ['wlak'] },
    // @ts-expect-error unknown feat
    { name: 'move', plays: ['wlak'] },
    // @ts-expect-error unknown actor
    { name: 'move', order: byLineup({ lineup: () => ['ogre'] }) },
  ],
  // @ts-expect-error a stage's hook has no actor
  hooks: { stageEnd: (ctx) => ctx.actor },
});

declare const ctx: Context<Game>;
declare const battle: Battle<Game>;
same<Stage<Game>['name'], Name>(true);
same<typeof ctx.stage, Name | undefined>(true);
same<typeof battle.stage, Name | undefined>(true);
same<ReturnType<typeof battle.view>['stage'], Name | undefined>(true);
same<ReturnType<typeof battle.forecast>[number]['stage'], Name | undefined>(true);
same<(typeof ctx.beat)[number]['action']['feat'], 'walk' | 'shoot'>(true);
battle.on('stageStart', (_event) => same<typeof _event.stage, Name>(true));
ctx.addEffect({ kind: 'ward', on: 'imp', until: { at: 'stageEnd', stage: 'fire' } });
// @ts-expect-error unknown stage
ctx.addEffect({ kind: 'ward', on: 'imp', until: { at: 'turnEnd', stage: 'fier' } });

type Added<G extends Plain> = Exclude<BattleEvent<G>['type'], BattleEvent['type']>;
same<Added<Plain>, never>(true);
same<Added<Game>, 'stageStart' | 'stageEnd' | 'uncommitted'>(true);
same<Added<Plain & { stage: Name }>, 'stageStart' | 'stageEnd'>(true);
same<Added<Plain & { stage: { width: number } }>, never>(true);
same<Extract<BattleEvent<Plain>['type'], 'stageStart' | 'stageEnd' | 'uncommitted'>, never>(true);
same<Extract<Input<Plain>['type'], 'uncommit'>, never>(true);
same<Exclude<Input<Game>['type'], Input<Plain>['type']>, 'uncommit'>(true);

declare const plain: Battle<Plain>;
declare const plainCtx: Context<Plain>;
plain.on('uncommitted', (_event) => same<typeof _event.actor, Plain['actor']>(true));
// @ts-expect-error a game without stages has no stage's end
plainCtx.addEffect({ kind: 'ward', on: 'imp', until: { at: 'stageEnd' } });
