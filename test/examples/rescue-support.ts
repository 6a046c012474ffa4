import { readFileSync } from 'node:fs';
import { makeSeededRng } from 'roundkeeper';
import { parseLevel } from '../../examples/rescue/level.js';
import { COSTS, BUDGET } from '../../examples/rescue/moves.js';
import { rules } from '../../examples/rescue/rules.js';

export const levelText = (name) =>
  readFileSync(new URL(`../../examples/rescue/levels/${name}.json`, import.meta.url), 'utf8');

export const shipped = (name) => parseLevel(levelText(name));

/** Plays to the end. `answer` declares for an actor, which is then committed. */
export function playOut(battle, answer) {
  while (battle.phase !== 'over') {
    if (battle.runRound() !== 'waiting') continue;
    const { actor } = battle.requests[0];
    answer(actor);
    battle.commit(actor);
  }
  return battle.result;
}

/** Every action that the feats offer, within the actor's budget. */
export function offered(battle, actor) {
  const ctx = { state: battle.state, actor, queued: (id) => battle.queued(id) };
  const left = battle.queued(actor).reduce((rest, { action }) => rest - COSTS[action.feat], BUDGET);
  return Object.entries(rules.feats).flatMap(([feat, { options, canDeclare }]) => {
    if (COSTS[feat] > left) return [];
    if (options) return options(ctx).map((target) => ({ feat, target }));
    return !canDeclare || canDeclare(ctx, { feat }) === true ? [{ feat }] : [];
  });
}

export function playAtRandom(battle, seed) {
  const random = makeSeededRng(`player ${seed}`);
  return playOut(battle, (actor) => {
    for (let all; (all = offered(battle, actor)).length > 0;) {
      battle.declare(actor, all[Math.floor(random() * all.length)]);
    }
  });
}
