import type { AnyEvent, AnyEventFields } from '../../model/any-game.js';
import type { EventType } from '../../model/events.js';
import { ALL_EVENTS, endsRound, type Wanted } from './event-types.js';
import { handOut, handOutWithActor } from './hand-out.js';
import type { Parts } from './parts.js';
import type { Actor, Task } from './records.js';
import type { Sealed } from './sealed.js';

/**
 * What the battle has to tell: events, and an error. They only queue here, and are handed out
 * between steps, when the battle is whole.
 */
export class Journal {
  events: AnyEvent[] = [];
  /** How many of the events listeners have been given. */
  sentToListeners = 0;
  /** How many of the events a driver has taken. */
  takenByDriver = 0;
  /** Events that nobody wants are counted, but not built. */
  wanted: Readonly<Wanted> = ALL_EVENTS;
  /**
   * Counts events, inputs, errors and waits. A recording puts each input at its moment, so what a
   * released feature counts can never change.
   */
  moment = 0;
  /** The moment just before the last step that had something to tell. */
  stepBegan = 0;
  /** Cues from feats count apart, so that adding an animation keeps recordings valid. */
  featCues = 0;
  /** For the next driver call to throw. */
  error: Error | undefined = undefined;

  constructor(private readonly m: Pick<Parts, 'round' | 'frames' | 'calls' | 'fog'>) {}

  /** Says which events are worth building from here on. */
  want(wanted: Readonly<Wanted>): void {
    const { fog } = this.m;
    this.wanted = fog ? fog.widen(wanted) : wanted;
  }

  /** Makes this a place of its own for a recording, though nothing is to be told. */
  countMoment(count = 1): void {
    this.moment += count;
  }

  emit<T extends EventType>(type: T, fields?: AnyEventFields[T] & object): void {
    this.moment++;
    if (!this.wanted[type]) return;
    const round = this.m.round.number;
    const event = (fields ? { type, round, ...fields } : { type, round }) as AnyEvent;
    if (event.type === 'actionDropped') {
      event.action = handOut(event.action);
      event.cause = handOutWithActor(event.cause);
    }
    this.add(event);
  }

  // Hot paths pass `wanted`, as a look-up by a fixed name is much the faster.

  emitRound(type: 'roundStart' | 'roundEnd', wanted: boolean): void {
    this.moment++;
    if (wanted) this.add({ type, round: this.m.round.number });
  }

  emitActor(
    type: 'committed' | 'uncommitted' | 'timeout' | 'left' | Extract<EventType, `turn${string}`>,
    actor: Actor,
    wanted = this.wanted[type],
  ): void {
    this.moment++;
    if (wanted) this.add({ type, round: this.m.round.number, actor: actor.id });
  }

  emitAction(type: 'actionStart' | 'actionEnd', task: Task, wanted: boolean): void {
    this.moment++;
    if (!wanted) return;
    const { actor, id } = task;
    const action = handOut(task.action);
    const cause = handOutWithActor(task.cause);
    this.add({ type, round: this.m.round.number, actor: actor.id, id, action, cause });
  }

  emitDeclared(task: Task): void {
    this.moment++;
    if (!this.wanted.declared) return;
    const { actor, id } = task;
    const action = handOut(task.action);
    const cause = handOutWithActor(task.cause);
    const round = this.m.round.number;
    this.add({
      type: 'declared',
      round,
      actor: actor.id,
      side: actor.side,
      id,
      action,
      cause,
      ...secrecyOf(task),
    });
  }

  emitCue(cue: unknown): void {
    const { frames, calls, round } = this.m;
    const task = frames.present?.task;
    if (task?.state === 'started') this.featCues++;
    else this.moment++;
    if (!this.wanted.cue) return;
    const event = {
      type: 'cue' as const,
      round: round.number,
      actor: calls.subject?.id,
      id: task?.id,
      cue,
    };
    this.add(event);
    this.m.fog?.noteCue(event);
  }

