import type { Battle } from '../battle.js';
import { needKeys } from '../data/checks.js';
import type { BattleEvent, DropReason } from '../model/events.js';
import type { ActionInput, ActorOf, GameTypes, Id } from '../model/game.js';
import type { ScriptedPick } from './picks.js';
import { Script } from './script.js';
import { Trial } from './trial.js';

/**
 * What an action would do.
 * @category Previews
 */
export interface Preview<G extends GameTypes = GameTypes> {
  /** A copy of the state, as the action would leave it. */
  state: G['state'];
  /** The events of the action and of all that it set off. */
  events: BattleEvent<G>[];
  /** `'waiting'` if a choice or an ask stopped it short; or why the action was dropped. */
  outcome: 'done' | 'waiting' | DropReason;
}

/**
 * Where the dice and answers of a preview come from, and whose knowledge it uses.
 * @category Previews
 */
export interface PreviewOptions<G extends GameTypes = GameTypes> {
  /**
   * A result for each call of `ctx.random`, in order: a number for `int` and `float`, the total for
   * `roll`, a boolean for `chance` and the item for `pick`. Shuffles take none. Too few rolls, or
   * one that the dice could not give, throws a `RangeError` that names the call. Spare ones are ignored.
   */
  rolls?: readonly unknown[] | undefined;
  /**
   * An answer for each request that the `ai` leaves open, in order: an index or indices for a choice,
   * an index for an offer, an action for an ask, and `null` to pass either of the last two. A pick that
   * does not answer its request throws a `RangeError`. Spare ones are ignored.
   */
  picks?: readonly ScriptedPick<G>[] | undefined;
  /** Decides what `rolls` does not. Default: a fixed one, so that a preview does not flicker. */
  seed?: number | string | undefined;
  /**
   * Plays on the battle as this side knows it, as `fork({ side })` gives it. An actor that the side
   * does not see is refused as `unknownActor`. To preview another side's action, leave its `card`
   * out: that hand is dealt anew, and may not hold it.
   */
  side?: Id | undefined;
  /**
   * Takes the action's cost, down to 0, and sets `ctx.paid`. It never refuses. `ctx.paid` is the cost's
   * whole `budget`, even if the actor has less. For a feat that the actor is being offered it is 0, as
   * in play. Default: `false`.
   */
  pay?: boolean | undefined;
}

/**
 * Plays an action and all that it sets off on a copy of the battle, in or out of turn. It skips
 * `canDeclare`, turn hooks, queued work and, without `pay`, the cost. It never sees the coming dice.
 * The `ai` answers as usual, and then `picks`. Past those, offers are passed, and a choice or an ask
 * stops it.
 *
 * - Internal feats can be previewed too. Under `byBeats` the action is a beat of its own.
 * - The action needs no `card`. One that it names must be in the actor's hand or reserved, or the call
 *   is refused as `notInHand`.
 * - A generator feat in mid-run is finished first, as for a fork. A target that is an object of the
 *   state becomes the copy's.
 * - A card or a target that is a class instance cannot be copied, so it throws a `SaveError` with its
 *   path. An instance that is part of a state with a `codec` is fine.
 * - If a rule throws, so does `preview`, with that `RuleError`. Once the battle has ended, the outcome
 *   is `'over'`. Rules cannot call `preview` or `odds`.
 * @example
 * ```ts
 * import { Battle, defineRules } from 'roundkeeper';
 * import { preview } from 'roundkeeper/ai';
 *
 * const rules = defineRules<{ state: { hp: number }; action: { feat: 'smite' } }>({
 *   feats: { smite: { run: (ctx) => (ctx.state.hp -= ctx.random.roll('2d6')) } },
 * });
 * const battle = new Battle(rules, { state: { hp: 20 }, actors: ['monk'] });
 * console.log(preview(battle, 'monk', { feat: 'smite' }, { rolls: [12] }).state.hp); // 8
 * ```
 * @category Previews
 */
export function preview<G extends GameTypes>(
  battle: Battle<G>,
  actor: NoInfer<ActorOf<G>>,
  action: NoInfer<ActionInput<G>>,
  options: PreviewOptions<NoInfer<G>> = {},
): Preview<G> {
  needKeys('The options', options, ['rolls', 'picks', 'seed', 'side', 'pay']);
  const { rolls, picks, side, pay, seed = 'roundkeeper preview' } = options;
  const script = rolls === undefined ? undefined : new Script(rolls);
  const { core, play } = new Trial(battle, actor, action, side, picks, pay).copy(seed);
  return script ? script.run(core, play) : play();
}
