import type { ActorAction, Id } from '../model/game.js';
import type { BattleRecord } from '../model/record.js';
import { asCause } from './queue.js';

export const phaseOf = ({ stage }: BattleRecord) =>
  stage === 'opening' || stage === 'closing' ? 'playing' : stage;

export function activeOf(b: BattleRecord): Id | undefined {
  // Between the turns of a side that acts together, one of its other turns is still open.
  const turn = b.active ?? b.open.first ?? b.parked.first;
  return turn?.stage === 'plan' ? undefined : turn?.actor.id;
}

export function currentActionOf(b: BattleRecord): ActorAction | undefined {
  return b.current?.stage === 'started' ? asCause(b) : undefined;
}
