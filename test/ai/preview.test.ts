import { Battle, byBeats, byCharge, byLineup, bySides, drawCards, RuleError } from 'roundkeeper';
import { odds, preview } from 'roundkeeper/ai';
import { describe, expect, test } from 'vitest';
import { byTable, finishRound, ofType, PLANNINGS } from '../support/battles.js';
import { battleOf, chooses, GO, logs } from './support.js';

const logOf = (battle, ...rest) => preview(battle, 'A', GO, ...rest).state.log;
const rolls = (ctx) => void ctx.state.log.push(ctx.random.int(1, 1e9));

describe('what is played', () => {
  test('the action with its hooks and follow-ups, and no cost, canDeclare, turn or queued work', () => {
    const hook = (name) => (ctx) => void ctx.state.log.push(name);
    const names = ['roundStart', 'turnStart', 'beforeAction', 'afterAction', 'turnEnd'];
    const { battle, events } = battleOf(
      { cost: 9, canDeclare: () => false, run: (ctx) => ctx.followUp({ feat: 'echo' }, 'B') },
      {
        budget: 1,
        feats: { echo: logs('echo'), other: logs('other') },
        hooks: Object.fromEntries(names.map((name) => [name, hook(name)])),
      },
    );
    battle.declare('A', { feat: 'other' });
    battle.perform('B', { feat: 'other' });
    const [before, heard] = [battle.save(), events.length];
    const result = preview(battle, 'A', GO);
    expect(result.outcome).toBe('done');
    expect(result.state.log.join()).toBe(
      'beforeAction,afterAction,beforeAction,B echo,afterAction',
    );
    expect(result.events.map(({ type, actor }) => `${type} ${actor}`).join()).toBe(
      'actionStart A,actionEnd A,actionStart B,actionEnd B',
    );
    expect([battle.save(), events.length]).toEqual([before, heard]);
  });

  const ORDERS = {
    initiative: byTable({ B: 1 }),
    sides: bySides(),
    charge: byCharge({ speed: () => 10 }),
    lineup: byLineup({ lineup: (ctx) => ctx.actors() }),
    beats: byBeats(),
  };
  const PASSES = Object.keys(ORDERS)
    .flatMap((order) => PLANNINGS.map((planning) => [order, planning]))
    .filter(([order, planning]) => order !== 'beats' || planning !== 'onTurn')
    .filter(([order, planning]) => order !== 'charge' || planning === 'onTurn');

  test.each(PASSES)('at every step of a round by %s with %s planning', (order, planning) => {
    const { battle } = battleOf(logs('go'), { order: ORDERS[order], planning });
    for (let event; event?.type !== 'roundEnd';) {
      expect(logOf(battle)).toEqual([...battle.state.log, 'A go']);
      event = battle.step();
      for (const { actor } of event ? [] : battle.requests) {
        battle.declare(actor, GO);
        battle.commit(actor);
      }
    }
  });

  test('a feat that its stage does not list', () => {
    const { battle } = battleOf((ctx) => void ctx.state.log.push(ctx.stage), {
      stages: [{ name: 'move', planning: 'onTurn', feats: ['wait'] }],
    });
    battle.runRound();
    expect(logOf(battle)).toEqual(['move']);
  });

  test('under byBeats it is a beat of its own, and its follow-ups come after that', () => {
    const note = (ctx) => void ctx.state.log.push(ctx.beat.map(({ actor }) => actor));
    const { battle } = battleOf((ctx) => (note(ctx), ctx.followUp({ feat: 'after' })), {
      order: byBeats(),
      feats: { after: { run: note } },
    });
    for (const id of 'BC') battle.declare(id, { feat: 'wait' });
    while (battle.step().type !== 'actionStart');
    expect(logOf(battle)).toEqual([['A'], []]);
  });

  test('in mid-wait, the waiting feat neither carries on nor is closed', () => {
    const guarded = {
      waits: true,
      *run(ctx) {
        try {
          yield* chooses.run(ctx);
        } finally {
          ctx.state.log.push('closed');
        }
      },
    };
    const { battle } = battleOf(logs('go'), { feats: { guarded } });
    battle.declare('A', { feat: 'guarded' });
    battle.runRound();
    expect(preview(battle, 'A', GO)).toMatchObject({ outcome: 'done' });
    expect(logOf(battle)).toEqual(['asked', 'A go']);
    expect(preview(battle, 'A', { feat: 'guarded' }).outcome).toBe('waiting');
    battle.choose('A', [1]);
    battle.runRound();
    expect(battle.state.log).toEqual(['asked', 'y', 'closed']);
  });

  test('its events carry the verdicts of the fog', () => {
    const { battle } = battleOf(logs('go'), { fog: { actor: (_, id, side) => side === 'B' } });
    const [start] = preview(battle, 'A', GO).events;
    expect(battle.viewEvent(start, 'B')).toMatchObject({ type: 'actionStart' });
    expect(battle.viewEvent(start, 'C')).toBeUndefined();
  });

  test('it does not bar undo', () => {
    const { battle } = battleOf(rolls, {}, { undo: true });
    battle.declare('A', GO);
    preview(battle, 'A', GO);
    expect(battle.canUndo()).toBe(true);
  });
});

