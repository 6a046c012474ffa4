import type { ActorAction, Id } from '../model/game.js';
import { handOut } from '../round/hand-out.js';
import type { Machine } from '../round/machine.js';

export const phaseOf = ({ round: { phase } }: Machine) =>
  phase === 'opening' || phase === 'closing' ? 'playing' : phase;

export function activeOf({ turns }: Machine): Id | undefined {
  // Between the turns of a side that acts together, one of its other turns is still open.
  return (turns.active ?? turns.open.first ?? turns.parked.first)?.actor.id;
}

export function currentActionOf({ actions, waits }: Machine): ActorAction | undefined {
  const { frame } = actions;
  const task = (frame?.task.state === 'started' ? frame : waits.stack.at(-1)?.frame)?.task;
  return task && { id: task.id, actor: task.actor.id, action: handOut(task.action) };
}
