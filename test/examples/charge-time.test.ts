import { expect, test } from 'vitest';
import { newBattle, orderBar } from '../../examples/charge-time/rules.js';
import { outputOf } from '../support/examples.js';

function next(battle) {
  while (battle.runRound() === 'roundEnd');
}

/** Left alone, the fox acts every 10 time units and the ox every 25. */
function duel() {
  const state = { fox: { hp: 99, speed: 10 }, ox: { hp: 99, speed: 4 } };
  const battle = newBattle(1, { state, actors: ['fox', 'ox'] });
  next(battle);
  return battle;
}

function play(battle, feat, target) {
  if (feat) battle.declare(battle.active, { feat, target });
  else battle.commit(battle.active);
  next(battle);
}

/** Passes `count` turns, and gives who had them and when. */
function idle(battle, count) {
  return Array.from({ length: count }, () => {
    const [turn] = orderBar(battle, 1);
    play(battle);
    return turn;
  });
}

test('haste doubles speed for two turns', () => {
  const battle = duel();
  play(battle, 'haste', 'fox');
  expect(idle(battle, 4)).toEqual(['fox@15', 'fox@20', 'ox@25', 'fox@30']);
});

test('slow halves speed at once, and keeps the charge gained so far', () => {
  const battle = duel();
  play(battle, 'slow', 'ox');
  expect(idle(battle, 3)).toEqual(['fox@20', 'fox@30', 'ox@40']);
});

test('haste replaces slow', () => {
  const battle = duel();
  play(battle, 'slow', 'ox');
  idle(battle, 2);
  play(battle, 'haste', 'ox');
  expect(battle.actorInfo('ox').effects).toMatchObject([{ kind: 'haste' }]);
});

test.each([
  ['jab', 'fox@16'],
  ['chant', 'fox@20'],
  ['cleave', 'fox@24'],
])('after a %s the next turn is %s', (feat, turn) => {
  const battle = duel();
  play(battle, feat, 'ox');
  expect(idle(battle, 1)).toEqual([turn]);
});

test('a chant lands later, and shows on the order bar until then', () => {
  const battle = duel();
  play(battle, 'chant', 'ox');
  expect(orderBar(battle, 3)).toEqual(['fox@20', 'starfall@22', 'ox@25']);
  expect(battle.state.ox.hp).toBe(99);
  play(battle);
  expect(battle.state.ox.hp).toBeLessThan(99);
  expect(orderBar(battle, 2)).toEqual(['ox@25', 'fox@30']);
});

test('the order bar foretells the turns played, across the end of a haste', () => {
  const battle = duel();
  play(battle, 'haste', 'fox');
  const bar = orderBar(battle, 12);
  expect(idle(battle, 12)).toEqual(bar);
});

test('the example prints its game', async () => {
  expect(await outputOf(() => import('../../examples/charge-time/main.js'))).toMatchInlineSnapshot(`
    "Cinderhound@9 > Quill@10 > Tamsk@13 > Slagback@17 > Cinderhound@17
      Cinderhound: jab Quill
        Quill takes 5
    Quill@10 > Tamsk@13 > Cinderhound@14 > Slagback@17 > Quill@20
      Quill: haste Quill
    Tamsk@13 > Cinderhound@14 > Quill@15 > Slagback@17 > Quill@20
      Tamsk: cleave Cinderhound
        Cinderhound takes 9
    Cinderhound@14 > Quill@15 > Slagback@17 > Quill@20 > Cinderhound@22
      Cinderhound: slow Quill
    Slagback@17 > Quill@18 > Cinderhound@22 > Tamsk@30 > Cinderhound@30
      Slagback: cleave Quill
        Quill takes 10
    Quill@18 > Cinderhound@22 > Tamsk@30 > Cinderhound@30 > Quill@38
      Quill: chant Cinderhound
    Cinderhound@22 > starfall@30 > Tamsk@30 > Cinderhound@30 > Quill@38
      Cinderhound: cleave Quill
        Quill takes 9
      Quill: starfall Cinderhound
        Cinderhound takes 11
        Cinderhound falls
    Tamsk@30 > Quill@38 > Slagback@40 > Tamsk@43 > Quill@48
      Tamsk: cleave Slagback
        Slagback takes 10
    Quill@38 > Slagback@40 > Tamsk@48 > Quill@48 > Slagback@57
      Quill: cleave Slagback
        Slagback takes 11
    Slagback@40 > Tamsk@48 > Quill@52 > Slagback@57 > Tamsk@60
      Slagback: cleave Quill
        Quill takes 9
        Quill falls
    Tamsk@48 > Tamsk@60 > Slagback@64 > Tamsk@73 > Slagback@80
      Tamsk: cleave Slagback
        Slagback takes 7
        Slagback falls
    The pilgrims win."
  `);
});
