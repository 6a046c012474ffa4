import type { Battle } from '../battle.js';
import type { AnyInput } from '../model/any-game.js';
import type { ChoiceRequest } from '../model/choices.js';
import type { Id } from '../model/game.js';
import type { BattleRequest } from '../model/requests.js';

const MOST_CHOICES = 1000;

/**
 * What an actor could send now, or with no actor, what a side could activate. A commit is listed
 * without asking `canCommit`, so it may be refused.
 */
export function possibleInputs(battle: Battle, actor: Id | undefined): AnyInput[] {
  const requests: (BattleRequest | ChoiceRequest)[] = battle.requests;
  const request = requests.find((each) => each.actor === actor);
  if (request?.kind === 'activate')
    return request.options.map((id) => ({ type: 'activate', actor: id }));
  if (actor === undefined) return [];
  if (request?.kind === 'react')
    return [...request.options.keys(), null].map((index) => ({ type: 'react', actor, index }));
  if (request?.kind === 'choose')
    return setsOf(request).map((indices) => ({ type: 'choose', actor, indices }));
  const inputs = battle
    .legalActions(actor)
    .map((action): AnyInput => ({ type: 'declare', actor, action }));
  return request ? [...inputs, { type: 'commit', actor }] : inputs;
}

function setsOf({ options, min, max }: ChoiceRequest): number[][] {
  const sets: number[][] = [];
  function extend(set: number[], from: number) {
    if (set.length >= min) sets.push(set);
    const last = options.length - Math.max(1, min - set.length);
    for (let at = from; at <= last && set.length < max && sets.length < MOST_CHOICES; at++)
      extend([...set, at], at + 1);
  }
  extend([], 0);
  return sets;
}
