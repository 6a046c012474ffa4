import { setImmediate as settle } from 'node:timers/promises';
import { autoplay, searchBot } from 'roundkeeper/ai';
import { expect, test } from 'vitest';
import { SIDES } from '../support/random/pieces.js';
import {
  chooser,
  isPlanned,
  persist,
  playAtRandom,
  randomBattle,
  randomInput,
  send,
} from '../support/random-rules.js';

const SEEDS = Array.from({ length: 80 }, (_, seed) => seed);
const score = ({ state }, side) => ((state.sum + String(side).length) % 11) / 10;

/** Gives nothing where a rule throws on purpose. */
function unlessPlanned(run) {
  try {
    return run();
  } catch (error) {
    if (!isPlanned(error)) throw error;
  }
}

test('under random rules, a search changes nothing, repeats, and gives a legal input', () => {
  const met = new Set();
  for (const seed of SEEDS) {
    const [battle, twin] = [0, 1].map(() => randomBattle(seed).battle);
    const bot = searchBot({ score, iterations: 8, depth: 4, seed });
    for (let stop = 0; stop < 6; stop++) {
      const [events, expected] = [battle, twin].map((each) => {
        const played = playAtRandom(each, `${seed} ${stop}`, { steps: 12 });
        return [played, persist(() => each.runRound())];
      });
      expect(events, `seed ${seed}`).toEqual(expected);
      const side = battle.requests.at(-1)?.side;
      const legal = side === undefined ? [] : unlessPlanned(() => battle.legalInputs(side));
      if (!legal?.length) continue;
      const input = unlessPlanned(() => bot.decide(battle, side));
      expect(battle.save(), `seed ${seed}`).toEqual(twin.save());
      if (!input) continue;
      expect(legal, `seed ${seed}`).toContainEqual(input);
      const other = twin.fork({ seed: 'other dice' });
      expect(bot.decide(other, side), `seed ${seed}`).toEqual(input);
      expect(other.apply(input, { side }), `seed ${seed}`).toEqual({ ok: true });
      met.add(input.type);
    }
  }
  expect([...met]).toEqual(
    expect.arrayContaining(['declare', 'commit', 'react', 'choose', 'activate']),
  );
});

test('under random rules, autoplay thinks when the battle waits, and only then', async () => {
  let thoughts = 0;
  for (const seed of SEEDS) {
    const { battle } = randomBattle(seed);
    const dice = chooser(`autoplay ${seed}`);
    const sides = [...SIDES, ...battle.actors().map((id) => battle.actorInfo(id).side)];
    const stop = new AbortController();
    let pending;
    let failure;
    function decide(_, side) {
      thoughts++;
      const copy = battle.fork();
      persist(() => copy.runRound());
      expect(copy.checksum(), `seed ${seed}`).toBe(battle.checksum());
      return new Promise((answer) => (pending = { side, answer }));
    }
    autoplay(battle, { sides, decide, signal: stop.signal }).catch((error) => (failure = error));
    for (let step = 0; step < 120 && battle.phase !== 'over' && !failure; step++) {
      const event = persist(() => battle.step());
      await settle();
      if (!event && !failure && battle.requests.some(({ side }) => sides.includes(side)))
        expect(pending, `seed ${seed}`).toBeDefined();
      const input =
        pending && dice.pick(unlessPlanned(() => battle.legalInputs(pending.side)) ?? []);
      // What makes the answer stale must keep it from being refused, too.
      if (dice.chance(0.2)) unlessPlanned(() => send(battle, randomInput(battle, dice)));
      if (!input) continue;
      pending.answer(input);
      pending = undefined;
      await settle();
    }
    stop.abort();
    if (failure && !isPlanned(failure)) throw new Error(`seed ${seed}`, { cause: failure });
  }
  expect(thoughts).toBeGreaterThan(500);
});
