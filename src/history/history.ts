import { ticksCount } from '../input/host.js';
import { applyInput, checkLive, checkOutside, isHostInput } from '../input/inputs.js';
import { declareInput } from '../input/player.js';
import type { ApplyOptions, ApplyResult, Input } from '../input/types.js';
import { readInput } from '../input/untrusted.js';
import { refuse, RefusedError, RuleError } from '../model/errors.js';
import { HEAR_ALL } from '../model/events.js';
import type { ActionId, ActionInput, Id } from '../model/game.js';
import type { BattleRecord } from '../model/record.js';
import { Session } from '../playback/session.js';
import { settle } from '../round/machine.js';
import { describeRequest } from '../round/requests.js';
import { actorOf } from '../round/roster.js';
import { Recorder, type Recording } from './recording.js';
import { fork } from './save.js';
import {
  barrier,
  copyForUndo,
  rewind,
  UNDO_DEPTH,
  waitsForOthers,
  type UndoPoint,
} from './undo.js';

/**
 * What a loaded battle keeps from here on.
 * @category History
 */
export interface HistoryOptions {
  /**
   * `true` starts a recording. Pass the recording taken with the save, as data or text, to carry
   * that one on.
   */
  record?: boolean | Recording | string;
  /** Allows `undo` of the inputs to come. */
  undo?: boolean;
}

/** The way in for every input, so that the recording and the undo points miss none. */
export class History {
  readonly session: Session;
  private readonly recorder: Recorder | undefined;
  private readonly points: UndoPoint[] | undefined;
  private ticks = 0;

  constructor(b: BattleRecord, { record, undo }: HistoryOptions) {
    this.session = new Session(b);
    if (record)
      this.session.tape = this.recorder = new Recorder(b, record === true ? undefined : record);
    if (undo) {
      // A state that cannot be copied is best found now, not at the player's first move.
      fork(b);
      this.points = [];
    }
  }

  /** `send` for the one input that a search makes millions of. */
  declare(actor: Id, action: ActionInput): ActionId {
    const { session } = this;
    if (this.recorder || this.points) return this.send({ type: 'declare', actor, action })!;
    const b = session.beforeInput();
    checkLive(b);
    const id = declareInput(b, actorOf(b, actor), action);
    b.moment++;
    session.afterInput();
    return id;
  }

  send(input: Input): ActionId | undefined {
    const id = this.accept(input);
    this.session.afterInput();
    return id;
  }

  apply(value: unknown, sender: ApplyOptions): ApplyResult {
    const { session } = this;
    try {
      this.accept(readInput(session.b, value, sender));
    } catch (error) {
      if (error instanceof RefusedError)
        return { ok: false, code: error.code, message: error.message };
      if (!(error instanceof RuleError)) throw error;
      // Only the host is told why, as a rule's error may quote secrets.
      session.listeners?.emit('error', error);
      return {
        ok: false,
        code: 'notAllowed',
        message: 'The rules could not make sense of this action.',
      };
    }
    session.afterInput();
    return { ok: true };
  }

  /** Applies an input, and leaves it to the caller to tell drivers and listeners. */
  private accept(input: Input): ActionId | undefined {
    const { session, points, recorder } = this;
    const b = session.beforeInput();
    checkLive(b);
    if (input.type === 'tick' && !ticksCount(b, input.count)) return;
    const at = b.moment;
    const point = points && this.pointBefore(input);
    if (points && input.type === 'tick' && waitsForOthers(b, points.at(-1))) points.length = 0;
    const id = applyInput(b, input);
    recorder?.add(at, input);
    if (points) this.track(points, input, point);
    return id;
  }

  private pointBefore(input: Input): (UndoPoint & { first: boolean }) | undefined {
    const { b } = this.session;
    const actor = !isHostInput(input) && !b.current && b.byId.get(input.actor);
    if (!actor) return;
    const last = this.points!.at(-1);
    return {
      ...copyForUndo(b),
      side: actor.side,
      ticks: this.ticks,
      inputs: this.recorder?.inputs.length ?? 0,
      rounds: this.recorder?.rounds.length ?? 0,
      first: !last || !!barrier(b, last),
    };
  }

  private track(points: UndoPoint[], input: Input, point?: UndoPoint & { first: boolean }): void {
    if (input.type === 'tick') this.ticks += input.count ?? 1;
    // What the host did is not the player's to take back.
    else if (!point || point.first) points.length = 0;
    if (point && points.push(point) > UNDO_DEPTH) points.shift();
  }

  /** Reads the record at a point where all of it is data. */
  settled<T>(read: (b: BattleRecord) => T): T {
    const { session } = this;
    const { b } = session;
    checkOutside(b);
    if (!b.generator) return read(b);
    b.hears = HEAR_ALL;
    settle(b, false);
    try {
      return read(b);
    } finally {
      session.tell(0);
    }
  }

  recording(): Recording {
    const { recorder } = this;
    if (!recorder) throw new TypeError('Nothing was recorded. Start the battle with record: true.');
    return this.settled((b) => recorder.finish(b));
  }

  canUndo(side?: Id): boolean {
    try {
      return !!this.undoPoint(side);
    } catch (error) {
      if (error instanceof RefusedError) return false;
      throw error;
    }
  }

  undo(side?: Id): void {
    const { session, recorder } = this;
    const point = this.undoPoint(side);
    const b = rewind(session.b, point);
    this.points!.pop();
    session.replace(b);
    if (recorder) {
      recorder.inputs.length = point.inputs;
      recorder.rounds.length = point.rounds;
    }
    // Undo buys no time, though it never causes a timeout either.
    const { ticks } = this;
    let count = ticks - point.ticks;
    for (const waiter of b.requests)
      count = Math.min(count, (describeRequest(b, waiter).ticksLeft ?? 1) - 1);
    this.accept({ type: 'tick', count });
    this.ticks = ticks;
    session.afterInput();
  }

  private undoPoint(side?: Id): UndoPoint {
    const { b, driver, telling } = this.session;
    const point = this.points?.at(-1);
    checkLive(b);
    if (!point)
      refuse(
        'notAllowed',
        this.points ? 'There is nothing to undo.' : 'Start the battle with undo: true.',
      );
    if (side !== undefined && side !== point.side)
      refuse('notAllowed', "The last input was another side's.");
    // A driver that is under way would play the undone round again.
    const replays = (driver || telling) && point.before.stage === 'idle';
    if (b.stage !== 'idle' && (b.current || (driver && !b.requests.size) || replays)) {
      refuse('busy', 'Actions are playing.');
    }
    const reason = barrier(b, point);
    if (reason) refuse('notAllowed', `That cannot be undone: ${reason}.`);
    return point;
  }
}
