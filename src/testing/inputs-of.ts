import type { Battle } from '../battle.js';
import type { AnyInput } from '../model/any-game.js';
import type { Id } from '../model/game.js';

/**
 * What an actor could send now, or with no actor, what a side could activate. Declarations do not
 * come from `legalInputs`: under `'free'` planning nobody is asked for them, and a commit is listed
 * without asking `canCommit`, so that a fault in that rule has an input to show it by.
 */
export function inputsOf(battle: Battle, actor: Id | undefined): AnyInput[] {
  const request = battle.requests.find((each) => each.actor === actor);
  if (request && request.kind !== 'declare') {
    const answers = battle.legalInputs(request.side);
    return answers.filter((input) => actor === undefined || input.actor === actor);
  }
  if (actor === undefined) return [];
  const inputs = battle
    .legalActions(actor)
    .map((action): AnyInput => ({ type: 'declare', actor, action }));
  return request ? [...inputs, { type: 'commit', actor }] : inputs;
}
