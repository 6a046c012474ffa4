import { byLineup } from 'roundkeeper';
import { describe, expect, it } from 'vitest';
import { ofType } from '../support/battles.js';
import { faultOf, logged, skirmish } from './support.js';

const JAB = { feat: 'jab' };
const declare = (action, actor = 'A') => ({ type: 'declare', actor, action });
const viaJson = (value) => JSON.parse(JSON.stringify(value));

describe('featsOf', () => {
  const featsOf = (ctx) => new Set(ctx.actor === 'A' ? ['wait'] : ['jab']);

  it('refuses other feats, and neither tries nor lists them', () => {
    const options = (ctx) => (ctx.actor === 'A' ? expect.unreachable() : [{}]);
    const { battle } = skirmish({ featsOf, feats: { jab: logged({ options }) } });
    expect([battle.menu('A'), battle.legalActions('B')]).toEqual([
      [{ action: { feat: 'wait' } }],
      [JAB],
    ]);
    expect(battle.apply(declare(JAB))).toMatchObject({
      code: 'notAllowed',
      message: expect.stringContaining('"jab"'),
    });
  });

  it('binds asks and the ai, but not offers, rules or the host', () => {
    const roundStart = (ctx) => void [ctx.followUp(JAB, 'A'), ctx.offer('A', [JAB]), ctx.ask('A')];
    const { battle } = skirmish({ featsOf, feats: { jab: logged() }, hooks: { roundStart } });
    battle.perform('A', JAB);
    battle.runRound();
    battle.react('A', 0);
    battle.runRound();
    expect(battle.state.log).toEqual(['A jab', 'A jab', 'A jab']);
    expect(battle.apply(declare(JAB)).code).toBe('notAllowed');
    const played = skirmish({ featsOf, feats: { jab: logged() }, ai: () => JAB }).battle;
    expect(faultOf(() => played.runRound())).toMatch(/"A" does not have feat "jab"/);
  });

  it.each([
    [() => 'wait', /featsOf/],
    [() => undefined, /featsOf/],
    [() => ['wiat'], /featsOf.*wiat/],
  ])('is named if it is %s', (rule, message) =>
    expect(faultOf(() => skirmish({ featsOf: rule }).battle.legalActions('A'))).toMatch(message),
  );
});

describe('onlyOptions', () => {
  const feats = {
    jab: logged({ targeted: true, options: () => ['B', { x: 1, path: [1, 2] }] }),
    aim: logged({ options: () => [{ power: 1 }] }),
  };

  it.each([
    [{ feat: 'jab', target: 'B' }, undefined],
    [{ feat: 'jab', target: { path: [1, 2], x: 1 } }, undefined],
    [{ feat: 'aim', power: 1 }, undefined],
    [{ feat: 'wait', any: 1 }, undefined],
    [{ feat: 'jab', target: 'C' }, 'notAllowed'],
    [{ feat: 'jab', target: 'B', power: 9 }, 'notAllowed'],
    [{ feat: 'jab', target: { x: 1, path: [1] } }, 'notAllowed'],
    [{ feat: 'aim', power: '1' }, 'notAllowed'],
    [{ feat: 'aim' }, 'notAllowed'],
  ])('answers %j with %s', (action, code) => {
    expect(skirmish({ feats, onlyOptions: true }).battle.apply(declare(action)).code).toBe(code);
    expect(skirmish({ feats }).battle.apply(declare(action)).ok).toBe(true);
  });

  it('lets a card pay for an option, and binds the ai', () => {
    const rules = { feats, onlyOptions: true, deck: { handSize: 1 }, ai: () => ({ feat: 'aim' }) };
    const { battle } = skirmish(rules, { actors: [{ id: 'A', deck: [{ id: 1 }] }, 'B'] });
    expect(battle.apply(declare({ feat: 'aim', power: 1, card: 1 })).ok).toBe(true);
    expect(faultOf(() => battle.runRound())).toMatch(/not one of the options/);
  });
});

