import { byCharge, bySides, LimitError, RuleError } from 'roundkeeper';
import { describe, expect, test } from 'vitest';
import { byTable, finishRound, ofType, PLANNINGS, smallBattle } from '../support/battles.js';

const ORDERS = {
  initiative: () => byTable({ A: 3, B: 2, C: 1 }),
  sides: () => bySides(),
  alternate: () => bySides({ activation: 'alternate' }),
  charge: () => byCharge({ speed: () => 10 }),
};
const SETTINGS = Object.keys(ORDERS).flatMap((order) =>
  PLANNINGS.filter((each) => order !== 'charge' || each === 'free' || each === 'onTurn').map(
    (planning) => [order, planning],
  ),
);
const SIGNS = { turnStart: '<', turnEnd: '>', turnSkipped: '~' };

const mark = (ctx, until, more) => ctx.addEffect({ kind: 'mark', on: 'B', until, ...more });

/** A battle in which `deed` runs once, as A's first turn starts. */
function opening(deed, rules = {}) {
  let done = false;
  const turnStart = (ctx) => {
    if (done || ctx.actor !== 'A') return;
    done = true;
    deed(ctx);
  };
  return smallBattle({ effects: { mark: {} }, ...rules, hooks: { turnStart, ...rules.hooks } });
}

/** The round in which the first effect ends, and the last turn or round event before that. */
function ending(deed, rules) {
  const { battle, events } = opening(deed, rules);
  for (let round = 0; round < 4; round++) finishRound(battle);
  const ended = ofType(events, 'effectEnded');
  expect(ended).toHaveLength(1);
  const last = events.slice(0, events.indexOf(ended[0])).findLast(({ type }) => SIGNS[type]);
  return `${ended[0].round} ${SIGNS[last.type]}${last.actor}`;
}

describe.each(SETTINGS)('order %s, planning %s', (order, planning) => {
  test.each([
    ['the start of a turn still to come', { at: 'turnStart' }, '1 <B'],
    ['the end of a turn still to come', { at: 'turnEnd' }, '1 <B'],
    ['the start of the running actor’s next turn', { at: 'turnStart', of: 'A' }, '2 <A'],
    ['the end of the running actor’s next turn', { at: 'turnEnd', of: 'A' }, '2 <A'],
    ['the second turn', { at: 'turnStart', count: 2 }, '2 <B'],
    ['the end of the round', { at: 'roundEnd' }, '1 >C'],
  ])('an effect lasts until %s', (_, until, when) => {
    expect(ending((ctx) => mark(ctx, until), { order: ORDERS[order](), planning })).toBe(when);
  });

  test.each([
    ['a skipped turn counts', { at: 'turnEnd' }, (ctx) => ctx.skipTurn('B'), '1 ~B'],
    ['an extra turn counts', { at: 'turnStart', of: 'A' }, (ctx) => ctx.extraTurn('A'), '1 <A'],
    [
      'round ends count once `of` has left',
      { at: 'turnStart', of: 'C', count: 2 },
      (ctx) => ctx.leave('C'),
      '2 >B',
    ],
  ])('%s', (_, until, edit, when) => {
    const deed = (ctx) => [mark(ctx, until), edit(ctx)];
    expect(ending(deed, { order: ORDERS[order](), planning })).toBe(when);
  });
});

test.each([
  ['turnStart', ['turnStart', 'expire']],
  ['turnEnd', ['turnStart', 'turnEnd', 'expire']],
  ['roundEnd', ['turnStart', 'turnEnd', 'roundEnd', 'expire']],
])('an effect hears the %s at which it ends, and no later hook', (at, log) => {
  const names = ['roundStart', 'turnStart', 'turnEnd', 'roundEnd', 'expire'];
  const hooks = names.map((name) => [name, (ctx) => ctx.state.log.push(ctx.actor + name)]);
  const { battle } = opening((ctx) => mark(ctx, { at }), {
    effects: { mark: Object.fromEntries(hooks) },
  });
  battle.runRound();
  battle.runRound();
  expect(battle.state.log).toEqual(log.map((name) => `B${name}`));
});

test.each(['turnStart', 'turnEnd'])('a running turn that is delayed is no new %s', (at) => {
  const deed = (ctx) => [mark(ctx, { at, of: 'A' }), ctx.delayTurn('A')];
  expect(ending(deed, { order: ORDERS.initiative() })).toBe('2 <A');
});

test('a coming turn that is delayed counts once', () => {
  const deed = (ctx) => [mark(ctx, { at: 'turnStart', count: 2 }), ctx.delayTurn('B')];
  expect(ending(deed, { order: ORDERS.initiative() })).toBe('2 <B');
});

