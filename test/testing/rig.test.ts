import { Battle, defineRules, RuleError } from 'roundkeeper';
import { odds } from 'roundkeeper/ai';
import { rig, strict } from 'roundkeeper/testing';
import { expect, test } from 'vitest';
import { chooses, GO, logs } from '../ai/support.js';
import { finishRound, listen } from '../support/battles.js';
import { anAction } from '../support/random/pieces.js';
import { chooser, isPlanned, playAtRandom, randomRules } from '../support/random-rules.js';

function rigOf(go, options = {}, more = {}) {
  const feats = { go: typeof go === 'function' ? { run: go } : go, parry: logs('parry') };
  const rules = defineRules({ ...more, feats });
  const made = rig(rules, { state: { log: [] }, actors: ['A', 'B'], ...options });
  return { ...made, rules, log: made.battle.state.log };
}
const d20 = (ctx) => void ctx.state.log.push(ctx.random.roll('d20'));
const PARRY = { feat: 'parry' };

test('it plays an internal feat and gives its events, which listeners get too', () => {
  const { play, battle, log } = rigOf({ internal: true, run: (ctx) => ctx.followUp(PARRY, 'B') });
  const heard = listen(battle);
  const events = play('A', GO);
  expect(events.map(({ type, actor }) => `${type} ${actor}`).join()).toBe(
    'actionStart A,actionEnd A,actionStart B,actionEnd B',
  );
  expect([heard, log, battle.round]).toEqual([events, ['B parry'], 0]);
  expect(play('A', PARRY)).toHaveLength(2);
});

test('rolls are used up from play to play, and a play may bring its own', () => {
  const { play, log } = rigOf(d20, { rolls: [20, 1] });
  play('A', GO);
  play('A', GO, { rolls: [7] });
  play('A', GO);
  expect(log).toEqual([20, 7, 1]);
  expect(() => play('A', GO)).toThrow('rolls has run out after 2: feat "go" called');
  expect(() => play('A', GO, { rolls: [21] })).toThrow('from 1 to 20');
});

test('without rolls the seed decides, as it does for a driver', () => {
  const [scripted, seeded] = [rigOf(d20, { rolls: [] }), rigOf(d20)];
  scripted.battle.declare('A', GO);
  scripted.battle.runRound();
  seeded.play('A', GO);
  expect([seeded.log.length, seeded.log]).toEqual([1, scripted.log]);
});

test('setup adds effects, takes no rolls, and what it queues is played', () => {
  const setup = (ctx) => {
    ctx.addEffect({ kind: 'echo', on: 'A', data: ctx.random.int(3, 3) });
    ctx.followUp(PARRY, 'B');
  };
  const effects = { echo: { afterAction: (ctx, { data }) => ctx.state.log.push(data) } };
  const { play, log } = rigOf(d20, { setup, rolls: [9] }, { effects });
  play('A', GO);
  expect(log).toEqual(['B parry', 9, 3]);
});

test('picks answer choices, by an index or by several', () => {
  const { play, log } = rigOf(chooses, { picks: [1, [2, 0]] });
  play('A', GO);
  play('A', GO);
  expect(log.join()).toBe('asked,y,asked,z,x');
});

test.each([
  ['an offer', (ctx) => ctx.offer('B', [GO, PARRY]), [1]],
  ['an ask', (ctx) => ctx.ask('B'), [PARRY, null]],
])('picks answer %s, which is passed once they run out', (_, go, picks) => {
  const { play, log } = rigOf(go, { picks });
  play('A', GO);
  play('A', GO);
  play('A', GO, { picks: [null] });
  expect(log).toEqual(['B parry']);
});

test.each([
  [chooses, [], 'picks has run out after 0: add indices for the choice "letter" put to actor "A"'],
  [chooses, [3], /picks\[0\] does not answer the choice "letter".*from 0 to 2, but got 3/],
  [(ctx) => ctx.offer('B', [PARRY]), [1], /picks\[0\] does not answer the offer put to actor "B"/],
  [(ctx) => ctx.ask('B'), [0], 'an action, or null to finish'],
])('a bad pick is named, and the battle plays on: %#', (go, picks, message) => {
  const { play, battle } = rigOf(go, { picks });
  expect(() => play('A', GO)).toThrow(message);
  expect([battle.requests, battle.runRound()]).toEqual([[], 'roundEnd']);
});

