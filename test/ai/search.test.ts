import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import {
  Battle,
  byBeats,
  byCharge,
  byInitiative,
  byLineup,
  bySides,
  defineRules,
} from 'roundkeeper';
import { preview, searchBot } from 'roundkeeper/ai';
import { describe, expect, test } from 'vitest';
import { PLANNINGS } from '../support/battles.js';
import { nim, pickFrom, playOn, race, score, start, take } from './games.js';

const botOf = (more = {}) => searchBot({ score, iterations: 300, seed: 1, ...more });
const targetOf = (battle, more = {}, side = 'A') => botOf(more).decide(battle, side).action?.target;
const ending = (result) => ({ run: (ctx) => ctx.endBattle(result) });

describe('good play', () => {
  const ORDERS = {
    sides: bySides(),
    alternate: bySides({ activation: 'alternate' }),
    initiative: byInitiative({ score: (ctx) => (ctx.actor === 'A' ? 2 : 1) }),
    charge: byCharge({ speed: () => 10 }),
    lineup: byLineup({ lineup: () => [{ pick: ['A'] }, 'B'] }),
  };
  test.each(Object.keys(ORDERS))('it wins nim against itself, by %s', (name) => {
    const battle = start({ ...nim, order: ORDERS[name] }, { state: { left: 7 } });
    const bot = botOf({ iterations: 600 });
    const left = [];
    battle.on('turnEnd', ({ actor }) => actor === 'A' && left.push(battle.state.left));
    while (battle.phase !== 'over') {
      const [{ side }] = battle.requests;
      expect(battle.apply(bot.decide(battle, side), { side })).toEqual({ ok: true });
      playOn(battle);
    }
    expect([left[0], battle.result]).toEqual([4, 'A']);
  });

  const dig = pickFrom([1, 5, 2], (ctx, { target }) => (ctx.state[ctx.actor] += target));
  const gold = { score: ({ state }, side) => Math.min(1, state[side] / 10), depth: 1 };

  test.each(PLANNINGS)('what is planned is played before it is scored: %s', (planning) => {
    const options = {
      state: { A: 0, B: 0 },
      actors: planning === 'ahead' ? ['B', 'A'] : ['A', 'B'],
    };
    const battle = start({ planning, feats: { dig } }, options);
    const input = botOf({ ...gold, iterations: 40 }).decide(battle, 'A');
    expect([input.action.target, battle.apply(input, { side: 'A' }).ok]).toEqual([5, true]);
  });

  test('it plans a stage ahead, for a beat', () => {
    const stages = [
      { name: 'plot', planning: 'simultaneous', feats: ['dig'], plays: [] },
      { name: 'act', planning: 'free', order: byBeats(), feats: [], plays: ['dig'] },
    ];
    const battle = start({ stages, feats: { dig } }, { state: { A: 0, B: 0 } });
    expect(targetOf(battle, { ...gold, iterations: 40 })).toBe(5);
  });

  test('between rounds it expects a foe to declare, unless the ai plays it', () => {
    const feats = {
      go: pickFrom(['bold', 'shy'], (ctx, { target }) => {
        if (ctx.actor === 'A') return void (ctx.state.A = target);
        const mine = ctx.state.A === 'bold' ? Number(target === 'shy') : 0.5;
        ctx.endBattle({ A: ctx.state.A ? mine : 0, B: 1 - mine });
      }),
    };
    expect(targetOf(start({ planning: 'free', feats }))).toBe('shy');
    const ai = () => [{ feat: 'go', target: 'shy' }];
    expect(targetOf(start({ planning: 'free', feats, ai }))).toBe('bold');
  });

  test('each of three sides looks after itself', () => {
    // C could ruin A, but not without loss. B gains by it, and so would.
    const outcomes = {
      B: { kind: { A: 1, B: 0.2, C: 0.5 }, cruel: { A: 0, B: 0.9, C: 0.5 } },
      C: { kind: { A: 0.8, B: 0.5, C: 0.9 }, cruel: { A: 0, B: 1, C: 0.1 } },
    };
    const battle = start(
      {
        feats: {
          trust: {
            ...pickFrom(['B', 'C'], function* (ctx, { target }) {
              const [mood] = yield* ctx.choose(target, 'mood', ['kind', 'cruel']);
              ctx.endBattle(outcomes[target][mood]);
            }),
            waits: true,
          },
          settle: ending({ A: 0.6, B: 0.5, C: 0.5 }),
        },
        hooks: { turnEnd: (ctx) => ctx.endBattle({ A: 0, B: 0, C: 0 }) },
      },
      { actors: ['A', 'B', 'C'] },
    );
    expect(targetOf(battle)).toBe('C');
  });

  test('it foresees a reaction, and makes one', () => {
    const feats = {
      lunge: {
        run(ctx) {
          ctx.offer('B', [{ feat: 'flinch' }, { feat: 'riposte' }]);
          ctx.followUp({ feat: 'hit' });
        },
      },
      truce: ending({ A: 0.5, B: 0.5 }),
      hit: { internal: true, ...ending('A') },
      flinch: { internal: true, run() {} },
      riposte: { internal: true, ...ending('B') },
    };
    const battle = start({ feats, canCommit: () => false });
    expect(botOf().decide(battle, 'A').action.feat).toBe('truce');
    battle.declare('A', { feat: 'lunge' });
    expect(botOf().decide(playOn(battle), 'B')).toEqual({ type: 'react', actor: 'B', index: 1 });
  });

  test('it follows a game of choices by what they do to the state', () => {
    function* play(ctx) {
      for (let turn = 0; ctx.state.left > 0; turn++) {
        const actor = 'AB'[turn % 2];
        const [count] = yield* ctx.choose(actor, 'take', [1, 2, 3]);
        if ((ctx.state.left -= count) <= 0) ctx.endBattle(actor);
      }
    }
    const rules = {
      feats: { play: { waits: true, run: play } },
      hooks: { roundStart: (ctx) => ctx.followUp({ feat: 'play' }, 'A') },
    };
    for (const left of [5, 6, 7]) {
      const { indices } = botOf({ iterations: 600 }).decide(start(rules, { state: { left } }), 'A');
      expect(indices).toEqual([left - 5]);
    }
  });

  test('it counts on seeing a roll before it decides', () => {
    // Blind, the gamble is worth 0.5. Keeping only a good roll makes it 0.75.
    function* gamble(ctx) {
      ctx.state.roll = ctx.random.int(0, 1);
      const [keeps] = yield* ctx.choose('A', 'keep', [true, false]);
      ctx.endBattle({ A: keeps ? ctx.state.roll : 0.5 });
    }
    const feats = { gamble: { waits: true, run: gamble }, safe: ending({ A: 0.6 }) };
    const battle = start({ feats, canCommit: () => false }, { actors: ['A'] });
    expect(botOf({ iterations: 1500 }).decide(battle, 'A').action.feat).toBe('gamble');
  });

  test('an option that comes many times is not the worse for it', () => {
    const go = pickFrom([0.6, 0.6, 0.6, 0.6, 0.6, 0.6, 0.58], (ctx, { target }) =>
      ctx.endBattle({ A: target }),
    );
    const hooks = { turnEnd: (ctx) => ctx.endBattle({ A: 0 }) };
    expect(targetOf(start({ feats: { go }, hooks }), { iterations: 30 })).toBe(0.6);
  });

  test('a bot that cannot lose does not dawdle', () => {
    const battle = start({ feats: { rest: { run() {} }, win: ending('A') } }, { actors: ['A'] });
    for (let seed = 0; seed < 10; seed++)
      expect(botOf({ seed, iterations: 30 }).decide(battle, 'A').action?.feat).toBe('win');
  });
});

