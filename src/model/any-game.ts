import type { ChoiceRequest } from './choices.js';
import type { BattleEvent, EventFields, EventType } from './events.js';
import type { GameTypes } from './game.js';
import type { Input } from './inputs.js';
import type { BattleRequest } from './requests.js';

// The unions with every feature in them, whatever a game's type asks for. The library works on these.

export type AnyRequest = BattleRequest | ChoiceRequest;

export type AnyEventFields = Omit<EventFields<GameTypes>, 'request'> & { request: AnyRequest };

export type AnyEvent =
  | BattleEvent<GameTypes, Exclude<EventType, 'request'>>
  | ({ type: 'request'; round: number } & AnyRequest);

export type AnyInput = Input<GameTypes & { choice: Record<string, unknown>; event: 'uncommitted' }>;
