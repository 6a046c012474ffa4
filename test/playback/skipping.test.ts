import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, expect, it, vi } from 'vitest';
import { answer, asking, duel, flush, hang, types, undisturbed } from './support.js';

afterEach(() => vi.useRealTimers());

it.each(['outside', 'presenter', 'listener'])('fast-forwards from %s', async (from) => {
  const { battle } = duel();
  const calls = [];
  if (from === 'listener') battle.on('roundStart', () => battle.fastForward());
  const playing = battle.playRound({
    present(event, signal) {
      calls.push({ event, signal });
      if (from === 'presenter') battle.fastForward();
      return hang();
    },
  });
  if (from === 'outside') battle.fastForward();
  expect(await playing).toBe('roundEnd');
  expect(calls.map((call) => call.event)).toEqual((await undisturbed()).events);
  expect(calls.every((call) => call.signal.aborted)).toBe(true);
});

it('awaits the presenter again from the next request on', async () => {
  const { battle } = asking();
  let last;
  void battle.playRound({
    present: (event, signal) => {
      last = [event.type, signal];
      return hang();
    },
  });
  battle.fastForward();
  await flush();
  answer(battle);
  await flush();
  expect([last[0], last[1].aborted]).toEqual(['request', false]);
});

it.each([
  ['throws', (_, signal) => (signal.throwIfAborted(), hang())],
  ['rejects with an AbortError', (_, signal) => sleep(1e6, 0, { signal })],
])('plays on quietly when a skipped presenter %s', async (_, present) => {
  const { battle } = duel();
  const onError = vi.fn();
  const playing = battle.on('error', onError).playRound({ present });
  battle.fastForward();
  expect(await playing).toBe('roundEnd');
  await flush();
  expect(onError).not.toHaveBeenCalled();
});

it('gives error listeners the other errors of a skipped presenter', async () => {
  const { battle } = duel();
  const errors = [];
  battle.on('error', (error) => errors.push(error));
  const playing = battle.playRound({
    present: (e) => (e.type === 'roundEnd' ? Promise.reject('bug') : hang()),
  });
  battle.fastForward();
  await playing;
  expect(errors).toEqual(['bug']);
});

it('runs ahead of a playback loop, which still gets every event', async () => {
  const { battle } = duel();
  const events = battle.playback();
  const seen = [(await events.next()).value];
  battle.fastForward();
  await flush();
  expect(battle.phase).toBe('idle');
  battle.declare('A', { feat: 'wait' });
  for await (const event of events) seen.push(event);
  expect(seen).toEqual((await undisturbed()).events);
});

it.each(['a request that a listener answers', 'an abort'])(
  'stops running ahead at %s',
  async (at) => {
    const { battle } = at === 'an abort' ? duel() : asking();
    const stop = new AbortController();
    battle
      .on('request', () => answer(battle))
      .on('actionStart', () => at === 'an abort' && stop.abort());
    await battle.playback({ signal: stop.signal }).next();
    battle.fastForward();
    await flush();
    expect(battle.state.log).toEqual([]);
  },
);

it('gives each presentation presentTimeout, then aborts it and plays on', async () => {
  const expected = await undisturbed();
  vi.useFakeTimers();
  const { battle } = duel();
  const seen = [];
  const signals = [];
  const playing = battle.playRound({
    presentTimeout: 100,
    present: async (event, signal) =>
      seen.push(event) && event.type === 'cue' && signals.push(signal) && hang(),
  });
  await vi.advanceTimersByTimeAsync(99);
  expect(signals.map((signal) => signal.aborted)).toEqual([false]);
  await vi.advanceTimersByTimeAsync(1);
  expect(signals.map((signal) => signal.aborted)).toEqual([true, false]);
  await vi.advanceTimersByTimeAsync(300);
  expect(await playing).toBe('roundEnd');
  expect(types(seen)).toEqual(types(expected.events));
  expect(vi.getTimerCount()).toBe(0);
});