test.each([
  ['bearer', ['B']],
  ['all', ['A', 'B', 'C']],
])('with scope %s an effect hears the actions of %j', (scope, heard) => {
  const note = (ctx, effect, action) => ctx.state.log.push([ctx.actor, effect.on, action.feat]);
  const { battle } = opening(mark, {
    effects: { mark: { scope, beforeAction: note, afterAction: note } },
  });
  for (const actor of 'ABC') battle.declare(actor, { feat: 'wait' });
  battle.runRound();
  expect(battle.state.log).toEqual(heard.flatMap((id) => Array(2).fill([id, 'B', 'wait'])));
});

test('hooks run after the rules’ own, oldest first, except one removed meanwhile', () => {
  const turnEnd = (ctx, { data }) => {
    ctx.state.log.push(data);
    ctx.removeEffect(ctx.effects('B')[2]?.id);
  };
  const { battle } = opening((ctx) => [1, 2, 3].map((data) => mark(ctx, undefined, { data })), {
    hooks: { turnEnd: (ctx) => ctx.state.log.push(ctx.actor) },
    effects: { mark: { turnEnd } },
  });
  battle.runRound();
  expect(battle.state.log).toEqual(['A', 'B', 1, 2, 'C']);
});

test.each([
  ['time runs out', () => {}, 'expired'],
  ['it is removed twice', (ctx, id) => [ctx.removeEffect(id), ctx.removeEffect(id)], 'removed'],
  ['its bearer leaves', (ctx) => ctx.leave('B'), 'left'],
  ['its source leaves', (ctx) => ctx.leave('A'), 'left'],
  ['both leave', (ctx) => [ctx.leave('A'), ctx.leave('B')], 'left'],
])('expire runs once when %s', (_, end, reason) => {
  const expire = (ctx, { id }) => ctx.state.log.push([ctx.actor, ctx.removeEffect(id)]);
  const { battle, events } = opening(
    (ctx) => end(ctx, mark(ctx, { at: 'roundEnd' }, { endsWithSource: true })),
    { effects: { mark: { expire } } },
  );
  battle.runRound();
  battle.runRound();
  expect(battle.state.log).toEqual([['B', false]]);
  expect(ofType(events, 'effectEnded')).toMatchObject([{ reason }]);
});

test('without endsWithSource or until, an effect outlasts its source and the rounds', () => {
  const { battle } = opening((ctx) => [mark(ctx, undefined, { source: 'A' }), ctx.leave('A')], {
    effects: { mark: { roundEnd: (ctx, { source }) => ctx.state.log.push(source) } },
  });
  battle.runRound();
  battle.runRound();
  expect(battle.state.log).toEqual(['A', 'A']);
});

test('an effect on an actor that has left never starts', () => {
  const { battle, events } = opening((ctx) => [ctx.leave('B'), mark(ctx)]);
  expect(battle.runRound()).toBe('roundEnd');
  expect(ofType(events, 'effectAdded')).toEqual([]);
});

test('an expire that throws does not stop the others', () => {
  const expire = (ctx, { data }) => {
    if (data === 1) throw new Error('Broken');
    ctx.state.log.push(data);
  };
  const { battle } = opening(
    (ctx) => [1, 2].map((data) => mark(ctx, { at: 'turnEnd' }, { data })),
    {
      effects: { mark: { expire } },
    },
  );
  expect(() => battle.runRound()).toThrow(RuleError);
  expect(battle.runRound()).toBe('roundEnd');
  expect(battle.state.log).toEqual([2]);
});

test('an endless expire loop ends in a LimitError that names it, with a flat stack', () => {
  const flicker = (ctx) => ctx.removeEffect(mark(ctx));
  const { battle } = opening(flicker, {
    limits: { steps: 20_000 },
    effects: { mark: { expire: flicker } },
  });
  expect(() => battle.runRound()).toThrow(
    expect.objectContaining({
      name: LimitError.name,
      message: expect.stringContaining('effects.mark.expire'),
    }),
  );
  expect(battle.runRound()).toBe('roundEnd');
});

test('many effects that end together are no loop', () => {
  const { battle } = opening(
    (ctx) => Array.from({ length: 200 }, () => mark(ctx, { at: 'roundEnd' })),
    { limits: { steps: 20 }, effects: { mark: { expire: (ctx) => ctx.state.log.push(0) } } },
  );
  expect(battle.runRound()).toBe('roundEnd');
  expect(battle.state.log).toHaveLength(200);
});
