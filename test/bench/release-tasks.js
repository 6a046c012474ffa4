// What the release section times. Each library gets its own copy of this file and its imports.
import assert from 'node:assert/strict';
import { searchBot } from '../../dist/ai/index.js';
import { newGame, playOut } from './connect-four.js';
import * as presented from './contestants/presented.js';
import * as plain from './contestants/run-round.js';
import { declareRound, makeBattle, makeRules } from './plain-battle.js';
import { expectedSum, makeActors, makeState } from './workload.js';

function roundTask({ create }, size) {
  const actors = makeActors(size);
  const { round } = create(actors);
  const expected = expectedSum(actors);
  const check = (sum) => assert.equal(sum, expected);
  return {
    run() {
      const sum = round();
      return typeof sum === 'number' ? check(sum) : sum.then(check);
    },
  };
}

export const runRound = (size) => roundTask(plain, size);
export const playRound = (size) => roundTask(presented, size);

export function fork(size) {
  const actors = makeActors(size);
  const battle = makeBattle(actors, makeRules(actors), makeState(actors));
  declareRound(battle, actors);
  battle.runRound();
  declareRound(battle, actors);
  assert.equal(battle.fork().checksum(), battle.checksum());
  return { run: () => battle.fork() };
}

/** The same `games` random games on every run. `played` holds how each of them ended. */
export function connectFour(games) {
  const battle = newGame();
  let dice;
  const pick = (count) => ((dice = (Math.imul(dice, 1664525) + 1013904223) | 0) >>> 16) % count;
  function playAll(then) {
    dice = 1;
    for (let seed = 0; seed < games; seed++) then(playOut(battle, seed, pick));
  }
  const played = [];
  playAll(({ state, result, round }) => played.push({ state, result, round }));
  const moves = played.flatMap(({ state }) => state.cells.filter(Boolean)).length;
  return { played, moves, run: () => playAll((end) => assert.equal(end.phase, 'over')) };
}

/** The first move of connect four, by so many iterations. */
export function search(iterations) {
  const battle = newGame();
  battle.runRound();
  const score = ({ result }, side) => (result === undefined ? 0.5 : Number(result === side));
  const bot = searchBot({ score, iterations, seed: 1 });
  return { run: () => bot.decide(battle, battle.requests[0].side) };
}
