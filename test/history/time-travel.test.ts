import { Battle } from 'roundkeeper';
import { expect, test } from 'vitest';
import {
  chooser,
  persist,
  playerInput,
  randomBattle,
  randomRules,
  randomInput,
  send,
} from '../support/random-rules.js';

const seeds = (count) => [...Array(count * Number(process.env.TIMELINE_FACTOR ?? 1)).keys()];
const viaJson = (value) => JSON.parse(JSON.stringify(value));
const step = (battle) => persist(() => battle.step());

/** Steps and random inputs. */
function play(battle, dice, count) {
  while (count-- > 0 && battle.phase !== 'over') {
    if (dice.chance(0.12) || !step(battle)) send(battle, randomInput(battle, dice));
  }
}

/** A game that never goes back. A replay holds it to the checksum of each round. */
function playedThrough(rules, recording) {
  const battle = Battle.replay(rules, recording);
  while (battle.replaying) persist(() => battle.replaying && battle.step());
  return battle;
}

/** What a side may see, which under fog depends on all that came before. */
const views = (battle) =>
  viaJson(battle.actors().map((id) => battle.view(battle.actorInfo(id).side)));

test('after any mix of seek, rewind, undo and redo, the battle and its recording are a straight game', () => {
  const done = { seek: 0, rewind: 0, undo: 0, redo: 0, load: 0, replay: 0, inWait: 0 };
  for (const seed of seeds(40)) {
    const needs = seed % 2 ? ['waits'] : [];
    const { rules, options } = randomRules(seed, { needs });
    const { state, ...setup } = options();
    // A long array is copied in pieces.
    if (seed % 3 === 0) state.ballast = Array(300).fill(0);
    let battle = new Battle(rules, { ...setup, state, record: true, undo: true });
    const dice = chooser(`travel ${seed}`);
    for (let move = 0; move < 14; move++) {
      const where = `seed ${seed}, move ${move}`;
      play(battle, dice, dice.int(1, 40));
      const [whole, checksum, position] = [battle.recording(), battle.checksum(), battle.position];
      const marks = battle.marks();
      const { at } = dice.pick(marks.slice(-dice.pick([5, 30, Infinity])));
      const way = dice.pick(['seek', 'rewind', 'undo', 'undo', 'load', 'replay']);
      if (way === 'undo') {
        // Waits for input, since only there is it likely to be allowed.
        persist(() => battle.phase === 'idle' || battle.runRound());
        for (let count = dice.int(1, 3); count--;) {
          send(battle, randomInput(battle, dice));
          if (dice.chance(0.5)) persist(() => battle.phase === 'idle' || battle.runRound());
        }
        const before = battle.recording();
        let undone = 0;
        for (; undone < 3 && battle.canUndo(); undone++) battle.undo();
        done.undo += undone;
        if (dice.chance(0.6)) {
          for (let count = undone; count--; done.redo++) battle.redo();
          const ticked = before.inputs.some(({ input }) => input.type === 'tick');
          if (!ticked) expect(battle.recording(), where).toEqual(before);
        } else if (battle.actors().length) {
          const { side } = battle.actorInfo(dice.pick(battle.actors()));
          if (battle.canUndo(side)) battle.undo(side);
        }
      } else if (way === 'load' || way === 'replay') {
        const couldUndo = battle.canUndo();
        if (way === 'load')
          battle = Battle.load(rules, viaJson(battle.save()), { record: whole, undo: true });
        else (battle = Battle.replay(rules, viaJson(whole), { undo: true })).seek(Infinity);
        expect(battle.checksum(), where).toBe(checksum);
        if (dice.chance(0.5)) expect(battle.canUndo(), where).toBe(couldUndo);
        done[way]++;
        // Left for later, so that play goes on before the past has been looked at.
        if (dice.chance(0.5)) continue;
        expect(battle.marks(), where).toEqual(marks);
      } else {
        battle[way](at);
        done[way]++;
        expect(battle.position, where).toBe(at);
        if ('wait' in battle.fork().save()) done.inWait++;
        if (way === 'rewind')
          expect(battle.marks(), where).toEqual(marks.filter((mark) => mark.at < at));
        else {
          expect(battle.recording(), where).toEqual(whole);
          if (dice.chance(0.5)) battle.seek(Infinity);
          while (battle.replaying) persist(() => battle.replaying && battle.step());
          expect([battle.checksum(), battle.position], where).toEqual([checksum, position]);
          expect([battle.recording(), battle.marks()], where).toEqual([whole, marks]);
        }
      }
      const recording = battle.recording();
      const straight = playedThrough(rules, recording);
      expect(straight.checksum(), where).toBe(battle.checksum());
      expect(straight.recording(), where).toEqual(recording);
      expect(viaJson(straight.marks()), where).toEqual(viaJson(battle.marks()));
      expect(views(straight), where).toEqual(views(battle));
    }
  }
  for (const [way, count] of Object.entries(done)) expect(count, way).toBeGreaterThan(10);
}, 300_000);

