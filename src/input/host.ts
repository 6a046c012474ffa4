import { refuse } from '../model/errors.js';
import { HEAR_ALL } from '../model/events.js';
import type { ActionId, GameTypes } from '../model/game.js';
import { progress } from '../model/progress.js';
import type { BattleRecord } from '../model/record.js';
import { copyAction, featOf } from '../round/action-shape.js';
import { checkCards } from '../round/cards.js';
import { tick } from '../round/deadlines.js';
import { settle } from '../round/machine.js';
import { queueByRule } from '../round/queue.js';
import { actorOf, checkEntrant, join, leave } from '../round/roster.js';
import { finishBattle } from '../round/rounds.js';
import { countFault } from '../turns/countdown.js';
import type { HostInput } from './types.js';

/** Whether a tick has any countdown to run. One that has none leaves even a running feat alone. */
export function ticksCount(b: BattleRecord, count: unknown = 1): boolean {
  const fault = countFault('The tick count', count, 0);
  if (fault) refuse('malformed', fault);
  return !!(count && b.rules.deadline && b.requests.size);
}

/** Applies a host's input between actions, or refuses it. */
export function hostInput(b: BattleRecord, input: HostInput<GameTypes>): ActionId | undefined {
  // Checked before the present action is finished, so that a bad input does not cut it short,
  // and again afterwards, since that action may have changed the answer.
  let run = check(b, input);
  if (b.current) {
    b.hears = HEAR_ALL;
    settle(b, true);
    run = check(b, input);
  }
  const id = run();
  progress(b);
  b.grew = false;
  if (b.ending) finishBattle(b);
  return id ?? undefined;
}

function check(b: BattleRecord, input: HostInput<GameTypes>): () => ActionId | void {
  if (input.type === 'tick') {
    return ticksCount(b, input.count) ? () => tick(b, input.count ?? 1) : () => {};
  }
  if (input.type === 'join') {
    const entrant = checkEntrant(b, input.actor, input.late);
    return () => join(b, entrant);
  }
  const actor = actorOf(b, input.actor);
  if (input.type === 'leave') return () => leave(b, actor);
  checkCards(actor, copyAction(input.action, featOf(b.rules, input.action, true)));
  return () => queueByRule(b, actor.id, input.action, b.urgent).id;
}
