import { Battle, defineRules } from 'roundkeeper';
import { odds, preview, searchBot } from 'roundkeeper/ai';
import { describe, expect, test } from 'vitest';

/** A waiting feat with so many cues at each of four places. */
const rulesWith = (cues, more = {}) =>
  defineRules({
    planning: 'onTurn',
    budget: 1,
    feats: {
      jab: { run: (ctx) => void ctx.state.hits++ },
      flurry: {
        waits: true,
        *run(ctx) {
          yield* Array(cues[0]).fill('crouch');
          yield* ctx.play({ feat: 'jab' });
          yield* Array(cues[1]).fill('turn');
          const [hits] = yield* ctx.choose('A', 'finish', [10, 20]);
          yield* Array(cues[2]).fill('leap');
          ctx.state.hits += hits;
          yield* ctx.play({ feat: 'jab' });
          yield* Array(cues[3]).fill('bow');
        },
      },
    },
    ...more,
  });

/** Takes a step, or else answers the choice. Gives nothing once the feat is over. */
function next(battle) {
  const event = battle.step();
  if (event || battle.requests[0].kind !== 'choose') return event;
  battle.choose('A', [1]);
  return { type: 'answer' };
}

function rest(battle) {
  const types = [];
  for (let event; (event = next(battle));) if (event.type !== 'cue') types.push(event.type);
  return [types, battle.state.hits, battle.position];
}

describe.each([
  ['all cues are removed', [1, 1, 1, 1], [0, 0, 0, 0]],
  ['some are removed', [2, 2, 2, 2], [1, 0, 1, 1]],
  ['cues are added', [0, 1, 0, 1], [2, 2, 2, 2]],
  ['cues are moved', [2, 0, 2, 0], [0, 2, 0, 2]],
])('when %s', (_, before, after) => {
  test('a save from any place of a waiting feat can be copied, and plays on whole', () => {
    const old = new Battle(rulesWith(before), { state: { hits: 0 }, actors: ['A'] });
    const rules = rulesWith(after);
    old.runRound();
    old.declare('A', { feat: 'flurry' });
    let inWait = 0;
    while (next(old)) {
      const saved = old.save();
      if (!saved.wait) continue;
      inWait++;
      const battle = Battle.load(rules, saved, { undo: true, record: true });
      expect(battle.rewound).toBeUndefined();
      const copies = [
        battle.fork(),
        Battle.load(rules, battle.save()),
        battle.fork({ seed: 1, side: 'A' }).fork(),
      ];
      expect(copies[1].checksum()).toBe(battle.checksum());
      preview(battle, 'A', { feat: 'jab' });
      odds(battle, 'A', { feat: 'jab' }, ({ state }) => state.hits);
      if (battle.requests.length)
        searchBot({ score: () => 0, iterations: 2, seed: 1 }).decide(battle, 'A');
      const expected = rest(old.fork());
      for (const each of [battle, ...copies.slice(0, 2)]) expect(rest(each)).toEqual(expected);
      expect(rest(copies[2])[1]).toBe(22);
      if (expected[0].includes('answer')) {
        battle.undo();
        expect([battle.requests[0].kind, rest(battle)[1]]).toEqual(['choose', 22]);
      }
      const replay = Battle.replay(rules, battle.recording());
      replay.seek(Infinity);
      expect(replay.checksum()).toBe(battle.checksum());
    }
    expect(inWait).toBeGreaterThan(8);
  });
});

test('a save can be copied after a patch has given its waiting feat more events', () => {
  const old = new Battle(rulesWith([0, 0, 0, 0]), { state: { hits: 0 }, actors: ['A'] });
  old.runRound();
  old.declare('A', { feat: 'flurry' });
  while (next(old).type !== 'answer');
  const rules = rulesWith([0, 0, 0, 0], { hooks: { afterAction: (ctx) => ctx.cue('puff') } });
  const battle = Battle.load(rules, old.save());
  expect([battle.rewound, rest(battle.fork())]).toEqual([undefined, rest(battle)]);
  expect(battle.state.hits).toBe(22);
});

test('a migrated replay records as a battle of the new rules', () => {
  const old = new Battle(rulesWith([1, 1, 1, 1]), {
    state: { hits: 0 },
    actors: ['A'],
    record: true,
  });
  old.runRound();
  old.declare('A', { feat: 'jab' });
  old.runRound();
  const replay = Battle.replay(
    rulesWith([1, 1, 1, 1], { version: 1, migrate: (saved) => saved }),
    old.recording(),
  );
  replay.seek(Infinity);
  const withNoMigrate = rulesWith([1, 1, 1, 1], { version: 1 });
  const record = replay.recording();
  const loaded = Battle.load(withNoMigrate, replay.save(), { record, undo: true });
  expect([record.start.version, loaded.state.hits]).toEqual([1, 1]);
  loaded.undo();
  expect(loaded.state.hits).toBe(0);
});