  /** Keeps an error for the driver, so that the step can finish its own work. */
  report(error: Error): void {
    this.error ??= error;
    this.moment++;
  }

  /** Keeps an error that came from no step, in the place of any other. */
  keepError(error: Error | undefined): void {
    this.error = error;
  }

  noteStepBegan(moment: number): void {
    this.stepBegan = moment;
  }

  /** Puts other events in the place of those from index `from` on. */
  replaceFrom(from: number, events: readonly AnyEvent[]): void {
    this.keep(from);
    for (const event of events) this.events.push(event);
  }

  /** Starts afresh from events that wait for a driver, of which listeners have had the first `heard`. */
  refill(events: readonly AnyEvent[], heard: number): void {
    this.clear();
    this.replaceFrom(0, events);
    this.sentToListeners = heard;
  }

  /** The events that no driver has taken. */
  untaken(): AnyEvent[] {
    return this.events.slice(this.takenByDriver);
  }

  takeForDriver(): AnyEvent {
    return this.events[this.takenByDriver++]!;
  }

  takeForListeners(): AnyEvent {
    return this.events[this.sentToListeners++]!;
  }

  /** No listener wants the events that the driver has taken. */
  passListeners(): void {
    if (this.sentToListeners < this.takenByDriver) this.sentToListeners = this.takenByDriver;
  }

  /** Forgets the events and the error, since they were told when this was first played. */
  forget(): void {
    this.clear();
    this.error = undefined;
  }

  /** Runs `play`, and forgets the events and the error that it adds. */
  silently(play: () => void): void {
    const { error, events } = this;
    const known = events.length;
    try {
      play();
    } finally {
      this.keep(known);
      this.error = error;
    }
  }

  /** Throws the error that was kept, once. */
  throwError(): void {
    const { error } = this;
    if (!error) return;
    this.error = undefined;
    throw error;
  }

  /** How many of the queued events are for a driver: those between rounds are for listeners only. */
  countForDriver(): number {
    let count = this.events.length;
    if (this.m.round.phase !== 'idle') return count;
    while (count > this.takenByDriver && !endsRound(this.events[count - 1]!)) count--;
    return count;
  }

  /** How many of the next `count` events for a driver the listeners have had. */
  countSentOf(count: number): number {
    return Math.min(count, Math.max(0, this.sentToListeners - this.takenByDriver));
  }

  /** Forgets events between rounds once listeners have had them, since no driver takes them. */
  forgetSentBetweenRounds(): void {
    if (this.m.round.phase !== 'idle' || this.sentToListeners !== this.events.length) return;
    this.keep((this.sentToListeners = this.countForDriver()));
  }

  /** Leaves the event that a driver has just taken for the next driver. */
  putBack(): void {
    if (this.takenByDriver) this.takenByDriver--;
  }

  /** Forgets the events, once a driver has taken them all. */
  clear(): void {
    this.keep(0);
    this.sentToListeners = this.takenByDriver = 0;
  }

  private keep(count: number): void {
    // Popping keeps the array's storage, which setting its length would free.
    while (this.events.length > count) this.events.pop();
  }

  private add(event: AnyEvent): void {
    this.events.push(event);
    // Whoever gets this may add a listener, or halt the driver, so the rest of the step is built too.
    if (this.wanted !== ALL_EVENTS) this.wanted = ALL_EVENTS;
  }
}

/** With stages, a secret outlasts the stage that it was declared in, so its events carry the fact. */
export const secrecyOf = ({ stage }: Task) =>
  stage?.planning.secret ? { secret: true as const } : undefined;

/** The journal for those who hand its events out. */
export type Outbox = Omit<
  Sealed<Journal>,
  `emit${string}` | 'wanted' | 'want' | 'countMoment' | 'report' | 'noteStepBegan' | 'replaceFrom'
>;
