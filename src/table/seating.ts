import type { Id } from '../model/game.js';
import type { Standing } from '../seat/protocol.js';
import { nextBulletin, type Bulletin } from './bulletin.js';
import type { Connection } from './connection.js';
import type { Story } from './story.js';

/** What holds for a side now, apart from who else is there. */
export type Report = Omit<Standing, 'others'> & { menu: readonly string[] };

/** Who sits at a table, and what each side has been allowed to hear. */
export class Seating {
  readonly connections = new Set<Connection>();
  /** Each side that has sat, and whether it is connected. */
  readonly presence: Map<Id, boolean>;
  private readonly bulletins = new Map<Story, Bulletin>();

  constructor(
    sat: readonly Id[],
    private readonly opened: number,
    private readonly version: number,
  ) {
    this.presence = new Map(sat.map((side) => [side, false]));
  }

  /** Looks whether a side is there. Returns whether that has changed. */
  recount(side: Id): boolean {
    const isThere = [...this.connections].some(
      (each) => each.isPresent && each.story.side === side,
    );
    const changed = isThere !== !!this.presence.get(side);
    this.presence.set(side, isThere);
    return changed;
  }

  /** Sends a seat what it lacks of all that has been stored. */
  catchUp(connection: Connection): void {
    const bulletin = this.bulletins.get(connection.story);
    if (bulletin) connection.update(bulletin, false);
  }

  /** Notes what the seats may hear once the battle, as it is now, is stored. What it returns tells them. */
  prepare(reportOf: (side: Id) => Report): () => void {
    const next = new Map<Story, Bulletin>();
    for (const connection of this.connections) {
      const { story } = connection;
      connection.cover();
      if (next.has(story)) continue;
      const { menu, ...report } = reportOf(story.side);
      const others = [...this.presence].flatMap(([side, connected]) =>
        side === story.side ? [] : { side, connected },
      );
      const now = { count: story.steps.length, start: story.start, version: this.version, menu };
      next.set(
        story,
        nextBulletin(this.bulletins.get(story), this.opened, {
          ...now,
          standing: { ...report, others },
        }),
      );
    }
    return () => {
      for (const [story, bulletin] of next) this.bulletins.set(story, bulletin);
      for (const connection of [...this.connections]) {
        const bulletin = next.get(connection.story);
        if (bulletin && this.connections.has(connection)) connection.update(bulletin, true);
      }
    };
  }
}
