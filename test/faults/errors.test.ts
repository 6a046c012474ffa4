import { Battle, bySides, RuleError } from 'roundkeeper';
import * as v from 'valibot';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { ofType, smallBattle } from '../support/battles.js';

const settle = () => new Promise((resolve) => setTimeout(resolve));
const fail = () => {
  throw new Error('secret');
};
function errorsOf(battle) {
  const errors = [];
  battle.on('error', (error) => errors.push(error));
  return errors;
}

/** Each plays on, and gives the type of the last event. */
const DRIVERS = Object.entries({
  runRound: async (battle) => battle.runRound(),
  playRound: (battle) => battle.playRound(),
  presenter: (battle) => battle.playRound({ present: async () => {} }),
  async step(battle) {
    let event;
    do event = battle.step();
    while (event && !/^(round|battle)End$/.test(event.type));
    return event?.type;
  },
  async playback(battle) {
    let last;
    for await (const event of battle.playback()) last = event.type;
    return last;
  },
});

const crown = {
  planning: 'onTurn',
  hooks: { roundStart: (ctx) => ctx.addEffect({ kind: 'crown', on: 'B' }) },
  effects: { crown: { expire: (ctx) => (ctx.endBattle(), fail()) } },
};

describe.each(DRIVERS)('under %s', (_, drive) => {
  test.each([
    ['the battle', (battle) => battle],
    ['a fork', (battle) => battle.fork()],
    ['a loaded save', (battle, rules) => Battle.load(rules, battle.save())],
  ])('an error as %s ends is thrown, and the end comes next', async (_, copy) => {
    const made = smallBattle(crown);
    made.battle.runRound();
    const battle = copy(made.battle, made.rules);
    battle.leave('B');
    await expect(drive(battle)).rejects.toThrow(RuleError);
    expect(await drive(battle)).toBe('battleEnd');
  });

  test('so it is in a replay', async () => {
    const { battle, rules } = smallBattle(crown, { record: true });
    battle.runRound();
    battle.leave('B');
    const replay = Battle.replay(rules, battle.recording());
    await expect(drive(replay)).rejects.toThrow('secret');
    expect(await drive(replay)).toBe('battleEnd');
  });

  test('an error in the last hook of a round is thrown, and that round then ends', async () => {
    const { battle, events } = smallBattle({ hooks: { roundEnd: fail } });
    await expect(drive(battle)).rejects.toThrow(RuleError);
    expect([await drive(battle), battle.round]).toEqual(['roundEnd', 1]);
    expect(ofType(events, 'roundEnd')).toHaveLength(1);
  });
});

test.each(DRIVERS.filter(([name]) => /^p/.test(name)))(
  'a waiting %s gets the error that ends the battle',
  async (_, drive) => {
    const { battle, events } = smallBattle(crown);
    const round = drive(battle);
    await settle();
    battle.leave('B');
    await expect(round).rejects.toThrow(RuleError);
    expect(await drive(battle)).toBe('battleEnd');
    expect(ofType(events, 'battleEnd')).toHaveLength(1);
  },
);

test.each(['declared', 'roundEnd', 'change'])(
  'an async %s listener rejects to error listeners',
  async (type) => {
    const { battle } = smallBattle();
    const errors = errorsOf(battle);
    battle.once(type, async () => fail());
    battle.declare('A', { feat: 'wait' });
    expect(battle.runRound()).toBe('roundEnd');
    await settle();
    expect(errors.map((error) => error.message)).toEqual(['secret']);
  },
);

test.each([
  ['valibot throws', v.pipe(v.any(), v.check(fail)), 'secret'],
  ['zod throws', z.any().refine(fail), 'secret'],
  ['zod is async', z.any().refine(async () => true), 'A schema cannot be async.'],
])('when %s, only the host learns why', async (_, schema, cause) => {
  const { battle } = smallBattle({ feats: { go: { schema, run() {} } } });
  const errors = errorsOf(battle);
  const result = battle.apply(
    { type: 'declare', actor: 'A', action: { feat: 'go' } },
    { side: 'A' },
  );
  expect(result).toMatchObject({ ok: false, code: 'malformed' });
  expect(result.message).not.toContain('secret');
  await settle();
  expect(errors).toMatchObject([{ name: 'RuleError', actor: 'A', cause: { message: cause } }]);
  expect(battle.queued('A')).toEqual([]);
});

