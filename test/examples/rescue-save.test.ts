import { describe, expect, it } from 'vitest';
import { play } from '../../examples/rescue/play.js';
import { newBattle } from '../../examples/rescue/rules.js';
import {
  replayGame,
  resumeGame,
  SaveFileError,
  saveGame,
} from '../../examples/rescue/save-file.js';
import { shipped } from './rescue-support.js';

const start = () => ({ battle: newBattle(shipped('house'), 7, { record: true }), seed: 7 });

async function watch({ battle }, options = {}) {
  const events = [];
  await play(battle, { ...options, show: (event) => void events.push(event) });
  return events;
}

describe('a rescue save', { timeout: 60_000 }, () => {
  it('resumes and replays the same game when it is stopped at every event', async () => {
    const straight = start();
    const expected = await watch(straight);
    let game = start();
    const events = [];
    while (events.length < expected.length) {
      const shown = await watch(game, { signal: AbortSignal.abort() });
      expect(shown).toHaveLength(1);
      events.push(...shown);
      const text = saveGame(game);
      game = resumeGame(text);
      if (events.length % 7 > 0) continue;
      const replayed = await watch(replayGame(text), { replay: true });
      expect(replayed.slice(0, events.length)).toEqual(events);
    }
    expect(events).toEqual(expected);
    expect(game.battle.checksum()).toBe(straight.battle.checksum());
    expect(await watch(replayGame(saveGame(game)), { replay: true })).toEqual(expected);
  });

  it.each([
    ['not a rescue save', (file) => delete file.game],
    ['format must be 1', (file) => (file.format = 2)],
    ['recording must be', (file) => delete file.recording],
    ['battle.actors', (file) => (file.battle.actors = 3)],
    ['edited or damaged', (file) => file.battle.state.coins++],
    ['recording.start.state.tiles', (file) => (file.recording.start.state.tiles = [])],
    ['battle.state.tiles[1][2]', (file) => (file.battle.state.tiles[1][2] = 'lava')],
    ['battle.state.crew[0].at.row', (file) => (file.battle.state.crew[0].at.row = 99)],
    ['battle.state.crew must', (file) => file.battle.state.crew.pop()],
    ['battle.state.victims', (file) => file.battle.state.victims++],
  ])('is refused with "%s"', async (message, damage) => {
    const game = start();
    await watch(game, { rounds: 1 });
    const file = JSON.parse(saveGame(game));
    damage(file);
    expect(() => resumeGame(JSON.stringify(file))).toThrow(SaveFileError);
    expect(() => resumeGame(JSON.stringify(file))).toThrow(message);
  });
});
