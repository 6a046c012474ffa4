import { Battle, byCharge, RuleError } from 'roundkeeper';
import { describe, expect, test } from 'vitest';
import {
  answer,
  asked,
  bothPick,
  CARDS,
  note,
  picking,
  pickTwice,
  reload,
  story,
  waiting,
} from './support.js';

/** One event, one error of a rule, or else one input. */
function beat(battle, reply) {
  try {
    return battle.step() ?? void reply(battle, battle.requests[0]);
  } catch (error) {
    if (!(error instanceof RuleError)) throw error;
  }
}

function firstAnswer(battle, { kind, actor }) {
  if (kind === 'choose') battle.choose(actor, [1]);
  else if (kind === 'react') battle.react(actor, 0);
  else battle.commit(actor);
}

const isEnd = (event) => event?.type === 'roundEnd' || event?.type === 'battleEnd';

function finish(battle, reply) {
  const events = [];
  while (!isEnd(events.at(-1))) events.push(beat(battle, reply));
  return [events.filter(Boolean), battle.checksum()];
}

const pick = { feat: 'pick' };
const queuePick = (ctx) => ctx.followUp(pick, 'B');
const timeOut = (battle) => battle.tick();
const once = (act) => (battle, request) =>
  request.id === 1 && !battle.actors().includes('D') ? act(battle) : firstAnswer(battle, request);
const bad = { run: () => JSON.parse('{') };

function* nested(ctx) {
  note(ctx, yield* ctx.play(pick, 'B'));
  yield* bothPick(ctx);
}

describe('a copy made at any event or input ends the round as the original does', () => {
  test.each([
    [
      'from hooks',
      nested,
      {
        hooks: {
          battleStart: queuePick,
          roundStart: queuePick,
          turnStart: queuePick,
          turnEnd: queuePick,
          roundEnd: queuePick,
        },
      },
    ],
    [
      'as a reaction inside a wait',
      nested,
      {
        hooks: {
          beforeAction: (ctx) => ctx.actor === 'B' && ctx.offer('C', [pick]),
          afterAction: (ctx) => note(ctx, ctx.actor),
        },
      },
    ],
    [
      'around an ask',
      function* (ctx) {
        yield* ctx.play({ feat: 'rally' });
        yield* nested(ctx);
      },
      { feats: { rally: { run: (ctx) => ctx.ask('C') } } },
    ],
    ['on a charge timeline', nested, { order: byCharge({ speed: () => 10 }) }],
    [
      'with the ai choosing by dice',
      nested,
      { aiChoose: (ctx) => (ctx.actor === 'B' ? [ctx.random.roll('d2')] : undefined) },
    ],
    [
      'with timeouts that queue',
      nested,
      { deadline: { ticks: 3, onTimeout: (ctx) => ctx.followUp({ feat: 'mark' }) } },
      timeOut,
    ],
    [
      'with timeouts that remove the chooser',
      nested,
      { deadline: { ticks: 2, onTimeout: (ctx) => ctx.leave(ctx.actor) } },
      timeOut,
    ],
    [
      'with host inputs',
      nested,
      {},
      once((battle) => {
        battle.join('D');
        battle.perform('D', pick);
        battle.leave('A');
      }),
    ],
    [
      'with an answer that overtakes a perform',
      nested,
      {},
      once((battle) => {
        battle.join('D');
        battle.perform('D', pick);
        battle.choose('B', [2]);
      }),
    ],
    [
      'with a chooser that rejoins',
      nested,
      {},
      once((battle) => {
        battle.join('D');
        battle.leave('B');
        battle.join('B');
      }),
    ],
    [
      'after an inner action threw',
      function* (ctx) {
        yield* ctx.play({ feat: 'bad' });
        yield* nested(ctx);
      },
      { feats: { bad } },
    ],
    [
      'when the feat throws',
      function* (ctx) {
        queuePick(ctx);
        yield* nested(ctx);
        bad.run();
      },
    ],
    [
      'as the battle ends',
      function* (ctx) {
        try {
          yield* nested(ctx);
          yield* ctx.play({ feat: 'win' });
          yield 'last';
          yield* nested(ctx);
        } finally {
          note(ctx, 'finally');
        }
      },
    ],
    [
      'in a skipped and reordered round',
      function* (ctx) {
        ctx.actNext('C');
        ctx.delayTurn('A');
        ctx.skipTurn('B');
        yield* nested(ctx);
        ctx.extraTurn('B');
      },
    ],
  ])(
    '%s',
    (_, run, more = {}, reply = firstAnswer) => {
      const start = () => waiting(run, more, { record: true });
      const [all, end] = finish(start().battle, reply);
      const { battle, rules } = start();
      for (let taken = 0; taken < all.length; taken += beat(battle, reply) ? 1 : 0) {
        for (const copy of [reload(rules, battle), battle.fork()]) {
          expect(copy.checksum()).toBe(battle.checksum());
          expect(finish(copy, reply)).toEqual([all.slice(taken), end]);
        }
      }
      const replay = Battle.replay(rules, battle.recording());
      expect(finish(replay, reply)[1]).toBe(end);
    },
    30_000,
  );
});

