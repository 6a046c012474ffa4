import { SaveError } from 'roundkeeper';
import { reopenTable } from 'roundkeeper/table';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { act, commit, cues, memoryStore, remoteSeat, settle } from './small.js';
import { smallRules, smallTable } from './small.js';

afterEach(() => vi.useRealTimers());

async function stored(options = {}) {
  const store = memoryStore();
  return { store, ...(await smallTable({ store, ...options })) };
}

describe('the store', () => {
  test('nobody hears of an input until it is stored, and later ones share the next save', async () => {
    const { store, table, seat } = await stored();
    const [held, done, saves] = [[], [], store.saves];
    store.before = () => new Promise((resolve) => held.push(resolve));
    void seat.send(act('A')).then(() => done.push(1));
    await settle();
    for (const n of [2, 3]) void table.apply(act('B')).then(() => done.push(n));
    await settle();
    expect([held.length, done, seat.view.state.hits]).toEqual([1, [], 0]);
    held[0]();
    await settle();
    expect([held.length, done, seat.view.state.hits]).toEqual([2, [1], 1]);
    expect(store.reopen().battle.state.hits).toBe(1);
    held[1]();
    await settle();
    expect([store.saves - saves, done, seat.view.state.hits]).toEqual([2, [1, 2, 3], 3]);
  });

  test('a failure is reported, and tried again within a second', async () => {
    vi.useFakeTimers({ toFake: ['setTimeout'] });
    const { store, seat, errors } = await stored();
    store.before = () => Promise.reject(new Error('disk full'));
    const sent = seat.send(act('A'));
    await settle();
    expect([errors[0].message, seat.pending, seat.view.state.hits]).toEqual([
      'disk full',
      act('A'),
      0,
    ]);
    store.before = undefined;
    await vi.advanceTimersByTimeAsync(1000);
    expect(await sent).toEqual({ ok: true });
    expect(store.reopen().battle.state.hits).toBe(1);
  });

  test('a tick that only counts down is sent, but not stored, logged or filmed', async () => {
    const { store, table, seat } = await stored({ rules: { deadline: { ticks: 3 } } });
    const [saves, film, { log, menu }] = [store.saves, seat.film(), seat];
    await table.apply({ type: 'tick' });
    await settle();
    expect([seat.view.requests[0].ticksLeft, store.saves, seat.film()]).toEqual([2, saves, film]);
    expect(seat.log).toBe(log);
    expect(seat.menu).toBe(menu);
    await table.apply({ type: 'tick', count: 2 });
    expect(store.saves).toBe(saves + 1);
  });

  test('closing stores the ticks that only counted down', async () => {
    const rules = { deadline: { ticks: 9 } };
    const { store, table } = await stored({ rules });
    await table.apply({ type: 'tick', count: 4 });
    await table.close();
    const { head, frames } = store;
    const reopened = reopenTable(smallRules(rules), { head, frames });
    expect(reopened.battle.requests[0].ticksLeft).toBe(5);
    const seat = reopened.seat(reopened.battle.requests[0].side);
    await settle();
    expect(seat.view.requests[0].ticksLeft).toBe(5);
  });

  test('the head does not grow', async () => {
    const { store, table } = await stored({ battle: { record: true } });
    for (let round = 0; round < 30; round++)
      for (const actor of 'ABC') await table.apply(commit(actor));
    expect(store.head.length).toBeLessThan(120);
  });

  test('close waits for the last save', async () => {
    const { store, table, battle } = await stored();
    store.before = settle;
    battle.declare('A', { feat: 'hit' });
    await table.close();
    expect(store.reopen().battle.state.hits).toBe(1);
  });
});

