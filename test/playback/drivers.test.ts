import { describe, expect, it } from 'vitest';
import { smallBattle } from '../support/battles.js';
import { answer, asking, drivers, duel, flush, hang, loop, types, undisturbed } from './support.js';

const busy = expect.objectContaining({ code: 'busy' });

describe.each(Object.keys(drivers))('%s', (name) => {
  it.each(['free', 'ahead', 'simultaneous', 'onTurn'])('plays the same %s round', async (mode) => {
    const make = mode === 'free' ? duel : () => asking(mode);
    const { battle, events } = make();
    const seen = [];
    await drivers[name](battle, (event) => seen.push(event));
    expect({ events, state: battle.state }).toEqual(await undisturbed(make));
    expect(battle.state.log).toHaveLength(4);
    if (name !== 'runRound') expect(seen).toEqual(events);
  });
});

it('reports the end of the battle on every driver, again and again', async () => {
  const { battle } = smallBattle({ hooks: { turnStart: (ctx) => ctx.endBattle('won') } });
  expect(await battle.playRound()).toBe('battleEnd');
  expect(await battle.playRound()).toBe('battleEnd');
  expect(battle.runRound()).toBe('battleEnd');
  expect(battle.step()).toBeUndefined();
  expect((await battle.playback().next()).done).toBe(true);
});

describe.each([
  ['playRound', (battle, present) => battle.playRound({ present })],
  ['playback', loop],
])('while %s runs', (_, play) => {
  it('shows actionStart before the feat changes anything, and waits', async () => {
    const { battle, events } = duel();
    let go;
    const playing = play(battle, (event) =>
      event.type === 'actionStart' && !go ? new Promise((resolve) => (go = resolve)) : undefined,
    );
    await flush();
    expect(battle.state.log).toEqual([]);
    expect(events.at(-1).type).toBe('actionStart');
    go();
    await playing;
    expect(battle.state.log).toHaveLength(4);
  });

  it('refuses other drivers and unasked inputs', async () => {
    const { battle } = duel();
    void play(battle, (event) => event.type === 'cue' && hang());
    await flush();
    expect(() => battle.runRound()).toThrow(busy);
    await expect(battle.playRound()).rejects.toEqual(busy);
    await expect(battle.playback().next()).rejects.toEqual(busy);
    expect(() => battle.step()).toThrow(busy);
    expect(() => battle.declare('B', { feat: 'wait' })).toThrow(busy);
  });

  it.each(['listener', 'presenter'])('takes an answer from a %s at once', async (who) => {
    const { battle, events } = asking();
    const seen = [];
    if (who === 'listener') battle.on('request', () => answer(battle));
    await play(battle, (event) => {
      seen.push(event);
      if (who === 'presenter' && event.type === 'request') answer(battle);
    });
    expect(seen).toEqual((await undisturbed(asking)).events);
    expect(events).toEqual(seen);
  });
});

it('keeps events between rounds from the driver', () => {
  const { battle, events } = smallBattle();
  battle.runRound();
  events.length = 0;
  battle.declare('A', { feat: 'wait' });
  battle.join('D');
  expect(types(events)).toEqual(expect.arrayContaining(['declared', 'joined']));
  expect(battle.step()).toMatchObject({ type: 'roundStart', round: 2 });
});

it.each([
  { presentTimeout: -1 },
  { present: 1 },
  { presenter() {} },
  { signal: new AbortController() },
])('names a bad option and stays free: %o', async (options) => {
  const { battle } = duel();
  await expect(battle.playRound(options)).rejects.toThrow(Object.keys(options)[0]);
  expect(battle.runRound()).toBe('roundEnd');
});

it('names a bad signal of playback and stays free', async () => {
  const { battle } = duel();
  await expect(battle.playback({ signal: new AbortController() }).next()).rejects.toThrow(
    'AbortSignal',
  );
  expect(battle.runRound()).toBe('roundEnd');
});
