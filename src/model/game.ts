/**
 * Names an actor, a side or a card. `0` and `''` are ids like any other.
 * @category Rules
 */
export type Id = string | number;

/**
 * Identifies one queued action within a battle.
 * @category Rules
 */
export type ActionId = number & {
  /** For the compiler only. */
  readonly __brand: 'ActionId';
};

/**
 * Identifies one effect within a battle.
 * @category Effects
 */
export type EffectId = number & {
  /** For the compiler only. */
  readonly __brand: 'EffectId';
};

/**
 * A card in an actor's deck. Add fields of your own through the `card` of your game's types.
 * @category Decks
 */
export interface Card {
  /** Unique within its deck. */
  id: Id;
  /** The only feat that this card pays for. Without it, the card pays for any. */
  feat?: string;
}

/**
 * The name of a pile of a {@link Deck}.
 * @category Decks
 */
export type Pile = 'draw' | 'hand' | 'reserved' | 'discard' | 'removed';

/**
 * Cards of one actor that went from one pile to another.
 * @category Events
 */
export interface CardMove<G extends GameTypes = GameTypes> {
  /** Whose deck it is. */
  actor: ActorOf<G>;
  /** The cards. */
  cards: CardOf<G>[];
  /** Where they were; `undefined` for cards that are new to the deck. */
  from: Pile | undefined;
  /** Where they are; `undefined` for cards that have left it. */
  to: Pile | undefined;
}

/**
 * Describes your game to the compiler. Write a type with `state`, `action` and whichever other keys
 * you need, and pass it as `defineRules<Game>()`. It is the `G` of every other type.
 * @category Rules
 */
export interface GameTypes {
  /** Your game's own data. */
  state: unknown;
  /** A union with one member for each feat. A member with a `target` is a targeted feat. */
  action: {
    /** The feat's name. */
    feat: string;
  };
  /** Actor ids. Default: any string or number. */
  actor?: Id;
  /** What feats yield for the presenter to show. */
  cue?: unknown;
  /** The feat meant by an action that has only a target. */
  defaultFeat?: string;
  /** A union of effect kinds: names, or `{ kind, data }` objects. */
  effect?: unknown;
  /** The cards in actors' decks. */
  card?: Card;
  /** What `ctx.endBattle` takes. */
  result?: unknown;
  /** What the `view` rule returns. Default: the state. */
  view?: unknown;
  /** An object type: for each prompt of `ctx.choose`, the type of an option. */
  choice?: unknown;
  /** An object type: for each name of `ctx.trigger`, its data. */
  trigger?: unknown;
  /** An object type: for each name of `ctx.stat`, its detail, or `undefined`. */
  stat?: unknown;
  /**
   * A union of the names of your stages. Any string here adds `stageStart` and `stageEnd` to
   * {@link BattleEvent}, so rename a `stage` of your own that means something else.
   */
  stage?: unknown;
  /** A union of the names of your resources. */
  resource?: unknown;
  /** Further events that {@link BattleEvent} is to include, such as `'cardsMoved'`. */
  event?: unknown;
}

/** A switch on an object where games also keep keys of their own, so any other value is allowed. */
export type Flag = boolean | NonNullable<unknown> | null;

/** The type that a game gives under key `K`, or `Otherwise`. */
export type Given<G, K extends string, Otherwise = unknown> =
  G extends Record<K, infer T> ? T : Otherwise;

/** The type of a game's actor ids: its `actor`, or else any id. */
export type ActorOf<G> = G extends { actor: infer A extends Id } ? A : Id;

/** The names of a game's stages: its `stage`, or else any string. */
export type StageOf<G> = G extends { stage: infer S extends string } ? S : string;

/**
 * Where an actor's turn stands, from `ctx.turnOf`.
 * @category Context
 */
export type TurnStatus = 'open' | 'coming' | 'done' | 'none';

/** The type of a game's cards: its `card`, or else any card. */
export type CardOf<G> = G extends { card: infer C extends Card } ? C : Card;

/** Each of a game's effects, as its kind and its data. */
export type EffectOf<G> = KindAndData<Given<G, 'effect', string>>;

/** An entry of a game's `effect`, spelt out as a kind and its data. */
type KindAndData<E> = E extends string
  ? {
      /** Its key under `effects` in the rules. */
      kind: E;
      /** Plain data of its own. */
      data?: unknown;
    }
  : Extract<E, { kind: string; data?: unknown }>;

/** Rules without types of their own take any fields. */
type Open<A extends { feat: string }> = string extends A['feat'] ? A & Record<string, unknown> : A;

