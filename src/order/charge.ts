import { heapPeek, heapPush } from '../lists/heap.js';
import { attempt, FAILED } from '../model/calls.js';
import { need, needCount, needKeys, needRule } from '../model/checks.js';
import type { ScoreContext } from '../model/context.js';
import type { Action, GameTypes } from '../model/game.js';
import type { Order, Ordering, Strategy } from '../model/order.js';
import { grow, progress } from '../model/progress.js';
import type { Actor, BattleRecord, Turn } from '../model/record.js';
import { aCount, fields, is, optional } from '../model/shape.js';
import { makeTurn } from '../model/turn-list.js';

/**
 * The settings of {@link byCharge}. All numbers are whole, so that ties never drift.
 * @inline
 */
export interface ChargeOptions<G extends GameTypes = GameTypes> {
  /** Charge gained in a time unit, 0 or more. Read after the actor's own turn and on `rescore`. */
  speed: (ctx: ScoreContext<G>) => number;
  /** The charge at which a turn comes. Default: 100. */
  threshold?: number;
  /** The charge that an actor begins with. Default: 0. */
  start?: (ctx: ScoreContext<G>) => number;
  /** The charge left after a turn. Default: `charge` less the threshold. */
  spend?: (
    ctx: ScoreContext<G>,
    turn: {
      /** The charge with which the turn came. */
      charge: number;
      /** What the actor played in it, follow-ups aside. */
      actions: readonly Action<G>[];
    },
  ) => number;
  /** Time units in a round. Default: 10. */
  roundLength?: number;
}

/** Keeps every sum of charges exact. */
const MOST = 1e12;
const WHOLE = 'a whole number within ±1e12';
const isWhole = (value: unknown): value is number =>
  Number.isInteger(value) && Math.abs(value as number) <= MOST;

/** An actor had `charge` at time `since`. A lower `ticket` has waited longer. */
interface Rank {
  charge: number;
  since: number;
  speed: number;
  ticket: number;
}

interface Saved {
  /** The last ticket given, and the last one given before this round began. */
  ticket: number;
  dealt: number;
  /** When this round ends. */
  end: number;
}

/**
 * A timeline: each actor gains charge at its speed, and acts on reaching a threshold.
 * @example
 * ```ts
 * import { Battle, byCharge, defineRules } from 'roundkeeper';
 *
 * const rules = defineRules({
 *   order: byCharge({ speed: (ctx) => (ctx.actor === 'hare' ? 20 : 8) }),
 *   feats: { wait: { run() {} } },
 * });
 * const battle = new Battle(rules, { state: {}, actors: ['tortoise', 'hare'] });
 * console.log(battle.forecast(3).map((turn) => turn.actor)); // hare, hare, tortoise
 * ```
 * @category Order
 */
export function byCharge<G extends GameTypes = GameTypes>(options: ChargeOptions<G>): Order<G> {
  needKeys('byCharge', options, ['speed', 'threshold', 'start', 'spend', 'roundLength']);
  const {
    speed,
    threshold = 100,
    start = () => 0,
    spend = (_, turn) => turn.charge - threshold,
    roundLength = 10,
  } = options as unknown as ChargeOptions;
  for (const [name, rule] of Object.entries({ speed, start, spend })) needRule(name, rule);
  need(isWhole(needCount('threshold', threshold, 1)), 'threshold', WHOLE, threshold);
  needCount('roundLength', roundLength, 1);
  const strategy: Strategy = {
    name: 'byCharge',
    open: (b, saved) =>
      open(b, { speed, threshold, start, spend, roundLength }, saved as Saved | undefined),
    shapes: () => ({
      saved: fields({ ticket: aCount, dealt: aCount, end: aCount }),
      rank: optional(
        fields({
          charge: is(WHOLE, isWhole),
          since: aCount,
          speed: is(WHOLE, (speed) => isWhole(speed) && speed >= 0),
          ticket: aCount,
        }),
      ),
    }),
    allow(planning) {
      if (planning === 'free' || planning === 'onTurn') return;
      throw new TypeError(
        `byCharge cannot serve planning "${planning}", which needs one turn each in a round. Use "onTurn" or "free".`,
      );
    },
  };
  return strategy;
}

