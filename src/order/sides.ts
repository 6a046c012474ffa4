import { needKeys, needOneOf } from '../data/checks.js';
import type { GameTypes, Id } from '../model/game.js';
import type { Order } from '../model/order.js';
import {
  addSeat,
  advanceTurn,
  currentSeat,
  makeTurnOrder,
  passTurnTo,
  reverseTurns,
  type TurnOrder,
} from '../turns/turn-order.js';
import { sidesShapes } from './shapes.js';
import type { Contender, Ordering, OrderHost, Slot, Strategy } from './strategy.js';

/**
 * The settings of {@link bySides}.
 * @category Order
 */
export interface SidesOptions {
  /** `'all'` (default): a whole side, then the next. `'alternate'`: one actor from each in turn. */
  activation?: 'all' | 'alternate';
}

/** Each summon may be a side of its own, so only the oldest empty seats are kept. */
const MOST_EMPTY_SEATS = 100;

export interface SidesData {
  /** The seats, and as `active` the side that opens the next round. */
  table: TurnOrder<Id>;
  /** The sides in this round's order, and how many of them have begun. */
  lineup: Id[];
  reached: number;
}

/**
 * Sides take turns in the order in which they first appear. This is the default order.
 *
 * A side that has lost all its actors keeps its place, in case more join it. Only the 100 oldest
 * empty sides are kept.
 * @example
 * ```ts
 * import { bySides, defineRules } from 'roundkeeper';
 *
 * export const rules = defineRules({
 *   order: bySides({ activation: 'alternate' }),
 *   planning: 'onTurn',
 *   feats: { wait: { run() {} } },
 * });
 * ```
 * @category Order
 */
export function bySides<G extends GameTypes = GameTypes>(options: SidesOptions = {}): Order<G> {
  needKeys('bySides', options, ['activation']);
  const activation = needOneOf('activation', options.activation ?? 'all', ['all', 'alternate']);
  const strategy: Strategy = {
    name: 'bySides',
    shapes: sidesShapes,
    open: (host, saved) => open(host, activation === 'alternate', saved as SidesData | undefined),
  };
  return strategy;
}

function open(host: OrderHost, alternate: boolean, saved?: SidesData): Ordering {
  const table = saved ? { ...saved.table, seats: [...saved.table.seats] } : makeTurnOrder<Id>([]);
  let seated = new Set(table.seats);
  let places = placesOf(saved?.lineup ?? []);
  let reached = saved?.reached ?? 0;
  /** The last round's actors and their order, until a seat, a side or the lead changes. */
  let last: { actors: Contender[]; inOrder: Pick<Slot, 'actor'>[] } | undefined;

  function seat(side: Id): void {
    last = undefined;
    if (seated.has(side)) return;
    seated.add(side);
    addSeat(table, side);
  }

  function placeOf(side: Id): number {
    const place = places.get(side);
    if (place !== undefined) return place;
    last = undefined;
    return places.set(side, places.size).size - 1;
  }

  /** Sorts turns by side, counting places from `start`. */
  function arrange<T extends Pick<Slot, 'actor'>>(turns: T[], start: number): T[] {
    const groups: T[][] = [];
    for (const turn of turns) (groups[placeOf(turn.actor.side)] ??= []).push(turn);
    const inOrder = [...groups.slice(start), ...groups.slice(0, start)].filter(Boolean);
    if (!alternate) {
      // `flat` takes ten times as long.
      const flat = [];
      for (const group of inOrder) for (const turn of group) flat.push(turn);
      return flat;
    }
    // The i-th of n actors goes at i/n of the round, which spreads unequal sides evenly.
    const slots = inOrder.flatMap((group) =>
      group.map((turn, i) => ({ turn, at: i / group.length })),
    );
    return slots.sort((x, y) => x.at - y.at).map((slot) => slot.turn);
  }

  /** Gives each side that stays its place in a new round, from the lead on. */
  function reseat(actors: Contender[]): void {
    const staying = new Set(actors.map((actor) => actor.side));
    let room = host.corrects('emptySides') ? MOST_EMPTY_SEATS : 0;
    for (const side of table.seats) if (!staying.has(side) && room-- > 0) staying.add(side);
    const walker = { ...table };
    const lineup = table.seats
      .map(() => {
        const side = currentSeat(walker)!;
        advanceTurn(walker);
        return side;
      })
      .filter((side) => staying.has(side));
    // Other seats go here, all at once: one at a time, a rout would take quadratic time.
    table.seats = table.seats.filter((side) => staying.has(side));
    table.active = Math.max(0, table.seats.indexOf(lineup[0]!));
    seated = new Set(table.seats);
    places = placesOf(lineup);
  }

  return {
    name: 'bySides',
    sides: alternate ? 'picks' : 'together',
    enter: (actor) => seat(actor.side),
    layOut() {
      const actors = host.actors();
      if (!last || !isSameList(actors, last.actors)) {
        reseat(actors);
        const turns = actors.map((actor) => ({ actor }));
        last = { actors, inOrder: arrange(turns, 0) };
      }
      reached = 0;
      for (const { actor } of last.inOrder) host.addTurn(actor);
    },
    join(actor, wantsTurn) {
      const place = placeOf(actor.side);
      if (!alternate && place < reached - 1) return false;
      if (wantsTurn)
        host.insertTurn(actor, (turn) => !alternate && placeOf(turn.actor.side) > place);
      return true;
    },
    turnStarted(turn) {
      if (alternate || !turn.pinned) reached = placeOf(turn.actor.side) + 1;
    },
    reverse() {
      last = undefined;
      reverseTurns(table);
      // The side at play, or the lead before any has begun, keeps its place.
      const lineup = [...places.keys()];
      const kept = lineup.splice(0, Math.max(1, reached));
      // When sides alternate, those that have begun come round again, so they turn around too.
      if (alternate) {
        kept.reverse();
        reached = Math.min(reached, 1);
      }
      places = placesOf([...kept, ...lineup.reverse()]);
      return host.sortTurns((turns) => arrange(turns, alternate ? reached : 0));
    },
    passLead(side) {
      seat(side);
      passTurnTo(table, side);
    },
    save: (): SidesData => ({
      table: { ...table, seats: [...table.seats] },
      lineup: [...places.keys()],
      reached,
    }),
  };
}

const isSameList = <T>(a: T[], b: T[]) =>
  a.length === b.length && a.every((item, at) => item === b[at]);

const placesOf = (lineup: Id[]) => new Map(lineup.map((side, place) => [side, place]));
