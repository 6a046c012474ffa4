import { Battle, defineRules, RefusedError } from 'roundkeeper';
import { describe, expect, test } from 'vitest';
import { byTable, ofType, smallBattle } from '../support/battles.js';

const note = (ctx, action) =>
  void ctx.state.log.push(`${ctx.actor} ${action.feat} ${action.target ?? '-'}`);
const feats = {
  walk: { targeted: true, run: note },
  hit: { targeted: true, run: note },
  panic: { run: note },
};
const refusal = (code, message = /./) =>
  expect.objectContaining({ code, message: expect.stringMatching(message) });

test('targeted, untargeted and target-only actions play in initiative order', () => {
  const { battle } = smallBattle({
    feats,
    defaultFeat: 'walk',
    order: byTable({ A: 1, B: 3, C: 2 }),
  });
  battle.declare('A', { target: 0 });
  battle.declare('A', { feat: 'hit', target: '' });
  battle.declare('B', { feat: 'panic' });
  expect(battle.runRound()).toBe('roundEnd');
  expect(battle.state.log).toEqual(['B panic -', 'A walk 0', 'A hit ']);
  expect(battle.queued('A')).toEqual([]);
});

test('an action is copied, with any further fields', () => {
  const { battle } = smallBattle({ feats });
  const action = { feat: 'hit', target: 'B', power: 2 };
  const id = battle.declare('A', action);
  action.target = 'C';
  expect(battle.queued('A')).toEqual([{ id, action: { feat: 'hit', target: 'B', power: 2 } }]);
});

test("an action's life", () => {
  const log = [];
  const { battle } = smallBattle({
    feats: {
      main: {
        canRun: () => !!log.push('canRun'),
        *run(ctx) {
          ctx.followUp({ feat: 'say', target: 'follow-up' });
          yield 'swing';
          log.push('run');
        },
      },
      say: { targeted: true, run: (_, { target }) => log.push(target) },
    },
    hooks: {
      beforeAction(ctx, { feat }) {
        if (feat === 'main') ctx.followUp({ feat: 'say', target: 'ahead' });
      },
      afterAction: (_, { feat }) => feat === 'main' && log.push('afterAction'),
    },
  });
  const id = battle.declare('A', { feat: 'main' });
  for (const type of ['actionStart', 'cue', 'actionEnd'])
    battle.on(type, (e) => e.id === id && log.push(type));
  battle.runRound();
  expect(log.join(' ')).toBe(
    'canRun ahead canRun actionStart cue run actionEnd afterAction follow-up',
  );
});

test('follow-ups play depth first in call order, and enqueued actions last', () => {
  const children = { root: ['a', 'b'], a: ['a1', 'a2'] };
  const run = (ctx, { target }) => {
    ctx.state.log.push(`${target}<${ctx.cause?.action.target ?? ''}`);
    if (target === 'root') ctx.enqueue({ target: 'end' });
    for (const child of children[target] ?? []) ctx.followUp({ target: child });
  };
  const { battle } = smallBattle({ defaultFeat: 'go', feats: { go: { targeted: true, run } } });
  battle.declare('A', { target: 'root' });
  battle.declare('A', { target: 'next' });
  battle.runRound();
  expect(battle.state.log.join(' ')).toBe('root< a<root a1<a a2<a b<root next< end<root');
});

test('rules queue internal feats without canDeclare or cost', () => {
  const { battle } = smallBattle({
    budget: 1,
    feats: {
      go: { run: (ctx) => ctx.followUp({ feat: 'secret' }) },
      secret: { internal: true, cost: 9, canDeclare: () => false, run: note },
    },
  });
  expect(() => battle.declare('A', { feat: 'secret' })).toThrow(refusal('forbidden'));
  battle.declare('A', { feat: 'go' });
  battle.runRound();
  expect(battle.state.log).toEqual(['A secret -']);
});

test('cancelAction drops a waiting action once, and never the running one', () => {
  const { battle, events } = smallBattle({
    feats: {
      ...feats,
      stop: {
        targeted: true,
        run: (ctx, { target }) =>
          void ctx.state.log.push(
            ...[target, target, ctx.actionId].map((id) => ctx.cancelAction(id)),
          ),
      },
    },
  });
  const id = battle.declare('B', { feat: 'panic' });
  battle.declare('A', { feat: 'stop', target: id });
  battle.runRound();
  expect(battle.state.log).toEqual([true, false, false]);
  expect(ofType(events, 'actionDropped')).toMatchObject([{ id, reason: 'cancelled' }]);
});