describe('targets that are objects', () => {
  const hit = {
    targeted: true,
    options: (ctx) => ctx.state.units.filter((unit) => !unit.hidden),
    run: (ctx, { target }) => ctx.endBattle({ A: Number(--target.hp === 0) }),
  };

  test("the input holds the real battle's own, and the search leaves it alone", () => {
    const units = [{ hp: 3 }, { hp: 1 }, { hp: 3 }];
    const battle = start({ feats: { hit } }, { state: { units }, actors: ['A'] });
    expect(targetOf(battle)).toBe(units[1]);
    expect(units).toEqual([{ hp: 3 }, { hp: 1 }, { hp: 3 }]);
  });

  test('one is known by its id where a guess moves and changes it', () => {
    const units = [{ id: 'x', hidden: true }, ...[3, 1, 3].map((hp, id) => ({ id, hp }))];
    function guess({ state, random }) {
      state.units = state.units.filter((unit) => !unit.hidden);
      for (const unit of state.units) unit.mood = random.float();
    }
    const battle = start({ feats: { hit }, fog: { guess } }, { state: { units }, actors: ['A'] });
    expect(targetOf(battle)).toBe(units[2]);
  });

  test('an instance of a class, which copies would share, is refused', () => {
    const battle = start({
      budget: 2,
      feats: { poke: { targeted: true, run() {} } },
      planning: 'ahead',
    });
    battle.declare('B', { feat: 'poke', target: new (class Unit {})() });
    expect(() => botOf().decide(battle, 'B')).toThrow(/instance of a class/);
  });
});