test("in secret planning, a side's undo leaves the game in which that input was never sent", () => {
  let passedOthers = 0;
  for (const seed of seeds(120)) {
    const options = { record: true, undo: true };
    const { battle, rules } = randomBattle(seed, options);
    if (![rules, ...(rules.stages ?? [])].some(({ planning }) => planning === 'simultaneous'))
      continue;
    const dice = chooser(`secret ${seed}`);
    const isSecret = () => new Set(battle.requests.map(({ side }) => side)).size > 1;
    for (let stop = 0; stop < 30 && battle.phase !== 'over'; stop++) {
      persist(() => battle.runRound());
      const straight = battle.fork();
      const { random } = battle.save();
      const { actor, side } = dice.pick(battle.requests) ?? {};
      const action =
        isSecret() && battle.phase === 'planning' && dice.pick(battle.legalActions(actor));
      if (action) {
        battle.declare(actor, action);
        for (let count = 0; count < 4; count++) {
          const input = playerInput(battle, dice);
          if (battle.actors(side).includes(input.actor)) continue;
          if (typeof send(battle, input) === 'string') continue;
          send(straight, input);
          passedOthers++;
        }
        // A hook may roll dice when a card is declared or an action retracted, which bars undo.
        if (String(battle.save().random) !== String(random)) continue;
        battle.undo(side);
        expect(battle.checksum(), `seed ${seed}, stop ${stop}`).toBe(straight.checksum());
      }
      send(battle, randomInput(battle, dice));
    }
    expect(playedThrough(rules, battle.recording()).checksum()).toBe(battle.checksum());
  }
  expect(passedOthers).toBeGreaterThan(50);
}, 300_000);

test('a rewound battle is the one that stopped there, and plays on as that does', () => {
  let compared = 0;
  for (const seed of seeds(40)) {
    const options = { needs: seed % 2 ? ['waits'] : ['fog'], record: true, undo: true };
    const [{ battle }, { battle: straight }] = [0, 1].map(() => randomBattle(seed, options));
    for (let leg = 0; leg < 6; leg++) {
      const where = `seed ${seed}, leg ${leg}`;
      for (const each of [battle, straight]) {
        play(each, chooser(`leg ${seed} ${leg}`), 30);
        persist(() => each.runRound());
      }
      const { position } = battle;
      const dice = chooser(`detour ${seed} ${leg}`);
      // Its first input makes a mark here. A refused one does not, and a tick may join those before it.
      for (let tries = 20; tries-- && battle.position === position;) {
        const input = randomInput(battle, dice);
        if (input.type !== 'tick') send(battle, input);
      }
      if (battle.position === position) break;
      play(battle, dice, 60);
      battle.seek(dice.int(0, battle.position));
      battle.rewind(position);
      expect(battle.recording(), where).toEqual(straight.recording());
      expect([battle.canUndo(), views(battle)], where).toEqual([
        straight.canUndo(),
        views(straight),
      ]);
      compared++;
    }
  }
  expect(compared).toBeGreaterThan(100);
}, 300_000);
