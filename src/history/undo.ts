import { isSameData } from '../data/checks.js';
import type { RecordedInput } from '../format/current.js';
import { applyInput, checkLive } from '../input/table.js';
import type { AnyEvent, AnyInput } from '../model/any-game.js';
import { LimitError, refuse, RefusedError, RuleError, SaveError } from '../model/errors.js';
import type { Id } from '../model/game.js';
import { stateData } from '../round/copy/snapshot.js';
import type { Machine } from '../round/machine.js';
import { accept } from '../session/send.js';
import type { Keeper, Session } from '../session/session.js';
import { barrier } from './barriers.js';
import { canTake, lastTicksIn, resend, safeTick, ticksIn } from './clocks.js';
import { isSecret, notePoint, periodOf, type Point, type Wall } from './points.js';
import { indexAt } from './replay.js';
import { fork } from './save.js';
import type { Timeline } from './timeline.js';
import { UndoCopies } from './undo-copies.js';

/** An input that was taken back. What bars its redo counts from `at`. */
interface Undone extends Pick<Point, 'at' | 'side' | 'secret' | 'period'> {
  entry: RecordedInput;
  /** How many moments had been played from the input on. */
  span: number;
  /** The ticks that had passed since, which redo moves back to the countdowns that they ran on. */
  ticks: number;
}

/** The battle before the ticks that the last undo or redo sent, while only ticks have followed. */
interface BeforeTicks {
  open: () => Machine;
  /** The last entry of the log, before any of those ticks was merged into it. */
  entry: RecordedInput | undefined;
  ticks: number;
}

/** The places that undo can return to, and the inputs that redo can send again. */
export class UndoStack implements Keeper {
  private points: (Point | Wall)[] = [];
  private undone: Undone[] = [];
  private readonly copies = new UndoCopies();
  private beforeTicks: BeforeTicks | undefined = undefined;
  /** The inputs that come are undo's or redo's own. */
  private resending = false;

  constructor(
    private readonly session: Session,
    private readonly timeline: Timeline,
    /** The timeline has inputs from a recording, for which there are no points yet. */
    private hasPast: boolean,
  ) {
    // A state that cannot be copied is best found now, not at the player's first move.
    if (!session.machine.waits.trail) fork(session.machine);
    timeline.onCut = (moment) => {
      this.points.length = indexAt(this.points, moment);
      this.undone = [];
      this.beforeTicks = undefined;
    };
  }

  beforeInput(m: Machine, input: AnyInput): () => void {
    const { points, timeline } = this;
    const addPoint = notePoint(points, m, input, () => this.copies.keep(m));
    const secret = isSecret(m);
    return () => {
      addPoint();
      const last = points.at(-1);
      if (last?.side === undefined && !timeline.recorder) points.length = 0;
      timeline.forgetBefore(points[0]?.at ?? Infinity);
      if (input.type !== 'tick') this.beforeTicks = undefined;
      else if (this.beforeTicks) this.beforeTicks.ticks += input.count ?? 1;
      if (this.resending || input.type === 'tick') return;
      const keepsOthers = secret && last?.side !== undefined;
      this.undone = this.undone.filter(({ side }) => keepsOthers && side !== last.side);
    };
  }

  played({ journal }: Machine, from: number): void {
    this.beforeTicks = undefined;
    // A driver has played some of what redo would have.
    const next = this.undone.at(-1);
    if (next && !this.resending) next.span -= journal.moment - from;
  }