test("a loaded feat picks the loaded state's own objects, under a codec too", () => {
  const codec = { save: (state) => JSON.stringify(state), load: (text) => JSON.parse(text) };
  for (const more of [{}, { codec }]) {
    const { battle, rules } = asked(
      function* (ctx) {
        const [unit] = yield* ctx.choose('A', 'unit', ctx.state.units);
        yield* ctx.play({ feat: 'hurt', target: unit });
        yield* ctx.choose('A', 'card', CARDS);
        unit.hp *= 10;
      },
      { ...more, feats: { hurt: { targeted: true, run: (_, { target }) => target.hp-- } } },
      { state: { units: [{ hp: 5 }] } },
    );
    answer(battle, 'A', [0]);
    const loaded = reload(rules, battle);
    answer(loaded, 'A', [0]);
    expect([loaded.state.units, battle.state.units]).toEqual([[{ hp: 40 }], [{ hp: 4 }]]);
  }
});

test('a recording can start, or be carried on, in mid-wait', () => {
  const { battle, rules } = asked(pickTwice, {}, { record: true });
  answer(battle, 'A', [2]);
  for (const record of [true, battle.recording()]) {
    const loaded = reload(rules, battle, { record });
    answer(loaded, 'A', [0]);
    const replay = Battle.replay(rules, JSON.stringify(loaded.recording()));
    replay.runRound();
    expect(replay.state.log).toEqual([['cap'], ['axe']]);
  }
});

test('a listener can save and answer as a choice opens', () => {
  const { battle, rules } = waiting(pickTwice);
  const copies = [];
  battle.on('request', () => {
    copies.push(reload(rules, battle));
    battle.choose('A', [1]);
  });
  expect(battle.runRound()).toBe('roundEnd');
  expect(copies.map((copy) => copy.requests[0].prompt)).toEqual(['first', 'second']);
});

test('an abort at a choice leaves it open for the next driver', async () => {
  const { battle } = waiting(picking());
  const controller = new AbortController();
  const present = ({ type }) => type === 'request' && controller.abort();
  await expect(battle.playRound({ present, signal: controller.signal })).rejects.toThrow();
  expect(answer(battle, 'A', [1])).toBe('roundEnd');
});

test('undo gives back no ticks', () => {
  const { battle } = asked(pickTwice, { deadline: { ticks: 10 } }, { undo: true });
  battle.tick(2);
  answer(battle, 'A', [0]);
  battle.tick(3);
  battle.undo();
  expect(battle.requests).toMatchObject([{ prompt: 'first', ticksLeft: 5 }]);
});

test('dice rolled before an answer do not bar its undo, and dice rolled after it do', () => {
  const { battle } = asked(
    function* (ctx) {
      note(ctx, ctx.random.roll('d1000'));
      yield* pickTwice(ctx);
      ctx.random.roll('d6');
    },
    {},
    { undo: true },
  );
  const before = [...battle.state.log];
  answer(battle, 'A', [0]);
  battle.undo();
  expect([battle.state.log, battle.canUndo()]).toEqual([before, false]);
  answer(battle, 'A', [0]);
  answer(battle, 'A', [0]);
  expect(battle.canUndo()).toBe(false);
});

test('a wait in the finally of a closed feat does not hold up the ending', () => {
  const { battle, events } = asked(function* (ctx) {
    try {
      yield* picking()(ctx);
    } finally {
      yield* ctx.play({ feat: 'mark' });
    }
  });
  battle.perform('B', { feat: 'win' });
  expect(finish(battle, firstAnswer)[0].at(-1).type).toBe('battleEnd');
  expect([battle.state.log, story(events).at(-1)]).toEqual([[], 'over main']);
});

test('under changed rules, a saved timeout picks the first of the new options', () => {
  const deadline = { ticks: 1 };
  const { battle } = asked(pickTwice, { deadline });
  battle.tick();
  battle.runRound();
  const { rules } = waiting(
    function* (ctx) {
      note(ctx, yield* ctx.choose('A', 'first', ['sword']));
      yield* picking()(ctx);
    },
    { deadline },
  );
  expect(reload(rules, battle).state.log).toEqual([['sword']]);
});

test('any one value of a wait, damaged, gives a SaveError or a battle that plays', () => {
  const { battle, rules } = asked(nested, { deadline: { ticks: 9 } });
  battle.tick();
  battle.tick();
  battle.join({ id: 'D' });
  battle.perform('D', { feat: 'mark' });
  battle.runRound();
  const fork = battle.fork({ seed: 2 });
  answer(fork, 'B', [0]);
  fork.perform('D', { feat: 'mark' });
  fork.join('E');
  const text = JSON.stringify(fork.save());
  const paths = (value, path) => [
    path,
    ...Object.keys(typeof value === 'object' ? value : {}).flatMap((key) =>
      paths(value[key], [...path, key]),
    ),
  ];
  const faults = [];
  for (const path of paths(JSON.parse(text).wait, ['wait'])) {
    for (const value of [undefined, null, -1, 0, 2 ** 53 - 1, 'x', [], {}]) {
      const saved = JSON.parse(text);
      path.slice(0, -1).reduce((at, key) => at[key], saved)[path.at(-1)] = value;
      let loaded;
      try {
        loaded = Battle.load(rules, JSON.stringify(saved));
        loaded.runRound();
        reload(rules, loaded);
      } catch (error) {
        if (loaded || !error.path?.startsWith('save.wait'))
          faults.push(`${path.join('.')} = ${JSON.stringify(value)}: ${error}`);
      }
    }
  }
  expect(faults).toEqual([]);
}, 30_000);
