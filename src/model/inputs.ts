import type { RefusalCode } from './errors.js';
import type { WithEvent, WithTable } from './features.js';
import type { Action, ActionId, ActionInput, ActorOf, ActorSpec, GameTypes, Id } from './game.js';

/**
 * An input that a player or a bot may send, as `legalInputs` lists them.
 * @category Online play
 */
export type PlayerInput<G extends GameTypes = GameTypes> = {
  /** The actor that it is sent for. */
  actor: ActorOf<G>;
  /** The id of the request that it answers. If that has closed, the input is refused as `stale`. */
  request?: number;
} & (
  | {
      /** As {@link Battle.declare}. */
      type: 'declare';
      /** What the actor is to do. */
      action: ActionInput<G>;
    }
  | {
      /** As {@link Battle.retract}. */
      type: 'retract';
      /** The action to take back. Default: the last one declared. */
      id?: ActionId;
    }
  | {
      /** As {@link Battle.commit}. */
      type: 'commit';
    }
  | {
      /** As {@link Battle.activate}. */
      type: 'activate';
    }
  | {
      /** As {@link Battle.react}. */
      type: 'react';
      /** An index into the request's `options`, or `null` to pass. */
      index: number | null;
    }
  | WithEvent<
      G,
      'uncommitted',
      {
        /** As {@link Battle.uncommit}. */
        type: 'uncommit';
      }
    >
  | WithTable<
      G,
      'choice',
      {
        /** As {@link Battle.choose}. */
        type: 'choose';
        /** Distinct indices into the request's `options`. */
        indices: readonly number[];
      }
    >
);

/**
 * An input that only the host may send.
 * @category Online play
 */
export type HostInput<G extends GameTypes = GameTypes> =
  | {
      /** Counts the deadlines down. */
      type: 'tick';
      /** By how many ticks. Default: 1. */
      count?: number;
    }
  | {
      /** Adds an actor. */
      type: 'join';
      /** Who joins. */
      actor: ActorSpec<G>;
      /** When it first acts if its place in this round has passed, as in {@link JoinOptions}. */
      late?: 'nextRound' | 'next';
    }
  | {
      /** Takes an actor out of the battle. */
      type: 'leave';
      /** Who leaves. */
      actor: ActorOf<G>;
    }
  | {
      /** Plays an action out of turn, at no cost. */
      type: 'perform';
      /** Who acts. */
      actor: ActorOf<G>;
      /** What it does. */
      action: ActionInput<G>;
    };

/**
 * An input as data: `type` names the method of `Battle`, and the other fields are its arguments.
 * A player's input may add the id of the `request` that it answers.
 * @category Online play
 */
export type Input<G extends GameTypes = GameTypes> = PlayerInput<G> | HostInput<G>;

/**
 * Who sent an input to `apply`.
 * @category Online play
 */
export interface ApplyOptions {
  /**
   * The sender's side. Leave the key out for the host; a value of `undefined` is refused. For a misspelt
   * actor, the refusal suggests only this side's own ids.
   */
  side?: Id;
  /**
   * The request that the player saw. Unless it is still open and the same, its clocks aside, the input
   * is refused as `stale`. An id cannot tell that, as it comes again after an undo or a patch.
   */
  asked?: unknown;
}

/**
 * Why the battle does not take an input.
 * @category Online play
 */
export interface Refusal {
  /** Test this, as `message` may be reworded. */
  code: RefusalCode;
  /** The reason in words. */
  message: string;
}

/**
 * An action that an actor could be shown, from {@link Battle.menu}.
 * @category Battle
 */
export interface MenuAction<G extends GameTypes = GameTypes> {
  /** What the actor would do. */
  action: Action<G> & ActionInput<G>;
  /** Why it may not, if it may not. */
  refusal?: Refusal;
}

/**
 * What `apply` answers.
 * @category Online play
 */
export type ApplyResult =
  | {
      /** The input was taken. */
      ok: true;
    }
  | {
      /** The input was refused, and nothing changed. */
      ok: false;
      /** Why it was refused. Test this, as `message` may be reworded. */
      code: RefusalCode;
      /** The reason in words. */
      message: string;
    };
