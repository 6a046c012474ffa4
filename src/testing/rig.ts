import { Picks, type ScriptedPick } from '../ai/picks.js';
import { Script } from '../ai/script.js';
import { Battle, type BattleOptions } from '../battle.js';
import { needKeys, needRule } from '../data/checks.js';
import { INTERNALS } from '../data/internals.js';
import type { RoundContext } from '../model/context.js';
import { refuse } from '../model/errors.js';
import type { BattleEvent } from '../model/events.js';
import type { ActionInput, ActorOf, GameTypes } from '../model/game.js';
import type { Rules } from '../model/rules.js';
import type { Random } from '../random/random.js';
import { checkAction, type Solo } from '../round/port.js';

/**
 * Scripted dice and answers.
 * @category Testing
 */
export interface RigScript<G extends GameTypes = GameTypes> {
  /**
   * A result for each call of `ctx.random`, in order: a number for `int` and `float`, the total for
   * `roll`, a boolean for `chance` and the item for `pick`. Without it, the seed decides.
   */
  rolls?: readonly unknown[] | undefined;
  /**
   * An answer for each request that the `ai` leaves open, in order: an index or indices for a choice,
   * an index for an offer, an action for an ask, and `null` to pass either of the last two.
   */
  picks?: readonly ScriptedPick<G>[] | undefined;
}

/**
 * What a rig starts from. Its `rolls` and `picks` are used up from one play to the next.
 * @category Testing
 */
export interface RigOptions<G extends GameTypes = GameTypes>
  extends Pick<BattleOptions<G>, 'state' | 'actors'>, RigScript<G> {
  /** Runs once, like a round hook: add effects, or arrange a deck. It takes no scripted rolls. */
  setup?: ((ctx: RoundContext<G>) => unknown) | undefined;
  /** Decides shuffles, the dice of `setup`, and all dice where there are no `rolls`. Default: 0. */
  seed?: number | string | undefined;
}

/**
 * A battle in which a test plays one feat at a time.
 * @category Testing
 */
export interface Rig<G extends GameTypes = GameTypes> {
  /** The battle. No round has started unless the test has called a driver. */
  readonly battle: Battle<G>;
  /**
   * Plays an action, internal or not, with all that it sets off, and gives its events. It skips cost,
   * `canDeclare` and turns. `rolls` or `picks` given here stand in for the rig's during this play.
   * It works whenever no action is playing. Like `perform`, it closes the open requests, and the next
   * driver call asks them again.
   */
  play(
    this: void,
    actor: ActorOf<G>,
    action: ActionInput<G>,
    script?: RigScript<G>,
  ): BattleEvent<G>[];
}

/**
 * Sets up a battle for testing feats one by one, with scripted dice and answers.
 * @example
 * ```ts
 * import { defineRules } from 'roundkeeper';
 * import { rig } from 'roundkeeper/testing';
 *
 * const rules = defineRules<{ state: { hp: number }; action: { feat: 'smite' } }>({
 *   feats: { smite: { run: (ctx) => (ctx.state.hp -= ctx.random.roll('2d6')) } },
 * });
 * const { play, battle } = rig(rules, { state: { hp: 20 }, actors: ['monk'], rolls: [12] });
 * play('monk', { feat: 'smite' });
 * console.log(battle.state.hp); // 8
 * ```
 * @category Testing
 */
export function rig<G extends GameTypes>(rules: Rules<G>, options: RigOptions<NoInfer<G>>): Rig<G> {
  needKeys('The options', options, ['state', 'actors', 'setup', 'rolls', 'picks', 'seed']);
  const { state, actors, setup, rolls, picks = [], seed = 0 } = options;
  const ownRolls = rolls === undefined ? undefined : new Script(rolls);
  const ownPicks = new Picks(picks);
  if (setup !== undefined) needRule('setup', setup);
  const battle = new Battle(rules, { state, actors, seed });
  const { session } = battle[INTERNALS];

  function run(start: Solo['start'], script: Script | undefined, answers: Picks) {
    const { core } = session;
    // Through the session, which is where `strict` tells play from a change made outside.
    const play = (random?: Random) =>
      session.readSettled(() => answers.play(core, start, random).events);
    try {
      return (script ? script.run(core, play) : play()) as BattleEvent<G>[];
    } finally {
      session.announce(Infinity);
    }
  }

  if (setup) run({ rule: 'setup', run: (ctx) => setup(ctx as never) }, undefined, ownPicks);

  return {
    battle,
    play(actor, action, script = {}) {
      needKeys('The script', script, ['rolls', 'picks']);
      const { core } = session;
      session.checkFree();
      core.checkLive();
      if (core.frames.present || core.frames.inWait)
        refuse(
          'busy',
          'An action is playing. Finish it with a driver before the rig plays another.',
        );
      checkAction(core, actor, action);
      return run(
        { actor, action },
        script.rolls === undefined ? ownRolls : new Script(script.rolls),
        script.picks === undefined ? ownPicks : new Picks(script.picks),
      );
    },
  };
}
