import { needKeys, needOneOf, needRule } from '../data/checks.js';
import { copyLoosely } from '../data/deep-copy.js';
import type { Score, ScoreContext } from '../model/context.js';
import type { GameTypes } from '../model/game.js';
import type { Order } from '../model/order.js';
import { checkScore, compareScores } from './score.js';
import { initiativeShapes } from './shapes.js';
import type { Contender, Ordering, OrderHost, Strategy } from './strategy.js';

/**
 * The settings of {@link byInitiative}.
 * @category Order
 */
export interface InitiativeOptions<G extends GameTypes = GameTypes> {
  /** The initiative of `ctx.actor`. */
  score: (ctx: ScoreContext<G>) => Score;
  /** Equal scores go in the order `'joined'` (default), or by a `'random'` draw for each score. */
  ties?: 'joined' | 'random';
  /** Scores are read every `'round'` (default), `'once'`, or after every `'turn'`. */
  rescore?: 'round' | 'once' | 'turn';
}

/** Sorts by `score`, highest first, then by `tie`, lowest first. */
export interface InitiativeRank {
  score: Score;
  /** Missing where a forecast could not draw it. */
  tie: number | undefined;
}

export interface InitiativeData {
  /** The place that the round has reached: the rank of the last turn to come in its own place. */
  passed?: InitiativeRank | undefined;
}

/** Lets one actor be moved to its new place, without sorting them all. */
export interface Initiative extends Ordering {
  /** Gives an actor a score, or else reads it afresh, and moves nothing. */
  rerank(actor: Contender, score?: Score): void;
  compare: (a: Contender, b: Contender) => number;
}

export const isInitiative = (order: Ordering): order is Initiative => order.name === 'byInitiative';

/**
 * One turn each per round, highest score first.
 * @example
 * ```ts
 * import { byInitiative, defineRules } from 'roundkeeper';
 *
 * export const rules = defineRules({
 *   order: byInitiative({ score: (ctx) => ctx.random.roll('d20'), rescore: 'once' }),
 *   feats: { wait: { run() {} } },
 * });
 * ```
 * @category Order
 */
export function byInitiative<G extends GameTypes = GameTypes>(
  options: InitiativeOptions<G>,
): Order<G> {
  needKeys('byInitiative', options, ['score', 'ties', 'rescore']);
  const { score, ties = 'joined', rescore = 'round' } = options as unknown as InitiativeOptions;
  needRule('score', score);
  needOneOf('ties', ties, ['joined', 'random']);
  needOneOf('rescore', rescore, ['round', 'once', 'turn']);
  const strategy: Strategy = {
    name: 'byInitiative',
    shapes: initiativeShapes,
    open: (host, saved = {}) => open(host, { score, ties, rescore }, saved as InitiativeData),
  };
  return strategy;
}

function open(
  host: OrderHost,
  options: Required<InitiativeOptions>,
  saved: InitiativeData,
): Initiative {
  let { passed } = saved;
  const readScore = (ctx: ScoreContext) => checkScore(options.score(ctx));
  const compareActors = (a: Contender, b: Contender) => compare(rankOf(a), rankOf(b));

  /** Negative when `a` goes first. */
  function compare(a: InitiativeRank, b: InitiativeRank): number {
    const byScore = compareScores(a.score, b.score);
    if (byScore) return byScore;
    return a.tie === undefined || b.tie === undefined ? host.needsDice() : a.tie - b.tie;
  }

  function rank(actor: Contender, score: Score): void {
    const tie = options.ties === 'random' ? host.drawLot() : actor.serial;
    actor.rank = { score, tie } satisfies InitiativeRank;
  }

  function score(actor: Contender): void {
    rank(actor, host.ask('score', actor, readScore) ?? rankOf(actor).score);
  }

  function sort(): boolean {
    host.sortActors(compareActors);
    return host.sortTurns((turns) => turns.sort((x, y) => compareActors(x.actor, y.actor)));
  }

  function rescore(only?: Contender): boolean {
    (only ? [only] : host.actors()).forEach(score);
    return sort();
  }

  return {
    name: 'byInitiative',
    sortsAfterTurns: options.rescore === 'turn',
    rescore,
    rerank: (actor, given) => (given === undefined ? score(actor) : rank(actor, given)),
    compare: compareActors,
    layOut() {
      passed = undefined;
      let actors = host.actors();
      let scored = false;
      for (const actor of actors) {
        if (actor.rank && options.rescore === 'once') continue;
        score(actor);
        scored = true;
      }
      if (scored) actors = host.sortActors(compareActors);
      for (const actor of actors) host.addTurn(actor);
    },
    resume: () => host.sortActors(compareActors),
    revise() {
      if (options.rescore !== 'once') rescore();
    },
    join(actor, wantsTurn, keepsScore) {
      if (!actor.rank || !(keepsScore || options.rescore === 'once')) score(actor);
      const goesLater = (other: Contender) => compareActors(other, actor) > 0;
      host.moveActorUp(actor, goesLater);
      if (passed && compare(rankOf(actor), passed) < 0) return false;
      if (wantsTurn) host.insertTurn(actor, (turn) => goesLater(turn.actor));
      return true;
    },
    setScore(actor, score) {
      rank(actor, checkScore(score));
      return sort();
    },
    turnStarted(turn) {
      if (!turn.pinned) passed = rankOf(turn.actor);
    },
    turnEnded() {
      if (options.rescore === 'turn' && host.hasComingTurns() && rescore()) host.announceChange();
    },
    describe: (actor) => ({ initiative: (actor.rank as InitiativeRank | undefined)?.score }),
    save: (): InitiativeData => ({ passed: copyLoosely(passed) }),
  };
}

/** An actor whose score is unknown goes last. */
const rankOf = (actor: Contender) =>
  (actor.rank ?? { score: [], tie: actor.serial }) as InitiativeRank;