/** The card or cards that an action spends. */
type WithCards = { card?: Id | readonly Id[] };

/**
 * An action as rules and events see it: `feat` is always there.
 * @category Rules
 */
export type Action<G extends GameTypes = GameTypes> = Open<G['action']> & WithCards;

/** An action as it is declared: it may name cards, and has a `target` only if its type does. */
export type AsWritten<A extends { feat: string }> = A extends unknown
  ? 'target' extends keyof A
    ? A & WithCards
    : A & WithCards & { target?: never }
  : never;

/** An action of the default feat, which may leave `feat` out. */
export type TargetOnly<A, F> = A extends { feat: infer Names }
  ? F extends Names
    ? Omit<A, 'feat'> & WithCards & { feat?: never }
    : never
  : never;

/**
 * An action as you write it: whole, or without `feat` for the default feat.
 * @category Rules
 */
export type ActionInput<G extends GameTypes = GameTypes> = string extends G['action']['feat']
  ? Partial<Action<G>>
  : AsWritten<G['action']> | TargetOnly<G['action'], Given<G, 'defaultFeat', never>>;

/**
 * An action that has been queued, with its id.
 * @category Battle
 */
export interface QueuedAction<G extends GameTypes = GameTypes> {
  /** The id that declaring or queueing it returned. */
  id: ActionId;
  /** What is to be done. */
  action: Action<G>;
}

/**
 * An action together with whoever takes it.
 * @category Battle
 */
export interface ActorAction<G extends GameTypes = GameTypes> extends QueuedAction<G> {
  /** Who takes the action. */
  actor: ActorOf<G>;
}

/**
 * An actor that enters a battle: its id alone, or with a side and a deck.
 * @category Battle
 */
export type ActorSpec<G extends GameTypes = GameTypes> =
  | ActorOf<G>
  | {
      /** Unique within the battle. */
      id: ActorOf<G>;
      /** Its team. Default: the actor's id, so that it is a side of its own. */
      side?: Id;
      /** Its cards. They are copied, shuffled from the seed and dealt at once. */
      deck?: readonly CardOf<G>[];
      /** With `false` it gets no turn, but can bear effects, act by follow-up and choose. */
      takesTurns?: Flag;
      /**
       * What `ctx.carry` gave in an earlier battle. The actor starts with that deck, in the place of
       * `deck`, and with those effects and resources. Any other value is ignored.
       */
      carried?: unknown;
    };

/**
 * How an actor joins a round in progress.
 * @category Battle
 */
export interface JoinOptions {
  /**
   * What it does if its place in the order has already passed: wait for the `'nextRound'`
   * (default), or act `'next'`.
   */
  late?: 'nextRound' | 'next';
}

/**
 * When an effect ends by itself. `{ at: 'turnEnd', count: 3 }` lasts for three of the bearer's
 * turns.
 * @category Effects
 */
export interface Until<G extends GameTypes = GameTypes> {
  /**
   * The moment at which `count` goes down. A turn that is already running does not count, but a
   * skipped turn does.
   */
  at:
    | 'turnStart'
    | 'turnEnd'
    | 'roundEnd'
    | (G extends Record<'stage', string> ? 'stageEnd' : never)
    | (string extends G['action']['feat'] ? 'stageEnd' : never);
  /** Counts only turns in this stage, or with `'stageEnd'` only the end of this stage. */
  stage?: StageOf<G>;
  /**
   * Whose turns count. Default: the bearer's. If that actor leaves, the ends of rounds count
   * instead.
   */
  of?: ActorOf<G>;
  /** How many such moments remain. Default: 1. With `'turnEnd'`, 0 means the turn that is running. */
  count?: number;
}

/**
 * What `ctx.addEffect` takes: the effect's `kind` and `data`, who bears it, and for how long.
 * @category Effects
 */
export type EffectSpec<G extends GameTypes = GameTypes> = EffectOf<G> & {
  /** The actor that bears it. The effect ends when that actor leaves. */
  on: ActorOf<G>;
  /** Who caused it. */
  source?: ActorOf<G>;
  /** Without it, the effect lasts until it is removed. */
  until?: Until<G>;
  /** Ends the effect when `source` (by default `ctx.actor`) leaves. */
  endsWithSource?: boolean;
};

/**
 * An effect in force. Its hooks may change `data`.
 * @category Effects
 */
export type Effect<G extends GameTypes = GameTypes> = EffectSpec<G> & {
  /** For `ctx.removeEffect`. */
  readonly id: EffectId;
};
