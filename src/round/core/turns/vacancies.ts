import { IntrusiveList, type ListNode } from '../../../lists/intrusive-list.js';
import { place } from '../../../lists/place.js';
import type { Id } from '../../../model/game.js';
import type { Turn } from '../records.js';

export interface Vacancy {
  actor: Id;
  /** How its turn stood: in the order's own place, pinned by an edit, begun and delayed, or open with its side. */
  was: 'ordered' | 'pinned' | 'delayed' | 'open';
  /** The group of its turn in a lineup. */
  group: number;
}

export interface TakenVacancy extends Vacancy {
  before: Turn | undefined;
  /** How many other vacancies in front of that turn were ahead of it. */
  countAhead: number;
}

interface Entry extends Vacancy, ListNode<Entry> {}

/**
 * The places of actors that left before their turns came, in case they rejoin. Each is filed under
 * the turn behind it, or under `undefined` at the end, and lapses when that turn comes. Those under
 * one turn keep the order in which they stood.
 *
 *   before:  A ⇄ B ⇄ C        B leaves:  A ⇄ (B) C        C is delayed too:  A ⇄ (B) D ⇄ C
 */
export class Vacancies {
  readonly before = new Map<Turn | undefined, IntrusiveList<Entry>>();

  /** Who may have one. Most newcomers have none, and need no search. */
  private readonly leavers = new Set<Id>();

  /** Files a vacancy right in front of a turn, behind any that are there. */
  add({ actor, was, group }: Vacancy, before: Turn | undefined): void {
    const entries = this.before.get(before) ?? new IntrusiveList<Entry>();
    this.leavers.add(actor);
    entries.push({ actor, was, group });
    this.before.set(before, entries);
  }

  /** A turn is about to give up its place in the turn list. */
  passOn(turn: Turn): void {
    const ahead = this.before.get(turn);
    if (!ahead) return;
    this.before.delete(turn);
    const behind = this.before.get(turn.next);
    // The few join the many, or a rout would take quadratic time.
    if (behind && behind.size > ahead.size) {
      while (ahead.last) place(behind, ahead.last, behind.first);
    } else {
      while (behind?.first) place(ahead, behind.first);
      this.before.set(turn.next, ahead);
    }
  }

  /** Two turns have taken each other's places. */
  exchange(x: Turn, y: Turn): void {
    const [ofX, ofY] = [this.before.get(x), this.before.get(y)];
    this.lapse(x);
    this.lapse(y);
    if (ofX) this.before.set(y, ofX);
    if (ofY) this.before.set(x, ofY);
  }

  lapse(turn: Turn): void {
    this.before.delete(turn);
  }

  /** Removes an actor's vacancy, and says where it was. Given the turn list, it is the foremost. */
  take(id: Id, coming?: IntrusiveList<Turn>): TakenVacancy | undefined {
    if (!this.leavers.has(id)) return;
    for (const before of coming ? [...coming.toArray(), undefined] : this.before.keys()) {
      const entries = this.before.get(before);
      if (!entries) continue;
      let countAhead = 0;
      for (let entry = entries.first; entry; entry = entry.next, countAhead++) {
        if (entry.actor !== id) continue;
        entries.remove(entry);
        return { actor: id, was: entry.was, group: entry.group, before, countAhead };
      }
    }
    this.leavers.delete(id);
  }

  /** A turn now stands in the place of a vacancy, and so behind those that were ahead of it. */
  fill({ before, countAhead }: TakenVacancy, turn: Turn): void {
    const entries = this.before.get(before)!;
    for (let count = 0; count < countAhead; count++) this.add(entries.shift()!, turn);
  }
}
