import { setImmediate as settle } from 'node:timers/promises';
import { Battle, bySides, defineRules } from 'roundkeeper';
import { autoplay, searchBot } from 'roundkeeper/ai';
import { describe, expect, test } from 'vitest';
import { nim, pickFrom, playOn, score, start } from './games.js';

const step = pickFrom([1, 2], (ctx, { target }) => ctx.state.log.push(`${ctx.actor}${target}`));
const stepping = (actor, target = 1) => ({
  type: 'declare',
  actor,
  action: { feat: 'step', target },
});
const startWalk = (rules = {}, options = {}) =>
  start({ feats: { step }, ...rules }, { state: { log: [] }, ...options });
const first = (battle, side) => battle.legalInputs(side)[0];

/** Autoplay whose thoughts the test answers by hand. */
function byHand(battle, sides = ['A']) {
  const thoughts = [];
  const stop = new AbortController();
  const decide = (_, side, { signal }) =>
    new Promise((resolve, reject) => {
      const answer = (input) => (resolve(input), settle());
      thoughts.push({ side, signal, answer, reject });
    });
  return { thoughts, stop, done: autoplay(battle, { sides, decide, signal: stop.signal }) };
}

const DRIVERS = {
  async runRound(battle) {
    while (battle.runRound() === 'waiting') await settle();
  },
  async step(battle) {
    while (!/^(round|battle)End$/.test(battle.step()?.type)) await settle();
  },
  playRound: (battle) => battle.playRound(),
  presented: (battle) => battle.playRound({ present: () => settle() }),
  async playback(battle) {
    for await (const event of battle.playback()) await settle(event);
  },
};

describe.each(Object.keys(DRIVERS))('under %s', (driver) => {
  const units = Array.from({ length: 8 }, (_, id) => ({ id, side: 'foes' }));

  test.each(['onTurn', 'ahead', 'simultaneous'])('8 units are 8 thoughts: %s', async (planning) => {
    const rules = defineRules({
      planning,
      order: bySides({ activation: 'all' }),
      budget: 1,
      autoCommit: true,
      feats: { step },
      hooks: { roundEnd: (ctx) => ctx.endBattle() },
    });
    const battle = new Battle(rules, { state: { log: [] }, actors: units });
    let thoughts = 0;
    async function decide(_, side) {
      thoughts++;
      await settle();
      return first(battle, side);
    }
    await Promise.all([autoplay(battle, { sides: ['foes'], decide }), DRIVERS[driver](battle)]);
    expect([thoughts, battle.state.log.length]).toEqual([8, 8]);
  });

  test('it thinks again only once its last action has played', async () => {
    const battle = startWalk({ budget: 3, autoCommit: false }, { actors: ['A'] });
    const seen = [];
    const stop = new AbortController();
    const decide = (_, side) => (seen.push(battle.state.log.length), first(battle, side));
    const done = autoplay(battle, { sides: ['A'], decide, signal: stop.signal });
    await DRIVERS[driver](battle);
    stop.abort();
    await done;
    expect(seen).toEqual([0, 1, 2, 3]);
  });

  test('two search bots play a battle to its end', async () => {
    const battle = start(nim, { state: { left: 6 } });
    const { decideAsync } = searchBot({ score, iterations: 300, seed: 1 });
    const done = autoplay(battle, { sides: ['A', 'B'], decide: decideAsync });
    while (battle.phase !== 'over') await DRIVERS[driver](battle);
    await done;
    expect(battle.result).toBe('A');
  });

  test('it leaves a replay alone, and plays on from its end', async () => {
    const rules = defineRules({ planning: 'onTurn', budget: 1, autoCommit: true, feats: { step } });
    const played = playOn(
      new Battle(rules, { state: { log: [] }, actors: ['A', 'B'], record: true }),
    );
    played.apply(stepping('A', 2));
    const battle = Battle.replay(rules, playOn(played).recording());
    const stop = new AbortController();
    const asked = [];
    const decide = (_, side) => (asked.push(side), first(battle, side));
    const done = autoplay(battle, { sides: ['A', 'B'], decide, signal: stop.signal });
    while (battle.state.log.length < 2) await DRIVERS[driver](battle);
    stop.abort();
    await done;
    expect([asked, battle.state.log]).toEqual([['B'], ['A2', 'B1']]);
  });
});

test("a target stays the state's own object", async () => {
  const hit = {
    targeted: true,
    options: (ctx) => ctx.state.units,
    run: (ctx, { target }) => (target.hp--, ctx.endBattle()),
  };
  const battle = start({ feats: { hit } }, { state: { units: [{ hp: 3 }] } });
  await Promise.all([autoplay(battle, { sides: ['A'], decide: first }), battle.playRound()]);
  expect(battle.state.units).toEqual([{ hp: 2 }]);
});

