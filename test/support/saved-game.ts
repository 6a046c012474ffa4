// The game behind the format fixtures. Those must keep opening and replaying: do not change it.
import { Battle, byCharge, byInitiative, bySides, defineRules } from 'roundkeeper';

const common = {
  deck: { handSize: 2 },
  deadline: { ticks: 9 },
  budget: 3,
  effects: {
    burn: {
      turnStart: (ctx, { on, data }) => (ctx.state.hp[on] -= data.heat),
      expire: (ctx) => ctx.cue('smoke'),
    },
  },
  feats: {
    strike: {
      targeted: true,
      *run(ctx, { target }) {
        yield 'swing';
        ctx.addEffect({
          kind: 'burn',
          on: target,
          data: { heat: 1 },
          until: { at: 'turnEnd', count: 2 },
          endsWithSource: true,
        });
        ctx.offer(target, [{ feat: 'parry' }]);
        ctx.followUp({ feat: 'wound', target });
        ctx.schedule({ feat: 'wound', target }, { after: 2 });
        yield 'hit';
      },
    },
    parry: { run: (ctx) => ctx.ask(ctx.actor) },
    wound: {
      targeted: true,
      internal: true,
      run: (ctx, { target }) => (ctx.state.hp[target] -= ctx.random.roll('d6')),
    },
    wait: { run() {} },
  },
};

export const SAVED_GAMES = {
  initiative: defineRules({
    ...common,
    planning: 'simultaneous',
    order: byInitiative({ score: (ctx) => [ctx.random.roll('d4'), 1], ties: 'random' }),
  }),
  sides: defineRules({
    ...common,
    planning: 'onTurn',
    order: bySides({ activation: 'alternate' }),
  }),
  charge: defineRules({ ...common, planning: 'onTurn', order: byCharge({ speed: () => 12 }) }),
};

export function startSavedGame(rules, options = {}) {
  const deck = [{ id: 'a' }, { id: 'b', feat: 'strike' }, { id: 3 }];
  const actors = [
    { id: 'A', side: 'x', deck },
    { id: 'B', side: 'y' },
    { id: 0, side: 'x' },
  ];
  return new Battle(rules, {
    seed: 'fixture',
    state: { hp: { A: 99, B: 99, 0: 99 } },
    actors,
    ...options,
  });
}

/** Plays on by fixed answers until `stop` says so. */
export function playSavedGame(battle, stop) {
  while (!stop(battle)) {
    const [request] = battle.requests;
    if (battle.step()) continue;
    if (request.kind === 'activate') battle.activate(request.options.at(-1));
    else if (request.kind === 'react') battle.react(request.actor, 0);
    else {
      battle.tick(2);
      const card = battle.actorInfo(request.actor).deck?.hand[0]?.id;
      const target = request.actor === 'B' ? 'A' : 'B';
      battle.declare(
        request.actor,
        request.cause ? { feat: 'wait' } : { feat: 'strike', target, card },
      );
      battle.commit(request.actor);
    }
  }
  return battle;
}

export const atReaction = (battle) => battle.round === 2 && battle.requests[0]?.kind === 'react';

export const afterRound3 = (battle) => battle.round === 3 && battle.phase === 'idle';
