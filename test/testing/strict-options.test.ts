import { strict, StrictError } from 'roundkeeper/testing';
import { expect, test } from 'vitest';
import { smallBattle } from '../support/battles.js';

const WAIT = { feat: 'wait' };

function performing(run, rules = {}) {
  const { battle } = smallBattle({ feats: { go: { run: (ctx) => void run(ctx) } }, ...rules });
  battle.declare('A', { feat: 'go' });
  return battle;
}

test.each([
  [(ctx) => ctx.delayTurn('B', { afer: 'C' }), /ctx.delayTurn the option "afer".*"after"/],
  [(ctx) => ctx.delayTurn('B', 'C'), /ctx.delayTurn "C" as its options/],
  [(ctx) => ctx.schedule(WAIT, { after: 1, by: 'B' }), /ctx.schedule the option "by"/],
  [(ctx) => ctx.join('D', { side: 'red' }), /feat "go".*ctx.join the option "side"/],
])('strict names an option that a rule gives in vain', (run, message) => {
  expect(performing(run).runRound()).toBe('roundEnd');
  expect(() => strict(performing(run)).runRound()).toThrow(message);
});

test.each([
  [(battle) => battle.join('D', { lat: 'next' }), /battle.join the option "lat"/],
  [(battle) => battle.playback({ present() {} }), /battle.playback the option "present"/],
])('and one that the host gives', (call, message) => {
  call(smallBattle().battle);
  const battle = strict(smallBattle().battle);
  expect(() => call(battle)).toThrow(message);
  expect(() => call(battle)).toThrow(StrictError);
  expect(battle.actors()).toEqual(['A', 'B', 'C']);
});

test('the options that count pass', () => {
  const battle = strict(
    performing((ctx) => {
      ctx.delayTurn('B', { after: 'C' });
      ctx.schedule(WAIT, { after: 1, actor: 'B' });
      ctx.join('D', { late: 'next' });
    }),
  );
  battle.join('E');
  expect(battle.runRound()).toBe('roundEnd');
});

test('strict names an effectOrder that writes', () => {
  const battle = performing((ctx) => ['A', 'A'].map((on) => ctx.addEffect({ kind: 'burn', on })), {
    effects: { burn: { turnEnd() {} } },
    effectOrder: (ctx) => ctx.state.log.push('sorted'),
  });
  expect(() => strict(battle).runRound()).toThrow(/effectOrder .*changed state.log/);
});
