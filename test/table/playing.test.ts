import { openTable } from 'roundkeeper/table';
import { describe, expect, test, vi } from 'vitest';
import { act, commit, cues, endRedTurn, remoteSeat, settle } from './small.js';
import { slowScreen, smallTable, twoSides, types } from './small.js';

const asked = (battle) => battle.requests.map(({ actor }) => actor);
const boom = {
  run() {
    throw new Error('boom');
  },
};

describe('playing ahead', () => {
  test('the battle is at its first request when the table opens', () => {
    expect(asked(openTable(twoSides()).battle)).toEqual(['A', 'B']);
  });

  test('it waits for no seat, and goes on into the next round', async () => {
    const { battle, table, seat } = await smallTable({ seat: { present: slowScreen().present } });
    for (const input of [act('A'), commit('A'), commit('B'), commit('C')]) await table.apply(input);
    await settle();
    expect([battle.round, battle.state.hits, seat.view.state.hits]).toEqual([2, 1, 0]);
  });

  test("under 'free' planning it rests between rounds, and the menu lists actions", async () => {
    const { battle, table, seat } = await smallTable({ rules: { planning: 'free' } });
    expect(seat.menu).toContainEqual({ input: act('A') });
    expect(await seat.send(act('A'))).toEqual({ ok: true });
    expect([battle.round, battle.state.hits]).toEqual([0, 0]);
    await table.playRound();
    await settle();
    expect([battle.round, battle.phase, seat.view.state.hits]).toEqual([1, 'idle', 1]);
  });

  test('it rests after 100 rounds without a request', async () => {
    const actors = [{ id: 'A', side: 'red', controller: 'ai' }];
    const table = openTable(twoSides({ ai: () => [] }, { actors }));
    expect([table.battle.round, table.battle.phase]).toEqual([100, 'idle']);
    await table.playRound();
    expect(table.battle.round).toBe(200);
  });

  test('a battle has one table at a time', async () => {
    const { battle, table } = await smallTable();
    expect(() => openTable(battle)).toThrow();
    await table.close();
    expect(asked(openTable(battle).battle)).toEqual(['A', 'B']);
  });

  test.each([
    [{ bot: {} }, /bot/],
    [{ bots: { blue: {} } }, /bots\.blue/],
    [{ note: 1 }, /note/],
    [{ refused: 'yes' }, /refused/],
    [{ sides: 'red' }, /sides/],
    [{ store: {} }, /store/],
  ])('the options %j are refused', (options, message) => {
    expect(() => openTable(twoSides(), options)).toThrow(message);
  });
});

describe('what is done straight to the battle', () => {
  test('an input, an undo, a redo and a rewind all reach the seat', async () => {
    const { battle, seat } = await smallTable({ battle: { undo: true, record: true } });
    const [start, log] = [battle.position, seat.log];
    for (const [change, hits] of [
      [() => battle.declare('A', { feat: 'hit' }), 1],
      [() => battle.undo('red'), 0],
      [() => battle.redo('red'), 1],
      [() => battle.rewind(start), 0],
    ]) {
      change();
      await settle();
      expect(seat.view).toEqual(battle.view('red'));
      expect([seat.view.state.hits, cues(seat.log).length, seat.status]).toEqual([
        hits,
        hits,
        'asked',
      ]);
    }
    expect(seat.log).toEqual(log);
  });
});