describe('a stale answer is dropped', () => {
  test('after a timeout, even if the side is asked again', async () => {
    const battle = startWalk({ deadline: { ticks: 2 } }, { actors: ['A'] });
    const { thoughts } = byHand(battle);
    await settle();
    battle.tick(2);
    playOn(battle);
    await settle();
    expect(thoughts.map(({ signal }) => signal.aborted)).toEqual([true, false]);
    await thoughts[0].answer(stepping('A', 1));
    await thoughts[1].answer(stepping('A', 2));
    expect(playOn(battle).state.log).toEqual(['A2']);
  });

  test.each(['undo', 'rewind'])('after %s, though the same request opens again', async (back) => {
    const battle = startWalk({}, { undo: true, record: true });
    const { thoughts } = byHand(battle, ['B']);
    const at = battle.position;
    battle.apply(stepping('A', 1));
    playOn(battle);
    await settle();
    battle[back](back === 'rewind' ? at : undefined);
    playOn(battle).apply(stepping('A', 2));
    playOn(battle);
    await thoughts[0].answer(stepping('B', 1));
    await thoughts[1].answer(stepping('B', 2));
    expect(playOn(battle).state.log).toEqual(['A2', 'B2']);
  });

  test('after a seek, and nothing is asked until the end is reached again', async () => {
    const battle = startWalk({}, { record: true });
    const at = battle.position;
    battle.apply(stepping('A'));
    const { thoughts } = byHand(playOn(battle), ['A', 'B']);
    await settle();
    battle.seek(at);
    await thoughts[0].answer(stepping('B', 1));
    expect(thoughts.length).toBe(1);
    battle.seek(Infinity);
    await settle();
    await thoughts[1].answer(stepping('B', 2));
    expect(playOn(battle).state.log).toEqual(['A1', 'B2']);
  });

  test.each([
    ['someone else declares for the side', (battle) => battle.apply(stepping('A'))],
    ['an actor leaves', (battle) => battle.leave('C')],
    ['the host performs', (battle) => (battle.perform('B', stepping('B').action), playOn(battle))],
  ])('when %s', async (_, meddle) => {
    const battle = startWalk({ planning: 'simultaneous', budget: 2 }, { actors: ['A', 'B', 'C'] });
    const { thoughts } = byHand(battle);
    await settle();
    meddle(battle);
    const queued = battle.queued('A');
    await thoughts[0].answer(stepping('A', 2));
    expect([battle.queued('A'), thoughts.length]).toEqual([queued, 2]);
  });

  test('and so is its error', async () => {
    const battle = startWalk({ deadline: { ticks: 1 } });
    const { thoughts, stop, done } = byHand(battle);
    await settle();
    battle.tick();
    await settle();
    thoughts[0].reject(thoughts[0].signal.reason);
    await settle();
    stop.abort();
    await expect(done).resolves.toBeUndefined();
  });
});

test("ticks and another side's secret inputs do not starve it", async () => {
  const deadline = { ticks: 50, bank: { ticks: 5 } };
  const battle = startWalk({ planning: 'simultaneous', autoCommit: false, deadline });
  const { thoughts } = byHand(battle);
  for (const type of ['declare', 'retract', 'declare', 'commit', 'uncommit', 'commit']) {
    await settle();
    battle.tick();
    expect(battle.apply({ ...stepping('B'), type }).ok).toBe(true);
  }
  await settle();
  expect(thoughts.length).toBe(1);
  await thoughts[0].answer(stepping('A', 2));
  expect(battle.queued('A').length).toBe(1);
});

test('nor does a sprite that moves, in a state that cannot be copied', async () => {
  const sprite = new (class Sprite {
    frame = 0;
  })();
  const battle = startWalk({}, { state: { log: [], sprite } });
  const { thoughts } = byHand(battle);
  await settle();
  sprite.frame++;
  await thoughts[0].answer(stepping('A'));
  expect(playOn(battle).state.log).toEqual(['A1']);
});

test('two undos in a row get past its move', async () => {
  const battle = startWalk({}, { undo: true, actors: ['A', 'B', 'C'] });
  void autoplay(battle, { sides: ['B'], decide: first });
  battle.apply(stepping('A'));
  playOn(battle);
  await settle();
  expect(playOn(battle).state.log).toEqual(['A1', 'B1']);
  battle.undo();
  battle.undo();
  await settle();
  expect(playOn(battle).state.log).toEqual([]);
});

test('its signal stops it, and the thought under way', async () => {
  const battle = startWalk();
  const { thoughts, stop, done } = byHand(battle);
  await settle();
  stop.abort();
  await done;
  await thoughts[0].answer(stepping('A'));
  expect([thoughts[0].signal.aborted, playOn(battle).state.log]).toEqual([true, []]);
  const decide = () => expect.unreachable();
  await autoplay(battle, { sides: ['A'], decide, signal: stop.signal });
});

test.each([
  ['a throw', () => JSON.parse('{'), /JSON/],
  ['a rejection', () => Promise.reject(new Error('offline')), /offline/],
  ['no answer', () => {}, /What decide gives must be an input/],
  ['an action', () => ({ feat: 'step', target: 1 }), /type of what decide gives/],
  ["a host's input", () => ({ type: 'leave', actor: 'A' }), /must be a player's/],
  ["another side's input", () => stepping('B'), /for an actor of side "A", but got "B"/],
  ['a refused input', () => ({ type: 'declare', actor: 'A', action: { feat: 'stop' } }), /"stop"/],
])('%s ends it with an error', async (_, decide, message) => {
  const battle = startWalk();
  const both = [autoplay(battle, { sides: ['A'], decide }), battle.playRound()];
  await expect(Promise.all(both)).rejects.toThrow(message);
  expect(battle.requests.length).toBe(1);
});

test.each([
  [{ sides: 'A' }, /sides must be an array/],
  [{ decide: searchBot({ score, iterations: 1, seed: 1 }) }, /decide must be a function/],
  [{ signal: new AbortController() }, /signal must be/],
  [{ side: 'A' }, /Did you mean "sides"/],
])('bad options: %#', async (more, message) => {
  await expect(autoplay(startWalk(), { sides: ['A'], decide: first, ...more })).rejects.toThrow(
    message,
  );
});
