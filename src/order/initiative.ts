import { attempt, FAILED, report } from '../model/calls.js';
import { isList, need, needKeys, needOneOf, needRule } from '../model/checks.js';
import type { Score, ScoreContext } from '../model/context.js';
import { emit } from '../model/emit.js';
import type { GameTypes } from '../model/game.js';
import type { Order, Ordering, Strategy } from '../model/order.js';
import type { Actor, BattleRecord } from '../model/record.js';
import { aNumber, fields, is, optional } from '../model/shape.js';
import { dealTurn } from '../model/spares.js';
import { insertTurn, place, sortTurns } from '../model/turn-list.js';

/**
 * The settings of {@link byInitiative}.
 * @inline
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
interface Rank {
  score: Score;
  tie: number;
}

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
    open: (b, saved) => open(b, { score, ties, rescore }, saved as { passed?: Rank } | undefined),
    shapes() {
      const rank = optional(fields({ score: is('a score', isScore), tie: aNumber }));
      return { rank, saved: fields({ passed: rank }) };
    },
  };
  return strategy;
}

function open(
  b: BattleRecord,
  options: Required<InitiativeOptions>,
  saved?: { passed?: Rank },
): Ordering {
  /** The place that the round has reached: the rank of the last turn to come in its own place. */
  let passed = saved?.passed;

  function rank(actor: Actor, score: Score): void {
    // A forecast cannot draw, and stops only if the draw turns out to matter.
    const drawn = options.ties === 'random' && (b.probe ? NaN : b.scoreCtx.random.float());
    actor.rank = { score, tie: drawn === false ? actor.serial : drawn };
  }

  function score(actor: Actor): void {
    const read = () => checkScore(options.score(b.scoreCtx));
    const result = attempt(b, 'score', actor, undefined, read);
    rank(actor, result === FAILED ? rankOf(actor).score : result);
  }

  function sortActors(): void {
    const sorted = b.actors.toArray().sort(compareActors);
    for (const actor of sorted) {
      const { last } = b.actors;
      place(b.actors, actor);
      if (b.probe && actor !== sorted[0] && Number.isNaN(compare(rankOf(last!), rankOf(actor)))) {
        report(b, new Error());
      }
    }
  }

  function sort(): boolean {
    sortActors();
    return sortTurns(b, (turns) => turns.sort((x, y) => compareActors(x.actor, y.actor)));
  }

  function rescore(only?: Actor): boolean {
    (only ? [only] : b.actors.toArray()).forEach(score);
    return sort();
  }

  return {
    name: 'byInitiative',
    rescore,
    deal() {
      passed = undefined;
      let scored = false;
      for (let actor = b.actors.first; actor; actor = actor.next) {
        if (actor.rank && options.rescore === 'once') continue;
        score(actor);
        scored = true;
      }
      if (scored) sortActors();
      for (let actor = b.actors.first; actor; actor = actor.next) {
        b.turns.push(dealTurn(b, actor));
      }
    },
    redeal() {
      if (options.rescore !== 'once') rescore();
    },
    join(actor, wantsTurn) {
      score(actor);
      let anchor = actor;
      while (anchor.prev && compareActors(anchor.prev, actor) > 0) anchor = anchor.prev;
      place(b.actors, actor, anchor);
      if (passed && compare(rankOf(actor), passed) < 0) return false;
      if (wantsTurn) insertTurn(b, actor, (turn) => compareActors(turn.actor, actor) > 0);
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
      if (options.rescore === 'turn' && b.turns.size && rescore()) emit(b, 'orderChanged');
    },
    describe: (actor) => ({ initiative: (actor.rank as Rank | undefined)?.score }),
    save: () => ({ passed }),
  };
}

/** An actor whose score is unknown goes last. */
const rankOf = (actor: Actor) => (actor.rank ?? { score: [], tie: actor.serial }) as Rank;

const compareActors = (a: Actor, b: Actor) => compare(rankOf(a), rankOf(b));

/** Negative when `a` goes first. Of two arrays that start alike, the longer goes first. */
function compare(a: Rank, b: Rank): number {
  if (typeof a.score === 'number' && typeof b.score === 'number') {
    return b.score - a.score || a.tie - b.tie;
  }
  const x = typeof a.score === 'number' ? [a.score] : a.score;
  const y = typeof b.score === 'number' ? [b.score] : b.score;
  for (let at = 0; at < x.length && at < y.length; at++)
    if (x[at] !== y[at]) return y[at]! - x[at]!;
  return y.length - x.length || a.tie - b.tie;
}

const isScore = (score: unknown) =>
  isList(score) ? score.every(Number.isFinite) : Number.isFinite(score);

function checkScore(score: Score): Score {
  need(isScore(score), 'A score', 'a finite number or an array of them', score);
  return typeof score === 'number' ? score : [...score];
}
