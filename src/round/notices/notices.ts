import { copyLoosely } from '../../data/deep-copy.js';
import { LimitError } from '../../model/errors.js';
import type { DropReason } from '../../model/events.js';
import type { Card } from '../../model/game.js';
import type { Deck } from '../../piles/deck.js';
import type { Rulebook } from '../../rules/rulebook.js';
import { runHook } from '../effects/hooks.js';
import type { Machine } from '../machine.js';
import type { Actor, Task } from '../records.js';
import { copyPiles, hasChanged, movesBetween } from './card-moves.js';

const watchesCards = ({ hooks, deck }: Rulebook) => !!(hooks.cardsMoved || deck?.events);

export const needsNotices = (rules: Rulebook): boolean =>
  watchesCards(rules) || !!rules.hooks.actionDropped;

/**
 * Tells the rules of dropped actions and moved cards. These happen in the middle of other work, so
 * their hooks wait until that is done. None waits beyond its step, so there is nothing to save.
 */
export class Notices {
  private due: { hook: string; actor: Actor; run: () => unknown }[] = [];
  /** Each deck as it was last seen. Decks are plain arrays, so a move shows only by comparing. */
  private readonly seen = new Map<Actor, Deck<Card>>();

  constructor(private readonly m: Machine) {}

  watch(actor: Actor): void {
    if (actor.deck && watchesCards(this.m.rules)) this.seen.set(actor, copyPiles(actor.deck));
  }

  dropped({ actor, action }: Task, reason: DropReason): void {
    const { actionDropped } = this.m.rules.hooks;
    if (!actionDropped || reason === 'over') return;
    this.due.push({
      hook: 'actionDropped',
      actor,
      run: () => actionDropped(this.m.ctx, action, reason),
    });
  }

  /** Notes how cards have moved since the last look. */
  look(): void {
    const { rules, journal, ctx } = this.m;
    const { cardsMoved } = rules.hooks;
    for (const [actor, was] of this.changed()) {
      this.watch(actor);
      for (const { cards, from, to } of movesBetween(was, actor.deck!)) {
        const move = { actor: actor.id, cards, from, to };
        if (rules.deck?.events) {
          journal.emit('cardsMoved', {
            ...move,
            cards: copyLoosely(cards),
            side: actor.side,
            count: cards.length,
          });
        }
        if (cardsMoved)
          this.due.push({ hook: 'cardsMoved', actor, run: () => cardsMoved(ctx, move) });
      }
    }
  }

  /** Runs the hooks that are due, and those that they make due. */
  flush(): void {
    const { m } = this;
    this.look();
    const most = this.due.length + m.rules.steps;
    // The loop reaches what the hooks add.
    for (const [count, { hook, actor, run }] of this.due.entries()) {
      if (m.round.phase === 'over') break;
      if (count >= most) {
        m.journal.report(new LimitError(m.round.number, [], [hook], m.rules.steps));
        break;
      }
      runHook(m, hook, actor, run);
    }
    this.due = [];
  }

  /**
   * Whether hooks are to run before the present action or turn is put away. They do anyway while
   * any effect is in force, so without this a hidden effect would show in their `cause`.
   */
  areDue(): boolean {
    if (!this.m.corrects('promptNotices')) return false;
    this.look();
    return this.due.length > 0;
  }

  /** What breaking a loop drops is not told to the hooks, which could start it again. */
  forget(): void {
    this.look();
    this.due = [];
  }

  private changed(): [Actor, Deck<Card>][] {
    const changed: [Actor, Deck<Card>][] = [];
    for (const [actor, was] of this.seen) {
      if (actor.gone) this.seen.delete(actor);
      else if (hasChanged(was, actor.deck!)) changed.push([actor, was]);
    }
    // A copy of the battle has come to know its actors in another order.
    if (changed.length > 1 && this.m.corrects('cardOrder'))
      changed.sort(([x], [y]) => x.serial - y.serial);
    return changed;
  }
}
