import { readFileSync } from 'node:fs';
import { RuleError } from 'roundkeeper';
import { expect, test, vi } from 'vitest';
import { game as squad } from '../../examples/online/games/squad.js';
import { DEADLINE, LAST_ROUND } from '../../examples/online/protocol.js';
import { Duel } from '../../examples/online/server/duel.js';
import { bolt } from './support.js';

function wait(duel, rounds) {
  for (let tick = 0; tick < rounds * DEADLINE; tick++) {
    duel.tick();
    duel.play();
  }
  return duel.update('red', []).view;
}

function order(duel, move) {
  duel.play();
  const request = duel.update('red', []).view.requests.find(({ side }) => side === 'red').id;
  const input = { ...move, actor: 'red', request };
  expect(duel.receive('red', { seq: 1, input }).ok).toBe(true);
}

test('after the last round the healthier mage wins, or it is a draw', () => {
  const [idle, fought] = [Duel.start('a'), Duel.start('b')];
  idle.play();
  order(fought, bolt(1));
  expect(wait(idle, LAST_ROUND)).toMatchObject({ round: LAST_ROUND, result: 'draw' });
  expect(wait(fought, LAST_ROUND)).toMatchObject({ round: LAST_ROUND, result: 'red' });
});

test('a duel that the released server stored goes on, and its past starts there', () => {
  const duel = Duel.load(readFileSync(new URL('released-duel.json', import.meta.url), 'utf8'));
  expect(duel.welcome('red')).toMatchObject({ seq: 2, past: [], view: { round: 1 } });
  const input = { type: 'commit', actor: 'red', request: 1 };
  expect(duel.receive('red', { seq: 2, input })).toMatchObject({ code: 'repeated' });
  expect(wait(duel, 1)).toMatchObject({ round: 2, state: { blue: { health: 6 } } });
  const { past } = Duel.load(duel.save()).welcome('blue');
  expect(past).toContainEqual(expect.objectContaining({ type: 'roundStart', round: 2 }));
});

test('a save of one game is not opened as another', () => {
  expect(() => Duel.load(Duel.start('a', squad).save())).toThrow(
    'This match is of "squad", but the server hosts "mages".',
  );
});

test('a rule that throws is logged, and the duel goes on', () => {
  const log = vi.spyOn(console, 'error').mockImplementation(() => {});
  const saved = JSON.parse(Duel.start('a').save());
  saved.battle.state.blue = { health: 10, stone: { toString: null, valueOf: null } };
  const duel = Duel.load(JSON.stringify(saved));
  order(duel, bolt(1));
  expect(wait(duel, 1).round).toBe(2);
  expect(log.mock.calls).toEqual([[expect.any(RuleError)]]);
});
