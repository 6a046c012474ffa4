import { odds, preview } from 'roundkeeper/ai';
import { expect, test } from 'vitest';
import { anAction } from '../support/random/pieces.js';
import { chooser, isPlanned, playAtRandom, randomBattle } from '../support/random-rules.js';

const SEEDS = Array.from({ length: 60 }, (_, seed) => seed);

/** Gives nothing where a rule throws on purpose. */
function unlessPlanned(run) {
  try {
    return run();
  } catch (error) {
    if (!isPlanned(error)) throw error;
  }
}

test('under random rules, looking ahead changes nothing and the chances add up to 1', () => {
  const met = new Set();
  for (const seed of SEEDS) {
    const dice = chooser(`look ${seed}`);
    const [battle, twin] = [0, 1].map(() => randomBattle(seed).battle);
    for (let stop = 0; stop < 8 && battle.phase !== 'over'; stop++) {
      const steps = dice.int(0, 12);
      const [events, expected] = [battle, twin].map((each) =>
        playAtRandom(each, `${seed} ${stop}`, { steps }),
      );
      expect(events, `seed ${seed}`).toEqual(expected);
      const before = JSON.stringify(twin.save());
      const actor = dice.pick(twin.actors());
      if (actor === undefined) break;
      const unit = dice.pick(battle.state.units);
      const action = { ...anAction(dice, battle.state, twin.actors()), unit };

      const look = () => unlessPlanned(() => preview(battle, actor, action, { seed: stop }));
      const result = look();
      expect(look(), `seed ${seed}`).toEqual(result);
      const measure = ({ state, outcome }) => [outcome, state.sum % 3];
      const chances = unlessPlanned(() =>
        odds(battle, actor, action, measure, { limit: 30, samples: 4 }),
      );
      if (chances)
        expect(chances.outcomes.reduce((sum, { chance }) => sum + chance, 0)).toBeCloseTo(1, 10);
      expect(JSON.stringify(battle.save()), `seed ${seed}`).toBe(before);

      met.add(battle.phase).add(result?.outcome).add(chances?.exact);
      if ('wait' in JSON.parse(before)) met.add('mid-wait');
    }
  }
  const wanted = ['idle', 'planning', 'playing', 'mid-wait', 'done', 'waiting', true, false];
  expect([...met]).toEqual(expect.arrayContaining(wanted));
});