describe('reopening', () => {
  async function played(battle = {}) {
    const made = await stored({ battle });
    await made.seat.send(act('A'));
    await made.seat.send(act('B'));
    await made.table.close();
    return made;
  }

  test.each([{}, { undo: true }, { record: true }, { undo: true, record: true }])(
    'it carries on with %j',
    async (options) => {
      const { store, battle, seat } = await played(options);
      const table = store.reopen({}, { store });
      const again = table.seat('red');
      await settle();
      expect([again.view, again.log]).toEqual([seat.view, seat.log]);
      if (options.record) expect(table.battle.recording()).toEqual(battle.recording());
      else expect(() => table.battle.recording()).toThrow();
      await again.send(act('A'));
      expect((await again.undo()).ok).toBe(!!options.undo);
      expect(store.reopen().battle.state.hits).toBe(options.undo ? 2 : 3);
    },
  );

  test('a rewind reaches back before it', async () => {
    const { store, battle, table, seat } = await stored({ battle: { record: true } });
    const [start, log] = [battle.position, seat.log];
    await seat.send(act('A'));
    await table.close();
    await store.reopen({}, { store }).rewind(start);
    const again = store.reopen().seat('red');
    await settle();
    expect([again.log, again.view.state.hits]).toEqual([log, 0]);
  });

  test('under patched rules a new seat has the old log, and presents from the patch', async () => {
    const { store } = await played({ record: true });
    const migrate = (saved) => ({ ...saved, state: { ...saved.state, hits: 50 } });
    const rules = { version: 7, migrate };
    const present = vi.fn();
    const seat = store.reopen(rules, { store }).seat('red', { present });
    await settle();
    expect([seat.view.state.hits, cues(seat.log), seat.film().version]).toEqual([
      50,
      ['A hits', 'B hits'],
      7,
    ]);
    expect(present).not.toHaveBeenCalled();
    await seat.send(act('A'));
    expect(store.reopen(rules).battle.state.hits).toBe(51);
  });

  test('an input whose answer was lost counts once', async () => {
    const { store, table } = await stored();
    const { seat, near } = await remoteSeat(table, 'red');
    near.down = true;
    const sent = seat.send(act('A'));
    await settle();
    await table.close();
    near.down = false;
    const next = store.reopen();
    next.connect('red', near);
    expect([await sent, next.battle.state.hits]).toEqual([{ ok: true }, 1]);
  });

  test('repeated, shuffled, surplus and torn frames are harmless', async () => {
    const { store, seat } = await stored();
    await seat.send(act('A'));
    const { head } = store;
    await seat.send(act('B'));
    const frames = [...store.frames, ...store.frames.map((text) => JSON.parse(text)), '{"fo', ''];
    expect(reopenTable(smallRules(), { head, frames: frames.reverse() }).battle.state.hits).toBe(1);
  });

  const newer = (text) => ({ ...JSON.parse(text), format: 99 });
  test.each([
    ['a missing head', (s) => (s.head = undefined), /head/],
    ['a torn head', (s) => (s.head = s.head.slice(0, 20)), /head.*JSON/],
    ['a damaged head', (s) => (s.head = { ...JSON.parse(s.head), sat: 1 }), /head\.sat/],
    ['a newer head', (s) => (s.head = newer(s.head)), /head\.format.*newer/],
    ['a frame for a head', (s) => (s.head = s.frames[0]), /head/],
    ['no frames', (s) => (s.frames = undefined), /frames.*array/],
    ['a missing frame', (s) => s.frames.shift(), /lacks a frame/],
    ['a torn frame', (s) => (s.frames[0] = s.frames[0].slice(0, 50)), /frames\[0\].*JSON/],
    ['a changed frame', (s) => (s.frames[0] = s.frames[0].replace('hits', 'hats')), /damaged/],
    ['a newer frame', (s) => (s.frames[0] = newer(s.frames[0])), /frames\[0\].*newer/],
  ])('%s gets an error that names the cause', async (_, damage, message) => {
    const { store } = await played();
    damage(store);
    expect(() => store.reopen()).toThrow(SaveError);
    expect(() => store.reopen()).toThrow(message);
  });
});
