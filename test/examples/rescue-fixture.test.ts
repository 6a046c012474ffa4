import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { play } from '../../examples/rescue/play.js';
import { replayGame, resumeGame } from '../../examples/rescue/save-file.js';

test.each([1, 2])(
  'a rescue save with a battle of format %i replays and resumes',
  async (format) => {
    const file = readFileSync(new URL(`../fixtures/format-${format}/rescue.json`, import.meta.url));
    const { battle } = resumeGame(file);
    const replay = replayGame(file).battle;
    while (replay.replaying) replay.step();
    expect([battle.round, replay.checksum()]).toEqual([1, battle.checksum()]);
    await play(battle, { show() {} });
    expect(battle.result).toBe('won');
  },
);
