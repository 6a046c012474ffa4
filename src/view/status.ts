import type { ActorAction, Id } from '../model/game.js';
import { handOut, type Core } from '../round/port.js';

export const phaseOf = ({ round: { phase } }: Core) =>
  phase === 'opening' || phase === 'closing' ? 'playing' : phase;

export function activeOf({ turns }: Core): Id | undefined {
  // Between the turns of a side that acts together, one of its other turns is still open.
  return (turns.active ?? turns.open.first ?? turns.parked.first)?.actor.id;
}

export function currentActionOf({ frames }: Core): ActorAction | undefined {
  const { present, waiting } = frames;
  const task = (present?.task.state === 'started' ? present : waiting.at(-1))?.task;
  return task && { id: task.id, actor: task.actor.id, action: handOut(task.action) };
}
