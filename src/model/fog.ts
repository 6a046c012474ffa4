import type { Context, QueryContext } from './context.js';
import type { BattleEvent } from './events.js';
import type { WithEvent } from './features.js';
import type { Action, ActorAction, ActorOf, Effect, GameTypes, Given, Id } from './game.js';
import type { BattleView } from './views.js';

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
 * actions may lack fields.
 * @category Online play
 */
export type SeenView<G extends GameTypes = GameTypes> = Seen<G, BattleView<G>>;

/**
 * What `viewEvent` gives in such a game: a {@link BattleEvent} whose actions may lack fields.
 * @category Online play
 */
export type SeenEvent<G extends GameTypes = GameTypes> = Seen<G, BattleEvent<G>>;

/**
 * A side, if the game's type has fog. It picks an overload, because a conditional result would not
 * resolve in helpers that are generic in their game.
 */
export type SideInFog<G> = WithEvent<G, 'appeared', Id>;

/**
 * What sides see of each other. A side always sees its own actors whole. Each rule but `guess` is a
 * query, with the actor in question as `ctx.actor`, and one that throws hides.
 * @category Online play
 */
export interface Fog<G extends GameTypes = GameTypes> {
  /** Whether `side` sees this actor. One that it does not is absent, with its turns, actions and effects. */
  actor?: (ctx: QueryContext<G>, id: ActorOf<G>, side: Id) => boolean;
  /** What `side` sees of an action of an actor that it sees; `undefined` hides it. */
  action?: (ctx: QueryContext<G>, action: ActorAction<G>, side: Id) => SeenAction<G> | undefined;
  /** What `side` sees of a cue; `undefined` hides it. Without this rule, a cue shows if its actor and action do. */
  cue?: (ctx: QueryContext<G>, cue: Given<G, 'cue'>, side: Id) => Given<G, 'cue'> | undefined;
  /** What `side` sees of an effect on an actor that it sees; `undefined` hides it. */
  effect?: (ctx: QueryContext<G>, effect: Effect<G>, side: Id) => Effect<G> | undefined;
  /** Sides without actors that these rules are also asked for. Any other such side sees no actors. */
  spectators?: readonly Id[];
  /**
   * Runs on the copy that `fork({ side })` makes, for no actor. It overwrites what `side` cannot
   * know, in the state and among hidden actors and effects, with something that it could believe.
   */
  guess?: (ctx: Context<G>, side: Id) => void;
}
