import { Battle, bySides } from 'roundkeeper';
import { describe, expect, it } from 'vitest';
import { smallBattle } from '../support/battles.js';
import { chooser, persist, playAtRandom, randomBattle } from '../support/random-rules.js';
import { SIDES } from '../support/random/pieces.js';

const wait = { feat: 'wait' };
const typesOf = (inputs) => inputs.map(({ type }) => type);

function waiting(rules, options) {
  const made = smallBattle(rules, options);
  made.battle.runRound();
  return made.battle;
}

function choosing(length, count) {
  const pick = {
    waits: true,
    *run(ctx) {
      yield* ctx.choose('B', 'item', [...Array(length).keys()], count);
    },
  };
  const { battle } = smallBattle({ feats: { pick } });
  battle.declare('A', { feat: 'pick' });
  battle.runRound();
  return battle.legalInputs('B').map(({ indices }) => indices);
}

it('legalInputs names a side that is not one', () => {
  expect(() => waiting({}).legalInputs({ side: 'A' })).toThrow('side must be a string');
});

describe('legalInputs', () => {
  it('lists each open request’s answers, for one side or for all', () => {
    const battle = waiting({ planning: 'simultaneous', budget: 1 });
    battle.declare('B', wait);
    battle.commit('C');
    const [ofA, ofB] = [
      [
        { type: 'declare', actor: 'A', action: wait },
        { type: 'commit', actor: 'A' },
      ],
      [{ type: 'commit', actor: 'B' }],
    ];
    expect(battle.legalInputs()).toEqual([...ofA, ...ofB]);
    expect(['A', 'B', 'C', 'D'].map((side) => battle.legalInputs(side))).toEqual([
      ofA,
      ofB,
      [],
      [],
    ]);
  });

  it('is empty while nobody is asked, and in a replay', () => {
    expect(smallBattle().battle.legalInputs()).toEqual([]);
    const { battle, rules } = smallBattle({ planning: 'onTurn' }, { record: true });
    battle.runRound();
    battle.commit('A');
    const replay = Battle.replay(rules, battle.recording());
    while (replay.step().type !== 'request');
    expect(replay.replaying).toBe(true);
    expect(replay.legalInputs()).toEqual([]);
  });

  it('lists a pick, but not a change of focus within a side', () => {
    const actors = ['A', 'B'].map((id) => ({ id, side: 'red' }));
    const under = (activation) =>
      waiting({ planning: 'onTurn', order: bySides({ activation }) }, { actors }).legalInputs();
    expect(under('alternate')).toEqual(actors.map(({ id }) => ({ type: 'activate', actor: id })));
    expect(typesOf(under('all'))).toEqual(['declare', 'commit', 'declare', 'commit']);
  });

  it('lists each reaction, and the pass', () => {
    const { battle } = smallBattle({
      feats: { poke: { run: (ctx) => ctx.offer('B', [wait, wait]) } },
    });
    battle.declare('A', { feat: 'poke' });
    battle.runRound();
    expect(battle.legalInputs('B').map(({ index }) => index)).toEqual([0, 1, null]);
  });

  it('lists a choice as sets, the smallest first, and at most 1,000', () => {
    expect(choosing(3, { min: 0, max: 2 })).toEqual([[], [0], [1], [2], [0, 1], [0, 2], [1, 2]]);
    expect(choosing(3, { min: 3 })).toEqual([[0, 1, 2]]);
    const many = choosing(60, { max: 30 });
    expect(new Set(many.map(String)).size).toBe(1000);
    expect(many[59]).toEqual([59]);
  });

  it('leaves out a commit that canCommit refuses, and backs out of a dead end', () => {
    const battle = waiting({
      planning: 'ahead',
      budget: 1,
      feats: { move: { run() {} } },
      canCommit: (ctx) => ctx.queued(ctx.actor).some(({ action }) => action.feat === 'move'),
    });
    expect(typesOf(battle.legalInputs())).toEqual(['declare', 'declare']);
    const id = battle.declare('C', wait);
    expect(battle.legalInputs()).toEqual([{ type: 'retract', actor: 'C', id }]);
    battle.retract('C');
    battle.declare('C', { feat: 'move' });
    expect(typesOf(battle.legalInputs())).toEqual(['commit']);
  });

  it('stops listing free actions where apply stops taking them', () => {
    const battle = waiting({ planning: 'ahead' });
    let input;
    while ((input = battle.legalInputs()[0]).type === 'declare')
      expect(battle.apply(input)).toEqual({ ok: true });
    expect(battle.queued('C')).toHaveLength(256);
  });

  it('leaves out what a schema refuses', () => {
    const validate = (value) => (value.target > 1 ? { issues: [{ message: 'No' }] } : { value });
    const schema = { '~standard': { version: 1, vendor: 'test', validate } };
    const aim = { targeted: true, options: () => [1, 2], schema, run() {} };
    const battle = waiting({ planning: 'onTurn', feats: { aim } });
    expect(battle.legalInputs().flatMap(({ action }) => action?.target ?? [])).toEqual([1]);
  });

  it('gives only what apply takes, and ends the round, under random rules', () => {
    const met = new Set();
    for (let seed = 0; seed < 150; seed++) {
      const { battle } = randomBattle(seed);
      const dice = chooser(seed);
      playAtRandom(battle, seed, { steps: dice.int(0, 40) });
      for (let sent = 0; persist(() => battle.runRound()) === 'waiting'; sent++) {
        expect(sent, `seed ${seed}`).toBeLessThan(500);
        const listed = SIDES.flatMap((side) =>
          battle.legalInputs(side).map((input) => [input, { side }]),
        );
        if (!listed.length) {
          // These rules can refuse a commit of an actor that can pay for nothing.
          for (const { actor } of battle.requests) {
            expect(battle.legalActions(actor)).toEqual([]);
            expect(() => battle.commit(actor)).toThrow('Act first');
          }
          break;
        }
        expect(battle.legalInputs()).toHaveLength(listed.length);
        for (const [input, sender] of sent < 4 ? listed : [])
          expect(battle.fork().apply(input, sender), `seed ${seed}`).toEqual({ ok: true });
        const [input, sender] = dice.pick(listed);
        expect(battle.apply(input, sender), `seed ${seed}`).toEqual({ ok: true });
        met.add(input.type);
      }
    }
    expect([...met].sort()).toEqual(['activate', 'choose', 'commit', 'declare', 'react']);
  });
});
