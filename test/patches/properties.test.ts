// `PATCH_SEEDS=2000` tries more seeds.
import { Battle, RuleError } from 'roundkeeper';
import { expect, test } from 'vitest';
import { chooser, isPlanned, persist, playAtRandom, randomRules } from '../support/random-rules.js';
import { VIEWERS } from '../support/random/fog.js';
import { namesOf, renameEverything } from '../support/random/patch.js';

const SEEDS = Number(process.env.PATCH_SEEDS ?? 40);
const viaJson = (value) => JSON.parse(JSON.stringify(value));

function forSeeds(check) {
  const failures = [];
  for (let seed = 0; seed < SEEDS; seed++) {
    const needs = [[], ['waits'], ['waits', 'stages', 'resources'], ['fog', 'waits']][seed % 4];
    try {
      check(randomRules(seed, { long: true, needs }), seed);
    } catch (error) {
      failures.push(`Seed ${seed}: ${error.message.slice(0, 300)}`);
    }
  }
  expect(failures).toEqual([]);
}

/** Saves of one battle, a few steps apart. */
function* savesOf({ rules, options }, seed, count) {
  const battle = new Battle(rules, options());
  const dice = chooser(`saves ${seed}`);
  for (let at = 0; at < count && battle.phase !== 'over'; at++) {
    playAtRandom(battle, `${seed} ${at}`, { steps: dice.int(1, 25) });
    yield viaJson(battle.save());
  }
}

test('with everything renamed, a save from anywhere plays on the same', () => {
  const met = { waits: 0, secrets: 0 };
  forSeeds((game, seed) => {
    const { patched, age } = renameEverything(game.rules);
    for (const saved of savesOf(game, seed, 5)) {
      const [plain, loaded] = [Battle.load(game.rules, saved), Battle.load(patched, age(saved))];
      expect(loaded.rewound).toBeUndefined();
      expect(viaJson(loaded.save())).toEqual({ ...viaJson(plain.save()), version: 1 });
      const playOn = (battle) => {
        const events = playAtRandom(battle, seed, { steps: 15 });
        const seen = VIEWERS.map((side) => events.map((event) => battle.viewEvent(event, side)));
        return JSON.stringify([events, seen, battle.checksum()]);
      };
      expect(playOn(loaded)).toBe(playOn(plain));
      if (saved.wait) met.waits++;
      if (saved.stage === 'planning' && saved.planning === 'simultaneous') met.secrets++;
    }
  });
  expect(met.waits).toBeGreaterThan(0);
  expect(met.secrets).toBeGreaterThan(0);
});

test('with random things removed, a save opens, plays on and saves again', () => {
  forSeeds((game, seed) => {
    const dice = chooser(`removals ${seed}`);
    for (const saved of savesOf(game, seed, 5)) {
      const names = namesOf(game.rules);
      // The last stage plays whatever is declared, so the rules need it.
      names.stages.pop();
      const gone = Object.fromEntries(
        Object.entries(names).map(([kind, all]) => [
          kind,
          Object.fromEntries(all.filter(() => dice.chance(0.35)).map((name) => [name, null])),
        ]),
      );
      gone.feats.unused = null;
      const stages = game.rules.stages?.filter(({ name }) => !(name in gone.stages));
      const rules = { ...game.rules, stages, version: 1, renamed: { 1: gone } };
      // The code of the rules may still give an effect a duration in a stage that is gone.
      const expected = (error) =>
        isPlanned(error) ||
        (error instanceof RuleError &&
          Object.keys(gone.stages).some((name) => error.message.includes(`"${name}"`)));
      let battle = Battle.load(rules, saved);
      for (const steps of [0, 3, 40]) {
        playAtRandom(battle, seed, { steps, expected });
        if (!persist(() => battle.step(), expected) && battle.phase !== 'over')
          expect(battle.requests).not.toEqual([]);
        const again = Battle.load(rules, JSON.stringify(battle.save()));
        expect(again.checksum()).toBe(battle.checksum());
        battle = again;
      }
    }
  });
});

test('under unchanged rules, a replay without verifying ends at the same checksum', () => {
  forSeeds(({ rules, options }, seed) => {
    const battle = new Battle(rules, { ...options(), record: true });
    playAtRandom(battle, seed, { steps: chooser(`length ${seed}`).int(1, 150) });
    const recording = viaJson(battle.recording());
    const replay = Battle.replay(rules, recording, { verify: false });
    const { inputs, end } = viaJson(replay.recording());
    expect([inputs.length, end.at]).toEqual([recording.inputs.length, recording.end.at]);
    for (let steps = 0; replay.replaying && steps < 5000; steps++)
      persist(() => replay.replaying && replay.step());
    expect(replay.checksum()).toBe(battle.checksum());
  });
});
