import { autoplay, searchBot } from 'roundkeeper/ai';
import { boardFromDiagram } from 'roundkeeper/board';
import { delay, DispatchQueue } from 'roundkeeper/store';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { smallBattle } from '../support/battles.js';

afterEach(() => vi.unstubAllGlobals());

describe('a signal with no throwIfAborted and no reason', () => {
  function bareController() {
    const signal = Object.assign(new EventTarget(), { aborted: false });
    const abort = () => {
      signal.aborted = true;
      signal.dispatchEvent(new Event('abort'));
    };
    return { signal, abort };
  }
  const bot = searchBot({ score: () => 0.5, iterations: 1e9, seed: 1 });
  const waiting = () => {
    const { battle } = smallBattle({ planning: 'onTurn', budget: 1 });
    battle.runRound();
    return battle;
  };

  test.each([
    ['playRound', (signal) => waiting().playRound({ signal })],
    ['playback', (signal) => waiting().playback({ signal }).next()],
    ['decideAsync', (signal) => bot.decideAsync(waiting(), 'A', { signal })],
    [
      'a dispatch queue',
      (signal) => {
        const queue = new DispatchQueue({ getState() {}, dispatch() {} });
        queue.add(delay({ type: 'late' }));
        return queue.execute({ signal });
      },
    ],
  ])('stops %s with an AbortError', async (_, run) => {
    const { signal, abort } = bareController();
    const running = run(signal);
    abort();
    await expect(running).rejects.toMatchObject({ name: 'AbortError' });
    await expect(run(signal)).rejects.toMatchObject({ name: 'AbortError' });
  });

  test('stops autoplay', async () => {
    const { signal, abort } = bareController();
    const playing = autoplay(waiting(), { sides: ['B'], decide: bot.decide, signal });
    abort();
    await expect(playing).resolves.toBeUndefined();
  });
});

describe('without Intl.Segmenter', () => {
  test('arrays and rows of simple characters make a board, and other rows say what to do', () => {
    vi.stubGlobal('Intl', {});
    const legend = { '#': 1, '─': 2, '🌲': 3, '👍🏽': 4 };
    expect(boardFromDiagram(['#─🌲', ['👍🏽', '#', '#']], legend).flat(2)).toEqual([
      1, 2, 3, 4, 1, 1,
    ]);
    expect(() => boardFromDiagram(['👍🏽'], legend)).toThrow(/Row 1 .* as an array/);
  });

  test('a row is split only where a segmenter would split it', () => {
    const segmenter = new Intl.Segmenter();
    vi.stubGlobal('Intl', {});
    const joined = [];
    for (let code = 0; code < 0x20000; code++) {
      const char = String.fromCodePoint(code);
      if ([...segmenter.segment(`#${char}${char}#`)].length < 4) joined.push(char);
    }
    expect(joined.length).toBeGreaterThan(1000);
    for (const char of joined)
      expect(() => boardFromDiagram([char], { [char]: 1 })).toThrow('Intl.Segmenter');
  });
});
