import { expect, test } from 'vitest';
import { act, remoteSeat, settle, slowScreen, smallTable } from '../table/small.js';

test('two teammates send a move at the same moment, and both are accepted', async () => {
  const { table, battle } = await smallTable();
  const seats = [...'AB'].map((actor) => table.seat('red', { actors: [actor] }));
  await settle();
  const results = await Promise.all(seats.map((seat) => seat.send(seat.menu[0].input)));
  expect([results, battle.state.hits]).toEqual([[{ ok: true }, { ok: true }], 2]);
});

test.each([
  [59, ['A', 'B', 'C']],
  [60, ['A', 'B']],
])(
  "a player drops out for %i of 60 ticks, and the opponent's clock is left alone",
  async (away, actors) => {
    const { table, battle, seat } = await smallTable({ rules: { deadline: { ticks: 100 } } });
    const grace = new Map();
    table.on('presence', ({ side, connected }) =>
      connected ? grace.delete(side) : grace.set(side, 60),
    );
    async function tick() {
      if (!grace.size) return table.apply({ type: 'tick' });
      for (const [side, left] of grace) {
        if (left > 1) grace.set(side, left - 1);
        else {
          grace.delete(side);
          for (const actor of battle.actors(side)) await table.apply({ type: 'leave', actor });
        }
      }
    }

    const { disconnect } = await remoteSeat(table, 'blue');
    await tick();
    disconnect();
    for (let count = 0; count < away; count++) await tick();
    await remoteSeat(table, 'blue');
    await tick();
    await settle();
    expect([battle.actors(), seat.view.requests[0].ticksLeft]).toEqual([actors, 98]);
  },
);

test('a card moves, scores and is replaced, and each step is shown with its own numbers', async () => {
  const play = {
    *run({ state }) {
      state.board = state.hand.pop();
      yield 'moves';
      state.score += state.board;
      yield 'scores';
      state.hand.push(9);
      yield 'is replaced';
    },
  };
  const screen = slowScreen();
  const { seat } = await smallTable({
    rules: { feats: { play } },
    battle: { state: { hand: [4], board: 0, score: 0 } },
    seat: { present: screen.present },
  });
  await seat.send(act('A', 'play'));
  for (const [cue, state] of [
    ['moves', { hand: [], board: 4, score: 0 }],
    ['scores', { hand: [], board: 4, score: 4 }],
    ['is replaced', { hand: [9], board: 4, score: 4 }],
  ]) {
    expect(screen.shown.at(-1)).toMatchObject({ cue, after: { state } });
    await screen.next();
    expect(seat.view.state).toEqual(state);
  }
});
