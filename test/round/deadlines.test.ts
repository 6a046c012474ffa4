import { bySides } from 'roundkeeper';
import { describe, expect, test } from 'vitest';
import { ofType, PLANNINGS, smallBattle } from '../support/battles.js';

const wait = { feat: 'wait' };
const left = (battle) => battle.requests.map((request) => request.ticksLeft);

describe.each(PLANNINGS.slice(1))('under %s planning', (planning) => {
  const timed = (rules = {}) => {
    const made = smallBattle({ planning, deadline: { ticks: 5 }, ...rules });
    made.battle.runRound();
    return { ...made, actor: made.battle.requests[0].actor };
  };

  test('a timeout commits what was declared, and shows until the next input', () => {
    const { battle, events, actor } = timed();
    const id = battle.declare(actor, wait);
    battle.tick(4);
    expect([left(battle)[0], battle.actorInfo(actor).timedOut]).toEqual([1, false]);
    battle.tick();
    while (battle.runRound() === 'waiting') battle.tick(5);
    expect(ofType(events, 'actionEnd')).toMatchObject([{ id }]);
    expect(ofType(events, 'timeout')).toHaveLength(3);
    battle.runRound();
    expect(battle.actorInfo(actor).timedOut).toBe(true);
    battle.declare(actor, wait);
    expect(battle.actorInfo(actor).timedOut).toBe(false);
  });

  test('surplus ticks are dropped, and so are ticks while no request is open', () => {
    const { battle } = timed();
    battle.tick(1000);
    battle.tick(3);
    if (battle.runRound() !== 'waiting') battle.runRound();
    expect(left(battle)[0]).toBe(5);
  });

  test('free actions do not reset the countdown', () => {
    const { battle, actor } = timed({ feats: { wait: { cost: 0, run() {} } } });
    battle.tick(3);
    battle.declare(actor, wait);
    battle.runRound();
    expect(left(battle)[0]).toBe(2);
  });

  test('onTimeout can queue a default action', () => {
    const { battle, events } = timed({
      deadline: { ticks: 1, onTimeout: (ctx) => ctx.enqueue(wait) },
    });
    do battle.tick();
    while (battle.runRound() === 'waiting');
    expect(ofType(events, 'actionEnd').map((event) => event.actor)).toEqual(['A', 'B', 'C']);
  });

  test('play moves on even if onTimeout throws or removes the actor', () => {
    const onTimeout = (ctx) => ctx.leave(ctx.actor === 'B' ? 'B' : ctx.state.no.such);
    const { battle } = timed({ deadline: { ticks: 1, onTimeout } });
    const outcomes = [];
    while (outcomes.at(-1) !== 'roundEnd' && outcomes.length < 9) {
      battle.tick();
      try {
        outcomes.push(battle.runRound());
      } catch (error) {
        outcomes.push(error.name);
      }
    }
    expect([outcomes[0], outcomes.at(-1), battle.actors()]).toEqual([
      'RuleError',
      'roundEnd',
      ['A', 'C'],
    ]);
  });

  test.each([-1, 0.5, NaN, '1'])('a tick count of %s is refused', (count) => {
    const { battle } = timed();
    expect(() => battle.tick(count)).toThrow(expect.objectContaining({ code: 'malformed' }));
    expect(left(battle)[0]).toBe(5);
  });
});

test('a tick during an animation neither counts nor cuts it short', () => {
  const swing = {
    *run(ctx) {
      yield 'swing';
      ctx.state.log.push('hit');
    },
  };
  const { battle } = smallBattle({ planning: 'onTurn', deadline: { ticks: 5 }, feats: { swing } });
  battle.runRound();
  battle.declare('A', { feat: 'swing' });
  while (battle.step().type !== 'cue');
  battle.tick(9);
  expect(battle.state.log).toEqual([]);
  battle.runRound();
  expect(left(battle)).toEqual([5]);
});

test("offers in one turn share the reactor's countdown, and a timeout passes", () => {
  const taunt = { run: (ctx) => [1, 2].forEach(() => ctx.offer('B', [wait])) };
  const { battle, events } = smallBattle({ deadline: { ticks: 5 }, feats: { taunt } });
  battle.declare('A', { feat: 'taunt' });
  battle.runRound();
  battle.tick(3);
  battle.react('B', null);
  battle.runRound();
  expect(left(battle)).toEqual([2]);
  battle.tick(2);
  expect([
    battle.runRound(),
    ofType(events, 'actionEnd').length,
    battle.actorInfo('B').timedOut,
  ]).toEqual(['roundEnd', 1, true]);
});

test('a side that does not pick gets its first actor', () => {
  const actors = [
    { id: 'A', side: 1 },
    { id: 'B', side: 1 },
  ];
  const order = bySides({ activation: 'alternate' });
  const { battle } = smallBattle({ planning: 'onTurn', order, deadline: { ticks: 2 } }, { actors });
  battle.runRound();
  battle.tick(2);
  battle.runRound();
  expect(battle.requests).toMatchObject([{ kind: 'declare', actor: 'A', ticksLeft: 2 }]);
});

test('an async driver plays on after a timeout', async () => {
  const { battle } = smallBattle({ planning: 'simultaneous', deadline: { ticks: 2 } });
  const round = battle.playRound();
  battle.tick(2);
  expect(await round).toBe('roundEnd');
});
