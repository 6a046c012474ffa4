// Each `switch` stops compiling if its union gains or loses a member, and each table if its union gains one.
import type {
  Battle,
  BattleEvent,
  BattleRequest,
  Input,
  Mark,
  PlayerInput,
  RefusalCode,
  SeenEvent,
  Until,
} from 'roundkeeper';
import type { Preview } from 'roundkeeper/ai';
import type { Game } from './games.js';
import type { OwnKeys, OwnNames } from './own-keys.js';

declare function unreachable(value: never): never;

const DROPS = { fizzled: 0, cancelled: 1, retracted: 2, left: 3, failed: 4, over: 5 };
const ENDS = { expired: 0, removed: 1, left: 2 };
const PILES = { draw: 0, hand: 1, reserved: 2, discard: 3, removed: 4 };
const STAGES = { move: 0, fire: 1 };

/** Games that have switched nothing on. */
type PlainEvent = BattleEvent | BattleEvent<OwnKeys> | BattleEvent<OwnNames>;
type PlainRequest = BattleRequest | BattleRequest<OwnKeys> | BattleRequest<OwnNames>;
type PlainInput = Input | Input<OwnKeys> | Input<OwnNames>;

export function onPlainEvent(value: PlainEvent): unknown {
  switch (value.type) {
    case 'roundStart':
    case 'orderChanged':
    case 'roundEnd':
      return value.round;
    case 'request':
      return value.kind;
    case 'declared':
      return [value.side, value.action.feat, value.secret];
    case 'committed':
    case 'timeout':
    case 'turnStart':
    case 'turnEnd':
    case 'turnSkipped':
    case 'turnDelayed':
    case 'turnResumed':
    case 'joined':
    case 'left':
      return value.actor;
    case 'actionStart':
    case 'actionEnd':
      return [value.id, value.action.feat, value.cause?.actor];
    case 'cue':
      return [value.cue, value.together];
    case 'actionDropped':
      return [DROPS[value.reason], value.started];
    case 'effectAdded':
      return value.effect.kind;
    case 'effectEnded':
      return ENDS[value.reason];
    case 'battleEnd':
      return value.result;
    default:
      return unreachable(value);
  }
}

export function onEvent(value: BattleEvent<Game> | SeenEvent<Game>): unknown {
  switch (value.type) {
    case 'roundStart':
    case 'orderChanged':
    case 'roundEnd':
      return value.round;
    case 'request':
      return value.kind;
    case 'declared':
      return [value.side, value.action.feat, value.secret];
    case 'committed':
    case 'timeout':
    case 'turnStart':
    case 'turnEnd':
    case 'turnSkipped':
    case 'turnDelayed':
    case 'turnResumed':
    case 'joined':
    case 'left':
      return value.actor;
    case 'actionStart':
    case 'actionEnd':
      return [value.id, value.action.feat, value.cause?.actor];
    case 'cue':
      return [value.cue, value.together];
    case 'actionDropped':
      return [DROPS[value.reason], value.started];
    case 'effectAdded':
      return value.effect.kind;
    case 'effectEnded':
      return ENDS[value.reason];
    case 'battleEnd':
      return value.result;
    case 'chosen':
      return value.prompt === 'amount' ? value.picked[0]?.toFixed() : value.indices;
    case 'stageStart':
    case 'stageEnd':
      return STAGES[value.stage];
    case 'uncommitted':
      return value.actor;
    case 'appeared':
    case 'vanished':
      return [value.actor, value.to];
    case 'effectChanged':
      return value.effect.id;
    case 'actorChanged':
      return [value.side, value.takesTurns];
    case 'cardsMoved':
      return [value.cards, value.count, value.from && PILES[value.from]];
    default:
      return unreachable(value);
  }
}

export function onPlainRequest(value: PlainRequest): unknown {
  switch (value.kind) {
    case 'declare':
      return [value.actor, value.ticksLeft, value.bankLeft];
    case 'react':
      return value.options[0]?.feat;
    case 'activate':
      return value.options;
    default:
      return unreachable(value);
  }
}

export function onRequest(value: BattleRequest<Game>): unknown {
  switch (value.kind) {
    case 'declare':
      return [value.actor, value.ticksLeft, value.bankLeft];
    case 'react':
      return value.options[0]?.feat;
    case 'activate':
      return value.options;
    case 'choose':
      return [value.prompt, value.options, value.min, value.max];
    default:
      return unreachable(value);
  }
}

export function onPlainInput(value: PlainInput): unknown {
  switch (value.type) {
    case 'declare':
      return value.action;
    case 'retract':
      return value.id;
    case 'commit':
    case 'activate':
      return value.actor;
    case 'react':
      return value.index;
    case 'tick':
      return value.count;
    case 'join':
      return value.late;
    case 'leave':
    case 'perform':
      return value.actor;
    default:
      return unreachable(value);
  }
}

export function onPlayerInput(value: PlayerInput<Game>): unknown {
  switch (value.type) {
    case 'declare':
      return value.action;
    case 'retract':
      return value.id;
    case 'commit':
    case 'activate':
      return value.actor;
    case 'react':
      return value.index;
    case 'uncommit':
      return value.request;
    case 'choose':
      return value.indices;
    default:
      return unreachable(value);
  }
}

export function onInput(value: Input<Game>): unknown {
  switch (value.type) {
    case 'declare':
    case 'retract':
    case 'commit':
    case 'activate':
    case 'react':
    case 'uncommit':
    case 'choose':
      return onPlayerInput(value);
    case 'tick':
      return value.count;
    case 'join':
      return value.late;
    case 'leave':
    case 'perform':
      return value.actor;
    default:
      return unreachable(value);
  }
}

export function onRefusal(value: RefusalCode): unknown {
  switch (value) {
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
      return value;
    default:
      return unreachable(value);
  }
}

export const onMark = ({ kind }: Mark) => ({ round: 0, turn: 1, action: 2, input: 3 })[kind];
export const onPhase = ({ phase }: Battle) =>
  ({ idle: 0, planning: 1, playing: 2, over: 3 })[phase];
export const onRound = (battle: Battle) =>
  ({ waiting: 0, roundEnd: 1, battleEnd: 2 })[battle.runRound()];
export const onUntil = ({ at }: Until<Game>) =>
  ({ turnStart: 0, turnEnd: 1, roundEnd: 2, stageEnd: 3 })[at];
export const onPreview = ({ outcome }: Preview) => ({ ...DROPS, done: 6, waiting: 7 })[outcome];