describe('it always ends', () => {
  test('in a game that never ends', () => {
    const battle = start({ budget: undefined, autoCommit: false, feats: { rest: { run() {} } } });
    expect(battle.legalInputs('A')).toContainEqual(botOf({ iterations: 5 }).decide(battle, 'A'));
  });

  test('in a game that never asks again', () => {
    const rounds = new Set();
    const battle = start({
      feats: { rest: { run() {} } },
      ai: (ctx) => (ctx.round > 1 || ctx.actor === 'B' ? [] : undefined),
    });
    const note = ({ round }) => (rounds.add(round), 0.5);
    botOf({ score: note, iterations: 5, depth: 10 }).decide(battle, 'A');
    expect([...rounds]).toEqual([10]);
  });

  test('where a plan never ends, or a side has no legal input', () => {
    const feats = { rest: pickFrom([1, 2], () => {}) };
    const endless = {
      planning: 'ahead',
      budget: undefined,
      autoCommit: false,
      feats,
      canCommit: () => false,
    };
    expect([1, 2]).toContain(targetOf(start(endless), { iterations: 4 }, 'B'));
    const stuck = {
      feats,
      canDeclare: (ctx) => ctx.actor === 'A',
      canCommit: (ctx) => ctx.actor === 'A',
    };
    expect(botOf({ iterations: 9 }).decide(start(stuck), 'A').actor).toBe('A');
  });
});

describe('consider and playout', () => {
  const nimOf = (left) => start(nim, { state: { left } });
  const taking = (actor, target) => ({ type: 'declare', actor, action: { feat: 'take', target } });

  test('only what consider keeps is tried, in its order', () => {
    const consider = (_, side) => [taking(side, 3), taking(side, 2)];
    expect(targetOf(nimOf(5), { consider, iterations: 1 })).toBe(3);
    expect([2, 3]).toContain(targetOf(nimOf(5), { consider }));
    expect(targetOf(nimOf(6), { consider })).toBe(2);
  });

  test('a low rank is reached in time', () => {
    const options = [...Array(12).keys()];
    const go = pickFrom(options, (ctx, { target }) => ctx.endBattle({ A: Number(target === 11) }));
    const battle = start({ feats: { go } }, { actors: ['A'] });
    const consider = (_, __, inputs) => inputs;
    expect(targetOf(battle, { consider, iterations: 20 })).not.toBe(11);
    expect(targetOf(battle, { consider, iterations: 200 })).toBe(11);
  });

  test('playout stands for a foe that consider leaves to it', () => {
    // Four stones lose to good play, but not to a foe that always takes one.
    const more = {
      consider: (_, side, inputs) => (side === 'A' ? inputs : []),
      playout: (_, side) => (side === 'B' ? taking('B', 1) : undefined),
    };
    const results = [];
    const note = (battle, side) => (results.push(battle.result), score(battle, side));
    expect([1, 2]).toContain(targetOf(nimOf(4), { ...more, score: note }));
    expect(results.filter((winner) => winner === 'A').length).toBeGreaterThan(250);
    expect(targetOf(nimOf(4), { consider: () => [], playout: (_, side) => taking(side, 2) })).toBe(
      2,
    );
  });

  test('they never get the real battle, and may look ahead in the middle of a feat', () => {
    const battle = start(race, { state: { A: 0, B: 0 } });
    const kinds = new Set();
    function playout(copy) {
      expect(copy).not.toBe(battle);
      kinds.add(copy.requests[0].kind);
      preview(copy, 'A', { feat: 'run', target: 1 });
    }
    botOf({ playout, iterations: 5 }).decide(battle, 'A');
    expect(kinds).toEqual(new Set(['choose', 'declare']));
  });
});

