// The ways in which a part of the corpus is played. Each throws at the first difference.
import { deepStrictEqual } from 'node:assert/strict';
import { COPIES, load, outcome, replay, watch } from './play.js';

/** A game is a chain of parts, each played from the save at which the last one stopped. */
export const partsOf = ({ game, parts }) =>
  parts.map((part, index) => ({
    ...part,
    game,
    name: `${JSON.stringify(game)}, part ${index}`,
    earlier: part.carriesOn && parts[index - 1].recording,
  }));

/** The text is compared first because that is quick. */
function same(actual, expected, where) {
  if (JSON.stringify(actual) === JSON.stringify(expected)) return;
  try {
    deepStrictEqual(actual, expected);
  } catch (error) {
    error.message = `${where}: ${error.message}`;
    throw error;
  }
}

/** Makes a script's calls with no listener, which lets a battle leave its events unbuilt. */
function follow(battle, { name, script }, from = 0, to = script.length) {
  for (let line = from; line < to; line++) {
    const { call, heard, ...expected } = script[line];
    same(outcome(battle, call), expected, `${name}, line ${line}, ${call[0]}`);
  }
}

export function playsOn(rules, part) {
  const battle = load(rules, part);
  const run = watch(battle, part.game);
  for (const [line, { call, ...expected }] of part.script.entries())
    same(run(call), expected, `${part.name}, line ${line}, ${call[0]}`);
  same(replay(rules, battle.recording()), part.replay, `${part.name}, recorded anew`);
}

export function replays(rules, part) {
  same(replay(rules, part.recording), part.replay, `${part.name}, replayed`);
}

/** With no listener; and from line `copyAt` on, if it has one, as a reloaded copy and as a fork. */
export function playsUnheard(rules, part) {
  const battle = load(rules, part);
  if (part.copyAt === undefined) return follow(battle, part);
  follow(battle, part, 0, part.copyAt + 1);
  for (const [how, copy] of Object.entries(COPIES))
    follow(copy(rules, battle), { ...part, name: `${part.name}, ${how}` }, part.copyAt + 1);
}
