import { Battle } from '../battle.js';
import { isId, isList, need, needKeys } from '../data/checks.js';
import { INTERNALS } from '../data/internals.js';
import { checkSignal } from '../data/signals.js';
import type { AnyInput } from '../model/any-game.js';
import type { GameTypes, Id } from '../model/game.js';
import type { PlayerInput } from '../model/inputs.js';
import { isAtRest, isPlayerInput, type Core } from '../round/port.js';
import type { Keeper } from '../session/roles.js';
import { send } from '../session/send.js';
import { needInputOf } from './side-input.js';

/**
 * Who plays which sides.
 * @category Bots
 */
export interface AutoplayOptions<G extends GameTypes = GameTypes> {
  /**
   * The sides whose requests are answered. A name that no actor has as its side is no error, since one
   * may join later. If nothing happens, compare it with the `side` of `battle.requests`.
   */
  sides: readonly Id[];
  /** Gives one input for a side. Its `signal` aborts once the answer is no longer wanted. */
  decide: (
    battle: Battle<G>,
    side: Id,
    options: { signal: AbortSignal },
  ) => PlayerInput<G> | PromiseLike<PlayerInput<G>>;
  /** Stops it. An answer that is on its way is dropped. */
  signal?: AbortSignal | undefined;
}

/** A call of `decide` that has yet to answer, and what it was asked about. */
interface Thought {
  side: Id;
  core: Core;
  requests: string;
  /** An input has come since that the side would have wanted to know of. */
  overtaken: boolean;
  controller: AbortController;
}

/**
 * Answers the requests of some sides, one decision at a time, while a driver of yours plays the
 * battle. An answer that has gone stale is dropped, and the side is asked afresh.
 *
 * An answer is stale if, while `decide` was thinking, its request closed, someone timed out, another
 * input came, or the battle went back by `undo`, `seek` or `rewind`. A tick that times nobody out, or
 * another side's secret input, does not make it stale.
 *
 * It sends nothing during a replay, and plays on from its end. Call it again if you rewind a finished
 * battle.
 *
 * @returns A promise that resolves when the battle is over or `signal` aborts. It rejects, and
 * autoplay stops, if `decide` fails or its answer is refused. The request then stays open.
 * @example
 * ```ts
 * import { Battle, defineRules } from 'roundkeeper';
 * import { autoplay } from 'roundkeeper/ai';
 *
 * const rules = defineRules({
 *   planning: 'onTurn',
 *   feats: { flee: { run: (ctx) => ctx.endBattle() } },
 * });
 * const battle = new Battle(rules, { state: {}, actors: ['imp'] });
 * await Promise.all([
 *   autoplay(battle, { sides: ['imp'], decide: (_, side) => battle.legalInputs(side)[0]! }),
 *   battle.playRound(),
 * ]);
 * ```
 * @category Bots
 */
export async function autoplay<G extends GameTypes>(
  battle: Battle<G>,
  options: AutoplayOptions<NoInfer<G>>,
): Promise<void> {
  checkOptions(battle, options);
  const { decide, signal } = options;
  const sides = new Set(options.sides);
  const { session } = battle[INTERNALS];
  const { promise, resolve, reject } = withResolvers();
  let thought: Thought | undefined;
  let isDue = false;
  let stopped = false;
  // Events would not do, since a listener may hear of an input long after it came.
  const keeper: Keeper = {
    beforeInput(core, input) {
      const asked = core.requests.open.size;
      const told = thought && !isSecretFrom(core, input, thought.side) && thought;
      return () => {
        // A tick is news only if someone has timed out.
        if (told && (input.type !== 'tick' || core.requests.open.size < asked))
          told.overtaken = true;
      };
    },
    played() {},
  };

  /** Later, so that whoever changed the battle can finish, as with two undos in a row. */
  function lookSoon(): void {
    if (isDue) return;
    isDue = true;
    Promise.resolve().then(look).catch(fail);
  }

  function look(): void {
    isDue = false;
    if (stopped) return;
    const { core } = session;
    if (core.round.phase === 'over' || signal?.aborted) return finish();
    if (thought && isStale(thought)) drop();
    if (thought || session.runningTape || !isAtRest(core)) return;
    const request = [...core.requests.open].find(({ actor }) => sides.has(actor.side));
    if (request) think(core, request.actor.side).catch(fail);
  }

  async function think(core: Core, side: Id): Promise<void> {
    const controller = new AbortController();
    const requests = requestsOf(core, side);
    const own = (thought = { side, core, requests, overtaken: false, controller });
    let answer: unknown;
    try {
      answer = await decide(battle, side, { signal: controller.signal });
    } catch (error) {
      // What was told to stop may well reject.
      if (thought === own) throw error;
    }
    if (thought !== own) return;
    thought = undefined;
    lookSoon();
    if (isStale(own)) return;
    // Not by `apply`, which would copy the target of an input that `decide` has made itself.
    send(session, needInputOf(core, side, 'decide', answer));
  }

  function isStale({ core, side, requests, overtaken }: Thought): boolean {
    return overtaken || core !== session.core || requestsOf(core, side) !== requests;
  }

  function drop(): void {
    const dropped = thought;
    thought = undefined;
    dropped?.controller.abort();
  }

  function stop(): void {
    if (stopped) return;
    stopped = true;
    session.keepers.splice(session.keepers.indexOf(keeper), 1);
    battle.off('change', lookSoon);
    signal?.removeEventListener('abort', finish);
    drop();
  }

  function finish(): void {
    stop();
    resolve();
  }

  function fail(error: unknown): void {
    stop();
    reject(error);
  }

  session.keepers.push(keeper);
  battle.on('change', lookSoon);
  signal?.addEventListener('abort', finish);
  lookSoon();
  return promise;
}

const requestsOf = ({ requests }: Core, side: Id): string =>
  [...requests.open].flatMap(({ id, actor }) => (actor.side === side ? id : [])).join();

const isSecretFrom = (core: Core, input: AnyInput, side: Id): boolean =>
  isPlayerInput(input) &&
  core.roster.find(input.actor)?.side !== side &&
  (input.type === 'choose' || core.planning.isSecret);

function withResolvers() {
  let resolve!: () => void;
  let reject!: (error: unknown) => void;
  const promise = new Promise<void>((...settle) => ([resolve, reject] = settle));
  return { promise, resolve, reject };
}

function checkOptions<G extends GameTypes>(battle: unknown, options: AutoplayOptions<G>): void {
  need(battle instanceof Battle, 'The first argument', 'a Battle', battle);
  needKeys('The options', options, ['sides', 'decide', 'signal']);
  const { sides, decide, signal } = options;
  need(isList(sides) && sides.every(isId), 'sides', "an array of sides, such as ['foes']", sides);
  need(typeof decide === 'function', 'decide', 'a function', decide);
  checkSignal(signal);
}
