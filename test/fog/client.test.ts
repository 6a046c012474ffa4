import { Battle } from 'roundkeeper';
import { expect, test } from 'vitest';
import { EVENT_TYPES } from '../support/battles.js';
import { chooser, persist, randomInput, randomRules, send } from '../support/random-rules.js';
import { randomFog, VIEWERS } from '../support/random/fog.js';
import { newClient } from './client.js';

const SEEDS = Number(process.env.FOG_SEEDS ?? 70);

/** Plays with random inputs. `atRest` is called whenever listeners have heard all there is. */
function play(battle, seed, atRest) {
  const dice = chooser(`fogged play ${seed}`);
  for (let stop = 0; stop < 30 && battle.phase !== 'over'; stop++) {
    for (let sent = dice.int(1, 3); sent > 0; sent--) send(battle, randomInput(battle, dice));
    persist(() => battle.runRound());
    atRest();
  }
}

/** Checks every seed, so that a failure lists all that fail. */
function faultsOf(check, length = SEEDS) {
  return Array.from({ length }, (_, seed) => seed).flatMap((seed) => {
    try {
      check(seed);
      return [];
    } catch (error) {
      return `seed ${seed}: ${error.message.slice(0, 400)}`;
    }
  });
}

test('a client never meets an actor that it was not told of, and gets the end of each start', () => {
  const sent = new Set();
  const faults = faultsOf((seed) => {
    const { rules, options } = randomRules(seed);
    const battle = new Battle({ ...rules, fog: randomFog(seed) }, options());
    const clients = VIEWERS.map((side) => [side, newClient(battle.view(side))]);
    const heard = [];
    for (const type of EVENT_TYPES) battle.on(type, (event) => heard.push(event));
    play(battle, seed, () => {
      for (const event of heard.splice(0)) {
        for (const [side, client] of clients) {
          const seen = battle.viewEvent(event, side);
          client.hear(event, seen);
          if (seen) sent.add(seen.type);
        }
      }
      for (const [side, client] of clients) client.compare(battle.view(side));
    });
  });
  expect(faults).toEqual([]);
  expect(sent).toEqual(new Set(EVENT_TYPES));
});

test('fog changes no checksum and no recording', () => {
  const faults = faultsOf((seed) => {
    const { rules, options } = randomRules(seed);
    const [clear, fogged] = [undefined, randomFog(seed)].map((fog) => {
      const battle = new Battle({ ...rules, fog }, { ...options(), record: true });
      const checksums = [];
      play(battle, seed, () => checksums.push(battle.checksum()));
      return { checksums, recording: battle.recording() };
    });
    expect(fogged.checksums).toEqual(clear.checksums);
    // Its first save says what each side has been told.
    const played = (recording) =>
      JSON.stringify(recording, (key, value) => (key === 'fog' ? undefined : value));
    expect(played(fogged.recording)).toBe(played(clear.recording));
  }, SEEDS / 2);
  expect(faults).toEqual([]);
});
