import type { Id } from '../../model/game.js';
import type { Turn } from '../records.js';

export interface Vacancy {
  actor: Id;
  /** How its turn stood: in the order's own place, pinned by an edit, or open with its side. */
  was: 'ordered' | 'pinned' | 'open';
}

/**
 * The places of actors that left before their turns came, in case they rejoin. Each is filed under
 * the turn behind it, or under `undefined` at the end, and lapses when that turn comes.
 *
 *   before:  A ⇄ B ⇄ C        B leaves:  A ⇄ (B) C        C is delayed too:  A ⇄ (B) D ⇄ C
 */
export class Vacancies {
  readonly before = new Map<Turn | undefined, Vacancy[]>();

  add(vacancies: Vacancy[], before: Turn | undefined): void {
    const others = this.before.get(before) ?? [];
    // The few join the many, or a rout would take quadratic time.
    const [few, many] =
      others.length < vacancies.length ? [others, vacancies] : [vacancies, others];
    for (const vacancy of few) many.push(vacancy);
    this.before.set(before, many);
  }

  /** A turn is about to give up its place in the turn list. */
  passOn(turn: Turn): void {
    const vacancies = this.before.get(turn);
    if (!vacancies) return;
    this.before.delete(turn);
    this.add(vacancies, turn.next);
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

  /** Removes an actor's vacancy, and says where it was. */
  take(id: Id): (Vacancy & { before: Turn | undefined }) | undefined {
    for (const [before, vacancies] of this.before) {
      const at = vacancies.findIndex(({ actor }) => actor === id);
      if (at >= 0) return { ...vacancies.splice(at, 1)[0]!, before };
    }
  }
}
