import { configureStore, createAction, createAsyncThunk } from '@reduxjs/toolkit';
import { createSelector } from 'reselect';
import { DispatchQueue, delay, maybe, pendingActionReducer } from 'roundkeeper/store';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const [a, b] = [{ type: 'a' }, { type: 'b' }];
const pass = (ms) => vi.advanceTimersByTimeAsync(ms);
const fail = () => {
  throw new Error('boom');
};

function setUp() {
  const log = (state = [], { type }) =>
    type === 'bad' ? fail() : /^(@@|roundkeeper)/.test(type) ? state : [...state, type];
  const store = configureStore({
    reducer: { log, pendingAction: pendingActionReducer },
    middleware: (defaults) => defaults({ thunk: { extraArgument: 'extra' } }),
  });
  return { store, queue: new DispatchQueue(store), state: store.getState };
}

test.each([
  ['an action', { type: 'end' }],
  ['an action creator', () => ({ type: 'end' })],
  ['a Redux Toolkit creator', createAction('end')],
])('a move pauses, ignores input meanwhile and may end the game with %s', async (_, end) => {
  const { queue, state } = setUp();
  const isGameOver = createSelector([(s) => s.log], (log) => log.includes('down'));
  function playerMove(type) {
    if (queue.getLength()) return;
    queue.add([() => ({ type }), () => delay(), () => maybe(isGameOver, delay(end))]);
    queue.execute();
  }
  playerMove('left');
  await pass(299);
  playerMove('up');
  expect(state()).toEqual({ log: ['left'], pendingAction: { action: null, duration: 300 } });
  await pass(1);
  playerMove('down');
  await pass(599);
  expect(queue.getLength()).toBe(1);
  expect(state()).toEqual({
    log: ['left', 'down'],
    pendingAction: { action: { type: 'end' }, duration: 300 },
  });
  await pass(1);
  expect(state()).toEqual({ log: ['left', 'down', 'end'], pendingAction: null });
  expect(queue.getLength()).toBe(0);
});

const load = createAsyncThunk('load', async () => 1);
const loaded = ['load/pending', 'load/fulfilled'];
const sleep = () => new Promise((resolve) => setTimeout(resolve, 50));
test.each([
  ['another step', () => () => () => a, ['a']],
  ['a promise of an action', () => sleep().then(() => a), ['a']],
  ['a promise of data', async () => new Event('click'), []],
  ['a thunk', () => (dispatch) => sleep().then(() => dispatch(a)), ['a']],
  ['a thunk with an extra', () => (dispatch, _, type) => dispatch({ type }), ['extra']],
  ['an async thunk', () => load(), loaded],
  ['a dispatched async thunk', (store) => store.dispatch(load()), loaded],
  ['a delayed async thunk creator', () => delay(load), loaded],
  ['a nested delay', () => delay(maybe(() => true, delay(a))), ['a']],
])('a step that returns %s is awaited and dispatched once', async (_, step, log) => {
  const { store, queue, state } = setUp();
  queue.add([() => step(store), b]).execute();
  await vi.runAllTimersAsync();
  expect(state()).toEqual({ log: [...log, 'b'], pendingAction: null });
});

test('delay and maybe are lazy and reusable', async () => {
  const { queue, state } = setUp();
  const step = maybe((s) => s.log.length === 1, delay(b, 5));
  queue.add([step, a, step, step, delay(7)]);
  expect([vi.getTimerCount(), queue.getLength(), state().log]).toEqual([0, 5, []]);
  queue.execute();
  await pass(5);
  expect(state()).toEqual({ log: ['a', 'b'], pendingAction: { action: null, duration: 7 } });
});

test('a store needs no middleware, and a run takes in later steps and calls', async () => {
  const dispatch = vi.fn();
  const queue = new DispatchQueue({ getState: () => 'c', dispatch });
  const done = queue.add([() => void queue.add(b), (send, get) => send({ type: get() })]).execute();
  expect(queue.execute()).toBe(done);
  await done;
  expect(dispatch.mock.calls.flat()).toEqual([{ type: 'c' }, b]);
});

test.each([
  ['step', fail],
  ['promise', async () => fail()],
  ['promise during a pause', delay(async () => fail())],
  ['selector', maybe(fail, a)],
  ['reducer', delay({ type: 'bad' })],
])('a failing %s drops the rest and frees the queue', async (_, step) => {
  const { queue, state } = setUp();
  await Promise.all([expect(queue.add([step, a]).execute()).rejects.toThrow('boom'), pass(300)]);
  await queue.add(b).execute();
  expect(state()).toEqual({ log: ['b'], pendingAction: null });
});

test('a subscriber that throws leaves nothing pending', async () => {
  const { store, queue, state } = setUp();
  store.subscribe(fail);
  await expect(queue.add(delay(a)).execute()).rejects.toThrow('boom');
  expect([queue.getLength(), state().pendingAction]).toEqual([0, null]);
});

test.each([
  ['delay', delay(a)],
  ['promise', () => sleep().then(() => a)],
])('an abort during a %s frees the queue at once and spares the next run', async (_, step) => {
  const { queue, state } = setUp();
  const controller = new AbortController();
  const done = queue.add([step, a]).execute({ signal: controller.signal });
  controller.abort(new Error('stop'));
  expect([queue.getLength(), state().pendingAction]).toEqual([0, null]);
  queue.add([delay(b), b]).execute();
  await expect(done).rejects.toThrow('stop');
  await vi.runAllTimersAsync();
  expect(state().log).toEqual(['b', 'b']);
});

test('an aborted signal runs nothing, and clear resolves a run', async () => {
  const { queue, state } = setUp();
  await expect(queue.add(a).execute({ signal: AbortSignal.abort() })).rejects.toThrow();
  const done = queue.add(delay(a)).execute();
  queue.clear();
  await done;
  expect([state(), vi.getTimerCount()]).toEqual([{ log: [], pendingAction: null }, 0]);
});

test('bad input is refused whole', async () => {
  const { store, queue } = setUp();
  expect(() => queue.add([a, undefined])).toThrow('Step 2 must be');
  expect(queue.getLength()).toBe(0);
  for (const ms of [-1, NaN, Infinity, '5']) expect(() => delay(a, ms)).toThrow('A duration');
  expect(() => maybe(true, a)).toThrow('selector');
  expect(() => new DispatchQueue()).toThrow('getState and dispatch');
  expect(() => new DispatchQueue(store, { duraton: 1 })).toThrow('duration');
  await expect(queue.add(() => [a, b]).execute()).rejects.toThrow('not a list');
});
