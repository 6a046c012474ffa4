// What the squad-release section times. Each library gets its own copy of this file and of the game.
import assert from 'node:assert/strict';
import { squadBot } from '../../.cache/squad/bot.js';
import { careful, play, scripted } from '../../.cache/squad/players.js';
import { newBattle } from '../../.cache/squad/rules.js';
import { searchBot } from '../../dist/ai/index.js';

const ITERATIONS = 20;
const ending = ({ state, result, round }) => ({ state, result, round });

/** The squad's turn in the third round, when the sides have met. */
const battle = newBattle(1);
/** Where the squad was asked for an action before that. */
const earlier = [];
while (battle.runRound() !== 'waiting' || battle.round < 3 || battle.stage !== 'player') {
  if (battle.stage === 'player') earlier.push(battle.fork());
  if (battle.requests.length) assert.ok(battle.apply(scripted(careful)(battle, 'squad')).ok);
}

export function walk() {
  const [{ actor }] = battle.requests;
  const walks = battle.legalActions(actor).filter(({ feat }) => feat === 'walk');
  return {
    operations: walks.length,
    run: () =>
      walks.map((action) => {
        const fork = battle.fork({ seed: 1 });
        fork.declare(actor, action);
        fork.runRound();
        return fork;
      }),
    outcome: (forks) => forks.map(ending),
  };
}

export function search() {
  function run() {
    const leads = [];
    function score({ state }) {
      const units = Object.values(state.units);
      const lead = units.reduce((sum, { side, hp }) => sum + (side === 'squad' ? hp : -hp), 0);
      leads.push(lead);
      return 1 / (1 + Math.exp(-lead / 10));
    }
    const bot = searchBot({ score, iterations: ITERATIONS, depth: 8, seed: 1 });
    return { input: bot.decide(battle, 'squad'), leads };
  }
  return { operations: ITERATIONS, run };
}

export function decision() {
  const positions = earlier.filter((_, at) => at % 3 === 0);
  const run = () => positions.map((position) => squadBot('thorough', 1).decide(position, 'squad'));
  return { operations: positions.length, run };
}

export const game = () => ({
  setUp: () => newBattle(1),
  run: (fresh) => (play(fresh, careful), fresh),
  outcome: ending,
});
