import { byBeats } from 'roundkeeper';
import { describe, expect, test, vi } from 'vitest';
import { act, commit, cues, endRedTurn, settle, slowScreen, smallTable } from '../table/small.js';

async function watched(options = {}) {
  const screen = slowScreen();
  return { screen, ...(await smallTable({ ...options, seat: { present: screen.present } })) };
}

describe('present', () => {
  test('the view stays at before until the presentation has finished', async () => {
    const { screen, seat, battle } = await watched();
    await seat.send(act('A'));
    const [{ before, after, signal }] = screen.shown;
    expect([before.state.hits, after.state.hits, signal.aborted]).toEqual([0, 1, false]);
    expect(seat.view).toBe(before);
    expect([seat.status, seat.menu, cues(seat.log)]).toEqual(['showing', [], []]);
    await screen.next();
    expect([seat.status, seat.view, cues(seat.log)]).toEqual([
      'asked',
      battle.view('red'),
      ['A hits'],
    ]);
  });

  test("a beat's cues start together, and the seat waits for them all", async () => {
    const { screen, seat, table } = await watched({
      rules: { planning: 'free', order: byBeats() },
    });
    for (const actor of 'AC') await table.apply(act(actor));
    await table.playRound();
    await settle();
    expect(screen.shown.map(({ cue }) => cue)).toEqual(['A hits', 'C hits']);
    await screen.next();
    expect(seat.view.state.hits).toBe(0);
    await screen.next();
    expect(seat.view.state.hits).toBe(2);
  });

  const fail = ({ type }) => {
    if (type === 'cue') throw new Error('no sprite');
  };
  test.each([fail, async (event) => fail(event)])('its error goes to onError', async (present) => {
    const onError = vi.fn();
    const { seat } = await smallTable({ seat: { present, onError } });
    await seat.send(act('A'));
    await settle();
    expect(onError.mock.calls).toMatchObject([[{ message: 'no sprite' }]]);
    expect([seat.status, cues(seat.log)]).toEqual(['asked', ['A hits']]);
  });
});

test('the view, the log and the menu are frozen, and keep what has not changed', async () => {
  const { seat, table } = await smallTable();
  const { view, log, menu } = seat;
  for (const part of [view, view.state.map[0], log, log[0], menu, menu[0].input.action])
    expect(Object.isFrozen(part)).toBe(true);
  table.seat('blue');
  await seat.send(act('A', 'fly'));
  expect([seat.view === view, seat.log === log, seat.menu === menu]).toEqual([true, true, true]);
  await seat.send(act('A'));
  expect([view.state.hits, seat.view.state.hits]).toEqual([0, 1]);
  expect(seat.view.state.map).toBe(view.state.map);
  expect(seat.log[0]).toBe(log[0]);
});

test('a subscriber hears of each status, until it stops', async () => {
  const { table } = await smallTable();
  const seat = table.seat('red', { present: async () => {} });
  const seen = [seat.status];
  expect(seat.view).toBeUndefined();
  const stop = seat.subscribe(() => seen.at(-1) !== seat.status && seen.push(seat.status));
  await settle();
  await seat.send(act('A', 'win'));
  await settle();
  await table.close();
  await settle();
  expect(seat.status).toBe('over');
  stop();
  seat.close();
  expect([...seen, seat.status].join(' ')).toBe(
    'connecting showing asked waiting showing over closed',
  );
});

describe('going back', () => {
  test('undo and redo present nothing, and the log follows', async () => {
    const present = vi.fn();
    const { seat } = await smallTable({ battle: { undo: true }, seat: { present } });
    const now = () => [seat.canUndo, seat.canRedo, seat.view, seat.log];
    const [, , view, log] = now();
    await seat.send(act('A'));
    const after = now();
    present.mockClear();
    expect([await seat.undo(), now()]).toEqual([{ ok: true }, [false, true, view, log]]);
    expect([await seat.redo(), now()]).toEqual([{ ok: true }, after]);
    expect([after[0], present.mock.calls]).toEqual([true, []]);
  });

  test('a seat that is behind drops those steps, and aborts its signal', async () => {
    const { screen, seat, table, battle } = await watched({ battle: { record: true } });
    const [start, log] = [battle.position, seat.log];
    for (const actor of 'AB') await table.apply(act(actor));
    await table.rewind(start);
    await settle();
    expect(screen.shown.map(({ signal }) => signal.aborted)).toEqual([true]);
    await screen.next();
    expect([seat.status, seat.log, seat.view]).toEqual(['asked', log, battle.view('red')]);
  });

  test('a secret undo takes events from the middle of the log', async () => {
    const { seat, table } = await smallTable({
      rules: { planning: 'simultaneous' },
      battle: { undo: true },
    });
    const { length } = seat.log;
    await seat.send(act('A'));
    await table.apply(commit('C'));
    await settle();
    expect(seat.log.slice(length)).toMatchObject([{ actor: 'A' }, { actor: 'C' }]);
    await seat.undo();
    expect(seat.log.slice(length)).toMatchObject([{ type: 'committed', actor: 'C' }]);
  });
});

describe('skip', () => {
  test("it lasts through the other side's requests, until the seat is asked", async () => {
    const { screen, seat, table } = await watched();
    await endRedTurn(seat);
    await table.apply(act('C'));
    await settle();
    seat.skip();
    expect([seat.status, seat.view.state.hits]).toEqual(['waiting', 1]);
    await table.apply(act('C'));
    await table.apply(commit('C'));
    await settle();
    await seat.send(act('A'));
    expect(screen.shown.map(({ signal }) => signal.aborted)).toEqual([true, true, false]);
  });

  test('a seat that only watches stops once it has caught up', async () => {
    const { table } = await smallTable();
    const screen = slowScreen();
    const seat = table.seat('red', { actors: [], present: screen.present });
    await table.apply(act('A'));
    await settle();
    seat.skip();
    await table.apply(act('B'));
    await settle();
    expect(screen.shown.map(({ signal }) => signal.aborted)).toEqual([true, false]);
  });
});

test("in hot-seat play, a new seat presents from its side's last input, or the start", async () => {
  const { table, seat: first } = await smallTable();
  async function swap(seat, side) {
    seat.close();
    const shown = [];
    const next = table.seat(side, { present: (event) => shown.push(event) });
    await settle();
    return [next, shown];
  }
  await first.send(act('A'));
  await endRedTurn(first);
  const [blue, shownToBlue] = await swap(first, 'blue');
  expect(shownToBlue).toEqual(blue.log);
  await blue.send(act('C'));
  await blue.send(commit('C'));
  const [red, shownToRed] = await swap(blue, 'red');
  expect([cues(shownToRed), cues(red.log)]).toEqual([['C hits'], ['A hits', 'C hits']]);
});

test('after a rewind, a new seat presents from there', async () => {
  const { table, battle } = await smallTable({ battle: { record: true } });
  await table.apply(act('A'));
  const at = battle.position;
  await table.apply(act('A'));
  await table.rewind(at);
  await table.apply(act('B'));
  const { present, shown } = slowScreen();
  const seat = table.seat('blue', { present });
  await settle();
  expect([cues(seat.log), shown.map(({ cue }) => cue)]).toEqual([['A hits'], ['B hits']]);
});

test('close aborts what is being presented, and the seat takes no more', async () => {
  const { screen, seat } = await watched();
  await seat.send(act('A'));
  seat.close();
  expect([screen.shown[0].signal.aborted, seat.status]).toEqual([true, 'closed']);
  expect(await seat.send(act('B'))).toMatchObject({ ok: false });
});
