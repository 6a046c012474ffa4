// Each `switch` stops compiling if its union gains or loses a member.
import type { BattleEvent, BattleRequest, Input, RefusalCode } from 'roundkeeper';
import type { Game, OwnKeys, OwnKeysExtended } from './games.js';

declare function unreachable(value: never): never;

const DROPS = { fizzled: 0, cancelled: 1, retracted: 2, left: 3, failed: 4, over: 5 };
const ENDS = { expired: 0, removed: 1, left: 2 };

export function onEvent(event: BattleEvent): unknown {
  switch (event.type) {
    case 'roundStart':
    case 'orderChanged':
    case 'roundEnd':
      return event.round;
    case 'request':
      return onRequest(event);
    case 'declared':
      return [event.actor, event.side, event.id, event.action.feat, event.cause];
    case 'committed':
    case 'timeout':
    case 'turnStart':
    case 'turnEnd':
    case 'turnSkipped':
    case 'turnDelayed':
    case 'turnResumed':
    case 'left':
      return event.actor;
    case 'actionStart':
    case 'actionEnd':
      return [event.actor, event.id, event.action.feat, event.cause?.id];
    case 'cue':
      return [event.cue, event.actor, event.id];
    case 'actionDropped':
      return [DROPS[event.reason], event.message, event.side];
    case 'joined':
      return [event.actor, event.side];
    case 'effectAdded':
      return event.effect.kind;
    case 'effectEnded':
      return [event.effect.on, ENDS[event.reason]];
    case 'battleEnd':
      return event.result;
    default:
      return unreachable(event);
  }
}

export function onRequest(request: BattleRequest): unknown {
  switch (request.kind) {
    case 'declare':
      return [request.id, request.side, request.actor, request.ticksLeft];
    case 'react':
      return [request.options[0]?.feat, request.cause];
    case 'activate':
      return request.options.length;
    default:
      return unreachable(request);
  }
}

export function onInput(input: Input): unknown {
  switch (input.type) {
    case 'declare':
    case 'perform':
      return [input.actor, input.action];
    case 'retract':
      return input.id;
    case 'commit':
    case 'activate':
      return [input.actor, input.request];
    case 'react':
      return input.index;
    case 'tick':
      return input.count;
    case 'join':
      return [input.actor, input.late];
    case 'leave':
      return input.actor;
    default:
      return unreachable(input);
  }
}

export function onTypedEvent(
  event: BattleEvent<Game> | BattleEvent<OwnKeys> | BattleEvent<OwnKeysExtended>,
): unknown {
  switch (event.type) {
    case 'roundStart':
    case 'orderChanged':
    case 'roundEnd':
      return event.round;
    case 'request':
      return onTypedRequest(event);
    case 'declared':
      return [event.actor, event.side, event.id, event.action.feat, event.cause];
    case 'committed':
    case 'timeout':
    case 'turnStart':
    case 'turnEnd':
    case 'turnSkipped':
    case 'turnDelayed':
    case 'turnResumed':
    case 'left':
      return event.actor;
    case 'actionStart':
    case 'actionEnd':
      return [event.actor, event.id, event.action.feat, event.cause?.id];
    case 'cue':
      return [event.cue, event.actor, event.id];
    case 'actionDropped':
      return [DROPS[event.reason], event.message, event.side];
    case 'joined':
      return [event.actor, event.side];
    case 'effectAdded':
      return event.effect.kind;
    case 'effectEnded':
      return [event.effect.on, ENDS[event.reason]];
    case 'battleEnd':
      return event.result;
    default:
      return unreachable(event);
  }
}

export function onTypedRequest(
  request: BattleRequest<Game> | BattleRequest<OwnKeys> | BattleRequest<OwnKeysExtended>,
): unknown {
  switch (request.kind) {
    case 'declare':
      return [request.id, request.side, request.actor, request.ticksLeft];
    case 'react':
      return [request.options[0]?.feat, request.cause];
    case 'activate':
      return request.options.length;
    default:
      return unreachable(request);
  }
}

export function onTypedInput(
  input: Input<Game> | Input<OwnKeys> | Input<OwnKeysExtended>,
): unknown {
  switch (input.type) {
    case 'declare':
    case 'perform':
      return [input.actor, input.action];
    case 'retract':
      return input.id;
    case 'commit':
    case 'activate':
      return [input.actor, input.request];
    case 'react':
      return input.index;
    case 'tick':
      return input.count;
    case 'join':
      return [input.actor, input.late];
    case 'leave':
      return input.actor;
    default:
      return unreachable(input);
  }
}

export function onRefusal(code: RefusalCode): unknown {
  switch (code) {
    case 'unknownActor':
    case 'duplicateActor':
    case 'unknownFeat':
    case 'malformed':
    case 'notYourTurn':
    case 'busy':
    case 'overBudget':
    case 'notAllowed':
    case 'notInHand':
    case 'stale':
    case 'forbidden':
    case 'over':
      return code;
    default:
      return unreachable(code);
  }
}
