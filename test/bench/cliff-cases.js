// What the cliffs section times. Each case takes a size, and gives a function that does the work once.
import assert from 'node:assert/strict';
import { Battle, byBeats, byInitiative, byLineup, bySides, defineRules } from './library.js';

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

/** Each action adds an effect to its actor, adds and removes another, and reads a stat. */
function stackedEffects(size) {
  const run = (ctx) => {
    ctx.addEffect({ kind: 'bleed', on: 0, until: { at: 'turnEnd', count: 0 } });
    ctx.removeEffect(ctx.addEffect({ kind: 'bleed', on: 0 }));
    ctx.stat('speed', 0, 1);
  };
  const effects = { bleed: { turnEnd: count, expire: count, modify: { armor: () => 0 } } };
  return repeated(start({ effects, feats: { act: { run } } }, [0]), size, 3 * size);
}

/** A round in which every actor plays `run` once. The rules count to `perActor` for each. */
const everyoneActs =
  (run, rules = () => ({}), perActor = 1) =>
  (size) => {
    const more = rules(size);
    const battle = start({ feats: { act: { run } }, ...more }, twoSides(size));
    return counted(battle, perActor * size, () => {
      if (!more.ai) for (let id = 0; id < size; id++) battle.declare(id, { feat: 'act' });
      battle.runRound();
    });
  };

/** A round that opens with one action, in which the rules count to `size`. */
const oneAction =
  (feat, rules = {}) =>
  (size) => {
    const hooks = { roundStart: (ctx) => void ctx.followUp({ feat: 'act' }, 0) };
    const battle = start({ hooks, feats: { act: feat }, ...rules }, twoSides(size));
    return counted(battle, size, () => {
      battle.runRound();
      for (const { actor } of battle.requests) {
        battle.choose(actor, [0]);
        battle.runRound();
      }
    });
  };

const rolled = byInitiative({ score: (ctx) => ctx.random.int(1, 1e6) });

/** One action edits the initiative of every actor. */
const initiativeOfAll = (edit) =>
  oneAction(
    { run: (ctx) => ctx.actors().forEach((id) => edit(ctx, id) && count(ctx)) },
    { order: rolled },
  );

/** All leave before their turns, and join again, the last first. */
const rejoinAll = (order, late) =>
  oneAction(
    {
      run(ctx) {
        const specs = ctx.actors().map((id) => ({ id, side: ctx.sideOf(id) }));
        for (const { id } of specs) ctx.leave(id);
        for (const spec of specs.reverse()) ctx.join(spec, { late });
        ctx.state.count += specs.length;
      },
    },
    { order },
  );

/** As many again join, and leave before their turns. */
const summonAll = (order, late) =>
  oneAction(
    {
      run(ctx) {
        const summons = ctx.actors().map((id) => `summon ${id}`);
        for (const id of summons) ctx.join({ id, side: 'odd' }, { late });
        for (const id of summons) if (ctx.leave(id)) count(ctx);
      },
    },
    { order },
  );

/** Each actor upholds an effect for its side, which hears a trigger that is not the one fired. */
const banners = everyoneActs(
  (ctx) => {
    ctx.addEffect({ kind: 'banner', on: ctx.actor, until: { at: 'roundEnd' } });
    ctx.trigger('hit', ctx.actor);
    ctx.state.count += ctx.stat('speed', ctx.actor, 1);
  },
  () => ({ effects: { banner: { scope: 'side', triggers: { rout: count } } } }),
);

const hastened = everyoneActs(count, () => ({
  planning: 'onTurn',
  ai: () => [{ feat: 'act' }],
  effects: { haste: {} },
  hooks: {
    turnStart: (ctx) =>
      void ctx.addEffect({ kind: 'haste', on: ctx.actor, until: { at: 'turnEnd', count: 0 } }),
  },
}));

const beats = () => ({ order: byBeats() });

const chooseAll = {
  *run(ctx) {
    const wishes = ctx.actors().map((actor) => ({ actor, options: ['yes', 'no'] }));
    const answers = yield* ctx.chooseAll('vote', wishes);
    ctx.state.count += answers.length;
  },
  waits: true,
};

function decks(size) {
  const deck = ids(10).map((id) => ({ id }));
  const rules = {
    deck: { handSize: 3 },
    hooks: { cardsMoved() {} },
    feats: { act: { run: count } },
  };
  const battle = start(
    rules,
    ids(size).map((id) => ({ id, deck })),
  );
  return counted(battle, size, () => {
    for (let id = 0; id < size; id++) battle.declare(id, { feat: 'act' });
    battle.runRound();
  });
}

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
  ['effects of a whole side, with triggers and stats', 100, banners],
  ['effects for one turn, while a side acts together', 100, hastened],
  [
    'a lineup',
    100,
    everyoneActs(count, (size) => ({ order: byLineup({ lineup: () => ids(size) }) })),
  ],
  [
    'a lineup of one group',
    100,
    everyoneActs(count, (size) => ({ order: byLineup({ lineup: () => [ids(size)] }) })),
  ],
  [
    'a lineup in which one actor has every other turn',
    100,
    everyoneActs(count, (size) => ({
      order: byLineup({ lineup: () => ids(size).flatMap((id) => [0, id]) }),
    })),
  ],
  [
    'a lineup of picks from one pool',
    10,
    everyoneActs(count, (size) => ({
      order: byLineup({
        lineup: () =>
          ids(size).map((id) => ({ pick: ids(size).filter((each) => each % 2 === id % 2) })),
      }),
    })),
  ],
  ['a beat', 100, everyoneActs(count, beats)],
  [
    'a beat in which each actor leaves',
    100,
    everyoneActs((ctx) => {
      const spec = { id: ctx.actor, side: ctx.sideOf(ctx.actor) };
      count(ctx);
      ctx.enqueue({ feat: 'act' });
      ctx.leave(spec.id);
      ctx.join(spec);
    }, beats),
  ],
  [
    'a beat of feats that wait',
    20,
    everyoneActs(count, () => ({
      ...beats(),
      feats: {
        act: {
          waits: true,
          *run(ctx) {
            yield* ctx.play({ feat: 'inner' });
          },
        },
        inner: { run: count },
      },
    })),
  ],
  [
    'stages',
    100,
    everyoneActs(count, () => ({
      stages: [
        { name: 'move', order: rolled },
        { name: 'fight', order: bySides() },
      ],
    })),
  ],
  ['fog', 20, everyoneActs(count, () => ({ fog: { actor: () => true } }))],
  ['`chooseAll`, answered one by one', 50, oneAction(chooseAll)],
  ['decks, with a `cardsMoved` hook', 50, decks],
  ['all leave and rejoin, by sides', 100, rejoinAll(bySides())],
  ['all leave and rejoin, by initiative', 100, rejoinAll(rolled)],
  ['summons in mid-round, by sides', 100, summonAll(bySides())],
  ['summons in mid-round, by initiative', 100, summonAll(rolled)],
  [
    'summons in mid-round that go next',
    100,
    summonAll(byLineup({ lineup: (ctx) => ctx.actors() }), 'next'),
  ],
];
