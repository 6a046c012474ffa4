import type { Parts } from './parts.js';

/**
 * Whether the battle waits for input, with nothing for a driver to play first. A request alone does
 * not say so: it stays open between a declaration and the start of that action.
 */
export function isAtRest({ requests, frames, round, queue, turns }: Parts): boolean {
  const [request] = requests.open;
  if (!request || frames.present || round.ending) return false;
  if (queue.followUps.size || queue.performed.size) return false;
  if (request.kind === 'offer' || request.kind === 'ask')
    return queue.agenda.first === request.prompt && !request.prompt.actions.size;
  if (queue.agenda.size || (round.cutShort && request.kind !== 'choice')) return false;
  return request.kind !== 'turn' || (!turns.open.size && requests.open.size >= turns.parked.size);
}
