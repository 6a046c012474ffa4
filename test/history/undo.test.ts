import { Battle, drawCards, makeDeck } from 'roundkeeper';
import { expect, test } from 'vitest';
import { smallBattle } from '../support/battles.js';

const feats = {
  move: { run: (ctx) => ctx.state.at++ },
  roll: { run: (ctx) => ctx.random.roll('d6') },
  draw: { run: (ctx) => drawCards(ctx.deck('A'), 1, ctx.random.float) },
  loot: { run: (ctx) => drawCards(ctx.state.chest, 1, ctx.random.float) },
  scout: { run: (ctx) => ctx.irreversible() },
  provoke: { run: (ctx) => ctx.followUp({ feat: 'wait' }, 'B') },
};

function game(rules = {}) {
  const made = smallBattle(
    { feats, planning: 'onTurn', deck: { handSize: 0 }, deadline: { ticks: 9 }, ...rules },
    {
      undo: true,
      record: true,
      state: { at: 0, chest: makeDeck([1, 2]) },
      actors: [{ id: 'A', deck: [{ id: 1 }, { id: 2 }] }, 'B'],
    },
  );
  made.battle.runRound();
  const play = (feat) => (made.battle.declare('A', { feat }), made.battle.runRound());
  return { ...made, play };
}

test('played moves are taken back one by one, with a new state and a rising revision', () => {
  const { battle, play } = game();
  const start = battle.checksum();
  play('move');
  play('move');
  const { state, revision } = battle;
  const changes = [];
  battle.on('change', () => changes.push(battle.state.at));
  battle.undo();
  battle.undo('A');
  expect([changes, state.at, battle.checksum(), battle.canUndo()]).toEqual([
    [1, 0],
    2,
    start,
    false,
  ]);
  expect(battle.revision).toBeGreaterThan(revision);
});

test.each([
  ['roll', /dice/],
  ['draw', /card was drawn/],
  ['loot', /card was drawn/],
  ['scout', /irreversible/],
  ['provoke', /another side/],
])('move, %s, undo is refused; a later move can still be undone', (feat, message) => {
  const { battle, play } = game();
  play('move');
  play(feat);
  const sum = battle.checksum();
  expect(battle.canUndo()).toBe(false);
  expect(() => battle.undo()).toThrow(message);
  play('move');
  battle.undo();
  expect([battle.checksum(), battle.canUndo()]).toEqual([sum, false]);
});

test("a side cannot take back another's input, nor reach past it", () => {
  const { battle } = game({ planning: 'ahead' });
  battle.commit('B');
  battle.runRound();
  battle.declare('A', { feat: 'move' });
  expect([battle.canUndo('A'), battle.canUndo('B')]).toEqual([true, false]);
  expect(() => battle.undo('B')).toThrow(/another side's/);
});

test.each([
  ['a host input', (battle) => battle.join('C')],
  ['a timeout', (battle) => battle.tick(9)],
])('%s is a barrier', (_, interrupt) => {
  const { battle, play } = game();
  play('move');
  interrupt(battle);
  expect(battle.canUndo()).toBe(false);
});

test('undo buys no time, and the recording forgets the input', () => {
  const { battle, rules, play } = game();
  for (const feat of ['move', 'move']) {
    play(feat);
    battle.tick(3);
  }
  battle.undo();
  battle.undo();
  expect(battle.requests[0].ticksLeft).toBe(3);
  const replay = Battle.replay(rules, battle.recording());
  replay.runRound();
  expect([replay.state.at, replay.checksum()]).toEqual([0, battle.checksum()]);
});

test('a waiting async driver carries on after an undo', async () => {
  const { battle } = game();
  const round = battle.playRound();
  battle.declare('A', { feat: 'move' });
  await new Promise((resolve) => battle.once('request', resolve));
  battle.undo();
  battle.on('request', ({ actor }) => battle.commit(actor));
  battle.commit('A');
  expect([await round, battle.state.at]).toEqual(['roundEnd', 0]);
});

test('it is refused while an action plays, and without undo: true', () => {
  const { battle } = game();
  battle.declare('A', { feat: 'move' });
  while (battle.step().type !== 'actionStart');
  expect(() => battle.undo()).toThrow(expect.objectContaining({ code: 'busy' }));
  expect(() => smallBattle().battle.undo()).toThrow(/undo: true/);
});

test("undo cannot reset another side's countdown", () => {
  const { battle } = game();
  battle.commit('A');
  battle.runRound();
  expect(battle.canUndo('A')).toBe(true);
  battle.tick();
  expect(battle.canUndo('A')).toBe(false);
});

test("the last change of a round's playback already knows that undo is possible", async () => {
  const { battle } = game({ planning: 'free' });
  let enabled;
  battle.on('change', () => (enabled = battle.canUndo()));
  battle.declare('A', { feat: 'move' });
  await battle.playRound();
  expect(enabled).toBe(true);
});
