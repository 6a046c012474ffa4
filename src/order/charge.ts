import { need, needCount, needKeys, needRule } from '../data/checks.js';
import { heapPeek, heapPush } from '../lists/heap.js';
import type { ScoreContext } from '../model/context.js';
import type { Action, GameTypes, Id } from '../model/game.js';
import type { Order } from '../model/order.js';
import { chargeShapes, isWhole, MOST, WHOLE } from './shapes.js';
import type { Contender, OrderHost, Ordering, Strategy } from './strategy.js';

/**
 * The settings of {@link byCharge}. All numbers are whole, so that ties never drift.
 * @category Order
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

/** An actor had `charge` at time `since`. A lower `ticket` has waited longer. */
export interface ChargeRank {
  charge: number;
  since: number;
  speed: number;
  ticket: number;
}

export interface ChargeData {
  /** The last ticket given. */
  ticket: number;
  /** The last one given before this round began. */
  dealt: number;
  /** When this round ends. */
  end: number;
  /** Those who left, until their turns would have come. */
  away?: { id: Id; rank: ChargeRank }[] | undefined;
}

/**
 * A timeline: each actor gains charge at its speed, and acts on reaching a threshold. Finding the
 * next turn among n actors costs O(log n).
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
    shapes: chargeShapes,
    open: (host, saved) =>
      open(host, { speed, threshold, start, spend, roundLength }, saved as ChargeData | undefined),
    allow(planning) {
      if (!planning.ahead) return;
      throw new TypeError(
        `byCharge cannot serve planning "${planning.name}", which needs one turn each in a round. Use "onTurn" or "free".`,
      );
    },
  };
  return strategy;
}

function open(host: OrderHost, options: Required<ChargeOptions>, saved?: ChargeData): Ordering {
  const { threshold, roundLength } = options;
  let { ticket, dealt: lastOldTicket, end } = saved ?? { ticket: 0, dealt: 0, end: 0 };
  const away = new Map(saved?.away?.map(({ id, rank }) => [id, rank]));
  /** Coming turns. Made on first use, as a loaded battle has no actors yet when this runs. */
  let heap: { due: number; id: number; actor: Contender; rank: ChargeRank }[] | undefined;

  const rankOf = (actor: Contender) => actor.rank as ChargeRank;
  const isCharging = (actor: Contender) =>
    !!actor.rank && actor.takesTurns && !host.hasRegularTurn(actor);
  const chargeNow = ({ charge, speed, since }: ChargeRank) =>
    Math.min(MOST, charge + speed * Math.max(0, host.time() - since));

  const dueOf = ({ charge, speed, since }: ChargeRank) =>
    since + (charge >= threshold ? 0 : Math.ceil((threshold - charge) / speed));

  /** An entry counts only while its rank is still the actor's, so none ever needs removing. */
  function enter(actor: Contender): void {
    const rank = rankOf(actor);
    const due = dueOf(rank);
    if (heap && due < Infinity && actor.takesTurns)
      heapPush(heap, { due, id: rank.ticket, actor, rank });
  }

  function soonest() {
    if (!heap) {
      heap = [];
      host.actors().filter(isCharging).forEach(enter);
    }
    return heapPeek(heap, ({ actor, rank }) => actor.rank === rank && !actor.gone);
  }

  function read(
    name: string,
    actor: Contender,
    otherwise: number,
    rule: (ctx: ScoreContext) => number,
  ): number {
    const value = host.ask(name, actor, (ctx) => {
      const result = rule(ctx);
      if (name === 'speed') needCount(name, result, 0);
      need(isWhole(result), `What ${name} gives`, WHOLE, result);
      return result;
    });
    return value ?? otherwise;
  }

  /** One that takes no turns keeps the charge that it has. */
  const speedOf = (actor: Contender) =>
    !actor.takesTurns
      ? 0
      : read('speed', actor, actor.rank ? rankOf(actor).speed : 0, (ctx) => options.speed(ctx));

  function wait(actor: Contender, charge: number, speed: number, place: number): void {
    actor.rank = { charge, since: host.time(), speed, ticket: place };
    enter(actor);
  }

  function begin(actor: Contender): void {
    const kept = away.get(actor.id);
    away.delete(actor.id);
    if (kept && dueOf(kept) >= host.time())
      return wait(actor, chargeNow(kept), speedOf(actor), kept.ticket);
    wait(
      actor,
      read('start', actor, 0, (ctx) => options.start(ctx)),
      speedOf(actor),
      ++ticket,
    );
  }

  /** Stops an actor's charge while it has its turn. */
  function fill(actor: Contender): void {
    const rank = rankOf(actor);
    actor.rank = { ...rank, charge: Math.max(threshold, chargeNow(rank)), since: host.time() };
  }

  return {
    name: 'byCharge',
    timeline: true,
    layOut() {
      const actors = host.actors();
      for (const actor of actors) if (!actor.rank) begin(actor);
      for (const [id, rank] of away) if (dueOf(rank) < host.time()) away.delete(id);
      // Entries that no longer count would stay until their time, which may be far off.
      if (heap && heap.length > 2 * actors.length) heap = undefined;
      lastOldTicket = ticket;
      end = host.time() + roundLength;
    },
    join(actor) {
      if (!actor.rank) begin(actor);
      return true;
    },
    pauseOrResume(actor) {
      if (!actor.rank || host.hasRegularTurn(actor)) return;
      wait(actor, chargeNow(rankOf(actor)), speedOf(actor), rankOf(actor).ticket);
    },
    isDue: (actor, laidOut) =>
      isCharging(actor) && dueOf(rankOf(actor)) <= (laidOut ? end : host.time() + roundLength),
    keepPlace(actor) {
      if (actor.gone && actor.rank && dueOf(rankOf(actor)) < Infinity)
        away.set(actor.id, rankOf(actor));
    },
    advance(limit) {
      // The bound keeps a round finite even if a damaged save has moved its end.
      end = Math.min(end, host.time() + roundLength);
      const next = soonest();
      const time = Math.max(host.time(), Math.min(limit, next?.due ?? Infinity));
      if (time > host.time()) host.moveTime(Math.min(time, end));
      if (time > end) return false;
      // A scheduled action lands before the turns of its instant.
      if (time < limit) {
        const { actor, rank } = next!;
        fill(actor);
        // One that is charged again at the instant of its last turn may go on for ever.
        if (rank.since < time || rank.ticket <= lastOldTicket) host.addTurn(actor);
        else host.addRepeatTurn(actor, 'spend');
      }
      return true;
    },
    hurry(actor) {
      if (!isCharging(actor)) return;
      fill(actor);
      host.addRepeatTurn(actor, 'spend');
    },
    turnEnded({ actor, extra, endsEarly, state, played = [] }) {
      if (extra || actor.gone || !actor.rank) return;
      // Dropped unplayed, to break a loop: `spend` would only start that again.
      if (endsEarly && state === 'fresh') return wait(actor, 0, rankOf(actor).speed, ++ticket);
      const { charge } = rankOf(actor);
      const left = read('spend', actor, charge - threshold, (ctx) =>
        options.spend(ctx, { charge, actions: played }),
      );
      wait(actor, left, speedOf(actor), ++ticket);
    },
    rescore(only) {
      let changed = false;
      for (const actor of only ? [only] : host.actors()) {
        if (!isCharging(actor)) continue;
        const rank = rankOf(actor);
        const speed = speedOf(actor);
        if (speed === rank.speed) continue;
        wait(actor, chargeNow(rank), speed, rank.ticket);
        changed = true;
      }
      return changed;
    },
    describe: (actor) => (actor.rank ? { charge: chargeNow(rankOf(actor)) } : {}),
    save: (): ChargeData => ({
      ticket,
      dealt: lastOldTicket,
      end,
      away: away.size ? [...away].map(([id, rank]) => ({ id, rank })) : undefined,
    }),
  };
}
