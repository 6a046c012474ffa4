import { takeSeat } from 'roundkeeper/seat';
import { expect, test, vi } from 'vitest';
import { act, commit, cues, endRedTurn, memoryStore, remoteSeat } from './small.js';
import { settle, smallTable, wire } from './small.js';

const free = { planning: 'free' };

test("a reopened 'free' table still rests, with what was declared", async () => {
  const store = memoryStore();
  const { seat } = await smallTable({ rules: free, store });
  await seat.send(act('A'));
  const table = store.reopen(free);
  expect(table.battle.round).toBe(0);
  await table.playRound();
  expect([table.battle.round, table.battle.state.hits]).toEqual([1, 1]);
});

test('a bot that was thinking is asked again after reopening', async () => {
  const store = memoryStore();
  const { seat } = await smallTable({ store, bots: { blue: () => new Promise(() => {}) } });
  await endRedTurn(seat);
  const again = store.reopen({}, { bots: { blue: () => act('C') } }).seat('red');
  await settle();
  expect([cues(again.log), again.status]).toEqual([['C hits', 'C hits'], 'asked']);
});

test("a 'free' round is played although its bot throws", async () => {
  const blue = () => Promise.reject(new Error('boom'));
  const { table, errors } = await smallTable({ rules: free, bots: { blue } });
  await table.playRound();
  expect([table.battle.round, errors]).toMatchObject([1, [{ message: 'boom' }]]);
});

test("a rewind aborts a bot that declares for a 'free' round, and that round is not played", async () => {
  let answer, signal;
  const blue = vi.fn();
  const made = await smallTable({ rules: free, bots: { blue }, battle: { record: true } });
  const { table, battle, seat } = made;
  const start = battle.position;
  await seat.send(act('A'));
  blue.mockImplementationOnce(
    (_battle, _side, options) =>
      new Promise((resolve) => ([answer, signal] = [resolve, options.signal])),
  );
  const played = table.playRound();
  await settle();
  await table.rewind(start);
  answer(act('C'));
  await played;
  expect([signal.aborted, battle.round, battle.queued('C')]).toEqual([true, 0, []]);
  await table.playRound();
  expect(battle.round).toBe(1);
});

test('a finished match opens again as over', async () => {
  const store = memoryStore();
  const { seat } = await smallTable({ store, battle: { record: true } });
  await seat.send(act('A', 'win'));
  const table = store.reopen();
  const again = table.seat('red');
  await table.playRound();
  await settle();
  expect([again.status, again.log]).toEqual(['over', seat.log]);
  expect(await again.send(commit('A'))).toMatchObject({ code: 'over' });
});

test('a new seat may take the channel of one that has closed', async () => {
  const { table } = await smallTable();
  const { seat, far } = await remoteSeat(table, 'red');
  await seat.send(act('A'));
  seat.close();
  const next = takeSeat(far, { heartbeat: Infinity });
  expect([await next.send(act('A')), cues(next.log).length]).toEqual([{ ok: true }, 2]);
});

test('a seat may not undo the input of an actor that is not its own', async () => {
  const { table, seat } = await smallTable({ battle: { undo: true } });
  const other = table.seat('red', { actors: ['B'] });
  await seat.send(act('A'));
  await settle();
  expect([other.canUndo, (await other.undo()).code]).toEqual([false, 'forbidden']);
});

test('a table answers a hello in another protocol with its own version', async () => {
  const { table } = await smallTable();
  const [near, far] = wire();
  table.connect('red', near);
  near.sent.length = 0;
  far.send(JSON.stringify({ roundkeeper: 2, type: 'hello' }));
  await settle();
  expect(near.sent.map((text) => JSON.parse(text))).toEqual([{ roundkeeper: 1, type: 'greeting' }]);
});