test.each(['declare', 'retract', 'commit', 'react', 'activate'])(
  'a refused %s suggests only the side’s own ids',
  (type) => {
    const { battle } = smallBattle({}, { actors: ['hero', 'ghost'] });
    const message = (actor, options) =>
      battle.apply({ type, actor, action: { feat: 'wait' } }, options).message;
    expect(message('ghosh', { side: 'hero' })).not.toContain('ghost');
    expect(message('nobody', { side: 'hero' })).not.toContain('ghost');
    expect(message('herp', { side: 'hero' })).toContain('"hero"');
    expect(message('ghosh', {})).toContain('"ghost"');
  },
);

describe('an actor that is not asked is told why', () => {
  const why = (battle, actor) =>
    battle.apply({ type: 'declare', actor, action: { feat: 'wait' } }).message;

  test('in turns', () => {
    const poke = { run: (ctx) => ctx.offer('C', [{ feat: 'wait' }]) };
    const { battle } = smallBattle({ planning: 'onTurn', feats: { poke } });
    expect(why(battle, 'A')).toContain('No round is in progress');
    battle.runRound();
    expect(why(battle, 'B')).toContain("another side's turn");
    battle.commit('A');
    expect(why(battle, 'A')).toContain('turn is finished');
    battle.runRound();
    expect(why(battle, 'A')).toContain('turn is finished');
    battle.declare('B', { feat: 'poke' });
    battle.runRound();
    expect(why(battle, 'B')).toContain('An offer to another actor is open');
    expect(why(battle, 'C')).toContain('It has an open offer');
  });

  test.each(['ahead', 'simultaneous'])('under %s planning', (planning) => {
    const { battle } = smallBattle({ planning });
    battle.runRound();
    battle.commit('C');
    battle.runRound();
    expect(why(battle, 'C')).toContain('already committed');
  });

  test('when its side must pick', () => {
    const actors = [{ id: 'A', side: 1 }, { id: 'B', side: 1 }, 'C'];
    const { battle } = smallBattle(
      { planning: 'onTurn', order: bySides({ activation: 'alternate' }) },
      { actors },
    );
    battle.runRound();
    expect(why(battle, 'B')).toContain('must first activate');
    battle.activate('A');
    battle.runRound();
    expect(why(battle, 'B')).toContain("an ally's turn");
  });
});

describe('a host input that is refused after finishing an action', () => {
  test.each([
    ['leave', (battle) => expect(() => battle.leave('B')).toThrow('not in the battle')],
    ['apply', (battle) => expect(battle.apply({ type: 'leave', actor: 'B' }).ok).toBe(false)],
  ])('still sends change from %s', (_, send) => {
    const { battle, events } = smallBattle({ feats: { slay: { run: (ctx) => ctx.leave('B') } } });
    battle.declare('A', { feat: 'slay' });
    while (battle.step().type !== 'actionStart');
    const revisions = [];
    battle.on('change', ({ revision }) => revisions.push(revision));
    send(battle);
    expect(revisions).toEqual([battle.revision]);
    expect(events.at(-1).type).toBe('actionEnd');
  });

  test('still sends change when only a hook ran', () => {
    const { battle } = smallBattle(
      { deck: { handSize: 1 }, hooks: { afterAction: (ctx) => ctx.deck('A').hand.pop() } },
      { actors: [{ id: 'A', deck: [{ id: 1 }] }] },
    );
    battle.declare('A', { feat: 'wait' });
    while (battle.step().type !== 'actionEnd');
    let changes = 0;
    battle.on('change', () => changes++);
    expect(() => battle.perform('A', { feat: 'wait', card: 1 })).toThrow('not in the hand');
    expect(changes).toBe(1);
  });
});
