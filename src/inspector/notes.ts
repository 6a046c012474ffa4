import type { AnyEvent } from '../model/any-game.js';
import type { Id } from '../model/game.js';
import type { Core, Observer, Pending, Task } from '../round/port.js';
import { Log } from './log.js';
import { OrderWatch, type OrderChange } from './order-changes.js';
import { opensTogether, reasonFor } from './why.js';
import { eventText } from './words.js';

interface Entry {
  key: number;
  at: number;
  round: number;
}

/** What is known of a turn as it begins, and no longer once it is over. */
export interface Opening {
  why: string;
  stage: string | undefined;
  /** The order placed it, and no edit. */
  isInOrder: boolean;
  /** If other turns are open with it, inputs decide who acts first. */
  mayShare: boolean;
}

export interface EventEntry extends Entry {
  event: AnyEvent;
  /** Written when the event came, since a target or a cue may be an object that changes later. */
  text: string;
  /** The event as the side that the log was last filtered by sees it. */
  seen?: { side: Id; event: AnyEvent | undefined; text: string };
  opening?: Opening;
  /** For a declaration in the actor's own list: who made it. */
  madeBy?: Task['source'] | undefined;
}

export interface ChangeEntry extends Entry, OrderChange {
  stage: unknown;
}

/** What the game passed to `ctx.stat`. */
export interface StatRead {
  base: number;
  detail: unknown;
}

/** What a battle does not keep itself: its events, its edits of order and the bases of its stats. */
export class Notes {
  readonly events = new Log<EventEntry>();
  readonly changes = new Log<ChangeEntry>();
  /** The last read of each stat, by actor and name. */
  readonly reads = new Map<Id, Map<string, StatRead>>();
  /** The inspector is reading a stat itself. */
  isProbing = false;
  private readonly causes = new WeakMap<AnyEvent, OrderChange>();
  private readonly noted = new WeakSet<AnyEvent>();
  private lastKey = 0;

  /** An observer that takes notes of the machine that `holder` has at the time. */
  observerOf(holder: { readonly core: Core }): Observer {
    const order = new OrderWatch(holder, (change) => this.addChange(holder.core, change));
    return {
      rule: (call, run) => order.rule(call, run),
      edit: (edit, waited) => order.edit(edit, waited),
      readsStat: (name, actor, base, detail) => {
        if (this.isProbing) return;
        if (!this.reads.has(actor)) this.reads.set(actor, new Map());
        this.reads.get(actor)!.set(name, { base, detail });
      },
    };
  }

  /** Notes those of a machine's queued events that are new. */
  takeEvents(core: Core): void {
    const { events } = core.journal;
    let from = events.length;
    while (from && !this.noted.has(events[from - 1]!)) from--;
    for (const event of events.slice(from)) this.addEvent(core, event);
  }

  passOver(events: readonly AnyEvent[]): void {
    for (const event of events) this.noted.add(event);
  }

  cutAt(position: number): void {
    this.events.cutAt(position);
    this.changes.cutAt(position);
  }

  restart(isTrimmed: boolean): void {
    this.events.restart(isTrimmed);
    this.changes.restart(isTrimmed);
  }

  /** The actor of the last turn to begin in this round or stage that the order placed, and no edit. */
  lastInOrder(core: Core): Id | undefined {
    const { past } = this.events;
    for (let at = past.length - 1; at >= 0; at--) {
      const { event, round, opening } = past[at]!;
      if (round !== core.round.number || event.type === 'stageStart') return;
      if (opening?.isInOrder && 'actor' in event) return event.actor;
    }
  }

  private addEvent(core: Core, event: AnyEvent): void {
    this.noted.add(event);
    const cause = this.causes.get(event);
    const text = cause ? `${cause.edit} · by ${cause.rule}` : eventText(event);
    const entry: EventEntry = { ...this.place(core), round: event.round, event, text };
    if (event.type === 'turnStart' || event.type === 'turnResumed')
      entry.opening = this.openingOf(core, event.actor);
    else if (event.type === 'declared') {
      const queued = core.roster.find(event.actor)?.actions.last;
      entry.madeBy = queued && sourceOf(queued, event.id);
    } else if (event.type === 'left') this.reads.delete(event.actor);
    this.events.add(entry);
  }

  private openingOf(core: Core, id: Id): Opening {
    const turn = core.roster.find(id)?.turns.find(({ list }) => list !== core.turns.coming);
    return {
      why: turn ? reasonFor(core, turn, this.lastInOrder(core), this.changes.past) : '',
      stage: core.round.stage.name,
      isInOrder: !!turn && !turn.pinned,
      mayShare: opensTogether(core),
    };
  }

  private addChange(core: Core, change: OrderChange): void {
    if (change.event) this.causes.set(change.event, change);
    const place = this.place(core);
    // One that sent no event lies after the position that it was made at.
    const at = place.at + (change.event ? 0 : 0.5);
    this.changes.add({ ...change, ...place, at, stage: core.round.stage.name });
  }

  private place({ journal, round }: Core): Entry {
    return { key: ++this.lastKey, at: journal.moment, round: round.number };
  }
}

/** Looks from the end of an action list, where a new action is. */
function sourceOf(last: Pending, id: number): Task['source'] | undefined {
  for (let each: Pending | undefined = last; each; each = each.prev)
    if (each.id === id && each.kind === 'action') return each.source;
}
