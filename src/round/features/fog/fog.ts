import type { SavedSight } from '../../../format/current.js';
import type { Id } from '../../../model/game.js';
import type { BattleView } from '../../../model/views.js';
import { ALL_BUT_REQUESTS, ALL_EVENTS, endsRound, type Wanted } from '../../core/event-types.js';
import { actorActionOf } from '../../core/records.js';
import type { FogSlot } from '../../core/slots.js';
import { noteActivity } from './activity.js';
import { throughFog } from './filter.js';
import { glimpse, type Cue, type Glimpse } from './glimpses.js';
import type { FogHost } from './host.js';
import { look, newNotes, type Look, type StepNotes } from './look.js';
import { Sight } from './sight.js';
import { amongThoseWhoStay, standingOf } from './standing.js';
import type { JudgedEvent } from './verdicts.js';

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
  private notes: StepNotes | undefined = undefined;
  /** No event is judged, and a side's sight is worked out only when someone asks for it. */
  private isDozing = false;
  /**
   * How often all that the rules of the fog could have read had changed when they were last asked;
   * or nothing, if they also read how far play has got.
   */
  private askedAt: number | undefined = undefined;
  private rosterRevision = -1;
  private effectsRevision = -1;
  private lastRequest = -1;

  constructor(private readonly host: FogHost) {}

  /** Starts from what a save holds, or else as if each side had just been sent its view. */
  begin(saved?: SavedSight[]): void {
    for (const each of saved ?? [])
      this.sights.set(each.side, new Sight(this.host, each.side, each));
    for (const sight of this.addSides()) sight.catchUp();
  }

  /** For a copy whose events nobody will see, such as one of a bot's futures. */
  doze(): void {
    this.isDozing = true;
  }

  save(): SavedSight[] {
    if (this.isDozing) this.addSides();
    return [...this.sights.keys()].map((side) => this.sightOf(side)!.save());
  }

  /** Whether a side sees an actor that is in the battle. */
  shows(side: Id, actor: Id): boolean {
    return !!this.sightOf(side)?.known.has(actor);
  }

  /** A view without what its side does not see. */
  filter(view: BattleView): BattleView {
    return throughFog(this.host, view, this.sightOf(view.side));
  }

  widen(wanted: Readonly<Wanted>): Readonly<Wanted> {
    if (this.isDozing) return wanted;
    return wanted.request ? ALL_EVENTS : ALL_BUT_REQUESTS;
  }

  beforePlay(): void {
    if (this.lastRequest >= 0 || this.isDozing) return;
    this.lastRequest = this.host.requests.lastId;
    for (const sight of this.sights.values()) noteActivity(this.host, sight, []);
  }

  noteCue(cue: Cue): void {
    if (this.isDozing) return;
    const { subject } = this.host.calls;
    const task = this.host.frames.present?.task;
    const action = task && actorActionOf(task);
    const seen = new Map<Sight, Glimpse | undefined>();
    for (const sight of this.sights.values())
      if (sight.side !== subject?.side)
        seen.set(sight, glimpse(sight, cue, subject, action, task?.actor));
    (this.notes ??= newNotes()).glimpses.set(cue, seen);
  }

  beforeEdit(movesOn = false, isSort = false): (() => void) | undefined {
    if (this.isDozing) return;
    const { events } = this.host.journal;
    const [from, before] = [events.length, standingOf(this.host, isSort)];
    return () => {
      if (events.length === from) return;
      const after = standingOf(this.host, isSort);
      const change = movesOn ? amongThoseWhoStay(before, after) : { before, after };
      for (const event of events.slice(from)) (this.notes ??= newNotes()).edits.set(event, change);
    };
  }

  judge(from: number): void {
    if (this.isDozing) return;
    const { journal, calls, roster, effects, requests } = this.host;
    const changes = calls.changes + roster.revision;
    const mustAsk = changes !== this.askedAt;
    const hasEffectNews = mustAsk || effects.revision !== this.effectsRevision;
    if (!hasEffectNews && journal.events.length === from && requests.lastId === this.lastRequest)
      return;
    const { readsOfPlay } = calls;
    const step = { events: journal.events.slice(from), notes: this.notes, mustAsk, hasEffectNews };
    this.addSides();
    const looks = [...this.sights.values()].map((sight) => look(this.host, sight, step));
    const readPlay = calls.readsOfPlay !== readsOfPlay;
    if (mustAsk || readPlay) this.askedAt = readPlay ? undefined : changes;
    this.effectsRevision = effects.revision;
    this.lastRequest = requests.lastId;
    this.notes = undefined;
    this.write(from, step.events, looks);
  }

  /** Puts the verdicts on a step's events, and those who have come and gone around them. */
  private write(from: number, events: JudgedEvent[], looks: Look[]): void {
    const { journal, round, barriers } = this.host;
    const [first, last]: [JudgedEvent[], JudgedEvent[]] = [[], []];
    events.forEach((event, at) => {
      const seenBy: JudgedEvent['seenBy'] = [];
      for (const { side, verdicts } of looks) {
        const seen = verdicts[at];
        if (seen) seenBy.push(seen === event ? [side] : [side, seen]);
      }
      event.seenBy = seenBy;
    });
    for (const { side: to, appeared, vanished } of looks) {
      for (const [actor, side] of appeared) {
        first.push({ type: 'appeared', round: round.number, actor, side, to, seenBy: [[to]] });
        // Its own side may still undo, or the refusal would tell of a watcher that it does not see.
        barriers.noteSide(side);
      }
      for (const actor of vanished)
        last.push({ type: 'vanished', round: round.number, actor, to, seenBy: [[to]] });
    }
    const isEnd = events.length > 0 && endsRound(events.at(-1)!);
    if (first.length || last.length) {
      // A round's first and last events stay its first and last.
      const opening = events.splice(0, events[0]?.type === 'roundStart' ? 1 : 0);
      const ending = events.splice(events.length - Number(isEnd));
      journal.replaceFrom(from, [...opening, ...first, ...events, ...last, ...ending]);
    }
    if (!isEnd) return;
    this.forgetDeparted();
    this.forgetEmptySides();
  }

  private sightOf(side: Id): Sight | undefined {
    if (this.isDozing) {
      this.addSides();
      this.sights.get(side)?.catchUp();
    }
    return this.sights.get(side);
  }

  /** Gives a sight to each side that has none yet, and returns those. */
  private addSides(): Sight[] {
    const { rules, roster } = this.host;
    const added: Sight[] = [];
    if (roster.revision === this.rosterRevision) return added;
    this.rosterRevision = roster.revision;
    const add = (side: Id) => {
      if (this.sights.has(side)) return;
      added.push(new Sight(this.host, side));
      this.sights.set(side, added.at(-1)!);
    };
    rules.fog!.spectators!.forEach(add);
    for (let actor = roster.list.first; actor; actor = actor.next)
      if (actor.side !== actor.prev?.side) add(actor.side);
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
