import { copyLoosely } from '../../../data/deep-copy.js';
import type { AnyRequest } from '../../../model/any-game.js';
import { handOut, handOutWithActor } from '../hand-out.js';
import type { Parts } from '../parts.js';
import type { Request } from '../records.js';
import { candidates } from '../turns/picks.js';
import { bankLeft, ticksLeft } from './deadlines.js';

export function describeRequest(m: Parts, request: Request): AnyRequest {
  const { deadline } = m.rules;
  const described = describeQuestion(m, request);
  if (deadline) described.ticksLeft = ticksLeft(m, request);
  if (deadline?.bank) described.bankLeft = bankLeft(m, request.actor.side);
  if (request.kind === 'turn' || request.kind === 'plan' || request.kind === 'pick')
    return described;
  const { cause } = request.kind === 'choice' ? request : request.prompt;
  if (cause) described.cause = handOutWithActor(cause)!;
  return described;
}

function describeQuestion(m: Parts, request: Request): AnyRequest {
  const { id } = request;
  const { id: actor, side } = request.actor;
  switch (request.kind) {
    case 'pick':
      return {
        id,
        kind: 'activate',
        side,
        options: candidates(m, request.slot).map(({ id }) => id),
      };
    case 'offer':
      return {
        id,
        kind: 'react',
        side,
        actor,
        options: request.prompt.options.map(handOut),
      };
    case 'choice': {
      const { prompt, asker } = request;
      const options = asker.options.map((option) => copyLoosely(option, m.rules.frozen));
      return { id, kind: 'choose', side, actor, prompt, options, min: asker.min, max: asker.max };
    }
    case 'plan':
    case 'turn':
    case 'ask':
      return { id, kind: 'declare', side, actor };
  }
}
