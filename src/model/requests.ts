import type { ChoiceRequest } from './choices.js';
import type { WithTable } from './features.js';
import type { Action, ActorAction, ActorOf, GameTypes, Id } from './game.js';

/**
 * What the battle is waiting for. A game whose type has `choice` also gets {@link ChoiceRequest}.
 * @category Battle
 */
export type BattleRequest<G extends GameTypes = GameTypes> =
  | WithTable<G, 'choice', ChoiceRequest<G>>
  | ({
      /** Send it with an input to `apply`, so that a late answer is refused as `stale`. */
      id: number;
      /** Who must answer. */
      side: Id;
      /** Ticks until it times out, if the rules set a `deadline`. */
      ticksLeft?: number;
      /** Ticks in its side's bank, if the deadline has one. They run once `ticksLeft` is 0. */
      bankLeft?: number;
      /** The action that made the offer, or that asked. */
      cause?: ActorAction<G>;
    } & (
      | {
          /** Answer with `declare`, then `commit`. */
          kind: 'declare';
          /** Whose actions are wanted. */
          actor: ActorOf<G>;
          /** Never set. {@link Battle.legalActions} lists what it may declare. */
          options?: undefined;
        }
      | {
          /** Answer with `react`. */
          kind: 'react';
          /** Who may react. */
          actor: ActorOf<G>;
          /** The offered actions that can run now. */
          options: Action<G>[];
        }
      | {
          /** Answer with `activate`. */
          kind: 'activate';
          /** Never set, as the side has yet to pick one. */
          actor?: undefined;
          /** The side's actors that have yet to act. */
          options: ActorOf<G>[];
        }
    ));
