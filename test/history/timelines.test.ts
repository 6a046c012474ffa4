import { Battle } from 'roundkeeper';
import { expect, test } from 'vitest';
import {
  chooser,
  persist,
  playerInput,
  randomBattle,
  randomInput,
  send,
} from '../support/random-rules.js';

const seeds = (count) => [...Array(count * Number(process.env.TIMELINE_FACTOR ?? 1)).keys()];
const viaJson = (value) => JSON.parse(JSON.stringify(value));
const step = (battle) => persist(() => battle.step());

function replayed(rules, recording) {
  const replay = Battle.replay(rules, viaJson(recording));
  while (replay.replaying) persist(() => replay.replaying && replay.step());
  return replay;
}

test('answers that are undone leave the straight game, and its recording', () => {
  const undone = { choose: 0, others: 0, barred: 0 };
  for (const seed of seeds(30)) {
    const needs = ['waits'];
    const { battle: straight } = randomBattle(seed, { needs, record: true });
    const { battle, rules } = randomBattle(seed, { needs, record: true, undo: true });
    const dice = chooser(seed);
    for (let stop = 0; stop < 25 && straight.phase !== 'over'; stop++) {
      const where = `seed ${seed}, stop ${stop}`;
      const outcome = persist(() => straight.runRound());
      expect(
        persist(() => battle.runRound()),
        where,
      ).toBe(outcome);
      // A detour that cannot be undone would spoil the battle, so a copy tries it first.
      const saved = battle.save();
      const scout = battle.fork();
      const detour = [];
      while (detour.length < 3 && scout.requests.length) {
        const move = { input: playerInput(scout, dice), playsOn: dice.chance(0.7) };
        if (typeof send(scout, move.input) === 'string') break;
        if (move.playsOn) persist(() => scout.runRound());
        if (undoDepth(rules, saved, [...detour, move]) <= detour.length) {
          undone.barred++;
          break;
        }
        detour.push(move);
      }
      follow(battle, detour);
      for (const { input } of detour) {
        battle.undo();
        undone[input.type === 'choose' ? 'choose' : 'others']++;
      }
      expect(battle.checksum(), where).toBe(straight.checksum());
      expect(battle.requests, where).toEqual(straight.requests);
      const input = randomInput(straight, dice);
      expect(send(battle, input), where).toBe(send(straight, input));
    }
    expect(battle.recording(), `seed ${seed}`).toEqual(straight.recording());
  }
  for (const count of Object.values(undone)) expect(count).toBeGreaterThan(10);
}, 120_000);

function follow(battle, detour) {
  for (const { input, playsOn } of detour) {
    send(battle, input);
    if (playsOn) persist(() => battle.runRound());
  }
}

/** How many inputs of a detour can be taken back. */
function undoDepth(rules, saved, detour) {
  const copy = Battle.load(rules, saved, { undo: true });
  follow(copy, detour);
  let depth = 0;
  for (; copy.canUndo(); depth++) copy.undo();
  return depth;
}

test('a recording taken at any event or input replays, and can be carried on from a save', () => {
  let inWait = 0;
  for (const seed of seeds(36)) {
    const game = randomBattle(seed, { needs: ['waits'], record: true });
    const { rules } = game;
    let { battle } = game;
    const dice = chooser(seed);
    for (let turn = 0; turn < 45 && battle.phase !== 'over'; turn++) {
      if (dice.chance(0.15) || !step(battle)) send(battle, randomInput(battle, dice));
      const record = battle.recording();
      const saved = battle.save();
      const where = `seed ${seed}, turn ${turn}`;
      let replay;
      expect(() => (replay = replayed(rules, record)), where).not.toThrow();
      expect(replay.checksum(), where).toBe(battle.checksum());
      if (saved.wait) inWait++;
      if (dice.chance(0.1)) battle = Battle.load(rules, saved, { record });
    }
  }
  expect(inWait).toBeGreaterThan(150);
}, 120_000);