test('a rule’s error comes out once', () => {
  const { play } = rigOf(() => JSON.parse('?'));
  expect(() => play('A', GO)).toThrow(RuleError);
  expect(play('A', PARRY)).toHaveLength(2);
});

test('it plays in a round, which then goes on, but not inside another action', () => {
  const { play, battle, log } = rigOf(chooses, {}, { planning: 'onTurn' });
  battle.runRound();
  play('B', PARRY);
  battle.runRound();
  battle.declare('A', GO);
  battle.runRound();
  expect(() => play('B', PARRY)).toThrow('An action is playing');
  expect([finishRound(battle), log]).toEqual(['roundEnd', ['B parry', 'asked', 'x']]);
});

test('a feat may end the battle', () => {
  const { play, battle } = rigOf((ctx) => ctx.endBattle('won'));
  expect(play('A', GO).at(-1)).toMatchObject({ type: 'battleEnd', result: 'won' });
  expect(battle.phase).toBe('over');
  expect(() => play('A', GO)).toThrow('The battle is over');
});

test('bad arguments are named', () => {
  expect(() => rigOf(d20, { pick: [] })).toThrow('Did you mean "picks"?');
  expect(() => rigOf(d20, { picks: 0 })).toThrow('picks must be an array');
  expect(() => rigOf(d20, { setup: 1 })).toThrow('setup must be a function');
  expect(() => rigOf(d20, { setup: (ctx) => ctx.addEffect({ kind: 'x', on: 'A' }) })).toThrow(
    'setup threw',
  );
  const { play } = rigOf(d20);
  expect(() => play('Z', GO)).toThrow('"Z"');
  expect(() => play('A', { feat: 'pary' })).toThrow('Did you mean "parry"?');
  expect(() => play('A', GO, [20])).toThrow('must be an object');
});

test('under random rules, its battle stays one that loads and plays on alike', () => {
  let played = 0;
  for (let seed = 0; seed < 60; seed++) {
    const { rules, options } = randomRules(seed);
    const { play, battle } = rig(rules, options());
    const dice = chooser(`rig ${seed}`);
    for (let stop = 0; stop < 6 && battle.actors().length; stop++) {
      try {
        play(dice.pick(battle.actors()), anAction(dice, battle.state, battle.actors()));
        played++;
      } catch (error) {
        if (
          !isPlanned(error) &&
          !/^(picks has run|Passing|An action is|The battle is over)/.test(error.message)
        )
          throw error;
      }
      const twin = Battle.load(rules, JSON.stringify(battle.save()));
      for (const each of [battle, twin]) playAtRandom(each, `${seed} ${stop}`, { steps: 9 });
      expect(twin.checksum(), `seed ${seed}`).toBe(battle.checksum());
    }
  }
  expect(played).toBeGreaterThan(100);
});

test('its battle may be strict, for plays and for odds', () => {
  const canRun = (ctx) => ctx.state.log.length < 2 || !!ctx.state.log.pop();
  const { play, battle, log } = rigOf({ run: d20, canRun }, { rolls: [3, 4, 5] });
  strict(battle);
  play('A', GO);
  expect(odds(battle, 'A', GO, ({ state }) => state.log).outcomes).toHaveLength(20);
  play('A', GO);
  expect([battle.runRound(), log]).toEqual(['roundEnd', [3, 4]]);
  expect(() => play('A', GO)).toThrow('canRun');
});

test('strict takes a played card for play, and a test’s own write for a breach', () => {
  const actors = [{ id: 'A', deck: [{ id: 1 }] }];
  const { play, battle, log } = rigOf(d20, { actors }, { deck: { handSize: 1 } });
  strict(battle);
  play('A', { ...GO, card: 1 });
  expect(battle.actorInfo('A').deck.discard).toEqual([{ id: 1 }]);
  log.pop();
  expect(() => play('A', GO)).toThrow('state.log');
});
