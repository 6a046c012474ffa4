import type { BattleRequest } from '../../model/game.js';
import { ticksLeft } from '../../turns/countdown.js';
import { handOut, handOutWithActor } from '../hand-out.js';
import type { Machine } from '../machine.js';
import type { Request } from '../records.js';
import { candidates } from '../turns/picks.js';
import { clockOf } from './deadlines.js';

/** A request as the public API gives it. */
export function describeRequest(m: Machine, request: Request): BattleRequest {
  const { deadline } = m.rules;
  const described = describeQuestion(request);
  if (deadline) described.ticksLeft = ticksLeft(clockOf(m, request), deadline.ticks);
  if ('prompt' in request && request.prompt.cause)
    described.cause = handOutWithActor(request.prompt.cause)!;
  return described;
}

function describeQuestion(request: Request): BattleRequest {
  const { id } = request;
  const { id: actor, side } = request.actor;
  switch (request.kind) {
    case 'pick':
      return {
        id,
        kind: 'activate',
        side,
        options: candidates(request.slot).map((turn) => turn.actor.id),
      };
    case 'offer':
      return {
        id,
        kind: 'react',
        side,
        actor,
        options: request.prompt.options.map(handOut),
      };
    case 'plan':
    case 'turn':
    case 'ask':
      return { id, kind: 'declare', side, actor };
  }
}
