// @vitest-environment happy-dom
import { Battle } from 'roundkeeper';
import { expect, test, vi } from 'vitest';
import { createApp, effectScope, nextTick, reactive } from 'vue';
import { useBattle } from '../../examples/vue/use-battle.js';
import { rules, Walk } from '../../examples/vue/walk.js';

const start = () =>
  new Battle(rules, { state: { scout: { x: 0 } }, actors: ['scout'], undo: true });

test.each([
  ['a battle', start],
  ['a battle inside reactive()', () => reactive(start())],
])('the page follows %s after an undo has replaced its state', async (_, make) => {
  const battle = make();
  const root = document.createElement('div');
  createApp(Walk, { battle }).mount(root);
  const [walk, undo] = root.querySelectorAll('button');
  async function click(button) {
    button.click();
    await nextTick();
    return [root.querySelector('p').textContent, undo.disabled];
  }

  expect(await click(walk)).toEqual(['The scout is at 1', false]);
  const before = battle.state;
  expect(await click(undo)).toEqual(['The scout is at 0', true]);
  expect(battle.state).not.toBe(before);
  await click(walk);
  expect(await click(walk)).toEqual(['The scout is at 2', false]);
});

test('it stops listening when its scope ends', () => {
  const [battle, scope, select] = [start(), effectScope(), vi.fn(() => 0)];
  scope.run(() => useBattle(battle, select));
  scope.stop();
  battle.runRound();
  expect(select).toHaveBeenCalledTimes(1);
});
