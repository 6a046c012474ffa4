import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { play } from '../../examples/rescue/play.js';
import { replayGame, resumeGame } from '../../examples/rescue/save-file.js';

const file = readFileSync(new URL('../fixtures/format-1/rescue.json', import.meta.url));

test('a rescue save of format 1 replays and resumes', async () => {
  const { battle } = resumeGame(file);
  const replay = replayGame(file).battle;
  while (replay.replaying) replay.step();
  expect([battle.round, replay.checksum()]).toEqual([1, battle.checksum()]);
  await play(battle, { show() {} });
  expect(battle.result).toBe('won');
});
