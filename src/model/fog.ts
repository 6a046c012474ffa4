import type { Context, QueryContext } from './context.js';
import type { BattleEvent } from './events.js';
import type { WithEvent } from './features.js';
import type { Action, ActorAction, ActorOf, Effect, GameTypes, Given, Id } from './game.js';
import type { BattleView } from './views.js';

/** An action of which only `feat` is sure to be there. */
type Trimmed<A> = A extends { feat: unknown } ? Pick<A, 'feat'> & Partial<A> : never;

/**
 * An action as another side may see it: `feat` is there, and any other field may be missing.
 * @category Online play
 */
export type SeenAction<G extends GameTypes = GameTypes> = Trimmed<Action<G>>;

/** A view or an event, with a {@link SeenAction} wherever it holds an action. */
export type Seen<G extends GameTypes, T> = T extends (infer Item)[]
  ? Seen<G, Item>[]
  : {
      [K in keyof T]: K extends 'action'
        ? SeenAction<G>
        : K extends 'cause' | 'currentAction' | 'actors' | 'queued' | 'requests'
          ? Seen<G, T[K]>
          : T[K];
    };

/**
 * What `view` gives in a game that names `'appeared'` under `event`: a {@link BattleView} whose
 * actions may lack fields. A helper that is generic in its game gets a `BattleView` instead, so it
 * should pass actions on without reading their fields.
 *
 * - Where another side's turns are open together, `active` is the last of those actors that was seen
 *   to act, or else the first that is seen.
 * - `currentAction` is the innermost action that is seen.
 * - An effect loses its `source` and `until` where they name a hidden actor.
 * - With a `fog.actor` rule, another side's `activate` request is left out, since it could tell of
 *   hidden actors.
 * @category Online play
 */
export type SeenView<G extends GameTypes = GameTypes> = Seen<G, BattleView<G>>;

/**
 * What `viewEvent` gives in a game that names `'appeared'` under `event`: a {@link BattleEvent}
 * whose actions may lack fields.
 *
 * - An actor that is seen to join or leave gets neither `appeared` nor `vanished`.
 * - A hidden actor's cue that `fog.cue` lets through has no `actor`.
 * - `orderChanged` comes only if the order that the side sees has changed.
 * - Every action closes the open requests, and they reopen after it. Another side is not told of that
 *   if it saw nothing of the action.
 * - If `fog.action` changed an action, the side is not told why that action fizzled.
 * @category Online play
 */
export type SeenEvent<G extends GameTypes = GameTypes> = Seen<G, BattleEvent<G>>;

/**
 * A side, if the game's type has fog. It picks an overload, because a conditional result would not
 * resolve in helpers that are generic in their game.
 */
export type SideInFog<G> = WithEvent<G, 'appeared', Id>;

/**
 * Fog of war: what sides see of each other. A side always sees all of its own actors. Each rule but
 * `guess` is a query, with the actor in question as `ctx.actor`. If one throws, the thing that it
 * was asked about is hidden.
 *
 * They are asked for every side that has joined, and for the spectators. A side keeps its sight when
 * it has lost all its actors. Past 100 such sides, as when every summon is a side of its own, only the
 * 50 that joined first and the 50 that joined last keep it.
 * @category Online play
 */
export interface Fog<G extends GameTypes = GameTypes> {
  /**
   * Whether `side` sees this actor. An unseen actor is left out of that side's view and events,
   * with its turns, actions and effects.
   */
  actor?: (ctx: QueryContext<G>, id: ActorOf<G>, side: Id) => boolean;
  /** What `side` sees of an action of an actor that it sees; `undefined` hides it. */
  action?: (ctx: QueryContext<G>, action: ActorAction<G>, side: Id) => SeenAction<G> | undefined;
  /** What `side` sees of a cue; `undefined` hides it. Without this rule, a cue shows if its actor and action do. */
  cue?: (ctx: QueryContext<G>, cue: Given<G, 'cue'>, side: Id) => Given<G, 'cue'> | undefined;
  /** What `side` sees of an effect on an actor that it sees; `undefined` hides it. */
  effect?: (ctx: QueryContext<G>, effect: Effect<G>, side: Id) => Effect<G> | undefined;
  /**
   * The sides that have no actors and only watch. These rules are asked for them too. A side that
   * never joined and is not listed here sees no actors. It gets only the events of rounds, stages and
   * the battle's end.
   */
  spectators?: readonly Id[];
  /**
   * Stops a bot from cheating. It runs on the copy that `fork({ side })` makes, and should replace
   * what `side` cannot know with a plausible guess: secrets in the state, hidden actors and hidden
   * effects. It runs for no actor, so do not read `ctx.actor`.
   *
   * It runs once for each fork, so keep it quick. It does not run once the battle is over, and what it
   * throws comes out of `fork` as a {@link RuleError}. If it enqueues an action for another side's
   * actor, the fork makes up no secret plan for that actor.
   */
  guess?: (ctx: Context<G>, side: Id) => void;
}
