import { Battle, SaveError } from 'roundkeeper';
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
  thrown,
  waiting,
} from './support.js';

function* busy(ctx) {
  yield 'one';
  note(ctx, ctx.random.roll('d1000'));
  yield 'two';
  yield* ctx.play({ feat: 'pick' }, 'C');
  yield* ctx.play({ feat: 'flash' });
  yield* bothPick(ctx);
  yield 'three';
  note(ctx, ctx.random.roll('d1000'));
}
const flash = {
  *run(ctx) {
    yield 'flash';
    note(ctx, 'flash');
  },
};

/** The next event, answering if need be. */
function next(battle) {
  for (;;) {
    const event = battle.step();
    if (event) return event;
    battle.choose(battle.requests[0].actor, [1]);
  }
}

function rest(battle) {
  const events = [next(battle)];
  while (events.at(-1).type !== 'roundEnd') events.push(next(battle));
  return [events, battle.state, battle.checksum()];
}

describe('saving in mid-wait', () => {
  test('a save, a fork and a replay from every event go on as the original does', () => {
    const start = () => waiting(busy, { feats: { flash } }, { record: true });
    const [events, ...end] = rest(start().battle);
    for (let taken = 0; taken < events.length; taken++) {
      const { battle, rules } = start();
      for (let i = 0; i < taken; i++) next(battle);
      const replay = Battle.replay(rules, JSON.stringify(battle.recording()));
      while (replay.replaying) replay.step();
      const copies = [reload(rules, battle), battle.fork(), reload(rules, battle.fork())];
      for (const copy of [...copies, replay]) expect(copy.checksum()).toBe(battle.checksum());
      for (const copy of [...copies, battle])
        expect(rest(copy)).toEqual([events.slice(taken), ...end]);
    }
  });

  test('save, fork, checksum and recording move nothing on', () => {
    const { battle, events } = waiting(busy, { feats: { flash } }, { record: true });
    while (battle.step().type !== 'cue');
    const heard = events.length;
    for (const read of ['save', 'fork', 'checksum', 'recording']) battle[read]();
    expect([battle.state.log, events.length]).toEqual([[], heard]);
  });

  test('the save holds the battle from the start of the feat, and the inputs since', () => {
    const { battle } = asked(pickTwice);
    answer(battle, 'A', [2]);
    const { state, wait } = battle.save();
    expect(state.log).toEqual([]);
    expect(wait.inputs).toMatchObject([
      { input: { indices: [2] }, asked: { prompt: 'first', options: CARDS } },
    ]);
    answer(battle, 'A', [2]);
    expect(battle.save()).not.toHaveProperty('wait');
  });

  test("a fork's new seed counts from there on, and is saved", () => {
    const { battle, rules } = asked(busy, { feats: { flash } });
    const fork = battle.fork({ seed: 'other' });
    const loaded = reload(rules, fork);
    expect(rest(loaded)).toEqual(rest(fork));
    rest(battle);
    expect(fork.state.log[0]).toBe(battle.state.log[0]);
    expect(fork.state.log.at(-1)).not.toBe(battle.state.log.at(-1));
  });

  test('ticks take one entry, and stay spent', () => {
    const { battle, rules } = asked(picking(), { deadline: { ticks: 1000 } });
    for (let i = 0; i < 600; i++) battle.tick();
    expect(battle.save().wait.inputs).toHaveLength(1);
    expect(reload(rules, battle).requests[0].ticksLeft).toBe(400);
  });

  test("the host's inputs and timeouts are played again", () => {
    const { battle, rules } = asked(pickTwice, { deadline: { ticks: 2 } });
    battle.join('D');
    battle.perform('D', { feat: 'mark' });
    battle.runRound();
    battle.leave('B');
    battle.tick(2);
    battle.runRound();
    const loaded = reload(rules, battle);
    expect(loaded.state.log).toEqual(['mark', ['axe']]);
    expect([loaded.checksum(), loaded.requests]).toEqual([battle.checksum(), battle.requests]);
  });

  test('the checksum covers answers that only the feat holds', () => {
    const after = (run, index) => {
      const { battle } = asked(run);
      answer(battle, 'A', [index]);
      return battle.checksum();
    };
    function* silent(ctx) {
      note(ctx, yield* ctx.choose('A', 'first', CARDS), yield* ctx.choose('A', 'second', CARDS));
    }
    for (const run of [silent, bothPick]) expect(after(run, 0)).not.toBe(after(run, 1));
  });

  test('a fork that does not arrive throws', () => {
    let runs = 0;
    const { battle } = asked(function* (ctx) {
      note(ctx, runs++);
      yield* picking()(ctx);
    });
    expect(thrown(() => battle.fork())).toBeInstanceOf(SaveError);
  });

  test('a state that cannot be copied still plays', () => {
    const { battle } = asked(picking(), {}, { state: { log: [], seen: new Map() } });
    for (const read of ['save', 'fork']) expect(thrown(() => battle[read]()).path).toMatch(/seen/);
    expect(answer(battle, 'A', [0])).toBe('roundEnd');
  });

  test('options that are not plain data make the save fail, and say where', () => {
    const { battle } = asked(function* (ctx) {
      yield* ctx.choose('A', 'first', [new Map()]);
      yield* picking()(ctx);
    });
    answer(battle, 'A', [0]);
    expect(thrown(() => battle.save()).path).toMatch(/options\[0\]/);
  });
});

