import type { Mark, RecordedInput } from '../format/current.js';
import { sendAgain } from '../input/table.js';
import type { AnyEvent } from '../model/any-game.js';
import { ReplayError } from '../model/errors.js';
import type { Machine } from '../round/machine.js';
import { finishAction } from '../round/step.js';
import type { Tape } from '../session/session.js';
import { checksum } from './save.js';

/** What is played again. With no `end` it is for the caller to stop. */
export interface Script {
  readonly inputs: RecordedInput[];
  /** A checksum for each round, if the battle is recorded. */
  readonly rounds: Mark[] | undefined;
  readonly end: Mark | undefined;
}

export const isBetweenRounds = ({ round }: Machine): boolean =>
  round.phase === 'idle' || round.phase === 'over';

/** The index of the first item that lies at or after a moment. */
export function indexAt(items: readonly { at: number }[], moment: number): number {
  let index = items.length;
  while (index && items[index - 1]!.at >= moment) index--;
  return index;
}

/** Sends a script's inputs at their moments, and holds the battle to its checksums. */
export class Player implements Tape {
  replaying = true;
  last: AnyEvent | undefined = undefined;
  /** It sends no input at this moment or later. */
  until = Infinity;
  /** Rounds that end before this moment are known to agree, unless one is the last before `until`. */
  trustedUntil = 0;
  /** Told before each input. What it returns is called once the input has been accepted. */
  beforeInput: ((m: Machine, entry: RecordedInput) => () => void) | undefined = undefined;
  /** Told when the battle has gone another way. */
  onLost: (() => void) | undefined = undefined;
  private input = 0;
  private round = 0;

  /** It starts at the script's start, or else at a later `moment`. */
  constructor(
    readonly script: Script,
    moment?: number,
  ) {
    if (moment === undefined) return;
    this.input = indexAt(script.inputs, moment);
    this.round = indexAt(script.rounds ?? [], moment + 1);
  }

  /** Whether the next input came in an action that has not ended yet, or only just. */
  isLate({ journal }: Machine): boolean {
    return this.replaying && (this.script.inputs[this.input]?.at ?? Infinity) < journal.moment;
  }

  restsAt(m: Machine): number {
    const at = (this.script.inputs[this.input] ?? this.script.end)?.at ?? Infinity;
    // An input that is due already waits for a feat, which may come to a wait with no event.
    return this.replaying ? Math.max(Math.min(at, this.until), m.journal.moment + 1) : Infinity;
  }

  feed(m: Machine): boolean {
    if (!this.replaying || m.actions.frame?.task.state === 'started') return false;
    const fed = this.send(m);
    this.finish(m);
    return fed;
  }

  played(m: Machine, moved: boolean): void {
    if (!this.replaying) return;
    // The battle waits, yet the recording goes on with no input due.
    if (!moved) this.fail(m.round.number);
    const { rounds } = this.script;
    if (rounds && isBetweenRounds(m)) {
      const mark = rounds[this.round++];
      const next = rounds[this.round]?.at ?? Infinity;
      const isTrusted = next <= Math.min(this.until, this.trustedUntil);
      if (!isTrusted && mark?.checksum !== checksum(m)) this.fail(m.round.number);
    }
    this.finish(m);
  }

  /** Ends the replay if the recording is used up. */
  finish(m: Machine): void {
    const { inputs, rounds, end } = this.script;
    if (!end) return;
    // With no round left, inputs must not wait for a driver, which would go on to play one.
    // A battle that its `battleStart` hook ends has a mark left, but no higher round.
    const isLast = m.round.number === end.round && this.round >= rounds!.length;
    if (m.round.phase === 'idle' && isLast) while (this.send(m));
    if (this.input < inputs.length || m.journal.moment < end.at) return;
    const { frame } = m.actions;
    const { trail } = m.waits;
    // A waiting feat that has yet to run has no trail.
    if (!trail && (frame?.generator || (end.cues !== undefined && frame?.task.state === 'started')))
      return;
    if (frame && trail && m.journal.moment === end.at) {
      // The count of cues is only a first guess, since they may have changed.
      const isEarly = m.journal.featCues - trail.cuesBefore < (end.cues ?? 0);
      if (frame.task.state === 'started' && (isEarly || checksum(m) !== end.checksum)) return;
    }
    if (checksum(m) !== end.checksum) {
      // A refused host input may have run the hooks of the last action.
      if (m.actions.frame?.task.state === 'ended') finishAction(m);
      if (checksum(m) !== end.checksum) this.fail(m.round.number);
    }
    this.replaying = false;
    this.last = m.journal.events.at(-1);
  }

  private send(m: Machine): boolean {
    const next = this.script.inputs[this.input];
    if (!next || next.at > m.journal.moment || m.journal.moment >= this.until) return false;
    this.input++;
    const noteAccepted = this.beforeInput?.(m, next);
    try {
      sendAgain(m, next);
    } catch (cause) {
      // An input between rounds belongs to the coming one.
      this.fail(m.round.phase === 'idle' ? m.round.number + 1 : m.round.number, { cause });
    }
    noteAccepted?.();
    return true;
  }

  private fail(round: number, options?: { cause: unknown }): never {
    this.replaying = false;
    this.onLost?.();
    throw new ReplayError(round, options);
  }
}
