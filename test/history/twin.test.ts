import { Battle, byLineup } from 'roundkeeper';
import { describe, expect, it } from 'vitest';
import { EVENT_TYPES, smallBattle } from '../support/battles.js';
import { randomRules } from '../support/random-rules.js';
import { checkTwins, GAMES } from '../support/twin.js';

const SEEDS = Array.from({ length: 75 }, (_, seed) => seed);

describe(
  'a battle agrees with its reloaded twin, its forks and its replay',
  { timeout: 60_000 },
  () => {
    it.each(Object.keys(GAMES).filter((name) => name !== 'random rules'))('in %s', async (name) => {
      for (const seed of [1, 2]) {
        const { events, loads } = await checkTwins(name, seed, 200);
        expect(events.map((event) => event.type)).toContain('actionEnd');
        expect(loads).toBeGreaterThan(events.length / 2);
      }
    });

    it('under random rules, which reach every event, order and planning mode', async () => {
      const types = new Set();
      const total = { inWait: 0, reseeds: 0 };
      for (const seed of SEEDS) {
        const { events, inWait, reseeds } = await checkTwins('random rules', seed, 40);
        total.inWait += inWait;
        total.reseeds += reseeds;
        for (const { type } of events) types.add(type);
      }
      expect(types).toEqual(new Set(EVENT_TYPES));
      expect(total.inWait).toBeGreaterThan(200);
      expect(total.reseeds).toBeGreaterThan(10);
      expect(SEEDS.some((seed) => !randomRules(seed).features.length)).toBe(true);
      const passes = SEEDS.flatMap((seed) => randomRules(seed).passes);
      // Five orders by four modes, less the two that byCharge refuses and the one that byBeats does.
      expect(new Set(passes.map(({ orderName, planning }) => orderName + planning)).size).toBe(17);
    });

    it('under random rules with resources, menus, and rounds that are cut short', async () => {
      const needs = ['control', 'menus', 'resources'];
      let inWait = 0;
      for (const seed of SEEDS.slice(0, 30))
        inWait += (await checkTwins('random rules', seed, 40, needs)).inWait;
      expect(inWait).toBeGreaterThan(100);
    });
  },
);

it('an actor with an open and a coming turn leaves a loaded battle as it leaves the original', () => {
  const order = byLineup({ lineup: () => [['A', 'B'], 'B'] });
  const { battle, rules } = smallBattle({ order, planning: 'onTurn' });
  battle.runRound();
  const loaded = Battle.load(rules, battle.save());
  for (const each of [battle, loaded]) each.leave('B');
  expect(loaded.checksum()).toBe(battle.checksum());
});