test('a random playout plays the legal inputs, and all about equally often', () => {
  const run = (ctx, action) => (ctx.state.last = JSON.stringify(action));
  const feats = {
    bare: { run },
    walk: { ...pickFrom([1, 2, 3, { x: 4 }], run), canDeclare: (_, { target }) => target !== 2 },
    cast: {
      options: () => new Set([{ power: 1 }, { power: 2 }]),
      cost: (_, { power }) => power,
      run,
    },
    aim: pickFrom([{ target: 1, high: true }], run),
    secret: { internal: true, run },
  };
  const hooks = { turnStart: (ctx) => void (ctx.actor === 'B' && (ctx.state.last = 'commit')) };
  const battle = start({ feats, hooks });
  const counts = {};
  const tally = ({ state }) => ((counts[state.last] = (counts[state.last] ?? 0) + 1), 0.5);
  const consider = (_, side, inputs) => (side === 'A' ? inputs.slice(0, 1) : []);
  botOf({ score: tally, consider, depth: 2, iterations: 700 }).decide(battle, 'A');
  const legal = battle.legalInputs().map(({ action }) => JSON.stringify(action) ?? 'commit');
  expect(Object.keys(counts).sort()).toEqual(legal.sort());
  for (const count of Object.values(counts)) expect(Math.abs(count - 100)).toBeLessThan(30);
});

test('a waiting feat costs a search no checkpoint', () => {
  let copies = 0;
  const codec = { save: (state) => (copies++, { ...state }), load: (data) => data };
  const battle = start({ ...race, codec }, { state: { A: 0, B: 0 } });
  copies = 0;
  botOf({ iterations: 20 }).decide(battle, 'A');
  expect(copies).toBeLessThan(2 * 20 + 3);
});

describe('the same seed gives the same decision', () => {
  function positions() {
    return Array.from({ length: 12 }, (_, seed) => {
      const battle = start(race, { seed, state: { A: 0, B: 0 } });
      for (let input = 0; input < seed % 4; input++) {
        battle.apply(battle.legalInputs()[0]);
        playOn(battle);
      }
      const [{ side }] = battle.requests;
      const bot = botOf({ iterations: 30, seed });
      return { battle, side, seed, bot, decision: bot.decide(battle, side) };
    });
  }

  test('in slices, while the battle moves on', async () => {
    const all = positions();
    expect(new Set(all.map(({ decision }) => JSON.stringify(decision))).size).toBeGreaterThan(4);
    for (const { battle, side, bot, decision } of all) {
      const later = bot.decideAsync(battle, side);
      battle.apply(battle.legalInputs()[0]);
      playOn(battle);
      expect(await later).toEqual(decision);
    }
  });

  test('in a worker, from a save', async () => {
    const all = positions();
    const file = JSON.stringify(new URL('worker.ts', import.meta.url).href);
    const worker = new Worker(
      `import('tsx/esm/api').then(({ register }) => (register(), import(${file})))`,
      {
        eval: true,
        workerData: all.map(({ battle, side, seed }) => ({
          saved: JSON.stringify(battle.save()),
          side,
          seed,
        })),
      },
    );
    const [decisions] = await once(worker, 'message');
    await worker.terminate();
    expect(decisions).toEqual(all.map(({ decision }) => decision));
  });
});