describe('bots', () => {
  test('one may answer later, while the table goes on', async () => {
    let answer;
    const blue = vi.fn(() => new Promise((resolve) => (answer = resolve)));
    const { seat } = await smallTable({ bots: { blue } });
    await endRedTurn(seat);
    expect([seat.status, blue.mock.calls.length]).toEqual(['waiting', 1]);
    answer(act('C'));
    await settle();
    expect(cues(seat.log)).toEqual(['C hits']);
  });

  test.each([
    ['throws', boom.run, /boom/],
    ['rejects', async () => boom.run(), /boom/],
    ['is refused', () => act('C', 'fly'), /No wings/],
    ['plays for another side', () => act('A'), /refused/],
  ])('one that %s commits', async (_, blue, message) => {
    const { battle, seat, errors } = await smallTable({ bots: { blue } });
    await endRedTurn(seat);
    expect([battle.round, battle.state.hits, seat.status]).toEqual([2, 0, 'asked']);
    expect(errors).toMatchObject([{ message: expect.stringMatching(message) }]);
  });

  test('one that fails at a reaction passes', async () => {
    const taunt = { run: (ctx) => ctx.offer('C', [{ feat: 'hit' }]) };
    const blue = vi.fn(boom.run);
    const { battle, seat } = await smallTable({ rules: { feats: { taunt } }, bots: { blue } });
    await seat.send(act('A', 'taunt'));
    await settle();
    expect([blue.mock.calls.length, battle.state.hits, seat.status]).toEqual([1, 0, 'asked']);
  });

  test('two sides think apart', async () => {
    const red = vi.fn(() => new Promise(() => {}));
    const { battle } = await smallTable({
      rules: { planning: 'simultaneous' },
      bots: { red, blue: () => commit('C') },
    });
    expect(asked(battle)).toEqual(['A', 'B']);
    expect(red.mock.calls.map(([, side, { signal }]) => [side, signal.aborted])).toEqual([
      ['red', false],
    ]);
  });

  test.each([
    ['the host answers for it', (table) => table.apply(commit('C'))],
    ['the battle is rewound', (table, start) => table.rewind(start)],
    ['the table closes', (table) => table.close()],
  ])('one is aborted when %s, and its answer is dropped', async (_, interrupt) => {
    let answer, signal;
    const blue = (_battle, _side, options) =>
      new Promise((resolve) => ([answer, signal] = [resolve, options.signal]));
    const made = await smallTable({ bots: { blue }, battle: { record: true } });
    const start = made.battle.position;
    await endRedTurn(made.seat);
    await interrupt(made.table, start);
    answer(act('C'));
    await settle();
    expect([signal.aborted, made.battle.state.hits, made.errors]).toEqual([true, 0, []]);
  });

  test("under 'free' planning they declare before the round, which two calls share", async () => {
    const { battle, table, errors } = await smallTable({
      rules: { planning: 'free' },
      bots: { blue: async () => act('C') },
    });
    await Promise.all([table.playRound(), table.playRound()]);
    expect([battle.round, battle.state.hits, errors]).toEqual([1, 2, []]);
  });
});

describe('look', () => {
  test('it gives the note, which runs only then, and changes nothing', async () => {
    const note = vi.fn((_, side, input) => `${side} ${input.actor}`);
    const { battle, seat } = await smallTable({ note });
    const [save, { view, menu }] = [battle.save(), seat];
    expect(note).not.toHaveBeenCalled();
    expect(await seat.look(act('A'))).toEqual({ note: 'red A' });
    expect(battle.save()).toEqual(save);
    expect(seat.view).toBe(view);
    expect(seat.menu).toBe(menu);
  });

  test.each([act('A', 'fly'), act('A', 'sing'), act('C'), { type: 'tick' }, {}])(
    'it refuses %j as send does, with no note',
    async (input) => {
      const { seat } = await smallTable({ note: () => 'secret' });
      const looked = await seat.look(input);
      const { ok, ...refusal } = await seat.send(input);
      expect([ok, looked]).toEqual([false, { refusal }]);
    },
  );

  test('only the host hears what a note throws', async () => {
    const { seat, errors } = await smallTable({ note: boom.run });
    expect(await seat.look(act('A'))).toEqual({});
    expect(errors).toMatchObject([{ message: 'boom' }]);
  });
});

test.each([
  [{}, undefined, true],
  [{}, false, false],
  [{ fog: {} }, undefined, false],
  [{ view: (state) => state }, undefined, false],
  [{ fog: {} }, true, true],
])('with the rules %o and refused: %s, a menu lists refusals: %s', async (rules, refused, does) => {
  const { seat } = await smallTable({ rules, refused });
  const entry = seat.menu.find(({ input }) => input.action?.feat === 'fly');
  expect(entry?.refusal.message.includes('No wings.') ?? false).toBe(does);
});

