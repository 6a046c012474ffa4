import { isSameData } from '../../../data/checks.js';
import type { SavedSight } from '../../../format/current.js';
import type { AnyEvent } from '../../../model/any-game.js';
import type { ActorAction, Id } from '../../../model/game.js';
import type { BattleView } from '../../../model/views.js';
import { endsRound } from '../../core/event-types.js';
import { actorActionOf } from '../../core/records.js';
import type { FogSlot } from '../../core/slots.js';
import { isAskedAgain, noteActivity } from './activity.js';
import { throughFog } from './filter.js';
import { glimpse, type Cue, type Glimpse } from './glimpses.js';
import type { FogHost } from './host.js';
import { Sight } from './sight.js';
import {
  amongThoseWhoStay,
  isReordered,
  standingOf,
  type Change,
  type Standing,
} from './standing.js';
import { judgeEvent, type JudgedEvent, type StepSeen } from './verdicts.js';

/**
 * Each summon may be a side of its own, so few sides without actors keep their sight: so many of
 * the first to join, who are likely the players, and as many of the last.
 */
const EMPTY_SIDES_KEPT = 50;

/**
 * Judges after each step what every side sees, and writes the verdicts on that step's events.
 * Only a game with `fog` has this part. It changes nothing in play, and counts no moments.
 */
export class FogPart implements FogSlot {
  private readonly sights = new Map<Id, Sight>();
  /** The order as it stood after the last step, to tell whose view of it has changed. */
  private standing: Standing | undefined = undefined;
  /** For each `orderChanged` of this step that an edit made, the order around that edit alone. */
  private readonly edits = new Map<AnyEvent, Change>();
  /** What each side saw of this step's cues as they were made. */
  private readonly glimpses = new Map<Cue, Map<Sight, Glimpse | undefined>>();

  constructor(private readonly host: FogHost) {}

  /** Starts from what a save holds, or else as if each side had just been sent its view. */
  begin(saved?: SavedSight[]): void {
    for (const each of saved ?? [])
      this.sights.set(each.side, new Sight(this.host, each.side, each));
    for (const sight of this.addSides()) {
      for (const actor of this.host.roster.list)
        if (sight.sees(actor)) sight.known.set(actor.id, actor.side);
      sight.noteEffects();
    }
    for (const sight of this.sights.values()) noteActivity(this.host, sight, []);
    this.standing = standingOf(this.host);
  }

  save(): SavedSight[] {
    return [...this.sights.values()].map((sight) => sight.save());
  }

  /** Whether a side sees an actor that is in the battle. */
  shows(side: Id, actor: Id): boolean {
    return !!this.sights.get(side)?.known.has(actor);
  }

  /** A view without what its side does not see. */
  filter(view: BattleView): BattleView {
    return throughFog(this.host, view, this.sights.get(view.side));
  }

  noteCue(cue: Cue): void {
    const { subject } = this.host.calls;
    const task = this.host.frames.present?.task;
    const action = task && actorActionOf(task);
    const seen = new Map<Sight, Glimpse | undefined>();
    for (const sight of this.sights.values())
      if (sight.side !== subject?.side)
        seen.set(sight, glimpse(sight, cue, subject, action, task?.actor));
    this.glimpses.set(cue, seen);
  }

  beforeEdit(): () => void {
    const { events } = this.host.journal;
    const [from, before] = [events.length, standingOf(this.host)];
    return () => {
      const change = { before, after: standingOf(this.host) };
      for (const event of events.slice(from)) this.edits.set(event, change);
    };
  }

  judge(from: number): void {
    const { journal, round, barriers } = this.host;
    const events: JudgedEvent[] = journal.events.slice(from);
    const change = amongThoseWhoStay(this.standing, (this.standing = standingOf(this.host)));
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
    this.glimpses.clear();
    // A round's first and last events stay its first and last.
    const opening = events.splice(0, events[0]?.type === 'roundStart' ? 1 : 0);
    const ending = events.splice(events.length - Number(events.slice(-1).some(endsRound)));
    journal.replaceFrom(from, [opening, first, events, last, ending].flat());
    if (!ending.length) return;
    this.forgetDeparted();
    this.forgetEmptySides();
  }

