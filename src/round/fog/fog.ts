import { isSameData } from '../../data/checks.js';
import type { SavedSight } from '../../format/current.js';
import type { AnyEvent } from '../../model/any-game.js';
import type { ActorAction, Id } from '../../model/game.js';
import { endsRound } from '../event-types.js';
import type { Machine } from '../machine.js';
import { actorActionOf } from '../records.js';
import { Sight } from './sight.js';
import {
  amongThoseWhoStay,
  isReordered,
  standingOf,
  type Change,
  type Standing,
} from './standing.js';
import { judgeEvent, type StepSeen } from './verdicts.js';

/** An event with its verdicts: each side that sees it, and how, if that is not as it is. */
export type JudgedEvent = AnyEvent & { seenBy?: ([side: Id] | [side: Id, seen: AnyEvent])[] };

/**
 * Judges after each step what every side sees, and writes the verdicts on that step's events.
 * Only a game with `fog` has this part. It changes nothing in play, and counts no moments.
 */
export class FogPart {
  readonly sights = new Map<Id, Sight>();
  /** The order as it stood after the last step, to tell whose view of it has changed. */
  private standing: Standing | undefined = undefined;
  /** For each `orderChanged` of this step that an edit made, the order around that edit alone. */
  private readonly edits = new Map<AnyEvent, Change>();

  constructor(private readonly m: Machine) {}

  /** Starts from what a save holds, or else as if each side had just been sent its view. */
  begin(saved?: SavedSight[]): void {
    for (const each of saved ?? []) this.sights.set(each.side, new Sight(this.m, each.side, each));
    for (const sight of this.addSides()) {
      for (const actor of this.m.roster.list)
        if (sight.sees(actor)) sight.known.set(actor.id, actor.side);
      sight.noteEffects();
    }
    this.standing = standingOf(this.m);
  }

  /** Call what it returns once the edit of the order has been made. */
  beforeEdit(): () => void {
    const { events } = this.m.journal;
    const [from, before] = [events.length, standingOf(this.m)];
    return () => {
      const change = { before, after: standingOf(this.m) };
      for (const event of events.slice(from)) this.edits.set(event, change);
    };
  }

  /** Judges the step that has added the journal's events from index `from` on. */
  judge(from: number): void {
    const { journal, round, barriers } = this.m;
    const events: JudgedEvent[] = journal.events.splice(from);
    const change = amongThoseWhoStay(this.standing, (this.standing = standingOf(this.m)));
    const [first, last]: [JudgedEvent[], JudgedEvent[]] = [[], []];
    this.addSides();
    for (const event of events) event.seenBy = [];
    for (const sight of this.sights.values()) {
      const { side: to } = sight;
      const { appeared, vanished } = this.look(sight, events, change);
      for (const [actor, side] of appeared) {
        first.push({ type: 'appeared', round: round.number, actor, side, to, seenBy: [[to]] });
        // Its own side may still undo, or the refusal would tell of a watcher that it does not see.
        barriers.noteSide(side);
      }
      for (const actor of vanished)
        last.push({ type: 'vanished', round: round.number, actor, to, seenBy: [[to]] });
    }
    this.edits.clear();
    // A round's first and last events stay its first and last.
    const opening = events.splice(0, events[0]?.type === 'roundStart' ? 1 : 0);
    const ending = events.splice(events.length - Number(events.slice(-1).some(endsRound)));
    for (const event of [opening, first, events, last, ending].flat()) journal.events.push(event);
    if (ending.length) this.forgetDeparted();
  }

