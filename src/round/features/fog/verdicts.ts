import { isSameData } from '../../../data/checks.js';
import { copyLoosely } from '../../../data/deep-copy.js';
import type { AnyEvent, AnyRequest } from '../../../model/any-game.js';
import type { Id } from '../../../model/game.js';
import { seenCue, type Cue } from './glimpses.js';
import type { Sight } from './sight.js';

/** An event with its verdicts: each side that sees it, and how, if that is not as it is. */
export type JudgedEvent = AnyEvent & { seenBy?: ([side: Id] | [side: Id, seen: AnyEvent])[] };

type EventOf<T> = Extract<AnyEvent, { type: T }>;

/** What else a verdict on one event needs to know of its step. */
export interface StepSeen {
  /** Whether the side is to see what this actor did in the step. */
  watches(actor: Id | undefined): boolean;
  /** Whether what this event reports has changed the order that the side sees. */
  reordered(event: AnyEvent): boolean;
  /** What it sees of the action with this id, for that action's cues. */
  seesAction(id: number): boolean;
  /** What it saw of a cue at the instant that it was made. */
  glimpsed(cue: Cue): Cue | undefined;
}

/** An event as a side sees it, if it does. It also notes what the side has now been told. */
export function judgeEvent(event: AnyEvent, sight: Sight, step: StepSeen): AnyEvent | undefined {
  switch (event.type) {
    case 'roundStart':
    case 'roundEnd':
    case 'stageStart':
    case 'stageEnd':
    case 'battleEnd':
      return event;
    case 'orderChanged':
      return step.reordered(event) ? event : undefined;
    case 'appeared':
    case 'vanished':
      return event.to === sight.side ? event : undefined;
    case 'joined':
    case 'left':
    case 'actorChanged':
    case 'committed':
    case 'uncommitted':
    case 'timeout':
    case 'turnSkipped':
    case 'turnDelayed':
    case 'turnResumed':
    case 'chosen':
    case 'cardsMoved':
      return step.watches(event.actor) ? event : undefined;
    case 'turnStart':
      if (!step.watches(event.actor)) return;
      sight.turns.push(event.actor);
      return event;
    case 'turnEnd': {
      const started = sight.turns.indexOf(event.actor);
      if (started >= 0) sight.turns.splice(started, 1);
      return started >= 0 || step.watches(event.actor) ? event : undefined;
    }
    case 'request':
      return step.watches(event.actor) || event.kind === 'activate'
        ? seenRequest(event, sight)
        : undefined;
    case 'declared':
    case 'actionStart':
    case 'actionEnd':
    case 'actionDropped':
      return judgeAction(event, sight, step);
    case 'cue':
      return judgeCue(event, sight, step);
    case 'effectAdded':
    case 'effectChanged':
    case 'effectEnded':
      return judgeEffect(event, sight, step);
  }
}

/** A request whose actor the side sees, or a side's pick. */
export function seenRequest<T extends AnyRequest>(request: T, sight: Sight): T | undefined {
  // That a side must pick, and how often, would tell others how many actors it has.
  if (request.kind === 'activate') return sight.seesAllOf(request.side) ? request : undefined;
  if (!request.cause) return request;
  const { cause: whole, ...rest } = request;
  const cause = sight.actorAction(whole);
  return (cause ? { ...rest, cause } : rest) as T;
}

function judgeAction(
  event: EventOf<'declared' | 'actionStart' | 'actionEnd' | 'actionDropped'>,
  sight: Sight,
  step: StepSeen,
): AnyEvent | undefined {
  const now = step.watches(event.actor) ? sight.action(event) : undefined;
  // A side that saw the start gets the end, but learns nothing more by it.
  const action = now ?? sight.actions.get(event.id);
  if (event.type === 'actionStart' && action) sight.actions.set(event.id, copyLoosely(action));
  else sight.actions.delete(event.id);
  if (!action) return;
  const cause = sight.actorAction(event.cause);
  if (now === event.action && cause?.action === event.cause?.action) return event;
  const seen = { ...event, action, cause };
  // A reason for fizzling may name what the side was not shown of the action.
  if (seen.type === 'actionDropped' && !isSameData(now, event.action)) delete seen.message;
  return seen;
}

/** A side gets a cue that it could see as it was made, or by the end of its step. */
function judgeCue(event: EventOf<'cue'>, sight: Sight, step: StepSeen): AnyEvent | undefined {
  const early = step.glimpsed(event);
  const seesActor = step.watches(event.actor);
  const isWhole = early && (early.actor !== undefined || !seesActor);
  const seesAction = () => event.id !== undefined && step.seesAction(event.id);
  const cue = isWhole ? early : (seenCue(event, sight, seesActor, seesAction()) ?? early);
  return cue && event.together ? { ...cue, together: true } : cue;
}

function judgeEffect(
  event: EventOf<'effectAdded' | 'effectChanged' | 'effectEnded'>,
  sight: Sight,
  step: StepSeen,
): AnyEvent | undefined {
  const { id, on } = event.effect;
  if (!step.watches(on)) return;
  const earlier = sight.effects.get(id);
  const effect =
    sight.effect(event.effect) ??
    (event.type === 'effectEnded' ? earlier && sight.withoutStrangers(earlier) : undefined);
  if (event.type === 'effectEnded') sight.effects.delete(id);
  else if (effect) sight.effects.set(id, effect);
  if (!effect) return;
  // Or it would tell of a change to what the side is not shown.
  if (event.type === 'effectChanged' && isSameData(effect, earlier)) return;
  // `'left'` would tell that a source which the side does not see has gone.
  const isLeak =
    event.type === 'effectEnded' &&
    event.reason === 'left' &&
    !effect.endsWithSource &&
    sight.known.has(on);
  return isLeak ? { ...event, effect, reason: 'removed' } : { ...event, effect };
}
