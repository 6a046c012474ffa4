import { describe, expect, test } from 'vitest';
import { ofType } from '../support/battles.js';
import {
  answer,
  asked,
  bothPick,
  CARDS,
  note,
  picking,
  pickTwice,
  thrown,
  waiting,
} from './support.js';

describe('choose', () => {
  test('opens a request, and gives the very items in the order picked', () => {
    const units = [{ hp: 1 }, { hp: 2 }, { hp: 3 }];
    let picked;
    const { battle, events } = asked(
      function* (ctx) {
        picked = yield* ctx.choose('B', 'unit', ctx.state.units, { max: 2 });
      },
      {},
      { state: { units } },
    );
    expect(battle.requests).toMatchObject([
      { kind: 'choose', actor: 'B', side: 'B', prompt: 'unit', options: units, min: 1, max: 2 },
    ]);
    expect(battle.requests[0].cause).toMatchObject({ actor: 'A', action: { feat: 'main' } });
    expect(answer(battle, 'B', [2, 0])).toBe('roundEnd');
    expect(picked.map((unit) => units.indexOf(unit))).toEqual([2, 0]);
    expect(ofType(events, 'chosen')).toMatchObject([
      { actor: 'B', side: 'B', prompt: 'unit', indices: [2, 0], picked },
    ]);
  });

  test.each([
    [undefined, 1, 1],
    [{ min: 0 }, 0, 1],
    [{ min: 2 }, 2, 2],
    [{ max: Infinity }, 1, 3],
    [{ min: 5, max: 9 }, 3, 3],
  ])('%j of three options asks for %i to %i', (count, min, max) => {
    expect(asked(picking(count)).battle.requests).toMatchObject([{ min, max }]);
  });

  test.each([{ min: -1 }, { min: 1.5 }, { min: 2, max: 1 }, { most: 2 }])(
    '%j is an error',
    (count) => {
      expect(() => waiting(picking(count)).battle.runRound()).toThrow(/min|max/);
    },
  );

  test('with no options, or an actor that has left, nobody is asked', () => {
    const { battle, events } = waiting(function* (ctx) {
      ctx.leave('B');
      note(ctx, yield* ctx.choose('A', 'card', []), yield* ctx.choose('B', 'card', CARDS));
    });
    expect(battle.runRound()).toBe('roundEnd');
    expect(battle.state.log).toEqual([[], []]);
    expect(ofType(events, 'request')).toEqual([]);
  });

  test('a min of 0 can be passed', () => {
    const { battle } = asked(picking({ min: 0 }));
    answer(battle, 'A', []);
    expect(battle.state.log).toEqual([[]]);
  });

  test('changing a request, or an answer once sent, does not change play', () => {
    const { battle } = asked(picking());
    battle.requests[0].options.reverse();
    const indices = [0];
    battle.choose('A', indices);
    indices[0] = 1;
    battle.runRound();
    expect(battle.state.log).toEqual([['axe']]);
  });
});

describe('a wrong answer changes nothing', () => {
  const choose = (indices, more) => ({ type: 'choose', actor: 'A', indices, ...more });
  test.each([
    ['none', choose([]), 'malformed'],
    ['too few', choose([0]), 'malformed'],
    ['too many', choose([0, 1, 2]), 'malformed'],
    ['repeated', choose([1, 1]), 'malformed'],
    ['zero and minus zero', choose([0, -0]), 'malformed'],
    ['too high', choose([0, 3]), 'malformed'],
    ['negative', choose([0, -1]), 'malformed'],
    ['a fraction', choose([0, 0.5]), 'malformed'],
    ['text', choose([0, '1']), 'malformed'],
    ['a hole', choose(Array(2)), 'malformed'],
    ['a number', choose(0), 'malformed'],
    ['null', choose(null), 'malformed'],
    ['missing', choose(undefined), 'malformed'],
    ['like an array', choose({ 0: 0, 1: 1, length: 2 }), 'malformed'],
    ['stale', choose([0, 1], { request: 99 }), 'stale'],
    ["another side's", choose([0, 1]), 'forbidden', 'B'],
    ['unasked', choose([0, 1], { actor: 'B' }), 'notYourTurn', 'B'],
    ['a pass', { type: 'react', actor: 'A', index: null }, 'notYourTurn'],
    ['a commit', { type: 'commit', actor: 'A' }, 'notYourTurn'],
    ['a declaration', { type: 'declare', actor: 'A', action: { feat: 'mark' } }, 'notYourTurn'],
  ])('%s', (_, input, code, side = 'A') => {
    const { battle, events } = asked(picking({ min: 2 }), {}, { record: true });
    const all = () => [battle.save(), battle.recording(), battle.revision, events.length];
    const before = all();
    expect(battle.apply(input, { side })).toMatchObject({ ok: false, code });
    if (code === 'malformed')
      expect(thrown(() => battle.choose('A', input.indices)).code).toBe(code);
    expect(all()).toEqual(before);
    expect(battle.apply(choose([2, 1]), { side: 'A' })).toEqual({ ok: true });
    battle.runRound();
    expect(battle.state.log).toEqual([['cap', 'bow']]);
  });

  test('an answer sent twice does not settle the next choice', () => {
    const { battle } = asked(pickTwice);
    const input = choose([1], { request: battle.requests[0].id });
    battle.apply(input);
    expect(battle.apply(input).code).toBe('stale');
    battle.runRound();
    expect(battle.apply(input).code).toBe('stale');
    expect(battle.requests).toMatchObject([{ prompt: 'second' }]);
  });
});

