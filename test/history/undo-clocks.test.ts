import { Battle, bySides, defineRules } from 'roundkeeper';
import { describe, expect, test } from 'vitest';
import { chooser } from '../support/random-rules.js';

const feats = {
  rest: { run() {} },
  ponder: {
    waits: true,
    *run(ctx) {
      yield* ctx.choose(ctx.actor, 'way', ['left', 'right']);
    },
  },
  tempt: { run: (ctx) => ctx.offer(ctx.actor, [{ feat: 'rest' }]) },
};
const actors = [{ id: 'A', side: 'us' }, { id: 'B', side: 'us' }, 'them'];
const declare = (feat) => (battle) => battle.declare('A', { feat });
const bank = { ticks: 7 };

/** The rules, and an input after which another countdown runs. */
const CASES = {
  'a pick': [
    { order: bySides({ activation: 'alternate' }), deadline: { ticks: 10 } },
    (battle) => battle.activate('A'),
  ],
  'a choice': [{ deadline: { ticks: 10, answer: 6 } }, declare('ponder')],
  'an offer': [{ deadline: { ticks: 10, answer: 6 } }, declare('tempt')],
  'a bank': [{ deadline: { ticks: 10, answer: 3, bank } }, declare('ponder')],
  "an ally's turn": [{ deadline: { ticks: 10, bank } }, (battle) => battle.commit('A')],
};

function start(settings, record = true) {
  const rules = defineRules({ planning: 'onTurn', feats, ...settings });
  const battle = new Battle(rules, { seed: 1, state: {}, actors, undo: true, record });
  battle.runRound();
  return { battle, rules };
}

const clocks = (battle) => battle.requests.map(({ ticksLeft, bankLeft }) => [ticksLeft, bankLeft]);

describe.each(Object.entries(CASES))('after %s', (_, [settings, send]) => {
  test.each([true, false])('undo and redo leave every clock as it was (record: %s)', (record) => {
    const [{ battle }, { battle: straight }] = [start(settings, record), start(settings, record)];
    for (const each of [battle, straight]) {
      each.tick();
      send(each);
      each.runRound();
    }
    for (let count = 0; count < 3; count++) {
      for (const each of [battle, straight]) each.tick();
      battle.undo('us');
      battle.redo('us');
      expect([clocks(battle), battle.checksum()]).toEqual([clocks(straight), straight.checksum()]);
    }
    const sent = (each) => each.recording().inputs.map(({ input }) => input);
    if (record) expect(sent(battle)).toEqual(sent(straight));
  });

  test('no mix of undo, redo and sending anew outlasts the two countdowns and the bank', () => {
    const { ticks, answer = ticks, bank } = settings.deadline;
    for (let seed = 0; seed < 25; seed++) {
      const { battle, rules } = start(settings);
      const dice = chooser(seed);
      let [passed, isOut, isSent, bankLeft] = [0, false, false, Infinity];
      battle.on('timeout', () => (isOut = true));
      while (!isOut && passed < 100) {
        if (isSent && battle.canUndo('us') && dice.chance(0.6)) {
          battle.undo('us');
          isSent = false;
          expect(battle.requests[0].bankLeft ?? 0).toBeLessThanOrEqual(bankLeft);
        }
        if (!isSent && dice.chance(0.8)) {
          if (battle.canRedo('us') && dice.chance(0.5)) battle.redo('us');
          else send(battle);
          battle.runRound();
          isSent = true;
        }
        battle.tick();
        passed++;
        bankLeft = battle.requests[0]?.bankLeft ?? 0;
      }
      expect(passed, `seed ${seed}`).toBeLessThanOrEqual(ticks + answer + (bank?.ticks ?? 0));
      const replay = Battle.replay(rules, battle.recording());
      replay.seek(Infinity);
      expect(replay.checksum()).toBe(battle.checksum());
    }
  });
});

test('two undos and two redos put the ticks of each countdown back', () => {
  const { battle } = start({ ...CASES['a pick'][0], deadline: { ticks: 10, answer: 6 } });
  for (const send of [CASES['a pick'][1], declare('ponder')]) {
    send(battle);
    battle.runRound();
    battle.tick(2);
  }
  const sum = battle.checksum();
  for (const way of ['undo', 'undo', 'redo', 'redo']) battle[way]();
  expect([clocks(battle), battle.checksum()]).toEqual([[[4, undefined]], sum]);
});

test('undo is refused where it would refill the bank', () => {
  const { battle } = start(CASES['a bank'][0]);
  declare('ponder')(battle);
  battle.runRound();
  battle.tick(4);
  expect(() => battle.undo()).toThrow(/give time back/);
});

test('a declaration between rounds cannot be undone once its choice has used time', () => {
  const rules = defineRules({ feats, deadline: { ticks: 10 } });
  const battle = new Battle(rules, { state: {}, actors: ['A'], undo: true });
  declare('ponder')(battle);
  battle.runRound();
  expect(battle.canUndo()).toBe(true);
  battle.tick();
  expect(battle.canUndo()).toBe(false);
});

test("a secret undo gives no time to anyone else's countdown", () => {
  const { battle } = start({ planning: 'simultaneous', deadline: { ticks: 10 } });
  battle.commit('them');
  battle.commit('B');
  battle.tick(7);
  battle.uncommit('them');
  battle.uncommit('B');
  battle.commit('A');
  battle.tick(5);
  expect([battle.canUndo('us'), clocks(battle).map(([left]) => left)]).toEqual([false, [5, 5]]);
});
