// @vitest-environment happy-dom
import { Battle } from 'roundkeeper';
import { openTable } from 'roundkeeper/table';
import { expect, test } from 'vitest';
import { createApp, effectScope, reactive } from 'vue';
import { useSeat } from '../../examples/vue/use-seat.js';
import { rules, Walk } from '../../examples/vue/walk.js';

const start = () =>
  new Battle(rules, { state: { scout: { x: 0 } }, actors: ['scout'], undo: true });

const settle = () => new Promise((done) => setTimeout(done));

test.each([
  ['a seat', (seat) => seat],
  ['a seat inside reactive()', reactive],
])('the page follows %s after an undo has replaced the state', async (_, wrap) => {
  const battle = start();
  const root = document.createElement('div');
  createApp(Walk, { seat: wrap(openTable(battle).seat('scout')) }).mount(root);
  await settle();
  const [walk, undo] = root.querySelectorAll('button');
  async function click(button) {
    button.click();
    await settle();
    return [root.querySelector('p').textContent, undo.disabled];
  }

  expect(await click(walk)).toEqual(['The scout is at 1', false]);
  const before = battle.state;
  expect(await click(undo)).toEqual(['The scout is at 0', true]);
  expect(battle.state).not.toBe(before);
  await click(walk);
  expect(await click(walk)).toEqual(['The scout is at 2', false]);
});

test('it stops listening when its scope ends', async () => {
  const [seat, scope] = [openTable(start()).seat('scout'), effectScope()];
  const now = scope.run(() => useSeat(seat));
  scope.stop();
  await settle();
  expect([now.value.status, seat.status]).toEqual(['connecting', 'asked']);
});
