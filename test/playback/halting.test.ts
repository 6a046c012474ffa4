import { describe, expect, it } from 'vitest';
import { EVENT_TYPES } from '../support/battles.js';
import { asking, answer, drivers, duel, flush, hang, loop, undisturbed } from './support.js';

const reason = new Error('halt');
const runners = {
  playRound: (battle, present, signal) => battle.playRound({ present, signal }),
  playback: (battle, present, signal) => loop(battle, present, { signal }),
};
const raise = () => {
  throw reason;
};

/** Each starts a driver and halts it at the event for which `due` is true. */
const halts = {
  async break(battle, see, due) {
    for await (const event of battle.playback()) if (see(event) && due(event)) break;
  },
  'a presenter that throws': (battle, see, due) =>
    expect(battle.playRound({ present: (e) => see(e) && due(e) && raise() })).rejects.toBe(reason),
  'a presenter that rejects': (battle, see, due) =>
    expect(battle.playRound({ present: async (e) => see(e) && due(e) && raise() })).rejects.toBe(
      reason,
    ),
};
for (const [name, run] of Object.entries(runners)) {
  halts[`${name} aborted by its presenter`] = (battle, see, due) => {
    const stop = new AbortController();
    const playing = run(battle, (e) => see(e) && due(e) && stop.abort(reason), stop.signal);
    return expect(playing).rejects.toBe(reason);
  };
  halts[`${name} aborted by a listener`] = (battle, see, due) => {
    const stop = new AbortController();
    for (const type of EVENT_TYPES) battle.on(type, (e) => due(e) && stop.abort(reason));
    return expect(run(battle, see, stop.signal)).rejects.toBe(reason);
  };
  halts[`${name} aborted while it hangs`] = async (battle, see, due) => {
    const stop = new AbortController();
    run(battle, (e) => see(e) && due(e) && hang(), stop.signal).catch(() => {});
    await flush();
    stop.abort(reason);
  };
  halts[`${name} stopped by a listener's error`] = (battle, see, due) => {
    for (const type of EVENT_TYPES) battle.on(type, (e) => due(e) && raise());
    return expect(run(battle, see)).rejects.toBe(reason);
  };
}

describe.each(Object.keys(drivers))('%s loses and repeats nothing after', (next) => {
  async function expectRest({ battle, events }, seen, expected) {
    await drivers[next](battle, (event) => seen.push(event));
    expect({ events, state: battle.state }).toEqual(expected);
    if (next !== 'runRound') expect(seen).toEqual(events);
  }

  it.each(Object.keys(halts))('%s, at each event', async (halt) => {
    const expected = await undisturbed();
    for (let at = 1; at < expected.events.length; at++) {
      const made = duel();
      const seen = [];
      let count = 0;
      await halts[halt](
        made.battle,
        (event) => seen.push(event),
        () => ++count === at,
      );
      await expectRest(made, seen, expected);
    }
  });

  it.each(Object.keys(runners))('%s aborted beforehand', async (name) => {
    const made = duel();
    await expect(runners[name](made.battle, raise, AbortSignal.abort(reason))).rejects.toBe(reason);
    expect(made.battle.round).toBe(0);
    await expectRest(made, [], await undisturbed());
  });

  it.each(Object.keys(runners))('%s aborted at a request', async (name) => {
    const made = asking();
    const seen = [];
    const stop = new AbortController();
    const playing = runners[name](made.battle, (event) => seen.push(event), stop.signal);
    await flush();
    answer(made.battle);
    await flush();
    stop.abort(reason);
    await expect(playing).rejects.toBe(reason);
    await expectRest(made, seen, await undisturbed(asking));
  });
});

it.each(Object.keys(runners))('%s resolves if aborted while roundEnd is shown', async (name) => {
  const { battle } = duel();
  const stop = new AbortController();
  await runners[name](battle, async (e) => e.type === 'roundEnd' && stop.abort(), stop.signal);
  expect(battle.step()).toMatchObject({ type: 'roundStart', round: 2 });
});

it('frees the battle at once, and passes the reason to a hanging presenter', async () => {
  const { battle } = duel();
  const stop = new AbortController();
  let given;
  const playing = runners.playRound(battle, (_, signal) => (given = signal) && hang(), stop.signal);
  stop.abort(reason);
  expect(battle.runRound()).toBe('roundEnd');
  expect(given.reason).toBe(reason);
  await expect(playing).rejects.toBe(reason);
});
