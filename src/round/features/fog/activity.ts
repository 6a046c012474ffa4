import type { AnyEvent } from '../../../model/any-game.js';
import type { Id } from '../../../model/game.js';
import { actorActionOf, type Actor, type Request } from '../../core/records.js';
import type { FogHost } from './host.js';
import type { Sight } from './sight.js';

// Every action closes all requests and makes its turn the active one. A side must not learn of a
// hidden action by that, so it goes by what it has been told.

/** Events that do not explain why a request has closed. */
const ASIDES = ['joined', 'left', 'committed', 'turnEnd', 'timeout'];

const nameOf = (request: Request): string =>
  request.kind === 'offer' ? `offer ${request.prompt.id}` : request.kind;

/** Whether a `request` event only puts again what, for all the side knows, was never taken back. */
export function isAskedAgain({ roster }: FogHost, sight: Sight, event: AnyEvent): boolean {
  if (event.type !== 'request' || event.actor === undefined) return false;
  const request = roster.find(event.actor)?.request;
  return !!request && sight.asked.get(event.actor) === nameOf(request);
}

/** Notes who is asked and who is acting, after a step of which the side was `told` these events. */
export function noteActivity(host: FogHost, sight: Sight, told: readonly AnyEvent[]): void {
  const { asked, known } = sight;
  const isExplained = (id: Id) =>
    told.some((event) => !ASIDES.includes(event.type) || ('actor' in event && event.actor === id));
  for (const id of asked.keys())
    if (!known.has(id) || known.get(id) === sight.side || isExplained(id)) asked.delete(id);
  for (const request of host.requests.open) {
    const { id, side } = request.actor;
    if (request.kind !== 'pick' && side !== sight.side && known.has(id))
      asked.set(id, nameOf(request));
  }
  for (const event of told) {
    if (
      event.type === 'actionStart' &&
      !event.cause &&
      isTakingTurn(host, host.roster.find(event.actor))
    )
      sight.acting = event.actor;
  }
  if (!isTakingTurn(host, host.roster.find(sight.acting!))) sight.acting = undefined;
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
