import { isList, isObject } from '../data/checks.js';
import { nameNow, type NameKind, type Renamings } from '../rules/renames.js';

/** Data that has not been checked yet. What is not as expected is left for the check to name. */
export type Loose = Record<string, unknown>;

/** Brings an object up to date in place. Returns `false` if it names something that was removed. */
export type Update = (item: Loose) => boolean;

export const objectsIn = (list: unknown): Loose[] => (isList(list) ? list.filter(isObject) : []);

/** Unlike `Number`, it never throws. */
export const numberIn = (value: unknown): number => (typeof value === 'number' ? value : NaN);

export const updates = (value: unknown, update: Update): boolean =>
  !isObject(value) || update(value);

export const PILES = ['draw', 'hand', 'reserved', 'discard', 'removed'] as const;

/** Renames the things that saves, recordings and carried actors all hold. */
export class Renamer {
  /** Something has been taken out of a list, so paths into it no longer hold. */
  hasRemoved = false;
  /** One object may stand in several places, and two names may have been swapped. */
  private readonly done = new Map<object, Loose>();

  constructor(
    private readonly renamings: Renamings,
    private readonly from: number,
  ) {}

  now(kind: NameKind, name: unknown): unknown {
    return typeof name === 'string' ? nameNow(this.renamings, this.from, kind, name) : name;
  }

  /** Updates the name under a key. Returns `false` if that was removed. */
  name(owner: object, key: string, kind: NameKind): boolean {
    const kept = this.done.get(owner) ?? {};
    this.done.set(owner, kept);
    if (!(key in kept)) {
      const now = (kept[key] = this.now(kind, (owner as Loose)[key]));
      if (now !== null && now !== undefined) (owner as Loose)[key] = now;
    }
    return kept[key] !== null || (owner as Loose)[key] === null;
  }

  /** Updates each item of the list under a key, and takes out those that are gone. */
  list(owner: Loose, key: string, update: Update): void {
    const list = owner[key];
    if (!isList(list)) return;
    const kept = list.filter((item) => updates(item, update));
    if (kept.length === list.length) return;
    owner[key] = kept;
    this.hasRemoved = true;
  }

  /** An action or a card. */
  readonly feat: Update = (item) => this.name(item, 'feat', 'feats');

  readonly effect: Update = (effect) =>
    this.name(effect, 'kind', 'effects') &&
    updates(effect.until, (until) => this.name(until, 'stage', 'stages'));

  /** Anything that has an `action`. It outlasts its `cause`, which is only history. */
  readonly withAction: Update = (item) => {
    if (!updates(item.cause, this.withAction)) delete item.cause;
    return updates(item.action, this.feat);
  };

  readonly input: Update = (input) => {
    if (isObject(input.actor)) this.list(input.actor, 'deck', this.feat);
    return this.withAction(input);
  };

  /** The `deck` and `resources` of an actor. */
  belongings(owner: Loose): void {
    if (isObject(owner.deck)) for (const pile of PILES) this.list(owner.deck, pile, this.feat);
    this.amounts(owner, 'resources');
  }

  /** Resources that have become one are added up. */
  amounts(owner: Loose, key: string): void {
    const amounts = owner[key];
    if (!isObject(amounts)) return;
    const renamed = new Map<unknown, unknown>();
    for (const [name, amount] of Object.entries(amounts)) {
      const now = this.now('resources', name);
      if (now !== null)
        renamed.set(now, renamed.has(now) ? numberIn(renamed.get(now)) + numberIn(amount) : amount);
    }
    owner[key] = renamed.size ? Object.fromEntries(renamed) : undefined;
  }
}
