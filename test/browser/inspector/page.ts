// Puts the library and a few battles where the inspector's tests can reach them.
import * as library from 'roundkeeper';
import { mountInspector } from 'roundkeeper/inspector';
import { openTable } from 'roundkeeper/table';
import { strict } from 'roundkeeper/testing';
import { newBattle as charge } from '../../../examples/charge-time/rules.js';
import { newBattle as cards } from '../../../examples/deckbuilder/rules.js';
import { newBattle as squad } from '../../../examples/squad/rules.js';
import { playAtRandom, randomBattle } from '../../support/random-rules.js';

const { Battle, byInitiative, defineRules } = library;

const foes = (ctx) => ctx.actors().filter((id) => ctx.sideOf(id) !== ctx.sideOf(ctx.actor));

const rules = defineRules({
  planning: 'onTurn',
  order: byInitiative({ score: (ctx) => ctx.state.units[ctx.actor].speed }),
  effects: { dazed: { roundStart: (ctx, effect) => ctx.delayTurn(effect.on) } },
  feats: {
    strike: {
      targeted: true,
      options: foes,
      run(ctx, { target }) {
        ctx.offer(target, [{ feat: 'duck' }]);
        ctx.followUp({ feat: 'wound', target });
      },
    },
    wound: {
      internal: true,
      targeted: true,
      run: (ctx, { target }) => ctx.state.units[target].hp--,
    },
    duck: { internal: true, run: (ctx) => ctx.state.units[ctx.actor].hp++ },
    whistle: { run: (ctx) => ctx.actNext('mule') },
    howl: {
      run(ctx) {
        ctx.addEffect({ kind: 'dazed', on: 'knight', data: { depth: 2 } });
        ctx.schedule({ feat: 'wound', target: 'archer' }, { after: 2 });
      },
    },
    loot: {
      waits: true,
      *run(ctx) {
        ctx.state.bag = yield* ctx.choose(ctx.actor, 'take', ['rope', 'lamp', 'key'], { min: 2 });
      },
    },
    march: {
      *run(ctx) {
        for (let step = 0; step < 3; step++) yield ++ctx.state.steps;
      },
    },
  },
});

function road(options = {}) {
  const speeds = { wolf: 19, knight: 14, archer: 14, mule: 2 };
  const units = Object.entries(speeds).map(([id, speed]) => [id, { hp: 9, speed }]);
  const actors = Object.keys(speeds).map((id) => ({ id, side: id === 'wolf' ? 'wild' : 'party' }));
  const state = { units: Object.fromEntries(units), steps: 0 };
  return new Battle(rules, { state, actors, seed: 1, record: true, undo: true, ...options });
}

function show(battle) {
  const unmount = mountInspector(battle, document.querySelector('#box'));
  Object.assign(window, { battle, unmount });
  return battle;
}

const games = { road, charge, cards, squad, randomBattle, playAtRandom };
Object.assign(window, { kit: { ...library, ...games, mountInspector, openTable, strict, show } });
