import { readFileSync } from 'node:fs';
import { afterEach, expect, test, vi } from 'vitest';
import { SaveSlot } from '../../examples/squad/screen/play/save-slot.js';

afterEach(() => vi.unstubAllGlobals());

// The save is a recording, so a change to how the squad game plays would shut players out of it.
test('a saved squad game of format 2 opens where it was left', () => {
  const text = readFileSync(new URL('../fixtures/format-2/squad.json', import.meta.url), 'utf8');
  vi.stubGlobal('addEventListener', () => {});
  vi.stubGlobal('localStorage', { getItem: () => text });
  const { game, unreadable } = new SaveSlot().open();
  expect(unreadable).toBeUndefined();
  expect(game.battle.round).toBe(4);
  expect(game.battle.legalInputs('squad')).not.toEqual([]);
});