  /** Brings one side's sight up to date, and gives it its verdicts. */
  private look(sight: Sight, events: JudgedEvent[], change: Change) {
    const { known, departed } = sight;
    const was = new Map(known);
    const comers = new Set(events.flatMap((event) => (event.type === 'joined' ? event.actor : [])));
    known.clear();
    for (const actor of this.host.roster.list)
      if (sight.sees(actor)) known.set(actor.id, actor.side);
    // Those who join or leave are told of by those events, if the side sees them.
    const told = new Map([...was, ...[...known].filter(([id]) => !comers.has(id))]);
    const glimpsed = this.actorsGlimpsed(sight);
    for (const [id, side] of glimpsed) if (!comers.has(id) && !told.has(id)) told.set(id, side);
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
      glimpsed: (cue) => this.glimpses.get(cue)?.get(sight)?.cue,
    };
    const heard: AnyEvent[] = [];
    let lastCue;
    for (const event of events) {
      if (isAskedAgain(this.host, sight, event)) continue;
      const verdict =
        this.trackRoster(event, sight, told, glimpsed) ?? judgeEvent(event, sight, step);
      if (!verdict) continue;
      const seen = bare(verdict);
      heard.push(seen);
      if (seen.type === 'cue') lastCue = seen;
      const isAsItIs = seen.type !== 'cue' && isSameData(seen, bare(event));
      event.seenBy!.push(isAsItIs ? [sight.side] : [sight.side, seen]);
    }
    // Or it would tell of cues that the side does not get.
    delete lastCue?.together;

    const vanished = [...told.keys()].filter((id) => !known.has(id));
    sight.noteEffects();
    noteActivity(this.host, sight, heard);
    for (const id of known.keys()) departed.delete(id);
    return { appeared, vanished };
  }

  /** Those whom a side saw as they gave a cue in this step, each with its side. */
  private actorsGlimpsed(sight: Sight): Map<Id, Id> {
    const actors = new Map<Id, Id>();
    for (const [{ actor }, seen] of this.glimpses) {
      const side = seen.get(sight)?.actorSide;
      if (side !== undefined) actors.set(actor!, side);
    }
    return actors;
  }

  /** The verdict on an actor's coming, going or changing sides: `false` if the side does not see it. */
  private trackRoster(
    event: AnyEvent,
    sight: Sight,
    told: Map<Id, Id>,
    glimpsed: Map<Id, Id>,
  ): AnyEvent | false | undefined {
    const { known, departed } = sight;
    if (event.type === 'joined') {
      // One that has left again in the same step cannot be asked about.
      const isGone = !this.host.roster.find(event.actor);
      const sees =
        known.has(event.actor) ||
        glimpsed.has(event.actor) ||
        event.side === sight.side ||
        (isGone && !this.host.rules.fog!.actor);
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
    const { frames, queue } = this.host;
    const task = frames.all().find((frame) => frame.task.id === id)?.task ?? queue.find(id);
    if (task) return actorActionOf(task);
    return events.find((event) => 'action' in event && event.id === id) as ActorAction | undefined;
  }

  /** Gives a sight to each side that has none yet, and returns those. */
  private addSides(): Sight[] {
    const { rules, roster } = this.host;
    const added = [];
    for (const side of [
      ...(rules.fog!.spectators ?? []),
      ...roster.list.toArray().map(({ side }) => side),
    ]) {
      if (this.sights.has(side)) continue;
      const sight = new Sight(this.host, side);
      this.sights.set(side, sight);
      added.push(sight);
    }
    return added;
  }

  /** At a round's end, only those with an action still to play can come up again. */
  private forgetDeparted(): void {
    const stillActing = new Set(this.host.queue.all().map(({ actor }) => actor.id));
    for (const { departed } of this.sights.values()) {
      for (const id of departed.keys()) if (!stillActing.has(id)) departed.delete(id);
    }
  }

  private forgetEmptySides(): void {
    const { sights, host } = this;
    if (sights.size <= 2 * EMPTY_SIDES_KEPT) return;
    const actors = [...host.roster.list.toArray(), ...host.queue.all().map(({ actor }) => actor)];
    const present = new Set([
      ...(host.rules.fog!.spectators ?? []),
      ...actors.map(({ side }) => side),
    ]);
    const empty = [...sights.keys()].filter((side) => !present.has(side));
    for (const side of empty.slice(EMPTY_SIDES_KEPT, -EMPTY_SIDES_KEPT)) sights.delete(side);
  }
}

function bare({ seenBy, ...event }: JudgedEvent): AnyEvent {
  return event;
}
