import { place } from '../../../lists/place.js';
import { bySerial, type Turn } from '../records.js';
import type { Own } from '../sealed.js';
import { nextAction } from '../stages.js';
import { openTurn, playTurn, settlePlan } from './play.js';
import type { TurnParts } from './turns.js';

/** Opens every turn and parks it, and then plays beats until nobody has an action left. */
export function stepBeats(m: TurnParts, front: Turn | undefined): void {
  const { turns, beats } = m;
  const turn = turns.open.first;
  if (beats!.listed) beats!.start();
  else if (front?.actor.turns.every((each) => each.list === front.list)) openTurn(m, front);
  else if (!turn) beginBeat(m);
  else if (turn.state !== 'running' || turn.endsEarly) playTurn(m, turn);
  else if (turn.actor.committed || !settlePlan(m, turn)) place(turns.parked, turn);
}

/** With every turn open and parked: begins the next beat, or ends the turns. */
function beginBeat(m: TurnParts): void {
  const parked: Own<Turn>[] = m.turns.parked.toArray().sort(bySerial);
  const tasks = parked.flatMap(({ actor }) => nextAction(m, actor) ?? []);
  if (tasks.length) return m.beats!.begin(tasks);
  for (const turn of parked) {
    turn.endsEarly = true;
    place<Turn>(m.turns.open, turn);
  }
}
