import { pickFrom, takeSeat } from 'roundkeeper/seat';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { act, commit, remoteSeat, settle, slowScreen, smallTable, wire } from '../table/small.js';

afterEach(() => vi.useRealTimers());

test('an input is pending until it is answered, and a second one is busy', async () => {
  const { seat, battle } = await smallTable();
  const sent = seat.send(act('A'));
  expect([seat.pending, seat.menu, seat.status]).toEqual([act('A'), [], 'waiting']);
  const more = await Promise.all([seat.send(act('B')), seat.undo()]);
  expect(more).toMatchObject([{ code: 'busy' }, { code: 'busy' }]);
  expect([await sent, seat.pending, battle.state.hits]).toEqual([{ ok: true }, undefined, 1]);
});

test.each([
  ['nothing', undefined],
  ['text', 'hit'],
  ['a BigInt', act('A', 'hit', { power: 1n })],
  ['too long', act('A', 'hit', { word: 'a'.repeat(70_000) })],
  ['too deep', act('A', 'hit', { list: JSON.parse('['.repeat(99) + ']'.repeat(99)) })],
])('an input that is %s is malformed', async (_, input) => {
  const { seat } = await smallTable();
  expect([(await seat.send(input)).code, seat.status]).toEqual(['malformed', 'asked']);
});

test.each([
  ["a teammate's move", (table) => table.apply(act('B')), undefined],
  ['a move of that actor', (table) => table.apply(act('A')), 'stale'],
  ['the question has closed', (table) => table.apply(commit('A')), 'stale'],
  ['a rewind', (table, start) => table.rewind(start), 'stale'],
  ["its side's undo", (table) => table.battle.undo('red'), 'stale'],
  [
    'the same question has come in the next round',
    (table) => Promise.all([...'ABC'].map((actor) => table.apply(commit(actor)))),
    'stale',
  ],
])('an input that crosses %s', async (_, meanwhile, code) => {
  const { table, battle, seat } = await smallTable({ battle: { undo: true, record: true } });
  const start = battle.position;
  await seat.send(act('B'));
  const sent = seat.send(act('A'));
  void meanwhile(table, start);
  expect((await sent).code).toBe(code);
});

test('an input is stale while the seat still shows an earlier question', async () => {
  const { table, seat } = await smallTable({ seat: { present: slowScreen().present } });
  for (const input of [act('B'), ...[...'ABC'].map(commit)]) await table.apply(input);
  await settle();
  expect(await seat.send(act('A'))).toMatchObject({ code: 'stale' });
});

test.each([0, 1])("of two equal targets, entry %i is applied as the table's own", async (at) => {
  const poke = {
    targeted: true,
    options: (ctx) => ctx.state.rats,
    run: (_, { target }) => void target.hp--,
  };
  const { seat } = await smallTable({
    rules: { feats: { poke } },
    battle: { state: { rats: [{ hp: 2 }, { hp: 2 }] } },
  });
  await seat.send(seat.menu.filter(({ input }) => input.action?.feat === 'poke')[at].input);
  expect(seat.view.state.rats.map(({ hp }) => hp)).toEqual(at ? [2, 1] : [1, 2]);
});

describe('connections', () => {
  test('a real MessageChannel works, with the seat there first', async () => {
    const { table } = await smallTable();
    const { port1, port2 } = new MessageChannel();
    const seat = takeSeat(port2);
    table.connect('red', port1);
    await vi.waitFor(() => expect(seat.status).toBe('asked'));
    expect([await seat.send(act('A')), seat.view.state.hits]).toEqual([{ ok: true }, 1]);
    seat.close();
    port1.close();
  });

  test.each(['near', 'far'])('a heartbeat makes good what the %s end lost', async (end) => {
    vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
    const { table, battle } = await smallTable();
    const { seat, ...ends } = await remoteSeat(table, 'red', { heartbeat: undefined });
    ends[end].down = true;
    const sent = seat.send(act('A'));
    await settle();
    ends[end].down = false;
    await vi.advanceTimersByTimeAsync(5000);
    expect([await sent, battle.state.hits, seat.view.state.hits]).toEqual([{ ok: true }, 1, 1]);
    await settle();
    const { length } = ends.near.sent;
    await vi.advanceTimersByTimeAsync(20_000);
    expect(ends.near.sent).toHaveLength(length);
    seat.close();
    expect(vi.getTimerCount()).toBe(0);
  });

  test('foreign and malformed messages are ignored at both ends', async () => {
    const { table, errors } = await smallTable();
    const { seat, near, far } = await remoteSeat(table, 'red');
    const { view } = seat;
    const ours = ['news', 'hello', 'send', 'bye'].map((type) =>
      JSON.stringify({ roundkeeper: 1, type }),
    );
    for (const data of ['chat', 'null', '{"type":"leave"}', new Uint8Array(2), ...ours])
      for (const end of [near, far]) end.send(data);
    await settle();
    expect([seat.view === view, seat.status, errors]).toEqual([true, 'asked', []]);
    expect(await seat.send(act('A'))).toEqual({ ok: true });
  });

  test('a table with another protocol closes the seat, with an error', async () => {
    const [near, far] = wire();
    const seat = takeSeat(far);
    const sent = seat.send(act('A'));
    near.send(JSON.stringify({ roundkeeper: 2, type: 'greeting' }));
    expect([(await sent).ok, seat.status]).toEqual([false, 'closed']);
    expect(seat.error.message).toMatch(/version 2/);
  });

  test('a bad channel or option is named', () => {
    expect(() => takeSeat({})).toThrow(/channel/);
    expect(() => takeSeat(wire()[0], { heartbeat: 0 })).toThrow(/heartbeat/);
    expect(() => takeSeat(wire()[0], { presnet() {} })).toThrow(/presnet/);
  });
});

describe('pickFrom', () => {
  const refusal = { code: 'notAllowed', message: 'Too far.' };
  const menu = [
    { input: act('A', 'move', { target: { x: 1 } }) },
    { input: act('A', 'move', { target: { x: 2 } }), refusal },
    { input: act('A', 'shoot', { target: 'C' }), refusal },
    { input: act('A', 'rest') },
    { input: commit('A') },
  ];
  const start = pickFrom(menu, ['actor', 'feat', 'target']);

  test('a lone choice is asked for, and one is refused if all that it leads to is', () => {
    expect(start).toMatchObject({ field: 'actor', choices: [{ value: 'A' }], entry: undefined });
    expect(start.pick('A').choices).toEqual([
      { value: 'move' },
      { value: 'shoot', refusal },
      { value: 'rest' },
      { value: undefined },
    ]);
  });

  test('values compare deeply, and an absent field is skipped', () => {
    const feats = start.pick('A');
    expect(feats.pick('move').pick({ x: 1 }).entry).toBe(menu[0]);
    expect(feats.pick('move').pick({ x: 2 }).entry).toBe(menu[1]);
    expect(feats.pick('rest')).toMatchObject({ field: undefined, choices: [], entry: menu[3] });
    expect(feats.pick(undefined).entry).toBe(menu[4]);
  });

  test('a picker never changes, and back gives the one before', () => {
    expect(start.pick('A').back()).toBe(start);
    expect(start.back()).toBe(start);
    for (const part of [start, start.choices, start.choices[0]])
      expect(Object.isFrozen(part)).toBe(true);
  });

  test('a value that is no choice is named, and an empty menu has none', () => {
    expect(() => start.pick('Z')).toThrow(/actor.*Z/);
    expect(pickFrom([], ['feat'])).toMatchObject({ choices: [], entry: undefined });
  });
});
