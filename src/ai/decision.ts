import type { Battle } from '../battle.js';
import type { AnyInput } from '../model/any-game.js';
import type { Id } from '../model/game.js';
import { FreeInputs } from './free-inputs.js';
import { Key } from './input-keys.js';
import { Search, type Settings } from './search.js';
import type { Work } from './slices.js';

// A search cannot be trusted with an input that may be sent for ever: putting a move off looks as
// good as making it, and better to a side that is losing. So each situation that such inputs reach is
// valued by a search that must move on from there, on the same dice. The bot heads for one only if
// it is worth more, and a value that has to rise cannot come round again.

/** How many other situations are valued. Each takes a whole search. */
const MOST_SITUATIONS = 6;
/** How often an input that has changed nothing is tried on other dice. */
const TRIES = 6;

/** A situation, and the first input on the way to it. */
interface Reached {
  battle: Battle;
  first?: Key;
}

/** One decision of a bot, for the battle as it is when this is made. */
export class Decision {
  private readonly empty = new Key();
  private readonly search: Search;
  private readonly free: FreeInputs;

  constructor(
    battle: Battle,
    private readonly side: Id,
    private readonly settings: Settings,
  ) {
    this.search = new Search(battle, side, settings, this.empty);
    this.free = new FreeInputs(side, this.empty);
  }

  /** The input that the search finds best, unless that could go on for ever and does not help. */
  *make(): Work<AnyInput> {
    const { search } = this;
    yield* search.run();
    const ranked = search.ranked();
    const best = search.answerFor(ranked[0]!);
    if (ranked.length < 2 || (best.type !== 'declare' && best.type !== 'retract')) return best;
    const battle = search.asKnown();
    if (!(yield* this.free.isEndless(battle, ranked[0]!))) return best;

    const menu = new Set(this.menuOf(battle));
    const keys = ranked.filter((key) => menu.has(key));
    let [choice, highest] = yield* this.moveOn(battle, keys);
    for (const other of yield* this.nearby(battle, keys)) {
      const [, value] = yield* this.moveOn(other.battle, this.menuOf(other.battle));
      if (value > highest) [choice, highest] = [other.first, value];
    }
    return choice ? search.answerFor(choice) : best;
  }

  /** The best input that moves the battle on, and its value. */
  private *moveOn(battle: Battle, keys: Key[]): Work<[Key | undefined, number]> {
    const allowed = new Set<Key>();
    for (const key of keys) if (!(yield* this.free.isEndless(battle, key))) allowed.add(key);
    if (!allowed.size) return [undefined, -Infinity];
    const search = new Search(battle, this.side, this.settings, this.empty, allowed);
    yield* search.run();
    const [best] = search.ranked();
    return [best, search.meanOf(best!)];
  }

  /**
   * The situations that endless inputs reach, nearest first. Past the first step it takes all at one
   * distance or none, so that the next decision still sees the one that this is heading for.
   */
  private *nearby(battle: Battle, keys: Key[]): Work<Reached[]> {
    const { free } = this;
    const places = new Set([free.placeOf(battle)]);
    const isNew = (next: Battle) => places.size < places.add(free.placeOf(next)).size;
    const all: Reached[] = [];
    for (let ring: Reached[] = [{ battle }]; ring.length; all.push(...ring)) {
      const wider: Reached[] = [];
      for (const from of ring) {
        for (const key of from.first ? this.menuOf(from.battle) : keys) {
          if (!(yield* free.isEndless(from.battle, key))) continue;
          let found: Battle[] = [];
          for (let seed = 0; seed < TRIES && !found.length; seed++) {
            yield;
            found = free.after(from.battle, key, seed).filter(isNew);
          }
          wider.push(...found.map((next) => ({ battle: next, first: from.first ?? key })));
          if (all.length + wider.length > MOST_SITUATIONS)
            return all.length ? all : wider.slice(0, MOST_SITUATIONS);
        }
      }
      ring = wider;
    }
    return all;
  }

  /** The legal inputs that `consider` keeps. */
  private menuOf(battle: Battle): Key[] {
    const legal = this.free.byKey(battle);
    const kept = this.search.considered(battle, this.side, [...legal.values()]);
    return [...(kept.length ? this.free.byKey(battle, kept) : legal).keys()].filter((key) =>
      legal.has(key),
    );
  }
}