test.each([
  [undefined, ['A hit C'], [{ reason: 'fizzled', message: 'Gone' }]],
  [() => 'A', ['A hit C', 'B hit A'], []],
  [() => 'nobody', ['A hit C'], [{ reason: 'fizzled' }]],
])('an action whose target is gone fizzles or retargets (%#)', (retarget, log, dropped) => {
  const canRun = (ctx, { target }) => ctx.has(target) || 'Gone';
  const run = (ctx, action) => (note(ctx, action), ctx.leave(action.target));
  const { battle, events } = smallBattle({
    feats: { hit: { targeted: true, canRun, retarget, run } },
  });
  battle.declare('A', { feat: 'hit', target: 'C' });
  battle.declare('B', { feat: 'hit', target: 'C' });
  battle.runRound();
  expect(battle.state.log).toEqual(log);
  expect(ofType(events, 'actionDropped')).toMatchObject(dropped);
});

test('budgets take fractional and computed costs, refund a retraction, and renew each turn', () => {
  const { battle } = smallBattle({
    budget: (ctx) => (ctx.actor === 'A' ? 0.3 : 0),
    feats: { pay: { targeted: true, cost: (_, { target }) => target, run() {} } },
  });
  const pay = (actor, target) => battle.declare(actor, { feat: 'pay', target });
  for (let i = 0; i < 3; i++) pay('A', 0.1);
  expect(() => pay('A', 0.1)).toThrow(refusal('overBudget'));
  battle.retract('A');
  pay('A', 0.1);
  pay('B', 0);
  battle.runRound();
  pay('A', 0.3);
  expect(battle.queued('A')).toHaveLength(1);
});

describe('bad input names the cause and changes nothing', () => {
  test.each([
    ['A', { feat: 'pnaic' }, 'unknownFeat', /Feat "pnaic" is not defined. Did you mean "panic"\?/],
    ['A', { feat: 'constructor' }, 'unknownFeat', /Use one of/],
    ['A', { feat: 'hit' }, 'malformed', /needs a target/],
    ['A', { feat: 'panic', target: 0 }, 'malformed', /takes no target/],
    ['A', { target: 1 }, 'malformed', /defaultFeat/],
    ['A', 'panic', 'malformed', /an object like/],
    ['A', { feat: 'never' }, 'notAllowed', /^Too tired$/],
    ['Z', { feat: 'panic' }, 'unknownActor', /"Z"/],
  ])('%s %j', (actor, action, code, message) => {
    const { battle, events } = smallBattle({
      feats: { ...feats, never: { canDeclare: () => 'Too tired', run() {} } },
    });
    const { revision } = battle;
    expect(() => battle.declare(actor, action)).toThrow(RefusedError);
    expect(() => battle.declare(actor, action)).toThrow(refusal(code, message));
    expect([battle.revision, events, battle.queued('A')]).toEqual([revision, [], []]);
  });

  test.each([
    [{ feats: { a: { async run() {} } } }, /feats.a.run is async.*generator/],
    [{ feats: { a: { async *run() {} } } }, /is async/],
    [{ feats: { a: {} } }, /feats.a.run must be a function/],
    [{ feats: { a: { run() {}, canrun() {} } } }, /Did you mean "canRun"/],
    [{ feats: {}, hooks: { async turnStart() {} } }, /hooks.turnStart is async/],
    [{ feats: {}, hooks: { *turnEnd() {} } }, /ctx.cue/],
    [{ feats: {}, hook: {} }, /Did you mean "hooks"/],
    [{ feats: {}, planning: 'onturn' }, /Did you mean "onTurn"/],
    [{ feats: {}, budget: -1 }, /budget must be/],
    [{ feats: {}, order: byTable }, /order must be/],
    [{ feats, defaultFeat: 'panic' }, /targeted/],
  ])('rules %#', (rules, message) => {
    expect(() => defineRules(rules)).toThrow(message);
  });

  test('actors', () => {
    const start = (actors) => () => new Battle(defineRules({ feats }), { state: {}, actors });
    expect(start(['A', { id: 'A' }])).toThrow(refusal('duplicateActor'));
    expect(start([NaN])).toThrow(refusal('malformed'));
    expect(start(undefined)).toThrow(/actors must be an array/);
  });
});

test('dice follow the seed', () => {
  const play = (seed) => {
    const { battle } = smallBattle(
      { hooks: { turnStart: (ctx) => ctx.state.log.push(ctx.random.roll('d1000')) } },
      { seed },
    );
    battle.runRound();
    return battle.state.log;
  };
  expect(play('one')).toEqual(play('one'));
  expect(play('one')).not.toEqual(play('two'));
});