/** A save at the second of two choices. */
function halfway() {
  const { battle, rules } = asked(pickTwice);
  answer(battle, 'A', [2]);
  return { saved: battle.save(), rules };
}

describe('a damaged save', () => {
  test.each([
    ['wait', null],
    ['wait', []],
    ['wait.inputs', {}],
    ['wait.inputs[0]', null],
    ['wait.inputs[0].at', 0],
    ['wait.inputs[0].at', 'soon'],
    ['wait.inputs[0].calls', -1],
    ['wait.inputs[0].input.type', 'dance'],
    ['wait.inputs[0].input.actor', null],
    ['wait.inputs[0].input.indices', 2],
    ['wait.inputs[0].input.indices', [3]],
    ['wait.inputs[0].input.indices', [1, 1]],
    ['wait.inputs[0].asked', undefined],
    ['wait.inputs[0].asked.options', 'cards'],
    ['wait.at', 0],
    ['wait.cues', -1],
    ['wait.asks', 'yes'],
    ['wait.events', 3],
    ['wait.heard', 9],
    ['current', undefined],
  ])('with %s as %j names that path', (path, value) => {
    const { saved, rules } = halfway();
    const keys = path.match(/\w+/g);
    keys.slice(0, -1).reduce((at, key) => at[key], saved)[keys.at(-1)] = value;
    const error = thrown(() => Battle.load(rules, JSON.stringify(saved)));
    expect(error).toBeInstanceOf(SaveError);
    expect(error.path).toBe(`save.${path}`);
  });

  test('that leads into a loop does not lose the action in silence', () => {
    const { battle, rules } = waiting(
      function* () {
        for (;;) yield 'cue';
      },
      { limits: { steps: 100 } },
    );
    while (battle.step().type !== 'cue');
    const saved = battle.save();
    saved.wait.cues = 1000;
    expect(Battle.load(rules, saved).rewound).toBeDefined();
  });
});

describe('the limit of 1,000,000 events and cues', () => {
  let cues;
  const sparkle = {
    *run() {
      for (let i = 0; i < 50_000; i++) yield cues++;
    },
  };
  function* long(ctx) {
    for (let i = 0; i < 22; i++) yield* ctx.play({ feat: 'sparkle' });
    yield* picking()(ctx);
  }

  test('a save beyond it is refused', () => {
    const { battle } = asked(long, { feats: { sparkle } });
    expect(thrown(() => battle.save()).path).toBe('save.wait');
  }, 30_000);

  test('a load stops at it, and rewinds', () => {
    const { rules } = waiting(long, { feats: { sparkle } });
    cues = 0;
    expect(reload(rules, asked(picking()).battle).rewound.inputs).toEqual([]);
    expect(cues).toBeLessThanOrEqual(1_000_000);
  }, 30_000);
});

