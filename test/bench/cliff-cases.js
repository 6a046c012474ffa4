// What the cliffs section times. Each case takes a size, and gives a function that does the work once.
import assert from 'node:assert/strict';
import { Battle, byInitiative, bySides, defineRules } from './library.js';

const ids = (size) => Array.from({ length: size }, (_, id) => id);
const twoSides = (size) => ids(size).map((id) => ({ id, side: id % 2 ? 'odd' : 'even' }));
const count = (ctx) => void ctx.state.count++;
const start = (rules, actors, options) =>
  new Battle(defineRules(rules), { seed: 1, state: { count: 0 }, actors, ...options });

/** Gives `work`, with a check that the rules count to `expected` in it. */
const counted = (battle, expected, work) => () => {
  battle.state.count = 0;
  work();
  assert.equal(battle.state.count, expected);
};

/** A round in which one actor plays an action `size` times. */
function repeated(battle, size, expected) {
  return counted(battle, expected, () => {
    for (let each = 0; each < size; each++) battle.declare(0, { feat: 'act' });
    battle.runRound();
  });
}

function stackedEffects(size) {
  const run = (ctx) => {
    ctx.addEffect({ kind: 'bleed', on: 1, until: { at: 'turnEnd' } });
    ctx.removeEffect(ctx.addEffect({ kind: 'bleed', on: 1 }));
  };
  const effects = { bleed: { turnStart: count, expire: count } };
  return repeated(start({ effects, feats: { act: { run } } }, [0, 1]), size, 3 * size);
}

/** One action edits the initiative of every actor. */
const initiativeOfAll = (edit) => (size) => {
  const order = byInitiative({ score: (ctx) => ctx.random.int(1, 1e6) });
  const run = (ctx) => ctx.actors().forEach((id) => edit(ctx, id) && count(ctx));
  const hooks = { roundStart: (ctx) => void ctx.followUp({ feat: 'act' }, 0) };
  const battle = start({ order, hooks, feats: { act: { run } } }, ids(size));
  return counted(battle, size, () => battle.runRound());
};

/** Each actor is asked, declares one action and commits. The requests are learnt from events. */
const askedInTurn = (activation, options) => (size) => {
  const rules = {
    order: bySides({ activation }),
    planning: 'onTurn',
    feats: { act: { run: count } },
  };
  const battle = start(rules, twoSides(size), options);
  const asked = new Set();
  battle.on('turnStart', ({ actor }) => asked.add(actor));
  return counted(battle, size, () => {
    while (battle.runRound() === 'waiting') {
      if (!asked.size) battle.activate(battle.requests[0].options[0]);
      for (const id of asked) {
        battle.declare(id, { feat: 'act' });
        battle.runRound();
        battle.commit(id);
        asked.delete(id);
        break;
      }
    }
  });
};

export const CASES = [
  ['effects on one actor: added, counted down and removed', 300, stackedEffects],
  [
    '`setInitiative` on every actor',
    100,
    initiativeOfAll((ctx, id) => ctx.setInitiative(id, ctx.random.int(1, 1e6))),
  ],
  ['`rescore` of each actor', 100, initiativeOfAll((ctx, id) => ctx.rescore(id))],
  ['a side acts together', 50, askedInTurn('all')],
  ['a side acts together, with `undo`', 50, askedInTurn('all', { undo: true })],
  ['sides alternate', 50, askedInTurn('alternate')],
];
