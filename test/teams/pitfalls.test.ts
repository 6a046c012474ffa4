import { byInitiative, byLineup } from 'roundkeeper';
import { expect, test } from 'vitest';
import { finishRound, ofType, smallBattle, turnsOf } from '../support/battles.js';
import { ACT, asked, coming, play, teamBattle, WAIT } from './support.js';

test('three minions that share a place are asked together, and act in any order', () => {
  const order = byLineup({ lineup: () => [[1, 2, 3], 'hero'] });
  const { battle, events } = smallBattle(
    { order, planning: 'onTurn', budget: 1, autoCommit: true },
    { actors: ['hero', ...[1, 2, 3].map((id) => ({ id, side: 'horde' }))] },
  );
  expect(asked(battle)).toEqual([1, 2, 3]);
  for (const minion of [3, 1, 2]) play(battle, minion, WAIT);
  expect(ofType(events, 'actionEnd').map(({ actor }) => actor)).toEqual([3, 1, 2]);
  expect(asked(battle)).toEqual(['hero']);
});

test("a boss's fast and slow slots are both forecast and both played", () => {
  const { battle, events } = smallBattle({ order: byLineup({ lineup: () => [...'CABC'] }) });
  expect(coming(battle, 4)).toEqual([...'CABC']);
  battle.runRound();
  expect(turnsOf(events)).toEqual([...'CABC']);
});

test("when sides roll each round, this round's winner opens this round", () => {
  const { battle, events } = teamBattle({
    hooks: { roundStart: (ctx) => ctx.state.log.push(ctx.random.int(0, 1) ? 'us' : 'them') },
    order: byLineup({
      lineup: (ctx) =>
        (ctx.state.log.at(-1) === 'us' ? ['us', 'them'] : ['them', 'us']).map((side) =>
          ctx.actors(side),
        ),
    }),
  });
  const openers = Array.from({ length: 12 }, () => {
    battle.runRound();
    return 'AB'.includes(turnsOf(events.splice(0))[0]) ? 'us' : 'them';
  });
  expect(openers).toEqual(battle.state.log);
  expect(new Set(openers).size).toBe(2);
});

test('four lose initiative to two: the loser opens, sides pick, and the winner moves last', () => {
  const [many, few] = [{ pick: [...'abcd'] }, { pick: [...'XY'] }];
  const { battle, events } = smallBattle(
    { planning: 'onTurn', order: byLineup({ lineup: () => [many, many, few, many, many, few] }) },
    { actors: [few, many].flatMap(({ pick }, side) => pick.map((id) => ({ id, side }))) },
  );
  const offered = [];
  while (battle.runRound() === 'waiting') {
    const [{ kind, actor, options }] = battle.requests;
    if (kind === 'declare') battle.commit(actor);
    else {
      offered.push(options.join(''));
      battle.activate(options.at(-1));
    }
  }
  expect(offered).toEqual(['abcd', 'abc', 'XY', 'ab']);
  expect(turnsOf(events).join('')).toBe('dcYbaX');
});

test('units of speed 9, 6 and 3 that wait come back as 3, 6, 9', () => {
  function hold(ctx) {
    const before = ctx.state.log.at(-1);
    ctx.delayTurn(ctx.actor, before === undefined ? {} : { before });
    ctx.state.log.push(ctx.actor);
  }
  const order = byInitiative({ score: (ctx) => ctx.actor });
  const { battle, events } = teamBattle({ order }, hold, { actors: [3, 9, 6] });
  for (const unit of [3, 6, 9]) for (const action of [ACT, WAIT]) battle.declare(unit, action);
  battle.runRound();
  const ends = ofType(events, 'actionEnd').map(({ actor }) => actor);
  expect(ends).toEqual([9, 6, 3, 3, 6, 9]);
});

test('a player may change their mind until the last one is ready', () => {
  const { battle, events } = teamBattle({ planning: 'simultaneous' });
  play(battle, 'A');
  for (const actor of 'ABX') battle.commit(actor);
  battle.uncommit('A');
  battle.retract('A');
  battle.declare('A', WAIT);
  battle.commit('Y');
  expect(asked(battle)).toEqual(['A']);
  battle.commit('A');
  expect(() => battle.uncommit('Y')).toThrow();
  battle.runRound();
  expect(ofType(events, 'actionEnd')).toMatchObject([{ action: WAIT }]);
});

test('of a clock of 10 ticks for the game, 7 used in one turn leave 3 for the next', () => {
  const { battle } = smallBattle({
    planning: 'onTurn',
    deadline: { ticks: 0, bank: { ticks: 10 } },
  });
  battle.runRound();
  battle.tick(7);
  finishRound(battle);
  battle.runRound();
  expect(battle.requests).toMatchObject([{ actor: 'A', bankLeft: 3 }]);
  battle.tick(2);
  expect(asked(battle)).toEqual(['A']);
  battle.tick();
  expect(asked(battle)).toEqual(['B']);
});

test('an action on the last tick is blocked, and the block challenged, each on a fresh timer', () => {
  const { battle } = smallBattle({
    planning: 'onTurn',
    deadline: { ticks: 10, answer: 4 },
    feats: {
      steal: { run: (ctx) => ctx.offer('B', [{ feat: 'block' }]) },
      block: { run: (ctx) => ctx.offer('A', [{ feat: 'challenge' }]) },
      challenge: { run: (ctx) => ctx.state.log.push('challenged') },
    },
  });
  battle.runRound();
  battle.tick(9);
  play(battle, 'A', { feat: 'steal' });
  for (const actor of 'BA') {
    expect(battle.requests).toMatchObject([{ kind: 'react', actor, ticksLeft: 4 }]);
    battle.tick(3);
    battle.react(actor, 0);
    battle.runRound();
  }
  expect(battle.state.log).toEqual(['challenged']);
  expect(battle.requests).toMatchObject([{ kind: 'declare', actor: 'A', ticksLeft: 1 }]);
});
