import { expect, test } from 'vitest';
import { linesAhead, linesBehind } from '../../examples/browser/log.js';
import { Replay } from '../../examples/browser/replay.js';
import { play } from '../../examples/rescue/play.js';
import { newBattle } from '../../examples/rescue/rules.js';
import { replayGame, resumeGame, saveGame } from '../../examples/rescue/save-file.js';
import { narrate } from '../../examples/rescue/narrate.js';
import { shipped } from './rescue-support.js';

const texts = (lines) => lines.map(({ text }) => text);

/** Plays two rounds, and saves wherever the page does, along with the log until then. */
async function saves() {
  const battle = newBattle(shipped('house'), 7, { record: true });
  const [told, all] = [[], []];
  function show(event) {
    const line =
      event.type === 'roundStart' ? `Round ${event.round}` : narrate(event, battle.state);
    if (line) told.push(line);
    if (/^request$|End$/.test(event.type))
      all.push({ save: saveGame({ battle, seed: 7 }), told: [...told] });
  }
  await play(battle, { show, rounds: 2 });
  return all;
}

test('a resumed game gets back just the lines that it had told', { timeout: 60_000 }, async () => {
  for (const { save, told } of await saves())
    expect(texts(linesBehind(resumeGame(save).battle, replayGame(save).battle))).toEqual(told);
});

test('from every stop of a replay, the log has no gap and no line twice', async () => {
  const { save } = (await saves()).at(-1);
  const whole = texts(linesAhead(replayGame(save).battle));
  const replay = new Replay(save);
  expect(replay.lastStop).toBeGreaterThan(10);
  for (let stop = 0; stop <= replay.lastStop; stop++) {
    const past = replay.seek(stop);
    expect(replay.stop).toBe(stop);
    expect(texts([...past, ...linesAhead(replay.game.battle)])).toEqual(whole);
  }
});
