import type { Battle } from '../battle.js';
import { INTERNALS } from '../data/internals.js';
import type { AnyEvent } from '../model/any-game.js';
import type { Id } from '../model/game.js';
import type { Core } from '../round/port.js';
import { observe } from '../session/observe.js';
import { Log } from './log.js';
import { OrderWatch, type OrderChange } from './order-changes.js';
import { eventText } from './words.js';

interface Entry {
  key: number;
  at: number;
  round: number;
}

export interface EventEntry extends Entry {
  event: AnyEvent;
  /** Written when the event came, since a target or a cue may be an object that changes later. */
  text: string;
  /** The event as the side that the log was last filtered by sees it. */
  seen?: { side: Id; event: AnyEvent | undefined; text: string };
}

export interface ChangeEntry extends Entry, OrderChange {
  stage: unknown;
}

/** Listens to a battle, and keeps what the battle itself does not: its events and edits of order. */
export class Watch {
  readonly events = new Log<EventEntry>();
  readonly changes = new Log<ChangeEntry>();
  private readonly causes = new WeakMap<AnyEvent, OrderChange>();
  private watched: Core | undefined;
  private readonly unwatch: () => void;
  private lastKey = 0;

  constructor(
    private readonly battle: Battle,
    private readonly changed: () => void,
  ) {
    battle.on('event', this.onEvent).on('change', this.onChange);
    const { session } = battle[INTERNALS];
    this.unwatch = observe(session, new OrderWatch(session, this.onEdit));
    this.follow();
  }

  stop(): void {
    this.battle.off('event', this.onEvent).off('change', this.onChange);
    this.unwatch();
  }

  private readonly onEvent = (event: AnyEvent): void => {
    this.follow();
    const cause = this.causes.get(event);
    const text = cause ? `${cause.edit} · by ${cause.rule}` : eventText(event);
    this.events.add({ ...this.place(), round: event.round, event, text });
    this.changed();
  };

  private readonly onChange = (): void => {
    this.follow();
    this.changed();
  };

  private readonly onEdit = (change: OrderChange): void => {
    // What redo and seek play again comes before their `change`, and is in the log already.
    if (this.watched !== this.battle[INTERNALS].session.core) return;
    if (change.event) this.causes.set(change.event, change);
    const place = this.place();
    // One that sent no event lies after the position that it was made at.
    const at = place.at + (change.event ? 0 : 0.5);
    this.changes.add({ ...change, ...place, at, stage: this.battle.stage });
  };

  private place(): Entry {
    const { journal, round } = this.watched!;
    return { key: ++this.lastKey, at: journal.moment, round: round.number };
  }

  /** Undo and seek put another machine in the battle. Both send `change` before it plays. */
  private follow(): void {
    const { battle, watched } = this;
    const { core } = battle[INTERNALS].session;
    const logs = [this.events, this.changes];
    if (core !== watched) {
      this.watched = core;
      for (const log of logs) log.moveTo(core.journal.moment);
    }
    if (!battle.replaying) for (const log of logs) log.dropFuture();
  }
}