function open(b: BattleRecord, options: Required<ChargeOptions>, saved?: Saved): Ordering {
  const { threshold, roundLength } = options;
  let { ticket, dealt, end } = saved ?? { ticket: 0, dealt: 0, end: 0 };
  /** Coming turns. Made on first use, as a loaded battle has no actors yet when this runs. */
  let heap: { due: number; id: number; actor: Actor; rank: Rank }[] | undefined;

  const rankOf = (actor: Actor) => actor.rank as Rank;
  const hasTurn = (actor: Actor) => actor.turns.some((turn) => !turn.extra);
  const chargeNow = ({ charge, speed, since }: Rank) =>
    Math.min(MOST, charge + speed * Math.max(0, b.time - since));

  /** An entry counts only while its rank is still the actor's, so none ever needs removing. */
  function enter(actor: Actor): void {
    const rank = rankOf(actor);
    const wait = rank.charge >= threshold ? 0 : Math.ceil((threshold - rank.charge) / rank.speed);
    if (heap && wait < Infinity)
      heapPush(heap, { due: rank.since + wait, id: rank.ticket, actor, rank });
  }

  function soonest() {
    if (!heap) {
      heap = [];
      for (const actor of b.actors.toArray()) if (actor.rank && !hasTurn(actor)) enter(actor);
    }
    return heapPeek(heap, ({ actor, rank }) => actor.rank === rank && !actor.gone);
  }

  function read(name: string, actor: Actor, otherwise: number, rule: () => number): number {
    const value = attempt(b, name, actor, undefined, () => {
      const result = rule();
      if (name === 'speed') needCount(name, result, 0);
      need(isWhole(result), `What ${name} gives`, WHOLE, result);
      return result;
    });
    return value === FAILED ? otherwise : value;
  }

  const speedOf = (actor: Actor) =>
    read('speed', actor, actor.rank ? rankOf(actor).speed : 0, () => options.speed(b.scoreCtx));

  function wait(actor: Actor, charge: number, speed: number, place: number): void {
    actor.rank = { charge, since: b.time, speed, ticket: place };
    enter(actor);
  }

  function begin(actor: Actor): void {
    wait(
      actor,
      read('start', actor, 0, () => options.start(b.scoreCtx)),
      speedOf(actor),
      ++ticket,
    );
  }

  function take(actor: Actor, asDealt: boolean): Turn {
    const rank = rankOf(actor);
    actor.rank = { ...rank, charge: Math.max(threshold, chargeNow(rank)), since: b.time };
    if (!asDealt) grow(b, undefined, b.hook || (b.current ? '' : 'spend'));
    return makeTurn(b, actor, asDealt);
  }

  return {
    name: 'byCharge',
    timeline: true,
    deal() {
      for (let actor = b.actors.first; actor; actor = actor.next) if (!actor.rank) begin(actor);
      dealt = ticket;
      end = b.time + roundLength;
    },
    join(actor) {
      begin(actor);
      return true;
    },
    advance(limit) {
      // The bound keeps a round finite even if a damaged save has moved its end.
      end = Math.min(end, b.time + roundLength);
      const next = soonest();
      const time = Math.max(b.time, Math.min(limit, next?.due ?? Infinity));
      if (time > b.time) progress(b);
      b.time = Math.max(b.time, Math.min(time, end));
      if (time > end) return false;
      // A scheduled action lands before the turns of its instant.
      if (time < limit) {
        const { actor, rank } = next!;
        b.turns.push(take(actor, rank.since < time || rank.ticket <= dealt));
      }
      return true;
    },
    pull: (actor) => (actor.rank && !hasTurn(actor) ? take(actor, false) : undefined),
    turnEnded({ actor, extra, cut, stage, done = [] }) {
      if (extra || actor.gone || !actor.rank) return;
      // Dropped unplayed, to break a loop: `spend` would only start that again.
      if (cut && stage === 'fresh') return wait(actor, 0, rankOf(actor).speed, ++ticket);
      const { charge } = rankOf(actor);
      const left = read('spend', actor, charge - threshold, () =>
        options.spend(b.scoreCtx, { charge, actions: done }),
      );
      wait(actor, left, speedOf(actor), ++ticket);
    },
    rescore(only) {
      let changed = false;
      for (const actor of only ? [only] : b.actors.toArray()) {
        if (!actor.rank || hasTurn(actor)) continue;
        const rank = rankOf(actor);
        const speed = speedOf(actor);
        if (speed === rank.speed) continue;
        wait(actor, chargeNow(rank), speed, rank.ticket);
        changed = true;
      }
      return changed;
    },
    describe: (actor) => (actor.rank ? { charge: chargeNow(rankOf(actor)) } : {}),
    save: (): Saved => ({ ticket, dealt, end }),
  };
}
