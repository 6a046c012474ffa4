import type { AnyEvent } from '../../../model/any-game.js';
import type { ActorAction, Id } from '../../../model/game.js';
import type { Actor } from '../../core/records.js';
import type { Sight } from './sight.js';

export type Cue = Extract<AnyEvent, { type: 'cue' }>;

/** What a side saw of a cue at the instant that it was made. */
export interface Glimpse {
  cue: Cue;
  /** The side of the cue's actor, if that was in the battle and in sight. */
  actorSide: Id | undefined;
}

/** Asks the fog's rules at once, as the rest of the step may kill the only witness. */
export function glimpse(
  sight: Sight,
  event: Cue,
  actor: Actor | undefined,
  action: ActorAction | undefined,
  actionsActor: Actor | undefined,
): Glimpse | undefined {
  const sees = (each: Actor) => (each.gone ? sight.knows(each.id) : sight.sees(each));
  const seesActor = !!actor && sees(actor);
  const seesAction =
    !!action &&
    (actionsActor === actor ? seesActor : sees(actionsActor!)) &&
    !!sight.actionInSight(action);
  const cue = seenCue(event, sight, seesActor, seesAction);
  return cue && { cue, actorSide: seesActor && !actor.gone ? actor.side : undefined };
}

/** A cue as a side gets it, if it does, given whether it sees the cue's actor and its action. */
export function seenCue(
  event: Cue,
  sight: Sight,
  seesActor: boolean,
  seesAction: boolean,
): Cue | undefined {
  const isInTheOpen =
    (event.actor === undefined || seesActor) && (event.id === undefined || seesAction);
  const seen = sight.cue(event.cue, event.actor, isInTheOpen);
  if (!seen) return;
  const cue: Cue = { type: 'cue', round: event.round, cue: seen.cue };
  if (seesActor) cue.actor = event.actor;
  if (seesAction) cue.id = event.id;
  return cue;
}
