import fc from 'fast-check';
import { Battle } from 'roundkeeper';
import * as v from 'valibot';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { smallBattle } from '../support/battles.js';
import { chooser, playAtRandom, randomBattle, randomInput, send } from '../support/random-rules.js';

const wait = { feat: 'wait' };

function game(feats = {}) {
  const made = smallBattle(
    {
      planning: 'onTurn',
      deadline: { ticks: 5 },
      feats: { hidden: { internal: true, run() {} }, ...feats },
    },
    { record: true },
  );
  made.battle.runRound();
  const declare = (action) =>
    made.battle.apply({ type: 'declare', actor: 'A', action }, { side: 'A' });
  return { ...made, declare };
}

const nested = (depth) => (depth ? [nested(depth - 1)] : 0);
const cycle = { type: 'commit' };
cycle.actor = cycle;
const revoked = Proxy.revocable({}, {});
revoked.revoke();

test.each(
  [
    ['forbidden', { type: 'commit', actor: 'B' }],
    ['forbidden', { type: 'tick' }],
    ['forbidden', { type: 'leave', actor: 'A' }],
    ['forbidden', { type: 'join', actor: { id: 'D', side: 'A' } }],
    ['forbidden', { type: 'perform', actor: 'A', action: wait }],
    ['forbidden', { type: 'declare', actor: 'A', action: { feat: 'hidden' } }],
    ['stale', { type: 'commit', actor: 'A', request: 99 }],
    ['unknownActor', { type: 'commit', actor: '__proto__' }],
    ['unknownFeat', { type: 'declare', actor: 'A', action: { feat: 'toString' } }],
    ['notYourTurn', { type: 'react', actor: 'A', index: 0 }],
    ['notAllowed', { type: 'retract', actor: 'A' }],
    ['malformed', { type: 'constructor', actor: 'A' }],
    ['malformed', { type: 'commit', actor: ['A'] }],
    ['malformed', { type: 'declare', actor: 'A', action: { ...wait, note: 'x'.repeat(20_000) } }],
    ['malformed', { type: 'declare', actor: 'A', action: { ...wait, note: nested(20) } }],
    ['malformed', { type: 'declare', actor: 'A', action: { ...wait, note: new Date() } }],
    ...[undefined, null, 1n, '{}', Symbol(), () => {}, cycle, Array(1e9)].map((value) => [
      'malformed',
      value,
    ]),
  ].map(([code, input]) => ({ code, input: () => input })),
)('a side is refused as $code (%#)', ({ code, input }) => {
  const { battle } = game();
  const before = battle.save();
  expect(battle.apply(input(), { side: 'A' })).toEqual({
    ok: false,
    code,
    message: expect.any(String),
  });
  expect(battle.save()).toEqual(before);
});

test('values that throw when read are refused', () => {
  const { battle } = game();
  for (const input of [
    revoked.proxy,
    {
      get type() {
        throw new Error('trap');
      },
    },
  ]) {
    expect(battle.apply(input).code).toBe('malformed');
  }
});

test('a side that is undefined is not the host', () => {
  const { battle } = game();
  expect(battle.apply({ type: 'leave', actor: 'B' }, { side: undefined }).code).toBe('forbidden');
  expect(battle.apply({ type: 'leave', actor: 'B' })).toEqual({ ok: true });
});

test('a request id is good until the request closes', () => {
  const { battle } = game();
  const input = { type: 'declare', actor: 'A', action: wait, request: battle.requests[0].id };
  expect(battle.apply(input, { side: 'A' })).toEqual({ ok: true });
  battle.runRound();
  expect(battle.apply(input, { side: 'A' }).code).toBe('stale');
});

test('what is kept is a copy, and replays', () => {
  const { battle, rules, declare } = game({ go: { targeted: true, run() {} } });
  const target = JSON.parse('{"path":[1],"__proto__":{"admin":true}}');
  declare({ feat: 'go', target });
  target.path.push(2);
  const kept = battle.queued('A')[0].action.target;
  expect([kept.path, kept.admin]).toEqual([[1], undefined]);
  const replay = Battle.replay(rules, JSON.stringify(battle.recording()));
  while (replay.replaying) replay.step();
  expect(replay.checksum()).toBe(battle.checksum());
});

