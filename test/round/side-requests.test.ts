import { Battle, bySides, defineRules } from 'roundkeeper';
import { expect, test } from 'vitest';
import { chooser } from '../support/random-rules.js';

const IDS = [0, 1, 2, 3, 4, 5, 6, 7];
const actors = IDS.map((id) => ({ id, side: id < 6 ? 'many' : 'few' }));
const aimed = (run) => ({ targeted: true, run: (ctx, { target }) => void run(ctx, target) });

const feats = {
  act: { run: (ctx) => void ctx.state.log.push(ctx.actor) },
  kill: aimed((ctx, id) => ctx.actors().length > 5 && ctx.leave(id)),
  delay: aimed((ctx, id) => ctx.delayTurn(id)),
  hurry: aimed((ctx, id) => ctx.actNext(id)),
  stop: aimed((ctx, id) => ctx.endTurn(id)),
  feed: aimed((ctx, id) => ctx.addBudget(id, 1)),
  turn: aimed((ctx, id) => ctx.updateActor(id, { side: ctx.sideOf(ctx.actor) })),
  offer: aimed((ctx, id) => ctx.offer(id, [{ feat: 'act' }])),
  ask: aimed((ctx, id) => ctx.ask(id)),
  quiz: {
    targeted: true,
    waits: true,
    *run(ctx, { target }) {
      ctx.state.log.push(yield* ctx.choose(target, 'quiz', ['a', 'b']));
    },
  },
};

function randomInput(dice) {
  const actor = dice.pick(IDS);
  const feat = dice.pick(Object.keys(feats));
  const declare = (action) => ({ type: 'declare', actor, action });
  return dice.pick([
    ...Array(4).fill(declare({ feat: 'act' })),
    ...Array(2).fill(declare(feat === 'act' ? { feat } : { feat, target: dice.pick(IDS) })),
    ...Array(2).fill({ type: 'commit', actor }),
    { type: 'react', actor, index: 0 },
    { type: 'choose', actor, indices: [1] },
  ]);
}

// Requests that nobody hears are kept from one action to the next, and numbered only when read.
test('a side that acts together has the same requests, whether or not they were heard', () => {
  let compared = 0;
  for (let seed = 0; seed < 60; seed++) {
    const rules = defineRules({
      order: bySides(),
      planning: 'onTurn',
      feats,
      ...(seed % 2 && { budget: 2, autoCommit: true }),
      ...(seed % 3 === 0 && { deadline: { ticks: 5 } }),
    });
    const [heard, unheard] = [0, 1].map(
      () => new Battle(rules, { seed, state: { log: [] }, actors }),
    );
    heard.on('request', () => {});
    const both = (use) => expect(use(unheard)).toEqual(use(heard));
    const dice = chooser(seed);
    for (let move = 0; move < 150; move++) {
      both((battle) => battle.runRound());
      const input = randomInput(dice);
      both((battle) => battle.apply(input));
      if (!dice.chance(0.2)) continue;
      // A single step stops in an action, where the side's requests are closed.
      if (dice.chance(0.4)) for (let steps = 0; steps < 3; steps++) both((battle) => battle.step());
      const [request] = heard.requests;
      if (request) compared++;
      const answer = { type: 'commit', actor: request?.actor ?? 0, request: request?.id };
      both(
        dice.pick([
          (battle) => battle.requests,
          (battle) => battle.checksum(),
          (battle) => battle.fork().requests,
          (battle) => battle.apply(answer),
          (battle) => battle.apply({ ...answer, request: undefined }),
          (battle) => IDS.map((id) => battle.legalActions(id)),
          (battle) => battle.tick(2),
        ]),
      );
    }
    both((battle) => battle.save());
  }
  expect(compared).toBeGreaterThan(1000);
});
