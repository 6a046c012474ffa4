import type { RecordedInput } from '../format/current.js';
import { inputFor } from '../input/log.js';
import { applyInput, checkLive, isPlayerInput } from '../input/table.js';
import type { AnyEvent, AnyInput } from '../model/any-game.js';
import { refuse, SaveError } from '../model/errors.js';
import type { Id } from '../model/game.js';
import type { Machine } from '../round/machine.js';
import { describeRequest } from '../round/requests/describe.js';
import { accept } from '../session/send.js';
import type { Keeper, Session } from '../session/session.js';
import { barrier, landmark, waitsForOthers, type Landmark } from './barriers.js';
import { indexAt } from './replay.js';
import { fork } from './save.js';
import type { Timeline } from './timeline.js';

const DEPTH = 1000;

/** Just before a player's input. */
interface Point extends Landmark {
  wasBetweenRounds: boolean;
  /** It was sent in secret planning, where other sides' inputs do not stand in its way. */
  secret: boolean;
  /** The events that no driver had taken yet; and in secret planning, those of the input. */
  untaken: AnyEvent[];
  own: AnyEvent[];
}

/** Just before something that is not the player's to take back, such as a host's input. */
interface Wall {
  at: number;
  side?: undefined;
}

/** An input that was taken back. */
interface Undone extends Point {
  entry: RecordedInput;
  period: string;
  /** How many moments had been played from the input on. */
  span: number;
}

const isSecret = (m: Machine) => m.planning.isSecret && !m.waits.trail && m.corrects('secretUndo');

/** An input is redone only in the round and the stage that it was sent in. */
const periodOf = ({ round }: Machine) => `${round.number} ${round.stage.name}`;

/** The places that undo can return to, and the inputs that redo can send again. */
export class UndoStack implements Keeper {
  private points: (Point | Wall)[] = [];
  private undone: Undone[] = [];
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
    };
  }

  beforeInput(m: Machine, input: AnyInput): () => void {
    const { points, timeline } = this;
    const addPoint = notePoint(points, m, input);
    const isPoint = isPlayerInput(input) && !m.actions.frame;
    // What lies before the first point in a row may be forgotten, or be of other rules.
    const copy =
      isPoint && timeline.copies.forUndo(m, timeline.inputs, points.at(-1)?.side === undefined);
    const secret = isPoint && isSecret(m);
    return () => {
      addPoint();
      const last = points.at(-1);
      if (copy) timeline.copies.add(copy, m);
      if (last?.side === undefined && !timeline.recorder) points.length = 0;
      timeline.forgetBefore(points[0]?.at ?? Infinity);
      if (this.resending || input.type === 'tick') return;
      this.undone = this.undone.filter(({ side }) => secret && side !== last?.side);
    };
  }

  played({ journal }: Machine, from: number): void {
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
    // Without it, those who have committed since might all have been in.
    if (point.secret && side !== undefined && this.since(point)[0]!.input.type === 'uncommit')
      refuse('notAllowed', 'An uncommit cannot be undone. Commit again.');
    return point;
  }

  /** Takes an input back. Ticks, and in secret planning others' inputs, are then sent again. */
  undo(side?: Id): void {
    const { session, timeline } = this;
    const point = this.checkUndo(side);
    const { at, secret } = point;
    const { journal } = session.machine;
    const [entry, ...later] = this.since(point);
    const { m } = timeline.reach(at);
    if (later.some(({ input }) => input.type !== 'tick')) {
      // Tried on a copy first, so that a refusal leaves the battle as it is.
      const trial = fork(m);
      resend(trial, later, (input) => applyInput(trial, input));
    }
    const listed = new Set(secret ? point.own : point.untaken);
    m.journal.events = journal.events
      .slice(journal.takenByDriver)
      .filter((event) => listed.has(event) !== secret);
    m.journal.sentToListeners = journal.countSentOf(m.journal.events.length);
    const ticks = later.reduce((sum, { calls = 1 }) => sum + calls, 0);
    const span = secret ? 0 : journal.moment - at - ticks;
    const undone = [...this.undone, { ...point, entry: entry!, period: periodOf(m), span }];
    const others = this.points.slice(indexAt(this.points, at + 1)) as Point[];
    timeline.turnBack(m);
    for (const each of (this.undone = undone)) each.at = Math.min(each.at, at);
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
    const trial = fork(m);
    resend(trial, [next.entry], (input) => applyInput(trial, input));
    return next;
  }

  /** Sends an undone input again, and plays as far as the battle had got. */
  redo(side?: Id): void {
    const { session } = this;
    const next = this.checkRedo(side);
    const { machine: m } = session;
    const to = m.journal.moment + next.span;
    this.undone.splice(this.undone.indexOf(next), 1);
    this.silently(() => {
      resend(m, [next.entry], (input) => accept(session, input));
      while (m.journal.moment < to && session.play(true));
    });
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
    if (!this.points.length) timeline.copies.dropFrom(0);
    try {
      const note = (m: Machine, { input }: RecordedInput) => notePoint(points, m, input);
      timeline.play(journal.moment, undefined, 0, note).m.barriers.keep()(barriers);
    } catch (error) {
      if (error instanceof SaveError) return false;
      throw error;
    }
    this.points = points;
    return true;
  }

  private since({ at }: Point): RecordedInput[] {
    const { inputs } = this.timeline;
    return inputs.slice(indexAt(inputs, at));
  }
}

