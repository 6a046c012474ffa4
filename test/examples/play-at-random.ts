import { Battle, makeSeededRng, shuffle } from 'roundkeeper';
import { expect } from 'vitest';

/** Plays to the end with random legal answers, beside a twin that is loaded anew before each. */
export function playAtRandom({ rules, newBattle }, seed) {
  const random = makeSeededRng(seed);
  const battle = newBattle(seed);
  let choices = 0;
  while (battle.runRound() !== 'battleEnd') {
    const [request] = battle.requests;
    if (!request) continue;
    const { kind, actor, options, min } = request;
    const pool = kind === 'choose' ? [...options.keys()] : battle.legalActions(actor);
    shuffle(pool, random);
    let input = pool.length ? { type: 'declare', action: pool[0] } : { type: 'commit' };
    if (kind === 'choose') {
      input = { type: 'choose', indices: pool.slice(0, min) };
      choices++;
    }
    const twin = Battle.load(rules, JSON.parse(JSON.stringify(battle.save())));
    for (const each of [battle, twin]) {
      expect(each.apply({ ...input, actor })).toMatchObject({ ok: true });
      each.runRound();
    }
    expect(twin.checksum()).toBe(battle.checksum());
  }
  return choices;
}
