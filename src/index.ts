/**
 * The battle and its rules, and the building blocks that also work without one. Start with
 * {@link defineRules} and {@link Battle}.
 *
 * @module roundkeeper
 */
export { Battle, type BattleOptions } from './battle.js';
export type {
  Carried,
  HistoryOptions,
  Mark,
  Recording,
  Renames,
  SavedBattle,
} from './model/saves.js';
export type {
  ApplyOptions,
  ApplyResult,
  HostInput,
  Input,
  MenuAction,
  PlayerInput,
  Refusal,
} from './model/inputs.js';
export type { ActorInfo, ActorView, BattleView, ForecastEntry } from './model/views.js';
export { IntrusiveList, type ListNode } from './lists/intrusive-list.js';
export type {
  Context,
  FollowUpOptions,
  QueryContext,
  RoundContext,
  Score,
  ScoreContext,
} from './model/context.js';
export { defineRules } from './rules/compile.js';
export {
  LimitError,
  RefusedError,
  ReplayError,
  RuleError,
  SaveError,
  type RefusalCode,
} from './model/errors.js';
export type { BattleEvent, DropReason, EndReason, ListenerArguments } from './model/events.js';
export type {
  Action,
  ActionId,
  ActionInput,
  ActorAction,
  ActorSpec,
  Card,
  CardMove,
  Effect,
  EffectId,
  EffectSpec,
  GameTypes,
  Id,
  JoinOptions,
  Pile,
  QueuedAction,
  TurnStatus,
  Until,
} from './model/game.js';
export type { ChoiceRequest, PickCount } from './model/choices.js';
export type { BattleRequest } from './model/requests.js';
export type { Fog, SeenAction, SeenEvent, SeenView } from './model/fog.js';
export type { Order } from './model/order.js';
export type { EffectRules, Feat, FeatOf, Hooks, Rules } from './model/rules.js';
export type { Resource } from './model/resources.js';
export type { Stage } from './model/stages.js';
export { byBeats, byLineup } from './round/port.js';
export { byCharge, type ChargeOptions } from './order/charge.js';
export { byInitiative, type InitiativeOptions } from './order/initiative.js';
export type { LineupOptions } from './order/lineup.js';
export { bySides, type SidesOptions } from './order/sides.js';
export {
  addCard,
  discardCard,
  discardHand,
  drawCards,
  makeDeck,
  removeCard,
  reshuffle,
  type Deck,
} from './piles/deck.js';
export { moveAll, moveItem, moveTop, type MoveAllOptions } from './piles/moves.js';
export type { PlayOptions } from './session/play-round.js';
export type { Random } from './random/random.js';
export { makeSeededRng, type RandomFn } from './random/rng.js';
export { shuffle } from './random/shuffle.js';
export {
  makeTurnClock,
  recordPlayedTurn,
  resizeSeats,
  ticksRemaining,
  tickTurn,
  type TurnClock,
  type TurnOutcome,
  type TurnPolicy,
} from './turns/turn-clock.js';
export {
  addSeat,
  advanceTurn,
  currentSeat,
  makeTurnOrder,
  nextSeat,
  passTurnTo,
  removeSeat,
  reverseTurns,
  type TurnOrder,
} from './turns/turn-order.js';
