import type { AnyEvent } from '../../../model/any-game.js';
import type { Id } from '../../../model/game.js';
import type { FogHost } from './host.js';
import type { Sight } from './sight.js';

/** Who comes into a side's sight in one step, and who goes out of it. */
export class Comings {
  /** Those of whom the side has been told so far, each with its side. */
  readonly told: Map<Id, Id>;
  readonly appeared: (readonly [Id, Id])[] = [];

  /** The sight is up to date, and `was` is whom it knew before. */
  constructor(
    private readonly host: FogHost,
    private readonly sight: Sight,
    was: ReadonlyMap<Id, Id>,
    private readonly glimpsed: ReadonlyMap<Id, Id>,
    events: readonly AnyEvent[],
  ) {
    const told = (this.told = new Map(was));
    // Those who join or leave are told of by those events, if the side sees them.
    const comers = new Set(events.flatMap((event) => (event.type === 'joined' ? event.actor : [])));
    const tell = (side: Id, id: Id) => {
      if (comers.has(id)) return;
      if (!told.has(id)) this.appeared.push([id, side]);
      told.set(id, side);
    };
    sight.known.forEach(tell);
    for (const [id, side] of glimpsed) if (!told.has(id)) tell(side, id);
    for (const event of events) {
      if (event.type === 'left' && told.has(event.actor))
        sight.departed.set(event.actor, told.get(event.actor)!);
    }
  }

  /** The verdict on an actor's coming, going or changing sides: `false` if the side does not see it. */
  judge(event: AnyEvent): AnyEvent | false | undefined {
    const { host, sight, told } = this;
    if (event.type === 'joined') {
      // One that has left again in the same step cannot be asked about.
      const isGone = !host.roster.find(event.actor);
      const sees =
        sight.known.has(event.actor) ||
        this.glimpsed.has(event.actor) ||
        event.side === sight.side ||
        (isGone && !host.rules.fog!.actor);
      if (sees) told.set(event.actor, event.side);
      if (sees && isGone) sight.departed.set(event.actor, event.side);
      else sight.departed.delete(event.actor);
      return sees && event;
    }
    if (event.type === 'left') return told.delete(event.actor) && event;
    // A side always learns that it has lost an actor.
    if (event.type === 'actorChanged' && told.get(event.actor) === sight.side) return event;
  }

  /** Call it once the events have been judged. */
  vanished(): Id[] {
    const { known } = this.sight;
    return [...this.told.keys()].filter((id) => !known.has(id));
  }
}