  /** The point that undo would return to, or else a refusal. */
  checkUndo(side?: Id): Point {
    const { machine: m } = this.session;
    this.checkOpen();
    const deny: (reason: string) => never = (reason) =>
      refuse('notAllowed', mustHide(m, side) ? 'This side has nothing that it can undo.' : reason);
    const point = this.find(side);
    if (point?.side === undefined) deny('There is nothing to undo.');
    if (side !== undefined && side !== point.side) deny("The last input was another side's.");
    if (side !== undefined && isSecret(m) && !point.secret) deny('Secret planning has begun.');
    this.checkAtRest(point.wasBetweenRounds);
    const reason = barrier(m, point);
    if (reason) deny(`That cannot be undone: ${reason}.`);
    const [entry, ...later] = this.since(point);
    // Without it, those who have committed since might all have been in.
    if (point.secret && side !== undefined && entry!.input.type === 'uncommit')
      refuse('notAllowed', 'An uncommit cannot be undone. Commit again.');
    const ticks = m.corrects('undoClocks') && ticksIn(later);
    if (ticks && !canTake(m, point.clocks!, point.side, ticks))
      deny('That cannot be undone: it would give time back.');
    if (later.some(({ input }) => input.type !== 'tick') && refusalOf(this.open(point), later))
      deny('That cannot be undone: a later input depends on it.');
    return point;
  }

  /** Takes an input back. Ticks, and in secret planning others' inputs, are then sent again. */
  undo(side?: Id): void {
    const { session } = this;
    const point = this.checkUndo(side);
    const { at, secret, period } = point;
    const { journal } = session.machine;
    const [entry, ...later] = this.since(point);
    const m = this.open(point);
    const calls = later.reduce((sum, { calls = 1 }) => sum + calls, 0);
    const span = secret ? 0 : journal.moment - at - calls;
    const ticks = secret || !m.corrects('undoClocks') ? 0 : lastTicksIn(later, journal.moment);
    const others = this.points.slice(indexAt(this.points, at + 1)) as Point[];
    const listed = new Set(secret ? point.own : point.untaken);
    this.turnBack(m, (event) => listed.has(event) !== secret);
    this.undone.push({ at, side: point.side, secret, period, entry: entry!, span, ticks });
    if (ticks) this.keepBeforeTicks();
    this.silently(() => resend(m, later, (input) => accept(session, input)));
    // The driver's queue still has the events from the first time that they were sent.
    others.forEach(
      ({ own }, index) => ((this.points.at(index - others.length) as Point).own = own),
    );
  }

  /** The input that redo would send, or else a refusal. */
  checkRedo(side?: Id): Undone {
    const { machine: m } = this.session;
    this.checkOpen();
    const mine = this.undone.filter((each) => !each.secret || (side ?? each.side) === each.side);
    const next = mine.at(-1);
    if (
      !next ||
      (side ?? next.side) !== next.side ||
      next.period !== periodOf(m) ||
      m.barriers.since(next.at, next.side)
    )
      refuse('notAllowed', 'There is nothing to redo.');
    this.checkAtRest(false);
    // A driver may have played on since the undo, to where the input is no longer taken.
    const refusal = refusalOf(fork(m), [next.entry]);
    if (refusal instanceof RefusedError) throw refusal;
    if (refusal) refuse('notAllowed', 'The rules could not make sense of that input now.');
    return next;
  }

  /** Sends an undone input again, and plays as far as the battle had got. */
  redo(side?: Id): void {
    const { session } = this;
    const next = this.checkRedo(side);
    const ticks = this.takeTicksOff(next.ticks);
    const { machine: m } = session;
    const to = m.journal.moment + next.span;
    this.undone.splice(this.undone.indexOf(next), 1);
    this.silently(() => {
      resend(m, [next.entry], (input) => accept(session, input));
      while (m.journal.moment < to && session.play(true));
      if (!ticks) return;
      this.keepBeforeTicks();
      accept(session, safeTick(m, ticks));
    });
    // What was played just now came before the other undone inputs, so it does not bar them.
    if (!next.secret) for (const each of this.undone) each.at = m.journal.moment;
  }

  private open({ at, open, restoreBarriers }: Point): Machine {
    const m = open ? open() : this.timeline.reach(at).m;
    restoreBarriers(m.barriers);
    return m;
  }

  /** Puts the session at an earlier machine, with the untaken events that it `keeps`. */
  private turnBack(m: Machine, keeps: (event: AnyEvent) => boolean): void {
    const { undone } = this;
    const { journal } = this.session.machine;
    m.journal.events = journal.events.slice(journal.takenByDriver).filter(keeps);
    m.journal.sentToListeners = journal.countSentOf(m.journal.events.length);
    this.timeline.turnBack(m);
    for (const each of (this.undone = undone)) each.at = Math.min(each.at, m.journal.moment);
  }

