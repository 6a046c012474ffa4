import type { AnyEvent } from '../../model/any-game.js';
import type { DropReason } from '../../model/events.js';
import type { ActorAction, Id } from '../../model/game.js';
import type { Resource } from '../../model/resources.js';
import type { Amounts } from '../../rules/resources.js';
import type { Wanted } from './event-types.js';
import type { Actor, Frame, Task, Turn } from './records.js';

// All that the core asks of each feature. It imports none of them.

export interface WaitsSlot {
  /** A feat that waits is about to run. */
  enter(frame: Frame): void;
  /** Such a feat has yielded. Returns whether that was a wait, and not a cue. */
  suspendsAt(frame: Frame, yielded: unknown): boolean;
  /** Such a feat has returned. Throws if it has made a wait and not yielded it. */
  checkReturn(frame: Frame): void;
  /** Told, within a waiting feat, of each feat that ends and each action that is dropped. */
  ended(task: Task, outcome: 'done' | DropReason): void;
  /** One step for the innermost wait, whose agenda is empty. Returns `false` while it waits. */
  step(): boolean;
  /** One step of closing the innermost wait, as the battle is ending. */
  unwind(): void;
  /** Fails every waiting feat, to break a loop. */
  abandon(): void;
}

export interface BeatsSlot {
  /** The actions of the beat in progress, as they were at its outset. */
  readonly listed: readonly ActorAction[] | undefined;
  /** One step of the open turns, given the first of those to come. */
  stepTurns(front: Turn | undefined): void;
  /** Lists the next beat and runs its hooks. */
  begin(tasks: Task[]): void;
  /** All that the hooks queued has played: starts the actions that can still run. */
  start(): void;
  /** One step of the actions that have started. */
  step(): void;
  /** Told when one of those has been dropped. */
  dropped(): void;
  /** Gives the beat up, to break a loop or at the battle's end. */
  abandon(): void;
}

export interface PoolsSlot {
  /** Those of a pool who can still be picked. */
  unpicked(pool: readonly Id[]): Actor[];
  /** The nearest turn for which an actor can still be picked. */
  openPickFor(actor: Actor): Turn | undefined;
  /** Lends each unsettled turn to a different actor, and removes those for which nobody is left. */
  settle(): void;
  /** The same as an actor leaves, but it gets those turns, so that they go with it. */
  release(actor: Actor): void;
}

export interface NoticesSlot {
  /** Takes an actor's deck as it is now, and tells nobody. */
  watch(actor: Actor): void;
  dropped(task: Task, reason: DropReason): void;
  /** Notes how cards have moved since the last look. */
  look(): void;
  /** Whether hooks are to run before the present action or turn is put away. */
  areDue(): boolean;
  /** Runs the hooks that are due, and those that they make due. */
  flush(): void;
  /** Drops the hooks that are due. */
  forget(): void;
}

export interface FogSlot {
  /** The events to build, given those that someone wants. It must know what each side was told. */
  widen(wanted: Readonly<Wanted>): Readonly<Wanted>;
  /** Told before each stretch of play and each input. */
  beforePlay(): void;
  /** Told of a cue as it is made. */
  noteCue(cue: Extract<AnyEvent, { type: 'cue' }>): void;
  /** Call what it returns once the order has been edited. With `movesOn`, turns may also begin or end. */
  beforeEdit(movesOn?: boolean, isSort?: boolean): (() => void) | undefined;
  /** Judges the step that has added the journal's events from index `from` on. */
  judge(from: number): void;
}

export interface ResourcesSlot {
  /** What keeps an actor from paying, as the end of a sentence about a feat; if anything. */
  lack(actor: Actor, amounts: Amounts): string | undefined;
  /** Takes what an action costs, down to 0. */
  pay(task: Task, amounts: Amounts): void;
  refund(task: Task): void;
  refill(actor: Actor, moment: Resource['refill']): void;
  /** Fixes all of an actor's amounts, so that it does not show later which of them it has used. */
  keepAll(actor: Actor): void;
}