describe('timeouts and the ai', () => {
  test('a forced discard of two times out to the first two, after onTimeout', () => {
    const deadline = { ticks: 3, onTimeout: (ctx) => note(ctx, 'late') };
    const { battle } = asked(picking({ min: 2, max: 3 }), { deadline });
    battle.tick(2);
    expect(battle.requests[0].ticksLeft).toBe(1);
    battle.tick();
    expect(battle.runRound()).toBe('roundEnd');
    expect(battle.state.log).toEqual(['late', ['axe', 'bow']]);
  });

  test('a timeout leaves an answer that is already in', () => {
    const { battle } = asked(bothPick, { deadline: { ticks: 3 } });
    answer(battle, 'B', [2]);
    battle.tick(3);
    battle.runRound();
    expect(battle.state.log).toEqual([['axe'], ['cap']]);
  });

  test('aiChoose gets the request and dice, and leaves some to input', () => {
    const aiChoose = (ctx, { options }) =>
      ctx.actor === 'B' ? [options.length - ctx.random.roll('d1')] : undefined;
    const { battle } = asked(bothPick, { aiChoose });
    expect(battle.requests).toMatchObject([{ actor: 'A' }]);
    answer(battle, 'A', [1]);
    expect(battle.state.log).toEqual([['bow'], ['cap']]);
  });

  test.each([
    () => [0],
    () => [2, 2],
    () => null,
    () => JSON.parse('{'),
    () => Promise.resolve([1, 2]),
  ])('a bad aiChoose is reported, and picks the first: %s', (aiChoose) => {
    const { battle } = waiting(picking({ min: 2 }), { aiChoose });
    expect(() => battle.runRound()).toThrow(/aiChoose/);
    expect(battle.runRound()).toBe('roundEnd');
    expect(battle.state.log).toEqual([['axe', 'bow']]);
  });
});

describe('chooseAll', () => {
  test('asks all at once, and tells of the answers when all are in', () => {
    const { battle, events } = asked(bothPick);
    expect(battle.requests.map(({ actor }) => actor)).toEqual(['A', 'B']);
    expect(answer(battle, 'B', [2])).toBe('waiting');
    expect(ofType(events, 'chosen')).toEqual([]);
    expect(thrown(() => battle.choose('B', [0])).code).toBe('notYourTurn');
    answer(battle, 'A', [1]);
    expect(ofType(events, 'chosen').map(({ actor }) => actor)).toEqual(['A', 'B']);
    expect(battle.state.log).toEqual([['bow'], ['cap']]);
  });

  test('what the slower side sees does not depend on the first answer', () => {
    const seen = (index) => {
      const { battle, events } = asked(bothPick);
      answer(battle, 'A', [index]);
      return [battle.view('B'), events.map((event) => battle.viewEvent(event, 'B'))];
    };
    expect(seen(0)).toEqual(seen(2));
  });

  test('an actor is named once', () => {
    const { battle } = waiting(function* (ctx) {
      yield* ctx.chooseAll('card', Array(2).fill({ actor: 'A', options: CARDS }));
    });
    expect(() => battle.runRound()).toThrow(/named once/);
  });
});

test('other sides see that a choice is open, but not its options or answer', () => {
  const { battle, events } = asked(function* (ctx) {
    yield* ctx.choose('A', 'card', CARDS);
  });
  expect(battle.view('A').requests).toMatchObject([{ options: CARDS }]);
  expect(battle.view('B').requests).toMatchObject([
    { kind: 'choose', actor: 'A', options: [], min: 0, max: 0 },
  ]);
  answer(battle, 'A', [1]);
  const seenBy = (side) => events.map((event) => battle.viewEvent(event, side)).filter(Boolean);
  expect(ofType(seenBy('A'), 'chosen')).toMatchObject([{ indices: [1], picked: ['bow'] }]);
  expect(ofType(seenBy('B'), 'chosen')).toMatchObject([{ indices: [], picked: [] }]);
  expect(JSON.stringify(seenBy('B'))).not.toMatch(/axe|bow|cap/);
});
