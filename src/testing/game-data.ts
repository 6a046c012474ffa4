import { copyData, pathTo } from '../data/json.js';
import { SaveError } from '../model/errors.js';
import type { Action } from '../model/game.js';
import { stateData } from '../round/copy/snapshot.js';
import type { Machine } from '../round/machine.js';
import { pathOf, Photo, type Spot } from './photo.js';
import { nameOf, rootsOf, type Root } from './roots.js';

/** Something that history would lose or share. */
export interface Loss {
  path: string;
  /** A sentence that starts with the path. */
  problem: string;
}

/** The game's data in one machine, as it was last seen. */
export class GameData {
  photo: Photo;
  /** With a codec, the state as that saves it. A cache or a sprite that it leaves out may change. */
  private saved: string | undefined;
  /** What has changed since it was last searched for losses. */
  private unsearched: Spot[];
  /** Objects that came in with a declared action, and are no part of the battle's own data. */
  private readonly guests = new Set<object>();

  constructor(private readonly m: Machine) {
    this.photo = new Photo(rootsOf(m));
    this.saved = this.save();
    this.unsearched = this.photo.news;
  }

  /** Takes the data as it is now for the way that it should be. */
  accept(): void {
    const roots = rootsOf(this.m);
    this.saved = this.save();
    if (this.photo.isOf(roots) && !this.photo.findChange()) return;
    this.photo = new Photo(roots, this.photo);
    this.unsearched = this.unsearched.concat(this.photo.news);
    for (const guest of this.guests)
      if (this.photo.spots.get(guest)?.root.group !== 'actions') this.guests.delete(guest);
  }

  /** What has changed since `accept`. */
  findChange(): { root: Root; path: string } | undefined {
    const { photo } = this;
    if (!this.m.rules.codec) return photo.findChange();
    if (this.save() === this.saved) return photo.findChange(({ root }) => root.group !== 'state');
    return photo.findChange() ?? { root: photo.roots[0]!, path: 'state' };
  }

  /** Notes the objects of an action that the battle did not hold `before` it was declared. */
  admit(action: Action, before: Photo): void {
    const given = new Photo([{ group: 'actions', value: action }], undefined, before);
    for (const object of given.spots.keys()) this.guests.add(object);
  }

  /** The path of a change to such an object, unless a rule has since made it a part of the state. */
  findEditedGuest(): string | undefined {
    if (!this.guests.size) return;
    if (!this.photo.findChange(({ object }) => this.guests.has(object))) return;
    const { spots } = new Photo(rootsOf(this.m), this.photo);
    const isStillGuest = ({ object }: Spot) =>
      this.guests.has(object) && (spots.get(object)?.root.group ?? 'actions') === 'actions';
    return this.photo.findChange(isStillGuest)?.path;
  }

  /** Searches what has changed since the last search. */
  findLosses(): Loss[] {
    const { codec } = this.m.rules;
    const losses: Loss[] = [];
    const roots = new Set<Root>();
    for (const { object } of this.unsearched) {
      const spot = this.photo.spots.get(object);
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
        copyData(isState ? stateData(this.m) : root.value, nameOf(root), isState);
      } catch (error) {
        if (!(error instanceof SaveError)) throw error;
        losses.push({ path: error.path, problem: error.message });
      }
    }
    return losses;
  }

  private save(): string | undefined {
    try {
      return this.m.rules.codec && JSON.stringify(stateData(this.m));
    } catch {
      // In the middle of a rule, the state need not be fit for its codec.
      return undefined;
    }
  }
}