describe('outcomes', () => {
  test('the ai takes its offer, and another is passed', () => {
    const { battle } = battleOf(
      (ctx) => ['B', 'C'].forEach((id) => ctx.offer(id, [{ feat: 'parry' }])),
      {
        feats: { parry: logs('parry') },
        ai: (ctx, offered) => (ctx.actor === 'C' ? offered[0] : undefined),
      },
    );
    expect(preview(battle, 'A', GO)).toMatchObject({
      outcome: 'done',
      state: { log: ['C parry'] },
    });
  });

  test.each([
    ['choose', chooses],
    ['declare', (ctx) => ctx.ask('B')],
  ])('a request to %s stops it', (kind, feat) => {
    const { outcome, events } = preview(battleOf(feat).battle, 'A', GO);
    expect([outcome, events.at(-1)]).toMatchObject(['waiting', { type: 'request', kind }]);
  });

  test('aiChoose answers as usual', () => {
    expect(logOf(battleOf(chooses, { aiChoose: () => [2] }).battle)).toEqual(['asked', 'z']);
  });

  test.each([
    ['fizzled', { canRun: () => 'Too far.' }, {}],
    ['cancelled', {}, { beforeAction: (ctx) => ctx.cancelAction(ctx.actionId) }],
    ['left', {}, { beforeAction: (ctx) => ctx.leave('A') }],
    ['over', {}, { beforeAction: (ctx) => ctx.endBattle() }],
  ])('an action that is dropped as %s', (outcome, feat, hooks) => {
    const { battle } = battleOf(logs('go', feat), { hooks });
    expect(preview(battle, 'A', GO)).toMatchObject({ outcome, state: { log: [] } });
  });

  test('an action that ends the battle, and one after the end', () => {
    const { battle } = battleOf((ctx) => ctx.endBattle('won'));
    const { events, outcome } = preview(battle, 'A', GO);
    expect([outcome, events.at(-1)]).toMatchObject(['done', { type: 'battleEnd', result: 'won' }]);
    battle.declare('A', GO);
    finishRound(battle);
    expect(preview(battle, 'A', GO)).toMatchObject({ outcome: 'over', events: [] });
  });

  test('a rule that throws, or loops, throws', () => {
    expect(() => logOf(battleOf((ctx) => ctx.random.int(2, 1)).battle, { rolls: [] })).toThrow(
      RuleError,
    );
    const { battle } = battleOf((ctx) => ctx.followUp(GO), { limits: { steps: 50 } });
    expect(() => logOf(battle)).toThrow('looping through "go"');
  });
});

describe('dice', () => {
  test('they come from its own seed, and never from the battle’s', () => {
    const [one, two] = [0, 1].map((seed) => battleOf(rolls, {}, { seed }).battle);
    expect(logOf(one)).toEqual(logOf(two));
    expect(logOf(one, { seed: 5 })).toEqual(logOf(two, { seed: 5 }));
    expect(logOf(one, { seed: 5 })).not.toEqual(logOf(one, { seed: 6 }));
  });

  test('the order of a draw pile does not show', () => {
    const deck = [...'abcdefgh'].map((id) => ({ id }));
    const draw = (ctx) => void ctx.state.log.push(...drawCards(ctx.deck('A'), 8));
    const [one, two] = [1, 2].map(
      (seed) =>
        battleOf(draw, { deck: { handSize: 0 } }, { seed, actors: [{ id: 'A', deck }] }).battle,
    );
    expect(one.save().actors[0].deck).not.toEqual(two.save().actors[0].deck);
    expect(logOf(one)).toEqual(logOf(two));
  });

  test('rolls gives a result a call, shuffles take none, and the rest is ignored', () => {
    const { battle } = battleOf(
      ({ state, random: { int, roll, chance, pick, float, shuffle } }) => {
        shuffle([1, 2, 3]);
        const items = [{ n: 1 }, { n: 2 }];
        state.log.push(int(1, 6), roll('2d6-3'), chance(0.1), items.indexOf(pick(items)), float());
      },
    );
    expect(logOf(battle, { rolls: [6, -1, true, { n: 2 }, 0.5, 9] })).toEqual([
      6,
      -1,
      true,
      1,
      0.5,
    ]);
  });

  test.each([
    ['int', [1, 6], [7], /rolls\[0\] is 7, but feat "go" called random.int\(1, 6\).* 1 to 6/],
    ['int', [1, 6], [1.5], /a whole number/],
    ['int', [1, 6], [], /rolls has run out after 0: feat "go" called random.int\(1, 6\)/],
    ['roll', ['4d6kh3-d4'], [18], /"4d6kh3-d4".* -1 to 17/],
    ['chance', [0.5], [1], /true or false/],
    ['chance', [1], [false], /chance\(1\), which gives true/],
    ['pick', [['a', 'b']], [0], /one of its items \("a", "b"\)/],
    ['float', [], [1], /not including, 1/],
  ])('%s(%j) refuses the rolls %j', (call, args, rolls, message) => {
    const { battle } = battleOf((ctx) => void ctx.random[call](...args));
    expect(() => logOf(battle, { rolls })).toThrow(message);
  });
});

