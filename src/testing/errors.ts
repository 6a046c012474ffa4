import type { GameTypes } from '../model/game.js';
import type { Input } from '../model/inputs.js';
import type { Recording } from '../model/saves.js';

/**
 * A battle under {@link strict} has found a breach of the contract. The breach is not undone.
 * @category Testing
 */
export class StrictError extends Error {
  /** `'StrictError'`. */
  override name = 'StrictError';

  /** @internal */
  constructor(
    message: string,
    /**
     * What was changed or would be lost, if the breach has a place. It starts with `state`, `result`,
     * or a name such as `decks.hero`, `effects.burn`, `actions.strike`, `choices.pray` (by feat) or
     * `events.cue`.
     */
    readonly path?: string,
  ) {
    super(message);
  }
}

/**
 * {@link checkRules} has found a fault. Where the battle threw, `cause` is what it threw.
 * @category Testing
 */
export class CheckError<G extends GameTypes = GameTypes> extends Error {
  /** `'CheckError'`. */
  override name = 'CheckError';

  /** @internal */
  constructor(
    message: string,
    /** What `setup` was given for this game. */
    readonly seed: string,
    /**
     * For `Battle.replay`. It ends just before the fault, and starts in that round at the earliest. It
     * is missing if the fault is in the setup, or if no feat was played.
     */
    readonly recording: Recording | undefined,
    /** The input that was sent next. Without one, the fault came in the next step, or in a read. */
    readonly input: Input<G> | undefined,
    options?: { cause: unknown },
  ) {
    super(message, options);
  }
}
