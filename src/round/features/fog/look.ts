import { isSameData } from '../../../data/checks.js';
import type { AnyEvent } from '../../../model/any-game.js';
import type { ActorAction, Id } from '../../../model/game.js';
import { actorActionOf } from '../../core/records.js';
import { isAskedAgain, noteActivity } from './activity.js';
import { Comings } from './comings.js';
import type { Cue, Glimpse } from './glimpses.js';
import type { FogHost } from './host.js';
import type { Sight } from './sight.js';
import { isReordered, type Change } from './standing.js';
import { judgeEvent, type StepSeen } from './verdicts.js';

/** What was noted while a step was under way, since its end would not show it. */
export interface StepNotes {
  /** For each `orderChanged`, the order around the edit that sent it. */
  readonly edits: Map<AnyEvent, Change>;
  /** What each side saw of each cue as it was made. */
  readonly glimpses: Map<Cue, Map<Sight, Glimpse | undefined>>;
}

export const newNotes = (): StepNotes => ({ edits: new Map(), glimpses: new Map() });

/** A step that is to be judged. */
export interface Step {
  readonly events: readonly AnyEvent[];
  readonly notes: StepNotes | undefined;
  /** Who sees whom may have changed. */
  readonly mustAsk: boolean;
  /** What is seen of effects may have changed. */
  readonly hasEffectNews: boolean;
}

/** What one side gets of a step. */
export interface Look {
  readonly side: Id;
  /** For each event: that very event, another in its place, or nothing. */
  readonly verdicts: (AnyEvent | undefined)[];
  /** Each with its side. */
  readonly appeared: (readonly [Id, Id])[];
  readonly vanished: Id[];
}

/** Brings one side's sight up to date, and gives it its verdicts. */
export function look(host: FogHost, sight: Sight, step: Step): Look {
  const { events, notes } = step;
  const { departed, side, known: was } = sight;
  const hasMoved = step.mustAsk && sight.sweep();
  const glimpsed = notes && actorsGlimpsed(sight, notes);
  // Nearly always nobody has come or gone, and then there is nothing to compare.
  const comings =
    hasMoved ||
    events.some(isOfRoster) ||
    (glimpsed && [...glimpsed.keys()].some((id) => !was.has(id)))
      ? new Comings(host, sight, was, glimpsed ?? new Map(), events)
      : undefined;
  const verdicts = events.length ? verdictsOn(host, sight, step, was, comings) : [];

  if (step.hasEffectNews) sight.noteEffects();
  noteActivity(host, sight, verdicts);
  if (departed.size) for (const id of departed.keys()) if (sight.known.has(id)) departed.delete(id);
  return { side, verdicts, appeared: comings?.appeared ?? [], vanished: comings?.vanished() ?? [] };
}

function verdictsOn(
  host: FogHost,
  sight: Sight,
  { events, notes }: Step,
  was: ReadonlyMap<Id, Id>,
  comings: Comings | undefined,
): Look['verdicts'] {
  const { departed, known } = sight;
  const told = comings?.told ?? known;
  const seen: StepSeen = {
    watches: (id) => departed.has(id!) || (told.has(id!) && known.has(id!)),
    reordered: (event) =>
      isReordered(notes?.edits.get(event), (id) => was.has(id) && known.has(id)),
    seesAction(id) {
      const whole = actionWithId(host, id, events);
      return !!whole && seen.watches(whole.actor) && !!sight.action(whole);
    },
    glimpsed: (cue) => notes?.glimpses.get(cue)?.get(sight)?.cue,
  };
  let lastCue: Cue | undefined;
  const verdicts = events.map((event) => {
    if (isAskedAgain(host, sight, event)) return;
    const verdict = comings?.judge(event) ?? judgeEvent(event, sight, seen);
    if (!verdict) return;
    if (verdict.type === 'cue') return (lastCue = verdict);
    return isSameData(verdict, event) ? event : verdict;
  });
  // Or it would tell of cues that the side does not get.
  if (lastCue?.together) delete lastCue.together;
  return verdicts;
}

const isOfRoster = ({ type }: AnyEvent) =>
  type === 'joined' || type === 'left' || type === 'actorChanged';

/** Those whom a side saw as they gave a cue in this step, each with its side. */
function actorsGlimpsed(sight: Sight, notes: StepNotes): Map<Id, Id> | undefined {
  let actors: Map<Id, Id> | undefined;
  for (const [{ actor }, seen] of notes.glimpses) {
    const side = seen.get(sight)?.actorSide;
    if (side !== undefined) (actors ??= new Map()).set(actor!, side);
  }
  return actors;
}

function actionWithId(
  { frames, queue }: FogHost,
  id: number,
  events: readonly AnyEvent[],
): ActorAction | undefined {
  const task = frames.all().find((frame) => frame.task.id === id)?.task ?? queue.find(id);
  if (task) return actorActionOf(task);
  return events.find((event) => 'action' in event && event.id === id) as ActorAction | undefined;
}
