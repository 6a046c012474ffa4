import { RefusedError, RuleError } from 'roundkeeper';
import { expect, it } from 'vitest';
import { smallBattle } from '../support/battles.js';

const raging = () =>
  smallBattle({
    budget: 3,
    effects: { rage: { modify: { attack: (_ctx, _effect, value) => value + 2 } } },
    hooks: { battleStart: (ctx) => ctx.addEffect({ kind: 'rage', on: 'A' }) },
  }).battle;

it("reads with the rules' own context, for an actor or for none", () => {
  const battle = raging();
  battle.runRound();
  const attack = (ctx) => ctx.stat('attack', ctx.actor, 5);
  expect([battle.query('A', attack), battle.query('B', attack)]).toEqual([7, 5]);
  expect(battle.query(undefined, (ctx) => ctx.actors())).toEqual(['A', 'B', 'C']);
});

it('leaves a running feat where it is', () => {
  const { battle } = smallBattle({
    feats: {
      jig: {
        *run(ctx) {
          yield 'left';
          ctx.state.log.push(ctx.actor);
        },
      },
    },
  });
  battle.declare('A', { feat: 'jig' });
  while (battle.step().type !== 'cue');
  const { revision } = battle;
  expect(battle.query('B', (ctx) => [ctx.actor, ...ctx.state.log])).toEqual(['B']);
  expect(battle.revision).toBe(revision);
  battle.runRound();
  expect(battle.state.log).toEqual(['A']);
});

it('offers no dice and takes no input', () => {
  const battle = raging();
  expect(battle.query('A', (ctx) => ctx.random)).toBeUndefined();
  expect(() => battle.query('A', () => battle.declare('A', { feat: 'wait' }))).toThrow(RuleError);
  expect(battle.queued('A')).toEqual([]);
});

it('names what is wrong with the call', () => {
  const battle = raging();
  expect(() => battle.query('Z', () => 1)).toThrow(RefusedError);
  expect(() => battle.query('A')).toThrow('read must be a function');
  expect(() => battle.query(undefined, (ctx) => ctx.actor)).toThrow('a query for no actor');
});
