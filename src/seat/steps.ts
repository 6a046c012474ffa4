import type { AnyEvent } from '../model/any-game.js';
import type { BattleView } from '../model/views.js';
import { applyPatch, freeze } from './patch.js';
import type { Step } from './protocol.js';

// A side that acts together is asked again after each action, with a request for each of its actors.
// So a step names those requests once, in short, for both its events and its view.

export function eventsOf({ events = [] }: Step): AnyEvent[] {
  return events.flatMap(({ also, ...event }) => [
    event,
    ...(also ?? []).map((actor, at) => ({
      ...event,
      id: (event as { id: number }).id + at + 1,
      actor,
    })),
  ]) as AnyEvent[];
}

/** What a step's patch starts from: the last view, with the requests that the step has opened. */
export function baseOf(
  view: BattleView | undefined,
  events: readonly AnyEvent[],
): BattleView | undefined {
  const opened = events.flatMap(({ type, round, ...request }) =>
    type === 'request' ? request : [],
  );
  if (!view || !opened.length) return view;
  return Object.freeze({
    ...view,
    requests: Object.freeze([...view.requests, ...freeze(opened)]),
  }) as BattleView;
}

export const viewAfter = (view: BattleView | undefined, step: Step, events = eventsOf(step)) =>
  applyPatch(baseOf(view, events), step.patch);
