import { copyLoosely } from '../../../data/deep-copy.js';
import type { Context } from '../../../model/context.js';
import { LimitError } from '../../../model/errors.js';
import type { DropReason } from '../../../model/events.js';
import type { Card } from '../../../model/game.js';
import type { Deck } from '../../../piles/deck.js';
import type { Rulebook } from '../../../rules/rulebook.js';
import type { Only } from '../../core/parts.js';
import type { Actor, Task } from '../../core/records.js';
import type { NoticesSlot } from '../../core/slots.js';
import { copyPiles, hasChanged, movesBetween } from './card-moves.js';

const watchesCards = ({ hooks, deck }: Rulebook) => !!(hooks.cardsMoved || deck?.events);

export const needsNotices = (rules: Rulebook): boolean =>
  watchesCards(rules) || !!rules.hooks.actionDropped;

/** All that notices can do to a battle. */
export interface NoticesHost {
  readonly rules: Rulebook;
  readonly round: Only<'round', 'number' | 'phase'>;
  readonly hooks: Only<'hooks', 'run'>;
  readonly journal: Only<'journal', 'emit' | 'report'>;
  readonly ctx: Context;
  corrects(correction: 'cardOrder' | 'promptNotices'): boolean;
}

/**
 * Tells the rules of dropped actions and moved cards. These happen in the middle of other work, so
 * their hooks wait until that is done. None waits beyond its step, so there is nothing to save.
 */
export class Notices implements NoticesSlot {
  private due: { hook: string; actor: Actor; run: () => unknown }[] = [];
  /** Each deck as it was last seen. Decks are plain arrays, so a move shows only by comparing. */
  private readonly seen = new Map<Actor, Deck<Card>>();

  constructor(private readonly host: NoticesHost) {}

  watch(actor: Actor): void {
    if (actor.deck && watchesCards(this.host.rules)) this.seen.set(actor, copyPiles(actor.deck));
  }

  dropped({ actor, action }: Task, reason: DropReason): void {
    const { actionDropped } = this.host.rules.hooks;
    if (!actionDropped || reason === 'over') return;
    this.due.push({
      hook: 'actionDropped',
      actor,
      run: () => actionDropped(this.host.ctx, action, reason),
    });
  }

  look(): void {
    const { rules, journal, ctx } = this.host;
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

  flush(): void {
    const { host } = this;
    this.look();
    const most = this.due.length + host.rules.steps;
    // The loop reaches what the hooks add.
    for (const [count, { hook, actor, run }] of this.due.entries()) {
      if (host.round.phase === 'over') break;
      if (count >= most) {
        host.journal.report(new LimitError(host.round.number, [], [hook], host.rules.steps));
        break;
      }
      host.hooks.run(hook, actor, run);
    }
    this.due = [];
  }

  /** While any effect is in force they run there anyway, so a hidden one would show in their `cause`. */
  areDue(): boolean {
    if (!this.host.corrects('promptNotices')) return false;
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
    if (changed.length > 1 && this.host.corrects('cardOrder'))
      changed.sort(([x], [y]) => x.serial - y.serial);
    return changed;
  }
}
