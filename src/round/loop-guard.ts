import { report } from '../model/calls.js';
import { LimitError } from '../model/errors.js';
import { progress, suspect } from '../model/progress.js';
import type { BattleRecord } from '../model/record.js';
import { failAction } from './actions.js';
import { drop, dropAll, nextScheduled } from './queue.js';
import { closeRequest, wake } from './requests.js';
import { closeTurn } from './turns.js';

/** Counts a step that added work, and past the limit reports the loop and breaks it. */
export function guardLoop(b: BattleRecord): void {
  const { steps } = b.rules;
  if (++b.stalled > steps || (b.generator && b.yields > steps)) {
    suspect(b);
    const { feats, hooks } = b.suspects!;
    report(b, new LimitError(b.round, [...feats], [...hooks], steps));
    breakLoop(b);
    progress(b);
  }
  b.grew = false;
}

/** Drops all that could be part of the loop. Turns that the round was dealt are still played. */
function breakLoop(b: BattleRecord): void {
  if (b.current?.stage === 'started') failAction(b, b.current);
  b.current = undefined;
  dropAll(b, b.spawned, 'failed');
  dropAll(b, b.agenda, 'failed');
  for (let task; (task = nextScheduled(b)) && task.due <= b.time;) drop(b, task, 'failed');
  if (b.active) b.active.cut = true;
  for (const turn of [b.open, b.parked, b.turns].flatMap((list) => list.toArray())) {
    if (turn.dealt || turn.stage === 'plan') continue;
    turn.cut = true;
    closeRequest(b, turn);
    if (turn.stage !== 'fresh') wake(b, turn.actor);
    else {
      dropAll(b, turn.actor.actions, 'failed');
      closeTurn(b, turn);
    }
  }
}
