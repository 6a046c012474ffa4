import type { Mark, RecordedInput } from '../format/current.js';
import type { AnyEvent } from '../model/any-game.js';
import { ReplayError } from '../model/errors.js';
import { ALL_EVENTS, type Core, type Wanted } from '../round/port.js';
import type { Tape } from '../session/roles.js';
import { checksum } from './save.js';

/** What is played again. With no `end` it is for the caller to stop. */
export interface Script {
  readonly inputs: RecordedInput[];
  /** A checksum for each round, if the battle is recorded. */
  readonly rounds: Mark[] | undefined;
  readonly end: Mark | undefined;
}

export const isBetweenRounds = ({ round }: Core): boolean =>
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
  beforeInput: ((core: Core, entry: RecordedInput) => () => void) | undefined = undefined;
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
  isLate({ journal }: Core): boolean {
    return this.replaying && (this.script.inputs[this.input]?.at ?? Infinity) < journal.moment;
  }

  restsAt(core: Core): number {
    const at = (this.script.inputs[this.input] ?? this.script.end)?.at ?? Infinity;
    // An input that is due already waits for a feat, which may come to a wait with no event.
    return this.replaying ? Math.max(Math.min(at, this.until), core.journal.moment + 1) : Infinity;
  }

  feed(core: Core, wanted: Readonly<Wanted>): boolean {
    if (!this.replaying || core.frames.present?.task.state === 'started') return false;
    const fed = this.send(core, wanted);
    this.finish(core);
    return fed;
  }

  played(core: Core, moved: boolean): void {
    if (!this.replaying) return;
    // The battle waits, yet the recording goes on with no input due.
    if (!moved) this.fail(core.round.number);
    const { rounds } = this.script;
    if (rounds && isBetweenRounds(core)) {
      const mark = rounds[this.round++];
      const next = rounds[this.round]?.at ?? Infinity;
      const isTrusted = next <= Math.min(this.until, this.trustedUntil);
      if (!isTrusted && mark?.checksum !== checksum(core)) this.fail(core.round.number);
    }
    this.finish(core);
  }

  /** Ends the replay if the recording is used up. */
  finish(core: Core): void {
    const { inputs, rounds, end } = this.script;
    if (!end) return;
    // With no round left, inputs must not wait for a driver, which would go on to play one.
    // A battle that its `battleStart` hook ends has a mark left, but no higher round.
    const isLast = core.round.number === end.round && this.round >= rounds!.length;
    if (core.round.phase === 'idle' && isLast) while (this.send(core));
    if (this.input < inputs.length || core.journal.moment < end.at) return;
    const { present: frame, inWait } = core.frames;
    // A waiting feat that has yet to run is not `inWait`.
    if (
      !inWait &&
      (frame?.generator || (end.cues !== undefined && frame?.task.state === 'started'))
    )
      return;
    if (frame && inWait && core.journal.moment === end.at) {
      // The count of cues is only a first guess, since they may have changed.
      const isEarly = core.cuesInWait()! < (end.cues ?? 0);
      if (frame.task.state === 'started' && (isEarly || checksum(core) !== end.checksum)) return;
    }
    if (checksum(core) !== end.checksum) {
      // A refused host input may have run the hooks of the last action.
      if (core.frames.present?.task.state === 'ended') core.finish('action');
      if (checksum(core) !== end.checksum) this.fail(core.round.number);
    }
    this.replaying = false;
    this.last = core.journal.events.at(-1);
  }

  private send(core: Core, wanted = ALL_EVENTS): boolean {
    const next = this.script.inputs[this.input];
    if (!next || next.at > core.journal.moment || core.journal.moment >= this.until) return false;
    this.input++;
    const noteAccepted = this.beforeInput?.(core, next);
    try {
      core.sendAgain(next, wanted);
    } catch (cause) {
      // An input between rounds belongs to the coming one.
      this.fail(core.round.phase === 'idle' ? core.round.number + 1 : core.round.number, { cause });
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