describe('the game’s own objects', () => {
  class Unit {
    hp = 5;
  }
  const wound = { targeted: true, run: (_, { target }) => target.hp-- };

  test('a target from the state is the copy’s, and any other is copied', () => {
    const { battle } = battleOf(wound, {}, { state: { units: [{ hp: 5 }] } });
    const [own, loose] = [battle.state.units[0], { hp: 5 }];
    expect(preview(battle, 'A', { ...GO, target: own }).state.units).toEqual([{ hp: 4 }]);
    preview(battle, 'A', { ...GO, target: loose });
    expect([own.hp, loose.hp]).toEqual([5, 5]);
  });

  test('an instance that a codec builds anew may be a target', () => {
    const codec = {
      save: ({ unit }) => unit.hp,
      load: (hp) => ({ unit: Object.assign(new Unit(), { hp }) }),
    };
    const { battle } = battleOf(wound, { codec }, { state: { unit: new Unit() } });
    const action = { ...GO, target: battle.state.unit };
    battle.declare('B', action);
    expect([preview(battle, 'A', action).state.unit.hp, battle.state.unit.hp]).toEqual([4, 5]);
  });

  test('a card is played from the hand, also once it has been declared', () => {
    const { battle } = battleOf(
      logs('go'),
      { deck: { handSize: 1, events: true } },
      { actors: [{ id: 'A', deck: [{ id: 1 }] }] },
    );
    const lastMove = () =>
      ofType(preview(battle, 'A', { ...GO, card: 1 }).events, 'cardsMoved').at(-1).to;
    expect(lastMove()).toBe('discard');
    battle.declare('A', { ...GO, card: 1 });
    expect(lastMove()).toBe('discard');
    expect(() => preview(battle, 'A', { ...GO, card: 2 })).toThrow('not in the hand');
  });

  test.each([
    ['preview', preview],
    ['odds', (...args) => odds(...args, () => 0)],
  ])('%s refuses an instance that a copy would share, by its path', (_, call) => {
    const card = Object.assign(new Unit(), { id: 1 });
    const dealt = battleOf(
      wound,
      { deck: { handSize: 1 } },
      { actors: [{ id: 'A', deck: [card] }] },
    );
    expect(() => call(dealt.battle, 'A', { feat: 'wait' })).toThrow(
      'actors.A.deck.hand[0] is an instance of a class',
    );
    const { battle } = battleOf(wound);
    expect(() => call(battle, 'A', { ...GO, target: new Unit() })).toThrow(/^action.target is/);
    battle.declare('B', { ...GO, target: { units: [new Unit()] } });
    expect(() => call(battle, 'A', { feat: 'wait' })).toThrow(
      'actors.B.actions.go.target.units[0]',
    );
  });
});

test('bad arguments are named', () => {
  const { battle, rules } = battleOf(logs('go'));
  expect(() => preview(rules, 'A', GO)).toThrow('must be a Battle');
  expect(() => preview(battle, 'Z', GO)).toThrow('"Z"');
  expect(() => preview(battle, 'A', { feat: 'goo' })).toThrow('Did you mean "go"?');
  expect(() => logOf(battle, { roll: [] })).toThrow('Did you mean "rolls"?');
  expect(() => logOf(battle, { rolls: 20 })).toThrow('rolls must be an array');
  expect(() => logOf(battle, { seed: NaN })).toThrow('A seed must be');
  expect(() => battle.query('A', () => logOf(battle))).toThrow('A rule is running');
  expect(logOf(Battle.load(rules, battle.save()))).toEqual(['A go']);
});