  /** Brings one side's sight up to date, and gives it its verdicts. */
  private look(sight: Sight, events: JudgedEvent[], change: Change) {
    const { known, departed } = sight;
    const was = new Map(known);
    const comers = new Set(events.flatMap((event) => (event.type === 'joined' ? event.actor : [])));
    known.clear();
    for (const actor of this.m.roster.list) if (sight.sees(actor)) known.set(actor.id, actor.side);
    // Those who join or leave are told of by those events, if the side sees them.
    const told = new Map([...was, ...[...known].filter(([id]) => !comers.has(id))]);
    const appeared = [...told].filter(([id]) => !was.has(id));
    for (const event of events) {
      if (event.type === 'left' && told.has(event.actor))
        departed.set(event.actor, told.get(event.actor)!);
    }

    const step: StepSeen = {
      watches: (id) => departed.has(id!) || (told.has(id!) && known.has(id!)),
      reordered: (event) =>
        isReordered(this.edits.get(event) ?? change, (id) => was.has(id) && known.has(id)),
      seesAction: (id) => {
        const whole = this.actionWithId(id, events);
        return !!whole && step.watches(whole.actor) && !!sight.action(whole);
      },
    };
    let lastCue;
    for (const event of events) {
      const verdict = this.trackRoster(event, sight, told) ?? judgeEvent(event, sight, step);
      if (!verdict) continue;
      const seen = bare(verdict);
      if (seen.type === 'cue') lastCue = seen;
      const isAsItIs = seen.type !== 'cue' && isSameData(seen, bare(event));
      event.seenBy!.push(isAsItIs ? [sight.side] : [sight.side, seen]);
    }
    // Or it would tell of cues that the side does not get.
    delete lastCue?.together;

    const vanished = [...told.keys()].filter((id) => !known.has(id));
    sight.noteEffects();
    for (const id of known.keys()) departed.delete(id);
    return { appeared, vanished };
  }

  /** The verdict on an actor's coming, going or changing sides: `false` if the side does not see it. */
  private trackRoster(
    event: AnyEvent,
    sight: Sight,
    told: Map<Id, Id>,
  ): AnyEvent | false | undefined {
    const { known, departed } = sight;
    if (event.type === 'joined') {
      // One that has left again in the same step cannot be asked about.
      const isGone = !this.m.roster.find(event.actor);
      const sees =
        known.has(event.actor) || event.side === sight.side || (isGone && !this.m.rules.fog!.actor);
      if (sees) told.set(event.actor, event.side);
      if (sees && isGone) departed.set(event.actor, event.side);
      else departed.delete(event.actor);
      return sees && event;
    }
    if (event.type === 'left') return told.delete(event.actor) && event;
    // A side always learns that it has lost an actor.
    if (event.type === 'actorChanged' && told.get(event.actor) === sight.side) return event;
  }

  private actionWithId(id: number, events: AnyEvent[]): ActorAction | undefined {
    const { actions, waits, beats, queue } = this.m;
    const frames = [
      actions.frame,
      ...waits.stack.map(({ frame }) => frame),
      ...(beats?.frames ?? []),
    ];
    const task = frames.find((frame) => frame?.task.id === id)?.task ?? queue.find(id);
    if (task) return actorActionOf(task);
    return events.find((event) => 'action' in event && event.id === id) as ActorAction | undefined;
  }

  /** Gives a sight to each side that has none yet, and returns those. */
  private addSides(): Sight[] {
    const { rules, roster } = this.m;
    const added = [];
    for (const side of [
      ...(rules.fog!.spectators ?? []),
      ...roster.list.toArray().map(({ side }) => side),
    ]) {
      if (this.sights.has(side)) continue;
      const sight = new Sight(this.m, side);
      this.sights.set(side, sight);
      added.push(sight);
    }
    return added;
  }

  /** At a round's end, only those with an action still to play can come up again. */
  private forgetDeparted(): void {
    const stillActing = new Set(this.m.queue.all().map(({ actor }) => actor.id));
    for (const { departed } of this.sights.values()) {
      for (const id of departed.keys()) if (!stillActing.has(id)) departed.delete(id);
    }
  }
}

function bare({ seenBy, ...event }: JudgedEvent): AnyEvent {
  return event;
}