test('decideAsync lets timers run, and stops at its signal', async () => {
  const stop = new AbortController();
  let scored = 0;
  const count = () => (scored++ || setTimeout(() => stop.abort(new Error('enough'))), 0.5);
  const bot = botOf({ score: count, iterations: 1e9 });
  const battle = start(nim, { state: { left: 9 } });
  await expect(bot.decideAsync(battle, 'A', { signal: stop.signal })).rejects.toThrow('enough');
  const before = scored;
  await expect(bot.decideAsync(battle, 'A', { signal: stop.signal })).rejects.toThrow('enough');
  expect(scored).toBe(before);
});

describe('errors', () => {
  const battle = start(nim, { state: { left: 9 } });

  test.each([
    [{ score: undefined }, /score must be a function/],
    [{ iterations: 0 }, /iterations must be/],
    [{ iterations: Infinity }, /iterations must be/],
    [{ depth: 1.5 }, /depth must be/],
    [{ seed: undefined }, /seed must be/],
    [{ consider: [] }, /consider must be a function/],
    [{ playout: 'random' }, /playout must be a function/],
    [{ iteration: 5 }, /Did you mean "iterations"/],
  ])('settings %o', (more, message) => expect(() => botOf(more)).toThrow(message));

  test.each([-0.1, 1.5, NaN, true, undefined, '1'])('a score of %o', (value) => {
    expect(() => botOf({ score: () => value }).decide(battle, 'A')).toThrow(
      /score must give a number from 0 to 1, but gave .* for side "A"/,
    );
  });

  test.each([
    [{ consider() {} }, /What consider gives must be an array/],
    [{ consider: () => [{ type: 'commit', actor: 'A' }] }, /consider must keep one/],
    [{ playout: () => ({ feat: 'take', target: 1 }) }, /type of what playout gives/],
    [{ playout: () => ({ type: 'commit', actor: 'A' }) }, /for an actor of side "B"/],
  ])('a bad answer from %o', (more, message) => {
    expect(() => botOf(more).decide(battle, 'A')).toThrow(message);
  });

  test('a side that has nothing to decide', async () => {
    expect(() => botOf().decide(battle, 'B')).toThrow(/Side "B" has no legal input/);
    expect(() => botOf().decide(battle)).toThrow(/side must be/);
    expect(() => botOf().decide(battle.save(), 'A')).toThrow(/must be a Battle/);
    await expect(botOf().decideAsync(battle, 'A', { signal: 1 })).rejects.toThrow(/signal must be/);
    const idle = new Battle(defineRules(nim), { state: {}, actors: ['A'] });
    expect(() => botOf().decide(idle, 'A')).toThrow(/runRound/);
    const over = start(nim, { state: { left: 1 } });
    over.declare('A', { feat: 'take', target: 1 });
    expect(() => botOf().decide(playOn(over), 'A')).toThrow(/is over/);
  });

  test('a side that is misspelt, or is the id of an actor', () => {
    const teams = start(nim, { state: { left: 5 }, actors: [{ id: 'A', side: 'red' }, 'B'] });
    expect(() => botOf().decide(teams, 'rde')).toThrow(/Side "rde" has no actors/);
    expect(() => botOf().decide(teams, 'A')).toThrow(/an actor, whose side is "red"/);
  });

  test('an input from playout that the rules refuse', () => {
    const playout = (_, actor) => ({ type: 'declare', actor, action: { feat: 'steal' } });
    expect(() => botOf({ playout }).decide(battle, 'A')).toThrow(
      expect.objectContaining({
        code: 'unknownFeat',
        message: expect.stringMatching(/^playout and consider must .* for side "B" .*"steal"/),
      }),
    );
  });

  test("a rule's error in a future is not hidden", () => {
    const feats = { take: pickFrom([1, 2], (ctx, { target }) => take(ctx.missing, target)) };
    expect(() => botOf().decide(start({ feats }), 'A')).toThrow(/take/);
  });
});
