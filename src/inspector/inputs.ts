import type { Battle } from '../battle.js';
import type { AnyRequest } from '../model/any-game.js';
import type { Action, GameTypes, Id } from '../model/game.js';
import type { PlayerInput } from '../model/inputs.js';
import { actionText, plain } from './words.js';

/** An input that a click sends. */
export interface Offer {
  label: string;
  send(): void;
}

/** Sends an input as data, and throws if it is refused. */
export function apply(battle: Battle, input: unknown): void {
  const result = battle.apply(input);
  if (!result.ok) throw new Error(result.message);
}

/** What an actor may declare. It goes by `declare`, since a target may be an object of the state's. */
export const declarations = (battle: Battle, actor: Id): Offer[] =>
  battle.legalActions(actor).map((action) => ({
    label: actionText(action),
    send: () => battle.declare(actor, action),
  }));

/** What an actor's feats list and it may not declare, each with the reason. */
export const refusals = (battle: Battle, actor: Id): { label: string; reason: string }[] =>
  battle
    .menu(actor)
    .flatMap(({ action, refusal }) =>
      refusal ? { label: actionText(action), reason: refusal.message } : [],
    );

/** The answers to an offer or a pick. Each names its request, so a late click is refused. */
export function answers(
  battle: Battle,
  request: Extract<AnyRequest, { kind: 'react' | 'activate' }>,
): Offer[] {
  const labelOf = (input: PlayerInput<GameTypes>) => {
    if (input.type !== 'react') return plain(input.actor);
    return input.index === null ? 'Pass' : actionText(request.options[input.index] as Action);
  };
  // An offer or a pick is only ever open alone.
  return battle.legalInputs(request.side).map((input) => ({
    label: labelOf(input),
    send: () => apply(battle, { ...input, request: request.id }),
  }));
}
