import type { Frozen } from '../data/frozen.js';
import { copyData, pathTo, SAVE_LIMITS } from '../data/json.js';
import { SaveError } from '../model/errors.js';
import type { Action } from '../model/game.js';
import { holdings, type Core, type Holding } from '../round/port.js';
import { LastSeen, nameOf, pathOf, type Spot } from './last-seen.js';

/** Something that history would lose or share. */
export interface Loss {
  path: string;
  /** A sentence that starts with the path. */
  problem: string;
}

/** A cause is the past, which no rule is held to. */
const rootsOf = (core: Core) => holdings(core).filter(({ group }) => group !== 'causes');

/** The frozen parts of `root` that JSON would keep whole. */
function soundParts(frozen: Frozen, root?: object) {
  const isPart = frozen.partsOf(root);
  return { has: (value: object) => isPart(value) && frozen.once(isSound, value) };
}

function isSound(value: object, frozen: Frozen): boolean {
  try {
    copyData(value, '', true, { ...SAVE_LIMITS, exempt: soundParts(frozen, value) });
    return true;
  } catch {
    // The search of the whole then names the fault, with its path.
    return false;
  }
}

/** The game's data in one machine, as it was last seen. */
export class GameData {
  lastSeen: LastSeen;
  /** With a codec, the state as that saves it. A cache or a sprite that it leaves out may change. */
  private saved: string | undefined;
  /** What has changed since it was last searched for losses. */
  private unsearched: Spot[];
  /** Objects that came in with a declared action, and are no part of the battle's own data. */
  private readonly guests = new Set<object>();

  constructor(private readonly core: Core) {
    this.lastSeen = new LastSeen(rootsOf(core), core.rules.frozen);
    this.saved = this.save();
    this.unsearched = this.lastSeen.news;
  }

  /** Takes the data as it is now for the way that it should be. */
  accept(): void {
    const roots = rootsOf(this.core);
    this.saved = this.save();
    if (this.lastSeen.isOf(roots) && !this.lastSeen.findChange()) return;
    this.lastSeen = new LastSeen(roots, this.core.rules.frozen, this.lastSeen);
    this.unsearched = this.unsearched.concat(this.lastSeen.news);
    for (const guest of this.guests)
      if (this.lastSeen.spots.get(guest)?.root.group !== 'actions') this.guests.delete(guest);
  }

  /** What has changed since `accept`. */
  findChange(): { root: Holding; path: string } | undefined {
    const { lastSeen } = this;
    if (!this.core.rules.codec) return lastSeen.findChange();
    if (this.save() === this.saved)
      return lastSeen.findChange(({ root }) => root.group !== 'state');
    return lastSeen.findChange() ?? { root: lastSeen.roots[0]!, path: 'state' };
  }

  /** Notes the objects of an action that the battle did not hold `before` it was declared. */
  admit(action: Action, before: LastSeen): void {
    const given = new LastSeen(
      [{ group: 'actions', value: action }],
      this.core.rules.frozen,
      undefined,
      before,
    );
    for (const object of given.spots.keys()) this.guests.add(object);
  }

  /** The path of a change to such an object, unless a rule has since made it a part of the state. */
  findEditedGuest(): string | undefined {
    if (!this.guests.size) return;
    if (!this.lastSeen.findChange(({ object }) => this.guests.has(object))) return;
    const { spots } = new LastSeen(rootsOf(this.core), this.core.rules.frozen, this.lastSeen);
    const isStillGuest = ({ object }: Spot) =>
      this.guests.has(object) && (spots.get(object)?.root.group ?? 'actions') === 'actions';
    return this.lastSeen.findChange(isStillGuest)?.path;
  }

  /** Searches what has changed since the last search. */
  findLosses(): Loss[] {
    const { codec, frozen } = this.core.rules;
    const exempt = frozen && soundParts(frozen);
    const losses: Loss[] = [];
    const roots = new Set<Holding>();
    for (const { object } of this.unsearched) {
      const spot = this.lastSeen.spots.get(object);
      if (!spot) continue;
      roots.add(spot.root);
      if (codec && spot.root.group === 'state') continue;
      for (const key of spot.contents.getters ?? []) {
        const path = pathTo(pathOf(spot), key);
        const problem = `${path} is a getter, which a save or a fork would not keep. Use a function of the data.`;
        losses.push({ path, problem });
      }
    }
    this.unsearched = [];
    for (const root of roots) {
      try {
        const isState = root.group === 'state';
        copyData(isState ? this.core.stateData() : root.value, nameOf(root), isState, {
          ...SAVE_LIMITS,
          exempt,
        });
      } catch (error) {
        if (!(error instanceof SaveError)) throw error;
        losses.push({ path: error.path, problem: error.message });
      }
    }
    return losses;
  }

  private save(): string | undefined {
    try {
      return this.core.rules.codec && JSON.stringify(this.core.stateData());
    } catch {
      // In the middle of a rule, the state need not be fit for its codec.
      return undefined;
    }
  }
}
