// @vitest-environment happy-dom
import { freeze } from '@reduxjs/toolkit';
import { act, createElement, StrictMode, useSyncExternalStore } from 'react';
import { createRoot } from 'react-dom/client';
import { battleStore } from 'roundkeeper/store';
import { expect, test, vi } from 'vitest';
import { smallBattle } from '../support/battles.js';

const feats = {
  swing: {
    *run(ctx) {
      ctx.state.log.push('up');
      yield 'swing';
      ctx.state.log.push('down');
    },
  },
  win: { run: (ctx) => ctx.endBattle({ winner: 'A' }) },
};
const start = (state = {}) => smallBattle({ feats }, { state: { log: [], ...state } }).battle;

test('there is one snapshot for each revision, and taking it leaves a feat running', () => {
  const battle = start();
  const { getSnapshot } = battleStore(battle);
  const id = battle.declare('A', { feat: 'swing' });
  const before = getSnapshot();
  expect(getSnapshot()).toBe(before);
  while (battle.step().type !== 'cue');
  const during = getSnapshot();
  expect(during).toMatchObject({ revision: battle.revision, round: 1, phase: 'playing' });
  expect(during).toMatchObject({ active: 'A', currentAction: { id }, requests: [] });
  expect(battle.state.log).toEqual(['up']);
  battle.runRound();
  expect([before, during, getSnapshot()].map((s) => s.state.log)).toEqual([
    [],
    ['up'],
    ['up', 'down'],
  ]);
  expect(before.actors[0]).toEqual({ id: 'A', queued: [{ id, action: { feat: 'swing' } }] });
});

test('freezing snapshots does not freeze the battle', () => {
  const battle = start();
  const { subscribe, getSnapshot } = battleStore(battle);
  subscribe(() => freeze(getSnapshot(), true));
  battle.declare('A', { feat: 'swing' });
  battle.perform('B', { feat: 'swing' });
  battle.runRound();
  battle.declare('A', { feat: 'win' });
  battle.runRound();
  expect(battle.state.log).toHaveLength(4);
  expect(getSnapshot().result).toEqual({ winner: 'A' });
  expect([getSnapshot().result, battle.result].map(Object.isFrozen)).toEqual([true, false]);
});

test('Maps, Sets, typed arrays, class instances and cycles are copied', () => {
  class Unit {
    hp = 3;
    self = this;
  }
  const unit = new Unit();
  const battle = start({ map: new Map([[1, unit]]), set: new Set([unit]), grid: Uint8Array.of(1) });
  const { state } = battleStore(battle).getSnapshot();
  unit.hp = battle.state.grid[0] = 0;
  const copy = state.map.get(1);
  expect(copy).toBeInstanceOf(Unit);
  expect([copy.hp, state.grid[0], state.set.has(copy.self)]).toEqual([3, 1, true]);
});

test('a selection is detached, and copy replaces the deep copy', () => {
  const battle = start();
  const selected = battleStore(battle, { select: (state) => state.log }).getSnapshot().state;
  expect(selected).toEqual([]);
  expect(selected).not.toBe(battle.state.log);
  const own = {};
  expect(battleStore(battle, { copy: () => own }).getSnapshot().state).toBe(own);
  expect(() => battleStore(battle, { selct: () => 1 })).toThrow('select');
});

test('each subscription ends on its own', () => {
  const battle = start();
  const { subscribe } = battleStore(battle);
  const listener = vi.fn();
  for (const unsubscribe of [subscribe(listener), subscribe(listener)]) {
    unsubscribe();
    battle.declare('A', { feat: 'wait' });
    expect(listener).toHaveBeenCalledTimes(1);
  }
});

test('React renders the middle of a feat and its end', async () => {
  vi.stubGlobal('IS_REACT_ACT_ENVIRONMENT', true);
  const battle = start();
  const { subscribe, getSnapshot } = battleStore(battle);
  const Log = () => useSyncExternalStore(subscribe, getSnapshot).state.log.join();
  const element = document.createElement('div');
  const root = createRoot(element);
  await act(async () => root.render(createElement(StrictMode, null, createElement(Log))));
  await act(async () => {
    battle.declare('A', { feat: 'swing' });
    while (battle.step().type !== 'cue');
  });
  expect(element.textContent).toBe('up');
  await act(() => battle.playRound());
  expect(element.textContent).toBe('up,down');
  await act(async () => root.unmount());
});