test.each([
  ['blue', {}, true],
  ['blue', { bots: { blue: () => undefined } }, false],
  ['blue', { sides: ['red'] }, false],
  ['blue', { bots: { blue: () => undefined }, sides: ['blue'] }, true],
  ['crowd', { rules: { fog: { spectators: ['crowd'] } } }, true],
])('%s, with %o, has its history kept: %s', async (side, options, isKept) => {
  const { table, seat } = await smallTable(options);
  await seat.send(act('A'));
  const late = table.seat(side);
  await settle();
  expect([cues(late.log), late.view.state.hits]).toEqual([isKept ? ['A hits'] : [], 1]);
});

describe('who sits', () => {
  test('actors limits a seat, and [] only watches', async () => {
    const { table } = await smallTable();
    const [one, none] = [['B'], []].map((actors) => table.seat('red', { actors }));
    await settle();
    expect(new Set(one.menu.map(({ input }) => input.actor))).toEqual(new Set(['B']));
    expect([none.menu, none.status]).toEqual([[], 'waiting']);
    expect(await one.send(act('A'))).toMatchObject({ code: 'forbidden' });
    expect(await none.send(act('B'))).toMatchObject({ code: 'forbidden' });
    expect(await one.send(act('B'))).toEqual({ ok: true });
    await settle();
    expect(cues(none.log)).toEqual(['B hits']);
  });

  test("presence tells of a side's first seat and its last, until the listener is removed", async () => {
    const { table, seat } = await smallTable();
    const heard = [];
    const stop = table.on('presence', (presence) => heard.push(presence));
    const [first, second] = [await remoteSeat(table, 'blue'), await remoteSeat(table, 'blue')];
    first.disconnect();
    await settle();
    expect([first.seat.status, seat.others]).toEqual([
      'connecting',
      [{ side: 'blue', connected: true }],
    ]);
    second.seat.close();
    await settle();
    expect(seat.others).toEqual([{ side: 'blue', connected: false }]);
    stop();
    table.seat('blue');
    expect(heard).toEqual([true, false].map((connected) => ({ side: 'blue', connected })));
  });

  test("a side is sent nothing of another's secret input, or of its undo", async () => {
    const { table, seat } = await smallTable({
      rules: { planning: 'simultaneous' },
      battle: { undo: true },
    });
    const { near, seat: blue } = await remoteSeat(table, 'blue');
    const sent = [...near.sent];
    expect([await seat.send(act('A')), await seat.undo()]).toEqual([{ ok: true }, { ok: true }]);
    await settle();
    expect(near.sent).toEqual(sent);
    const { id } = blue.view.requests.find(({ actor }) => actor === 'C');
    expect(await blue.send({ ...act('C'), request: id })).toEqual({ ok: true });
  });
});

test("a rule's error goes to the host, and play goes on", async () => {
  const { seat, errors } = await smallTable({ rules: { feats: { boom } } });
  await seat.send(act('A', 'boom'));
  expect(await seat.send(act('B'))).toEqual({ ok: true });
  expect(errors).toMatchObject([{ name: 'RuleError' }]);
});

test('a closed table takes nothing, and its seats wait for another on the same channel', async () => {
  const { battle, table } = await smallTable();
  const { seat, near } = await remoteSeat(table, 'red');
  await table.close();
  await settle();
  expect([seat.status, seat.menu]).toEqual(['connecting', []]);
  expect(await table.apply(act('A'))).toMatchObject({
    ok: false,
    message: expect.stringMatching(/closed/),
  });
  await expect(table.playRound()).rejects.toThrow(/closed/);
  expect(() => table.seat('red')).toThrow(/closed/);
  openTable(battle).connect('red', near);
  await settle();
  expect(await seat.send(act('A'))).toEqual({ ok: true });
  expect(types(seat.log)).toContain('actionEnd');
});
