import { ticksCount } from '../input/host.js';
import { applyInput, checkLive, checkOutside } from '../input/inputs.js';
import { declareInput } from '../input/player.js';
import type { ApplyOptions, ApplyResult, Input } from '../input/types.js';
import { readInput } from '../input/untrusted.js';
import { refuse, RefusedError, RuleError } from '../model/errors.js';
import { HEAR_ALL } from '../model/events.js';
import type { ActionId, ActionInput, Id } from '../model/game.js';
import type { BattleRecord } from '../model/record.js';
import { Session } from '../playback/session.js';
import { settle } from '../round/machine.js';
import { actorOf } from '../round/roster.js';
import { Recorder, type Recording } from './recording.js';
import { UndoStack } from './undo.js';

/**
 * What a loaded battle keeps from here on.
 * @inline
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
  private readonly stack: UndoStack | undefined;

  constructor(b: BattleRecord, { record, undo }: HistoryOptions) {
    this.session = new Session(b);
    if (record)
      this.session.tape = this.recorder = new Recorder(b, record === true ? undefined : record);
    if (undo) this.stack = new UndoStack(this.session);
  }

  /** `send` for the one input that a search makes millions of. */
  declare(actor: Id, action: ActionInput): ActionId {
    const { session } = this;
    if (this.recorder || this.stack) return this.send({ type: 'declare', actor, action })!;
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
    const b = this.session.beforeInput();
    checkLive(b);
    if (input.type === 'tick' && !ticksCount(b, input.count)) return;
    const at = b.moment;
    const accepted = this.stack?.prepare(input);
    const id = applyInput(b, input);
    this.recorder?.add(at, input);
    accepted?.();
    return id;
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
      return !!this.stack?.check(side);
    } catch (error) {
      if (error instanceof RefusedError) return false;
      throw error;
    }
  }

  undo(side?: Id): void {
    if (!this.stack) refuse('notAllowed', 'Start the battle with undo: true.');
    const count = this.stack.pop(side);
    this.recorder?.rewind(this.session.b.moment);
    this.send({ type: 'tick', count });
  }
}