test('an empty list of cards does not pass for a card', () => {
  const { declare } = game({ cast: { canDeclare: (_, { card }) => card !== undefined, run() {} } });
  expect(declare({ feat: 'cast', card: [] }).code).toBe('malformed');
});

test('the queue is limited', () => {
  const { declare } = game();
  const results = Array.from({ length: 300 }, () => declare(wait));
  expect([results.filter(({ ok }) => ok).length, results[256].code]).toEqual([256, 'overBudget']);
});

test('an input that canDeclare throws on is a refusal, whose cause only the host hears', () => {
  const { battle, declare } = game({
    go: { targeted: true, canDeclare: (_, { target }) => target.secret.x > 0, run() {} },
  });
  const errors = [];
  battle.on('error', (error) => errors.push(error.message));
  expect(declare({ feat: 'go', target: 1 })).toEqual({
    ok: false,
    code: 'notAllowed',
    message: expect.not.stringContaining("'x'"),
  });
  expect(errors).toEqual([expect.stringContaining("'x'")]);
});

describe.each([
  [
    'zod',
    z.object({ target: z.object({ x: z.number().int() }) }),
    z.any().refine(async () => true),
  ],
  [
    'valibot',
    v.object({ target: v.object({ x: v.pipe(v.number(), v.integer()) }) }),
    v.pipeAsync(
      v.any(),
      v.checkAsync(async () => true),
    ),
  ],
])('a schema of %s', (_, schema, asyncSchema) => {
  test('names the place, and strips what it does not know', () => {
    const { battle, declare } = game({ go: { targeted: true, schema, run() {} } });
    expect(declare({ feat: 'go', target: { x: 1.5 } })).toMatchObject({
      code: 'malformed',
      message: expect.stringContaining('input.action.target.x'),
    });
    expect(declare({ feat: 'go', target: { x: 1, y: 2 }, damage: 99 })).toEqual({ ok: true });
    expect(battle.queued('A')[0].action).toStrictEqual({ feat: 'go', target: { x: 1 } });
  });

  test('cannot be async', () => {
    const { declare } = game({ go: { schema: asyncSchema, run() {} } });
    expect(declare({ feat: 'go' }).message).toMatch(/cannot be async/);
  });
});

test('a refusal of arbitrary or near-valid input never changes the checksum', () => {
  const natural = fc.noBias(fc.nat());
  const junk = fc.oneof(
    fc.jsonValue({ maxDepth: 3 }),
    fc.anything({ maxDepth: 2, withMap: true, withBigInt: true, withNullPrototype: true }),
  );
  const key = fc.constantFrom(
    'none',
    'whole',
    'type',
    'actor',
    'action',
    'index',
    'id',
    'count',
    'late',
    'request',
    '.feat',
    '.target',
    '.card',
  );
  const outcomes = new Set();
  const property = fc.property(
    natural,
    fc.array(fc.tuple(key, junk, fc.boolean()), { minLength: 10, maxLength: 30 }),
    (seed, tries) => {
      const { battle, rules } = randomBattle(seed);
      const dice = chooser(seed);
      playAtRandom(battle, seed, { steps: seed % 30 });
      for (const [field, value, asHost] of tries) {
        // A host input first finishes the present action, even if that then makes it void.
        if (asHost && battle.save().current) continue;
        let input = randomInput(battle, dice);
        // The same order twice is the likeliest to be over budget.
        if (field === 'none' && input.type === 'declare') send(battle, input);
        const side = battle.actors().includes(input.actor)
          ? battle.actorInfo(input.actor).side
          : 'red';
        if (field === 'whole') input = value;
        else if (field[0] === '.') input.action = { ...input.action, [field.slice(1)]: value };
        else input[field] = value;
        const before = battle.checksum();
        const result = battle.apply(
          input,
          asHost ? {} : { side: dice.chance(0.9) ? side : 'nobody' },
        );
        outcomes.add(result.code ?? 'ok');
        if (!result.ok) expect(battle.checksum()).toBe(before);
      }
      // Whatever was taken can be saved and opened.
      expect(Battle.load(rules, JSON.stringify(battle.save())).checksum()).toBe(battle.checksum());
    },
  );
  fc.assert(property, { seed: 8, numRuns: 300 });
  expect([...outcomes]).toEqual(
    expect.arrayContaining(
      'ok malformed forbidden stale busy notYourTurn unknownActor unknownFeat overBudget'.split(
        ' ',
      ),
    ),
  );
});
