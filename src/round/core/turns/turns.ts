import type { EarlyEdit } from '../../../format/current.js';
import { IntrusiveList } from '../../../lists/intrusive-list.js';
import { place } from '../../../lists/place.js';
import type { Id, TurnStatus } from '../../../model/game.js';
import type { OrderHost } from '../../../order/strategy.js';
import type { Parts } from '../parts.js';
import { bySerial, type Actor, type Task, type Turn } from '../records.js';
import type { Own } from '../sealed.js';
import { takesPart } from '../stages.js';
import { cutTurns } from './cut-short.js';
import { applyEarlyEdits, editOrder } from './early-edits.js';
import { endTurnEarly, skipNextTurn } from './edits.js';
import { admit, keepPlace } from './newcomers.js';
import { TurnsHost } from './order-host.js';
import { pick } from './picks.js';
import { runTurnStart, stepTurns } from './play.js';
import { turnOf } from './progress.js';
import { runStraight } from './straight.js';
import type { Vacancies } from './vacancies.js';

/** The battle as the files of this folder see it: they share the data of `Turns`. */
export interface TurnParts extends Parts {
  readonly turns: Turns;
}

/** An actor, with the fields that turns write. */
export type TurnTaker = Own<Actor, 'playedInRound' | 'skipsNextTurn'>;

/** Every turn that has not ended. A turn is one record, which moves from list to list. */
export class Turns {
  /** The turn list: turns that have yet to come, or were delayed. */
  readonly coming = new IntrusiveList<Turn>();
  /** Running turns that have something to do. There are several when a side acts together. */
  readonly open = new IntrusiveList<Turn>();
  /** Running turns that wait for input. */
  readonly parked = new IntrusiveList<Turn>();
  active: Turn | undefined = undefined;
  /** The battle's turn number. */
  lastSerial = 0;
  /** Those who had their turn this round and left, so that rejoining gives no second one. */
  playedAndLeft: Set<Id> | undefined = undefined;

  /** Under a lineup with picks: those who have been picked. */
  picked: Set<Id> | undefined = undefined;
  vacancies: Vacancies | undefined = undefined;
  /** Edits that wait for the order to be worked out. */
  earlyEdits: EarlyEdit[] | undefined = undefined;

  constructor(private readonly m: TurnParts) {}

  newOrderHost(): OrderHost {
    return new TurnsHost(this.m);
  }

  /** The order has filled the turn list. */
  settleLayOut(): void {
    this.m.pools?.settle();
    if (this.earlyEdits) applyEarlyEdits(this.m);
  }

  /** One step of the running turn or towards the next; or `straight`, as many as it can. */
  step(straight: boolean): boolean {
    return (straight && runStraight(this.m)) || stepTurns(this.m);
  }

  /** For a round that is cut short. Returns `false` if no turn was left to cut. */
  cut(): boolean {
    return cutTurns(this.m);
  }

  runStartHooks(): void {
    runTurnStart(this.m, this.active!);
  }

  /** Applies an edit of the order, or keeps it for later. Throws if it has no meaning under the order. */
  edit(edit: EarlyEdit): boolean {
    return editOrder(this.m, edit);
  }

  skipNext(id: Id): boolean {
    return skipNextTurn(this.m, id);
  }

  endEarly(id: Id | undefined): boolean {
    return endTurnEarly(this.m, id);
  }

  /** A side has picked who takes a place in the turn list. */
  pick(slot: Turn, actor: Actor): void {
    pick(this.m, slot, actor);
  }

  statusOf(actor: Actor): TurnStatus {
    return turnOf(this.m, actor);
  }

  /** A stage begins, in which the actor has yet to play. */
  forgetPlayed(actor: TurnTaker): void {
    actor.playedInRound = 0;
  }

  /** A new turn, in no list yet. */
  make(actor: Actor, origin: 'outset' | 'added' | 'extra'): Own<Turn> {
    const turn = this.m.spares.turn(
      actor,
      this.lastSerial,
      origin === 'outset',
      origin === 'extra',
    );
    turnsOf(actor).push(turn);
    return turn;
  }

  remove(turn: Turn): void {
    this.vacancies?.passOn(turn);
    turn.list?.remove(turn);
    disown(turn);
  }

  /** Gives a turn that has not started to another actor. */
  handOver(turn: Own<Turn>, actor: Actor): void {
    disown(turn);
    turn.actor = actor;
    turnsOf(actor).push(turn);
    if (this.m.corrects('lentPicks')) this.m.requests.followPick(turn);
  }

  /** Lets an actor that has rejoined carry on with the turn that it had started. */
  carryOn(turn: Own<Turn>, actor: Actor): void {
    if (turn.actor !== actor) turnsOf(actor).push(turn);
    turn.actor = actor;
    turn.endsEarly = false;
  }

  /** Whether the actor declared once for this turn and for a later one. */
  sharesPlan(turn: Turn): boolean {
    const { order, mode } = this.m.round;
    if (!order.repeats || mode.playsAtOnce) return false;
    return turn.actor.turns.some(
      (other) => other !== turn && !other.extra && other.list === this.coming,
    );
  }

