import type { Action, ActorAction } from '../../model/game.js';

/**
 * An action for those who watch, so that they cannot change what is played. It is shallow, since a
 * game knows its target as the very object that it declared.
 */
export function handOut(action: Action): Action {
  const copy = { ...action };
  if (Array.isArray(copy.card)) copy.card = copy.card.slice();
  return copy;
}

/** The same for an action with its id and actor. */
export const handOutWithActor = (own: ActorAction | undefined): ActorAction | undefined =>
  own && { id: own.id, actor: own.actor, action: handOut(own.action) };