describe('changed rules', () => {
  const under = (run, more) => Battle.load(waiting(run, more).rules, halfway().saved);

  test('migrate gets the earlier battle', () => {
    const migrate = (saved) => void saved.state.log.push('migrated');
    const battle = under(pickTwice, { version: 5, migrate });
    expect(battle.state.log).toEqual(['migrated', ['cap']]);
    expect(battle.rewound).toBeUndefined();
  });

  test('other cues, state and inner actions still arrive', () => {
    const battle = under(function* (ctx) {
      yield 'new cue';
      yield* ctx.play({ feat: 'mark' });
      yield* pickTwice(ctx);
    });
    expect(battle.rewound).toBeUndefined();
    expect(battle.requests).toMatchObject([{ prompt: 'second' }]);
    answer(battle, 'A', [0]);
    expect(battle.state.log).toEqual(['mark', ['cap'], ['axe']]);
  });

  test('a feat that now ends after the last answer arrives', () => {
    const battle = under(function* (ctx) {
      note(ctx, yield* ctx.choose('A', 'first', CARDS));
    });
    expect([battle.rewound, battle.runRound(), battle.state.log]).toEqual([
      undefined,
      'roundEnd',
      [['cap']],
    ]);
  });

  test('a battle that arrived under changed rules can be saved and forked again', () => {
    function* longer(ctx) {
      for (let i = 0; i < 5; i++) yield* ctx.play({ feat: 'mark' });
      yield* pickTwice(ctx);
      yield* busy(ctx);
    }
    const { rules } = waiting(longer, { feats: { flash } });
    const battle = Battle.load(rules, halfway().saved);
    do {
      for (const copy of [battle.fork(), reload(rules, battle)])
        expect(copy.checksum()).toBe(battle.checksum());
    } while (next(battle).type !== 'roundEnd');
  });

  test('a feat that now throws on the way does not fail in silence', () => {
    const battle = under(function* (ctx) {
      yield* ctx.choose('A', 'first', CARDS);
      throw new Error('No such card.');
    });
    expect(battle.rewound).toBeDefined();
  });

  const choosing = (...args) =>
    function* (ctx) {
      yield* ctx.choose(...args);
    };
  test.each([
    ['another prompt', choosing('A', 'other', CARDS)],
    ['other options', choosing('A', 'first', CARDS.toReversed())],
    ['another chooser', choosing('B', 'first', CARDS)],
    ['a higher min', choosing('A', 'first', CARDS, { min: 2 })],
    ['no choice', (ctx) => note(ctx, 'plain')],
    ['no flag', undefined, { feats: { main: { run() {} } } }],
  ])('%s rewinds', (_, run, more) => {
    const battle = under(run, more);
    expect(battle.rewound).toMatchObject({
      action: { actor: 'A', action: { feat: 'main' } },
      inputs: [{ type: 'choose', actor: 'A', indices: [2] }],
    });
    expect(battle.state.log).toEqual([]);
    expect(battle.runRound()).toMatch(/waiting|roundEnd/);
  });
});

describe('undo', () => {
  const undo = { undo: true };

  test('takes back each answer, and then the declaration', () => {
    const { battle } = asked(pickTwice, {}, undo);
    const first = battle.checksum();
    answer(battle, 'A', [2]);
    answer(battle, 'A', [1]);
    battle.undo('A');
    expect([battle.state.log, battle.requests[0].prompt]).toEqual([[['cap']], 'second']);
    battle.undo('A');
    expect(battle.checksum()).toBe(first);
    battle.undo('A');
    expect([battle.phase, battle.queued('A')]).toEqual(['idle', []]);
  });

  test('five answers run the feat once, and an undo once more', () => {
    let runs = 0;
    const { battle } = asked(
      function* (ctx) {
        runs++;
        for (let i = 0; i < 6; i++) yield* picking()(ctx);
      },
      {},
      undo,
    );
    for (let i = 0; i < 5; i++) answer(battle, 'A', [0]);
    battle.save();
    battle.checksum();
    expect([battle.canUndo(), runs]).toEqual([true, 1]);
    battle.undo();
    expect([battle.state.log.length, runs]).toEqual([4, 2]);
  });

  function* inTurn(ctx) {
    for (const actor of ['A', 'B', 'A']) yield* ctx.choose(actor, 'card', CARDS);
  }

  test("another side's answer bars it", () => {
    const { battle } = asked(inTurn, {}, undo);
    answer(battle, 'A', [0]);
    answer(battle, 'B', [0]);
    expect(battle.canUndo('A')).toBe(false);
  });

  test("another side's aiChoose bars it", () => {
    const { battle } = asked(
      inTurn,
      { aiChoose: (ctx) => (ctx.actor === 'B' ? [0] : undefined) },
      undo,
    );
    answer(battle, 'A', [0]);
    expect(battle.canUndo()).toBe(false);
  });

  test('an answer to chooseAll can be taken back until all are in', () => {
    const { battle } = asked(bothPick, {}, undo);
    answer(battle, 'A', [0]);
    battle.undo('A');
    expect(battle.requests).toHaveLength(2);
    answer(battle, 'B', [0]);
    answer(battle, 'A', [1]);
    expect(battle.state.log).toEqual([['bow'], ['axe']]);
    expect(battle.canUndo()).toBe(false);
  });

  test("the last answer to chooseAll, taken back before play goes on, keeps the other's", () => {
    const { battle } = asked(bothPick, {}, undo);
    battle.choose('B', [2]);
    battle.choose('A', [0]);
    battle.undo('A');
    answer(battle, 'A', [1]);
    expect(battle.state.log).toEqual([['bow'], ['cap']]);
  });

  test('a recording with an undo in mid-wait replays', () => {
    const { battle, rules } = asked(pickTwice, {}, { ...undo, record: true });
    answer(battle, 'A', [0]);
    battle.undo();
    answer(battle, 'A', [1]);
    answer(battle, 'A', [2]);
    const replay = Battle.replay(rules, battle.recording());
    replay.runRound();
    expect(replay.state.log).toEqual([['bow'], ['cap']]);
  });
});
