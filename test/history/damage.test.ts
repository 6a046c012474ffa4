import fc from 'fast-check';
import { Battle, LimitError, RefusedError, SaveError } from 'roundkeeper';
import { expect, test } from 'vitest';
import {
  hasBeats,
  isPlanned,
  playAtRandom,
  randomBattle,
  unpaired,
} from '../support/random-rules.js';

/** Every field and item of the library's own data. What the game keeps is the game's to check. */
function slotsOf(owner) {
  return Object.entries(owner)
    .filter(([key]) => key !== 'state' && key !== 'data')
    .flatMap(([key, value]) => [
      { owner, key },
      ...(value && typeof value === 'object' ? slotsOf(value) : []),
    ]);
}

const JUNK = [null, 0, 1, -1, 0.5, 2 ** 51, 1e308, '', 'A', '__proto__', true, [], {}, [null]];
const WORDS =
  'plan fresh starting running ending queued prepared started ended idle planning playing closing over offer ask action'.split(
    ' ',
  );
const pick = (items, n) => items[n % items.length];
const isRecords = (value) =>
  Array.isArray(value) && value.every((item) => item?.actor !== undefined);

// Most of these keep the type, so that many damaged saves get past the first check.
const DAMAGES = [
  ({ owner, key }, n) => (owner[key] = structuredClone(pick(JUNK, n))),
  ({ owner, key }) => (Array.isArray(owner) ? owner.splice(+key, 1) : delete owner[key]),
  ({ owner, key }) => Array.isArray(owner) && owner.push(structuredClone(owner[key])),
  ({ owner, key }, n) =>
    (owner[key] =
      typeof owner[key] === 'number' ? owner[key] + pick([1, -1, 1000], n) : !owner[key]),
  ({ owner, key }, n, slots) => {
    const twin = pick(
      slots.filter((slot) => slot.key === key),
      n,
    );
    owner[key] = structuredClone(twin.owner[key]);
  },
  (_, n, slots) => {
    const { owner, key } = pick(
      slots.filter((slot) => ['stage', 'kind'].includes(slot.key)),
      n,
    ) ?? { owner: {} };
    owner[key] = pick(WORDS, n >> 8);
  },
  (_, n, slots) => {
    const lists = slots.map(({ owner, key }) => owner[key]).filter(isRecords);
    const item = pick(
      lists.filter((list) => list.length),
      n,
    )?.pop();
    if (item) pick(lists, n >> 8).push(item);
  },
];

const natural = fc.noBias(fc.nat());
const damages = fc.array(fc.tuple(natural, natural, natural), { minLength: 1, maxLength: 2 });

function damage(data, list) {
  for (const [how, where, n] of list) {
    const slots = slotsOf(data);
    pick(DAMAGES, how)(pick(slots, where), n, slots);
  }
  return JSON.stringify(data);
}

/** A damaged budget or hand may make the rules' own declarations fail, which is theirs to report. */
const expected = (error) =>
  isPlanned(error) || error instanceof LimitError || error.cause instanceof RefusedError;

const numRuns = Number(process.env.DAMAGE_RUNS ?? 800);

function saveAnywhere(seed, steps) {
  const { battle, rules } = randomBattle(seed);
  playAtRandom(battle, seed, { steps: steps % 50 });
  return { rules, saved: battle.save() };
}

/** Plays on until it has a save from a waiting feat that has had an input. */
function saveInWait(seed, steps) {
  const { battle, rules } = randomBattle(seed, { needs: ['waits'] });
  for (let tries = 0; tries < 40 && battle.phase !== 'over'; tries++) {
    playAtRandom(battle, seed + tries, { steps: 1 + (steps % 4) });
    const saved = battle.save();
    if (!saved.wait?.inputs.length) continue;
    return { rules, saved: steps % 3 ? saved : battle.fork({ seed }).save() };
  }
  return saveInWait(seed + 1, steps);
}

/** Parts that few saves have, each with the rules under which it comes up. */
const RARE_PARTS = [
  ['beat', { order: 'beats' }],
  ['beat', { order: 'beats', needs: ['waits'] }],
  ['picked', { order: 'lineup' }],
  ['stages', { needs: ['stages'] }],
  ['edits', { needs: ['stages'] }],
  ['ready', { order: 'beats' }],
  ['banks', {}],
];

/** Plays on until a save has such a part, and aims the damage at it and at the turns. */
function saveWithRarePart(seed, steps) {
  const [part, settings] = pick(RARE_PARTS, steps);
  const { battle, rules } = randomBattle(seed, settings);
  for (let tries = 0; tries < 10 && battle.phase !== 'over'; tries++) {
    playAtRandom(battle, seed + tries, { steps: 1 + (steps % 6) });
    const saved = battle.save();
    if (saved[part])
      return { rules, saved, aim: [saved[part], saved.turns, saved.open, saved.parked] };
  }
  return saveWithRarePart(seed + 1, steps);
}

test.each([
  ['save', saveAnywhere, numRuns],
  ['save from a waiting feat', saveInWait, numRuns / 5],
  ['save of stages, beats, picks or banks', saveWithRarePart, numRuns / 10],
])(
  'a damaged %s is refused, or loads into a battle that keeps the guarantees',
  (_, take, numRuns) => {
    const count = { refused: 0, loaded: 0 };
    const property = fc.property(natural, natural, damages, (seed, steps, list) => {
      const { rules, saved, aim } = take(seed, steps);
      // The way into a feat is a small part of a save, so half of the damage is aimed at it.
      damage(aim ?? (saved.wait && seed % 2 ? saved.wait : saved), list);
      const text = JSON.stringify(saved);
      let loaded;
      try {
        loaded = Battle.load(rules, text);
      } catch (error) {
        if (!(error instanceof SaveError)) throw error;
        expect(error.message.startsWith(error.path) && error.path).toMatch(/^save/);
        return void count.refused++;
      }
      count.loaded++;
      loaded.forecast(5);
      const { events: queued } = loaded.save().wait ?? saved;
      const events = playAtRandom(loaded, seed, { expected });
      expect(
        unpaired(events.slice(queued.length), { midway: true, inBeats: hasBeats(rules) }),
      ).toEqual([]);
      // It is not stuck, and what it has become is itself a sound save.
      const next = playAtRandom(Battle.load(rules, loaded.save()), seed, { steps: 1, expected });
      expect(next.length > 0 || loaded.requests.length > 0 || loaded.phase === 'over').toBe(true);
    });
    fc.assert(property, { seed: 5, numRuns, endOnFailure: true });
    expect(Math.min(count.refused, count.loaded)).toBeGreaterThan(numRuns / 5);
  },
);

test('a damaged recording is refused, or its replay ends', () => {
  let refused = 0;
  const property = fc.property(natural, damages, (seed, list) => {
    const { battle, rules } = randomBattle(seed, { record: true });
    playAtRandom(battle, seed, { steps: 40 });
    const text = damage(battle.recording(), list);
    let replay;
    for (let calls = 0; replay?.replaying ?? true; calls++) {
      expect(calls).toBeLessThan(500);
      try {
        if (replay) replay.runRound();
        else replay = Battle.replay(rules, text);
      } catch (error) {
        if (error instanceof SaveError) return void refused++;
        if (!expected(error)) throw error;
      }
    }
  });
  fc.assert(property, { seed: 5, numRuns: numRuns / 4, endOnFailure: true });
  expect(refused).toBeGreaterThan(numRuns / 10);
});
