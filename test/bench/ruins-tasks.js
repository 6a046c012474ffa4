// What the game section times. Each library gets its own copy of this file and of the game.
import assert from 'node:assert/strict';
import { odds, preview, searchBot } from '../../dist/ai/index.js';
import { begin, makeRules, marksOf, walksOf } from './ruins.js';

const MOVERS = 5;
const ITERATIONS = 10;

const actionOf = (feat, [target]) => (target === undefined ? undefined : { feat, target });
const walkFor = ({ state }, id) => actionOf('walk', walksOf(state, id));
const shotFor = ({ state }, id) => actionOf('fire', marksOf(state, id));

const ending = (battle) => ({
  checksum: battle.checksum(),
  state: battle.state,
  seen: ['north', 'south'].map((army) => battle.view(army).state),
});

function send(battle, id, action) {
  if (action) battle.declare(id, action);
  else battle.commit(id);
  return battle.runRound();
}

function playRound(battle) {
  let status = 'waiting';
  while (status === 'waiting') {
    const [{ actor }] = battle.requests;
    status = send(battle, actor, shotFor(battle, actor) ?? walkFor(battle, actor));
  }
  return battle;
}

function think(battle) {
  const shares = [];
  function score({ state }, side) {
    const health = { north: 0, south: 0 };
    for (const soldier of state.soldiers) health[soldier.army] += Math.max(0, soldier.health);
    shares.push(health[side] / (health.north + health.south));
    return shares.at(-1);
  }
  const bot = searchBot({ score, iterations: ITERATIONS, depth: 8, seed: 1 });
  return { input: bot.decide(battle, 'north'), shares };
}

/** Tasks for `compare`, by name, in a town so many cells wide. */
export function tasks(width, count, settings) {
  const rules = makeRules(settings);
  const fresh = () => begin(rules, width, count);
  const battle = fresh();
  const north = battle.actors('north');

  function moves(actionFor) {
    const ids = north.filter((id) => actionFor(battle, id)).slice(0, MOVERS);
    assert.equal(ids.length, MOVERS);
    function run(played) {
      for (const id of ids) send(played, id, actionFor(played, id));
      return played;
    }
    return { setUp: fresh, run, outcome: ending, operations: MOVERS };
  }

  const shooter = north.find((id) => shotFor(battle, id));
  const shot = shotFor(battle, shooter);
  const healthLeft = ({ state }) => state.soldiers[shot.target].health;

  // A walk that reveals an enemy cannot be undone.
  const undone = fresh();
  const walker = north.findLast((id) => {
    const fork = battle.fork();
    const seen = () => fork.view('north').state.soldiers.length;
    const [action, before] = [walkFor(fork, id), seen()];
    return action && send(fork, id, action) && seen() === before;
  });

  return {
    walk: moves(walkFor),
    shot: moves(shotFor),
    preview: { run: () => preview(battle, shooter, shot), outcome: ({ state }) => state },
    odds: { run: () => odds(battle, shooter, shot, healthLeft).outcomes },
    search: { run: () => think(battle), operations: ITERATIONS },
    fork: { run: () => battle.fork(), outcome: ending },
    view: { run: () => battle.view('north') },
    undo: {
      setUp() {
        send(undone, walker, walkFor(undone, walker));
        assert.ok(undone.canUndo());
      },
      run: () => undone.undo(),
      outcome: () => ending(undone),
    },
    round: { setUp: fresh, run: playRound, outcome: ending },
  };
}
