import type { AnyEvent } from '../../../model/any-game.js';
import type { Id } from '../../../model/game.js';
import { actorActionOf, type Actor, type Request } from '../../core/records.js';
import type { FogHost } from './host.js';
import type { Sight } from './sight.js';

// Every action closes all requests and makes its turn the active one. A side must not learn of a
// hidden action by that, so it goes by what it has been told.

/** Whether an event would explain why any request has closed, and not only that of its own actor. */
function explainsAll(event: AnyEvent): boolean {
  if (event.type === 'request') return event.kind === 'react' || event.kind === 'choose';
  return !['joined', 'left', 'committed', 'turnEnd', 'timeout'].includes(event.type);
}

const nameOf = (request: Request): string =>
  request.kind === 'offer' ? `offer ${request.prompt.id}` : request.kind;

/** Whether a `request` event only puts again what, for all the side knows, was never taken back. */
export function isAskedAgain({ roster }: FogHost, sight: Sight, event: AnyEvent): boolean {
  if (event.type !== 'request' || event.actor === undefined) return false;
  const request = roster.find(event.actor)?.request;
  return !!request && sight.asked.get(event.actor) === nameOf(request);
}

/** Notes who is asked and who is acting, after a step of which the side was `told` these events. */
export function noteActivity(
  host: FogHost,
  sight: Sight,
  told: readonly (AnyEvent | undefined)[],
): void {
  const { asked, known } = sight;
  const { requests, roster } = host;
  for (const event of told) {
    if (!event) continue;
    // Clearing a map makes a new table, even if it is empty.
    if (asked.size && explainsAll(event)) asked.clear();
    else if (event.type !== 'request' && 'actor' in event) asked.delete(event.actor!);
    if (
      event.type === 'actionStart' &&
      !event.cause &&
      isTakingTurn(host, roster.find(event.actor))
    )
      sight.acting = event.actor;
  }
  if (!isTakingTurn(host, roster.find(sight.acting!))) sight.acting = undefined;
  for (const id of asked.keys()) if ((known.get(id) ?? sight.side) === sight.side) asked.delete(id);
  // Listing them would close for good those that are only shelved.
  if (!requests.open.size) return;
  for (const request of requests.open.list()) {
    const { id, side } = request.actor;
    if (request.kind !== 'pick' && side !== sight.side && known.has(id))
      asked.set(id, nameOf(request));
  }
}

const isTakingTurn = ({ turns }: FogHost, actor: Actor | undefined): boolean =>
  !!actor?.turns.some((turn) => turn.list !== turns.coming);

/** Whose turn it is, to a side from which some of the turns that are open together may be hidden. */
export function activeAsSeen({ turns, frames }: FogHost, sight: Sight): Id | undefined {
  const inBeat = frames.together.find(
    ({ task }) =>
      task.state === 'started' &&
      sight.known.has(task.actor.id) &&
      sight.action(actorActionOf(task)),
  );
  if (inBeat) return inBeat.task.actor.id;
  if (sight.knows(sight.acting)) return sight.acting;
  const seen = [...turns.open.toArray(), ...turns.parked.toArray()].filter(({ actor }) =>
    sight.knows(actor.id),
  );
  return seen.sort((x, y) => x.serial - y.serial)[0]?.actor.id;
}
