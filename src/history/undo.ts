import { isSameData } from '../data/checks.js';
import type { RecordedInput } from '../format/current.js';
import type { AnyEvent, AnyInput } from '../model/any-game.js';
import { LimitError, refuse, RefusedError, RuleError, SaveError } from '../model/errors.js';
import type { Id } from '../model/game.js';
import type { Core } from '../round/port.js';
import type { Keeper, Turning } from '../session/roles.js';
import { accept } from '../session/send.js';
import type { Session } from '../session/session.js';
import { barrier, drawPiles } from './barriers.js';
import { canTake, lastTicksIn, resend, safeTick, ticksIn } from './clocks.js';
import { isSecret, notePoint, periodOf, type Cutoff, type Point } from './points.js';
import { indexAt } from './replay.js';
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
  open: () => Core;
  /** The last entry of the log, before any of those ticks was merged into it. */
  entry: RecordedInput | undefined;
  ticks: number;
}

/** The places that undo can return to, and the inputs that redo can send again. */
export class UndoStack implements Keeper {
  private points: (Point | Cutoff)[] = [];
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
    const { core } = session;
    // A state that cannot be copied is best found now, not at the player's first move. So are
    // the first whole copy and the one search of frozen data, which that move would wait for.
    if (!core.frames.inWait) {
      core.fork();
      this.copies.keep(core);
      drawPiles(core);
    }
    timeline.onCut = (moment) => {
      this.points.length = indexAt(this.points, moment);
      this.undone = [];
      this.beforeTicks = undefined;
    };
  }

  beforeInput(core: Core, input: AnyInput): () => void {
    const { points, timeline } = this;
    const addPoint = notePoint(points, core, input, () => this.copies.keep(core));
    const secret = isSecret(core);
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

  played({ journal }: Core, from: number): void {
    this.beforeTicks = undefined;
    // A driver has played some of what redo would have.
    const next = this.undone.at(-1);
    if (next && !this.resending) next.span -= journal.moment - from;
  }

  /** The point that undo would return to, or else a refusal. */
  checkUndo(side?: Id): Point {
    const { core } = this.session;
    this.checkOpen();
    const deny: (reason: string) => never = (reason) =>
      refuse(
        'notAllowed',
        mustHide(core, side) ? 'This side has nothing that it can undo.' : reason,
      );
    const point = this.find(side);
    if (point?.side === undefined) deny('There is nothing to undo.');
    if (side !== undefined && side !== point.side) deny("The last input was another side's.");
    if (side !== undefined && isSecret(core) && !point.secret) deny('Secret planning has begun.');
    this.checkAtRest(point.wasBetweenRounds);
    const reason = barrier(core, point);
    if (reason) deny(`That cannot be undone: ${reason}.`);
    const [entry, ...later] = this.since(point);
    // Without it, those who have committed since might all have been in.
    if (point.secret && side !== undefined && entry!.input.type === 'uncommit')
      refuse('notAllowed', 'An uncommit cannot be undone. Commit again.');
    const ticks = core.corrects('undoClocks') && ticksIn(later);
    if (ticks && !canTake(core, point.clocks!, point.side, ticks))
      deny('That cannot be undone: it would give time back.');
    if (later.some(({ input }) => input.type !== 'tick') && refusalOf(this.open(point), later))
      deny('That cannot be undone: a later input depends on it.');
    return point;
  }

  /** Takes an input back. Ticks, and in secret planning others' inputs, are then sent again. */
  undo(side?: Id): Turning {
    const { session } = this;
    const point = this.checkUndo(side);
    const { at, secret, period } = point;
    const { journal } = session.core;
    const [entry, ...later] = this.since(point);
    const core = this.open(point);
    const calls = later.reduce((sum, { calls = 1 }) => sum + calls, 0);
    // An ask may come up in secret planning, and what answers it plays at once.
    const isLast = !secret || later.every(({ input }) => input.type === 'tick');
    const span = isLast ? journal.moment - at - calls : 0;
    const ticks = secret || !core.corrects('undoClocks') ? 0 : lastTicksIn(later, journal.moment);
    const others = this.points.slice(indexAt(this.points, at + 1)) as Point[];
    const listed = new Set(secret ? point.own : point.untaken);
    this.turnBack(core, (event) => listed.has(event) !== secret);
    this.undone.push({ at, side: point.side, secret, period, entry: entry!, span, ticks });
    if (ticks) this.keepBeforeTicks();
    this.silently(() => resend(core, later, (input) => accept(session, input)));
    // The driver's queue still has the events from the first time that they were sent.
    others.forEach(
      ({ own }, index) => ((this.points.at(index - others.length) as Point).own = own),
    );
    return { kind: 'undo', side: point.side, at, secret, was: journal.moment };
  }

  /** The input that redo would send, or else a refusal. */
  checkRedo(side?: Id): Undone {
    const { core } = this.session;
    this.checkOpen();
    const mine = this.undone.filter((each) => !each.secret || (side ?? each.side) === each.side);
    const next = mine.at(-1);
    if (
      !next ||
      (side ?? next.side) !== next.side ||
      next.period !== periodOf(core) ||
      core.barriers.since(next.at, next.side)
    )
      refuse('notAllowed', 'There is nothing to redo.');
    this.checkAtRest(false);
    // A driver may have played on since the undo, to where the input is no longer taken.
    const refusal = refusalOf(core.fork(), [next.entry]);
    if (refusal instanceof RefusedError) throw refusal;
    if (refusal) refuse('notAllowed', 'The rules could not make sense of that input now.');
    return next;
  }

  /** Sends an undone input again, and plays as far as the battle had got. */
  redo(side?: Id): Turning {
    const { session } = this;
    const next = this.checkRedo(side);
    const ticks = this.takeTicksOff(next.ticks);
    const { core } = session;
    const at = core.journal.moment;
    const to = at + next.span;
    this.undone.splice(this.undone.indexOf(next), 1);
    let hasPlayed = !next.secret;
    this.silently(() => {
      resend(core, [next.entry], (input) => accept(session, input));
      while (core.journal.moment < to && session.play(true)) hasPlayed = true;
      if (!ticks) return;
      this.keepBeforeTicks();
      accept(session, safeTick(core, ticks));
    });
    // What was played just now came before the other undone inputs, so it does not bar them.
    if (hasPlayed) for (const each of this.undone) each.at = core.journal.moment;
    return { kind: 'redo', side: next.side, at, secret: next.secret };
  }

  private open({ at, open, restoreBarriers }: Point): Core {
    const core = open ? open() : this.timeline.reach(at).core;
    restoreBarriers(core.barriers);
    return core;
  }

  /** Puts the session at an earlier machine, with the untaken events that it `keeps`. */
  private turnBack(core: Core, keeps: (event: AnyEvent) => boolean): void {
    const { undone } = this;
    const { journal } = this.session.core;
    const events = journal.untaken().filter(keeps);
    core.journal.refill(events, journal.countSentOf(events.length));
    this.timeline.turnBack(core);
    for (const each of (this.undone = undone)) each.at = Math.min(each.at, core.journal.moment);
  }

  private keepBeforeTicks(): void {
    const open = this.copies.keep(this.session.core);
    this.beforeTicks = { open, entry: this.timeline.inputs.at(-1), ticks: 0 };
  }

  /** Takes ticks that undo had sent off the countdowns again, and gives how many it could. */
  private takeTicksOff(count: number): number {
    const { session, beforeTicks } = this;
    const { core: now } = session;
    if (!count || !beforeTicks || beforeTicks.ticks < count) return 0;
    const core = beforeTicks.open();
    // The host has written to the state since, and that must not be lost.
    if (!isSameData(core.stateData(), now.stateData())) return 0;
    now.barriers.keep()(core.barriers);
    core.journal.keepError(now.journal.error);
    this.turnBack(core, () => true);
    const { inputs } = this.timeline;
    if (inputs.length) inputs[inputs.length - 1] = beforeTicks.entry!;
    this.silently(() => accept(session, safeTick(core, beforeTicks.ticks - count)));
    return count;
  }

  /** Listeners and drivers have had the events of what `run` does. */
  private silently(run: () => void): void {
    this.resending = true;
    try {
      this.session.core.journal.silently(run);
    } finally {
      this.resending = false;
    }
  }

  private checkOpen(): void {
    this.session.core.checkLive();
    if (this.timeline.end) refuse('busy', 'A replay is playing. Rewind it, or seek to its end.');
  }

  private checkAtRest(crossesRound: boolean): void {
    const { core, driver, notifying } = this.session;
    // A driver that is under way would play the undone round again.
    const replays = (driver || notifying) && crossesRound;
    if (
      core.round.phase !== 'idle' &&
      (core.frames.present || (driver && !core.requests.open.size) || replays)
    ) {
      refuse('busy', 'Actions are playing.');
    }
  }

  /** The last point, but for other sides' secret ones. */
  private find(side: Id | undefined): Point | Cutoff | undefined {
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
    const { barriers, journal } = session.core;
    const points: (Point | Cutoff)[] = [];
    this.hasPast = false;
    // A loaded battle does not know what had barred undo, and nor do its copies.
    timeline.bookmarks.dropFrom(0);
    try {
      const note = (core: Core, { input }: RecordedInput) => notePoint(points, core, input);
      timeline.play(journal.moment, undefined, 0, note).core.barriers.keep()(barriers);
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
const mustHide = (core: Core, side: Id | undefined) =>
  side !== undefined &&
  core.corrects('secretUndo') &&
  (!!core.rules.fog ||
    (core.rules.stages ?? [core.rules.pass]).some(({ planning }) => planning.secret));

/** Sends inputs to a machine that is then thrown away. Gives the error if one is not taken. */
function refusalOf(trial: Core, entries: RecordedInput[]): Error | undefined {
  try {
    resend(trial, entries, (input) => trial.apply(input));
  } catch (error) {
    if (error instanceof RefusedError || error instanceof RuleError || error instanceof LimitError)
      return error;
    throw error;
  }
}
