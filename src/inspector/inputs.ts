import type { Battle } from '../battle.js';
import type { AnyRequest } from '../model/any-game.js';
import type { Id } from '../model/game.js';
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

/** The answers to an offer or a pick. Each names its request, so a late click is refused. */
export function answers(
  battle: Battle,
  request: Extract<AnyRequest, { kind: 'react' | 'activate' }>,
): Offer[] {
  const { kind: type, id, actor } = request;
  const offer = (label: string, fields: object): Offer => ({
    label,
    send: () => apply(battle, { type, request: id, actor, ...fields }),
  });
  if (request.kind === 'activate')
    return request.options.map((actor) => offer(plain(actor), { actor }));
  return [
    ...request.options.map((action, index) => offer(actionText(action), { index })),
    offer('Pass', { index: null }),
  ];
}
