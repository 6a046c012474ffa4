import type { Id } from '../model/game.js';
import type { Core } from '../round/port.js';
import { view } from '../view/view.js';
import { textOf } from './text.js';

/**
 * What a side has to go on, as text. It leaves out ids, clocks, and how far other sides have got
 * with their answers, which would only tell apart futures that are alike.
 */
export function situationOf(core: Core, side: Id): string {
  const { state, round, stage, time, order, actors, requests } = view(core, side);
  return textOf(
    [
      [state, round, stage, time, order],
      actors.map((actor) => ({
        ...actor,
        queued: actor.queued?.map(({ action }) => action),
        committed: actor.side === side && actor.committed,
      })),
      requests
        .filter((request) => request.side === side)
        .map(({ kind, actor, options, cause }) => [kind, actor, options, cause?.action]),
    ],
    core.rules.frozen,
  );
}