  /** Removes a turn that is over, and gives its actor a fresh budget. */
  close(turn: Turn): void {
    const keepsPlan = this.sharesPlan(turn);
    this.remove(turn);
    if (!keepsPlan) this.m.planning.reset(turn.actor);
    const { order } = this.m.round;
    const noteEdit = order.sortsAfterTurns ? this.m.fog?.beforeEdit(true, true) : undefined;
    order.turnEnded?.(turn);
    noteEdit?.();
  }

  /** Puts a turn in the turn list, before `anchor` or else last, where no re-sort moves it. */
  pin(turn: Own<Turn>, anchor: Turn | undefined): void {
    this.vacancies?.passOn(turn);
    place(this.coming, turn, anchor);
    turn.pinned = true;
  }

  /** Puts two turns in each other's places, in one list or across two. */
  exchange(x: Turn, y: Turn): void {
    this.vacancies?.exchange(x, y);
    const { list, next } = x;
    if (next === y) return place(list!, y, x);
    place(y.list!, x, y);
    place(list!, y, next);
  }

  /** Makes the machine look at an actor's parked turn again. */
  wake(actor: Actor): void {
    for (const turn of actor.turns) if (turn.list === this.parked) place(this.open, turn);
  }

  /** Among turns that are open together, says which one is the active one. */
  focus(turn: Turn | undefined): void {
    this.active = turn;
  }

  /** A round's opening counts as a turn of its own for countdowns. */
  countOpening(): void {
    this.lastSerial++;
  }

  /** Keeps what a timeline's `spend` is told: the active actor's actions, follow-ups aside. */
  notePlayed(task: Task): void {
    const active: Own<Turn> | undefined = this.active;
    if (!this.m.round.order.timeline || active?.actor !== task.actor || task.actor.gone) return;
    if (task.source !== 'rules' || !task.cause) (active.played ??= []).push(task.action);
  }

  admit(actor: Actor, late: boolean): void {
    admit(this.m, actor, late);
  }

  /** An actor takes no more turns. To its turns, that is as if it had left. */
  bench(actor: Actor): void {
    const { queue, planning, round } = this.m;
    this.release(actor);
    queue.dropAll(actor.actions, 'cancelled');
    if (!actor.turns.length) planning.reset(actor);
    round.order.pauseOrResume?.(actor);
  }

  unbench(actor: Actor): void {
    this.m.round.order.pauseOrResume?.(actor);
    this.admit(actor, false);
  }

  /** Where sides take turns, a coming turn goes with its new side, or next if that has played. */
  changeSide(actor: Actor, tookPart: boolean): void {
    const { order, stage } = this.m.round;
    this.m.pools?.settle();
    const turn = actor.turns.find(({ state, pinned }) => state === 'fresh' && !pinned);
    // One whose new side is not in this stage plays out its turn here, or it might get none.
    if (!turn || !order.sides || !tookPart || !takesPart(stage, actor)) return;
    const done = this.m.observers?.edit({ edit: 'updateActor', id: actor.id });
    const noteEdit = this.m.fog?.beforeEdit(true);
    this.remove(turn);
    this.admit(actor, true);
    this.m.journal.emit('orderChanged');
    noteEdit?.();
    done?.(true);
  }

  /** An actor has left. A turn of its own that has started is still owed its `turnEnd`. */
  release(actor: Actor): void {
    const { round, requests } = this.m;
    if (round.laidOut && actor.playedInRound === round.number) {
      (this.playedAndLeft ??= new Set()).add(actor.id);
    }
    this.m.pools?.release(actor);
    if (this.m.corrects('rejoin')) keepPlace(this.m, actor);
    const turns: Own<Turn>[] = [...actor.turns];
    for (const turn of turns.sort(bySerial)) {
      requests.closeFor(turn);
      this.vacancies?.passOn(turn);
      if (turn.state === 'fresh') this.remove(turn);
      else {
        turn.endsEarly = true;
        if (turn.list !== this.open) place(this.open, turn);
      }
    }
  }

  /** Ends the active turn and all that the rules added, to break a loop. */
  dropAddedTurns(): void {
    const { requests, queue } = this.m;
    const active: Own<Turn> | undefined = this.active;
    if (active) active.endsEarly = true;
    for (const turn of this.all() as Own<Turn>[]) {
      if (turn.original) continue;
      turn.endsEarly = true;
      requests.closeFor(turn);
      if (turn.state !== 'fresh') this.wake(turn.actor);
      else {
        queue.dropAll(turn.actor.actions, 'failed');
        this.close(turn);
      }
    }
  }

  /** The battle is over, or the stage has no turns. */
  closeAll(): void {
    for (const turn of this.all()) {
      if (turn.state !== 'fresh') this.m.journal.emitActor('turnEnd', turn.actor);
      this.remove(turn);
    }
  }

  /** A round or a stage is over. */
  forgetPass(): void {
    this.active = this.playedAndLeft = this.vacancies = this.picked = undefined;
  }

  forgetRound(): void {
    this.forgetPass();
    this.earlyEdits = undefined;
  }

  all(): Turn[] {
    return [...this.open.toArray(), ...this.parked.toArray(), ...this.coming.toArray()];
  }
}

const turnsOf = (actor: Actor) => actor.turns as Turn[];

function disown(turn: Turn): void {
  // Nearly always the actor's only turn, so fill its slot from the end rather than splice.
  const turns = turnsOf(turn.actor);
  const last = turns.pop()!;
  if (last !== turn) turns[turns.indexOf(turn)] = last;
}
