import { isId, isList, isObject, need, needKeys, needRule } from '../data/checks.js';
import type { ScoreContext } from '../model/context.js';
import type { ActorOf, GameTypes, Id } from '../model/game.js';
import { emptyShapes } from './shapes.js';
import type { Ordering, OrderHost, Strategy } from './strategy.js';

/**
 * The settings of {@link byLineup}.
 * @category Order
 */
export interface LineupOptions<G extends GameTypes = GameTypes> {
  /**
   * The round's turns, in order. Each entry is an id; an array of ids, whose turns open together;
   * or `{ pick }`, for one turn of whichever of those actors their side activates. An id may come
   * several times, and one that is not in the battle is ignored.
   */
  lineup: (ctx: Omit<ScoreContext<G>, 'actor'>) => readonly (
    | ActorOf<G>
    | readonly ActorOf<G>[]
    | {
        /** Actors of one side. Each is picked at most once in a round. */
        pick: readonly ActorOf<G>[];
      }
  )[];
}

/** The turns of `byLineup`, which adds the part that fills its picks. */
export function lineupStrategy<G extends GameTypes>(options: LineupOptions<G>): Strategy {
  needKeys('byLineup', options, ['lineup']);
  const { lineup } = options as unknown as LineupOptions;
  needRule('lineup', lineup);
  return {
    name: 'byLineup',
    shapes: emptyShapes,
    open: (host) => open(host, lineup),
  };
}

type Entry = Id | readonly Id[] | { pick: readonly Id[] };

function open(host: OrderHost, lineup: LineupOptions['lineup']): Ordering {
  function read(ctx: ScoreContext): readonly Entry[] {
    const entries: unknown = lineup(ctx);
    need(isList(entries), 'A lineup', 'an array', entries);
    for (const entry of entries) {
      const ids = isObject(entry) ? entry.pick : isList(entry) ? entry : [entry];
      need(
        isList(ids) && ids.every(isId),
        'An entry of a lineup',
        'an id, an array of ids or { pick: ids }',
        entry,
      );
      if (!isObject(entry)) continue;
      const sides = new Set(ids.flatMap((id) => host.find(id)?.side ?? []));
      if (sides.size > 1)
        throw new TypeError('The actors of a pick must be of one side, which picks among them.');
    }
    return entries as Entry[];
  }

  return {
    name: 'byLineup',
    repeats: true,
    layOut() {
      // If the rule throws, everyone still gets a turn.
      const entries = host.ask('lineup', undefined, read) ?? host.actors().map(({ id }) => id);
      entries.forEach((entry, at) => {
        if (isObject(entry)) return host.addPick((entry as { pick: Id[] }).pick);
        for (const id of isList(entry) ? entry : [entry]) {
          const actor = host.find(id);
          if (actor) host.addTurn(actor, isList(entry) ? at + 1 : 0);
        }
      });
    },
    join: () => false,
    save: () => ({}),
  };
}