  private keepBeforeTicks(): void {
    const open = this.copies.keep(this.session.machine);
    this.beforeTicks = { open, entry: this.timeline.inputs.at(-1), ticks: 0 };
  }

  /** Takes ticks that undo had sent off the countdowns again, and gives how many it could. */
  private takeTicksOff(count: number): number {
    const { session, beforeTicks } = this;
    const { machine: now } = session;
    if (!count || !beforeTicks || beforeTicks.ticks < count) return 0;
    const m = beforeTicks.open();
    // The host has written to the state since, and that must not be lost.
    if (!isSameData(stateData(m), stateData(now))) return 0;
    now.barriers.keep()(m.barriers);
    m.journal.error = now.journal.error;
    this.turnBack(m, () => true);
    const { inputs } = this.timeline;
    if (inputs.length) inputs[inputs.length - 1] = beforeTicks.entry!;
    this.silently(() => accept(session, safeTick(m, beforeTicks.ticks - count)));
    return count;
  }

  /** Listeners and drivers have had the events of what `run` does. */
  private silently(run: () => void): void {
    const { journal } = this.session.machine;
    const { error, events } = journal;
    const known = events.length;
    this.resending = true;
    try {
      run();
    } finally {
      this.resending = false;
      events.length = known;
      journal.error = error;
    }
  }

  private checkOpen(): void {
    checkLive(this.session.machine);
    if (this.timeline.end) refuse('busy', 'A replay is playing. Rewind it, or seek to its end.');
  }

  private checkAtRest(crossesRound: boolean): void {
    const { machine: m, driver, notifying } = this.session;
    // A driver that is under way would play the undone round again.
    const replays = (driver || notifying) && crossesRound;
    if (
      m.round.phase !== 'idle' &&
      (m.actions.frame || (driver && !m.requests.open.size) || replays)
    ) {
      refuse('busy', 'Actions are playing.');
    }
  }

  /** The last point, but for other sides' secret ones. */
  private find(side: Id | undefined): Point | Wall | undefined {
    const { points } = this;
    for (let index = points.length; index--;) {
      const point = points[index]!;
      if (point.side === undefined || (side ?? point.side) === point.side || !point.secret)
        return point;
    }
    if (this.hasPast && this.learnPast()) return this.find(side);
  }

  /** Plays the recording through, for its points. Returns whether it plays under these rules. */
  private learnPast(): boolean {
    const { timeline, session } = this;
    const { barriers, journal } = session.machine;
    const points: (Point | Wall)[] = [];
    this.hasPast = false;
    // A loaded battle does not know what had barred undo, and nor do its copies.
    timeline.copies.dropFrom(0);
    try {
      const note = (m: Machine, { input }: RecordedInput) => notePoint(points, m, input);
      timeline.play(journal.moment, undefined, 0, note).m.barriers.keep()(barriers);
    } catch (error) {
      if (error instanceof SaveError) return false;
      throw error;
    }
    for (const { at, open } of this.points) {
      const point = points[indexAt(points, at)];
      if (point?.at === at && point.side !== undefined) point.open = open;
    }
    this.points = points;
    return true;
  }

  private since({ at }: Point): RecordedInput[] {
    const { inputs } = this.timeline;
    return inputs.slice(indexAt(inputs, at));
  }
}

/** Whether the reason for a refusal could tell a side what another has done in secret or unseen. */
const mustHide = (m: Machine, side: Id | undefined) =>
  side !== undefined &&
  m.corrects('secretUndo') &&
  (!!m.fog || (m.rules.stages ?? [m.rules.pass]).some(({ planning }) => planning.secret));

/** Sends inputs to a machine that is then thrown away. Gives the error if one is not taken. */
function refusalOf(trial: Machine, entries: RecordedInput[]): Error | undefined {
  try {
    resend(trial, entries, (input) => applyInput(trial, input));
  } catch (error) {
    if (error instanceof RefusedError || error instanceof RuleError || error instanceof LimitError)
      return error;
    throw error;
  }
}