it('a menu agrees with legalActions, and with the refusals of apply', () => {
  const { battle } = skirmish({
    planning: 'onTurn',
    budget: 1,
    resources: { mana: { size: 1, refill: 'never' } },
    feats: {
      jab: logged({
        targeted: true,
        options: (ctx) => ctx.actors(),
        canRun: (_, { target }) => target !== 'A' || 'Not yourself',
      }),
      cast: logged({ cost: { mana: 2 } }),
      heave: logged({ cost: 2 }),
      pray: logged({ canDeclare: () => false }),
      echo: logged({ internal: true }),
    },
  });
  battle.runRound();
  const before = battle.checksum();
  const menu = battle.menu('A');
  expect(menu.map(({ refusal }) => refusal?.code)).toEqual([
    undefined,
    'notAllowed',
    undefined,
    undefined,
    'overBudget',
    'overBudget',
    'notAllowed',
  ]);
  expect(menu.filter(({ refusal }) => !refusal).map(({ action }) => action)).toEqual(
    battle.legalActions('A'),
  );
  for (const { action, refusal } of menu)
    expect(battle.fork().apply(declare(action))).toEqual({ ok: !refusal, ...refusal });
  expect([battle.menu('B'), battle.menu('Z'), battle.checksum()]).toEqual([[], [], before]);
});

describe('asked', () => {
  const REACT = { type: 'react', actor: 'B', index: 0 };
  const poke = { run: (ctx, { reply }) => void ctx.offer('B', [{ feat: reply }]) };

  function offering(rules = {}) {
    const made = skirmish(
      { planning: 'onTurn', feats: { poke, jab: logged() }, ...rules },
      { undo: true },
    );
    made.battle.runRound();
    made.battle.declare('A', { feat: 'poke', reply: 'jab' });
    made.battle.runRound();
    return made;
  }

  it.each([
    ['the battle’s request', ({ battle }) => battle.requests[0]],
    ['a view’s', ({ battle }) => battle.view('blue').requests[0]],
    [
      'an event',
      ({ battle, events }) => battle.viewEvent(ofType(events, 'request').at(-1), 'blue'),
    ],
  ])('takes %s once, whatever the clocks say or the fog hides', (_, seen) => {
    for (const fog of [
      undefined,
      { actor: () => false },
      { action: (_, { action: { feat } }) => ({ feat }) },
    ]) {
      const made = offering({ fog, deadline: { ticks: 5, bank: { ticks: 3 } } });
      const asked = viaJson(seen(made));
      made.battle.tick();
      expect(made.battle.apply(REACT, { side: 'blue', asked })).toEqual({ ok: true });
      expect(made.battle.apply(REACT, { side: 'blue', asked }).code).toBe('stale');
    }
  });

  it('tells a question from another that has its id after an undo', () => {
    const { battle } = offering();
    const [asked] = battle.requests;
    battle.undo();
    battle.declare('A', { feat: 'poke', reply: 'wait' });
    battle.runRound();
    expect(battle.requests[0].id).toBe(asked.id);
    expect(battle.apply(REACT, { asked }).code).toBe('stale');
  });

  it('does not let a side test its guess at a hidden cause', () => {
    const { battle } = offering({ fog: { actor: () => false } });
    const [request] = battle.requests;
    const answers = [request.cause, { id: 99 }].map((cause) =>
      battle.fork().apply(REACT, { side: 'blue', asked: { ...request, cause } }),
    );
    expect(answers).toEqual([{ ok: true }, { ok: true }]);
  });

  it('must be a request to that actor, or a pick of its side', () => {
    const order = byLineup({ lineup: () => [{ pick: ['B', 'C'] }] });
    const { battle } = skirmish({ order, planning: 'onTurn' });
    battle.runRound();
    const [asked] = battle.requests;
    expect(battle.apply({ type: 'commit', actor: 'A' }, { side: 'red', asked }).code).toBe('stale');
    expect(battle.apply({ type: 'activate', actor: 'C' }, { side: 'blue', asked }).ok).toBe(true);
    const together = skirmish({ planning: 'simultaneous' }).battle;
    together.runRound();
    expect(
      together.apply({ type: 'commit', actor: 'C' }, { asked: together.requests[1] }).code,
    ).toBe('stale');
  });

  it('is stale if it is junk', () => {
    const { battle } = offering();
    const [request] = battle.requests;
    const loop = [];
    loop.push(loop);
    const before = battle.checksum();
    for (const asked of [
      null,
      0,
      '',
      request.id,
      [],
      {},
      { id: request.id },
      { ...request, options: loop },
      { ...request, cause: null },
    ])
      expect(battle.apply(REACT, { side: 'blue', asked }).code).toBe('stale');
    expect(battle.checksum()).toBe(before);
  });
});