/** Whether the reason for a refusal could tell a side that another has declared in secret. */
const mustHide = (m: Machine, side: Id | undefined) =>
  side !== undefined &&
  m.corrects('secretUndo') &&
  (m.rules.stages ?? [m.rules.pass]).some(({ planning }) => planning.secret);

/** Call it before an input. What it returns adds a point or a wall, if the input makes one. */
function notePoint(points: (Point | Wall)[], m: Machine, input: AnyInput): () => void {
  const { events, takenByDriver, moment } = m.journal;
  const last = points.at(-1);
  const actor = isPlayerInput(input) && !m.actions.frame && m.roster.find(input.actor);
  const known = events.length;
  const point: Point | Wall = actor
    ? {
        ...landmark(m, actor.side),
        wasBetweenRounds: m.round.phase === 'idle',
        // If a driver has yet to ask someone, what that one sends could not be sent again here.
        secret:
          isSecret(m) && !m.planning.due.size && m.requests.open.size >= m.planning.parked.size,
        untaken: events.slice(takenByDriver),
        own: [],
      }
    : { at: moment };
  const isNeeded =
    actor ||
    (last?.side === undefined
      ? !last && input.type !== 'tick'
      : input.type !== 'tick' || (!last.secret && waitsForOthers(m, last)));
  return () => {
    if (point.side !== undefined && point.secret) point.own = events.slice(known);
    if (isNeeded && points.push(point) > DEPTH) points.shift();
  };
}

/** Sends logged inputs anew. Ticks in a row become one, and never so many as to cause a timeout. */
function resend(m: Machine, entries: RecordedInput[], send: (input: AnyInput) => void): void {
  const { open } = m.requests;
  let ticks = 0;
  entries.forEach((entry, index) => {
    const input = inputFor(m, entry);
    if (input.type !== 'tick') {
      // Requests may have been numbered anew.
      if (isPlayerInput(input) && ![...open].some(({ id }) => id === input.request))
        delete input.request;
      return send(input);
    }
    ticks += input.count ?? 1;
    if (entries[index + 1]?.input.type === 'tick') return;
    for (const request of open) {
      const { ticksLeft = 1, bankLeft = 0 } = describeRequest(m, request);
      ticks = Math.max(0, Math.min(ticks, ticksLeft + bankLeft - 1));
    }
    send({ type: 'tick', count: ticks });
    ticks = 0;
  });
}
