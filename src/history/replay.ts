import type { SavedRecording } from '../format/current.js';
import { sendAgain } from '../input/table.js';
import type { AnyEvent } from '../model/any-game.js';
import { ReplayError } from '../model/errors.js';
import type { Machine } from '../round/machine.js';
import { finishAction } from '../round/step.js';
import type { Rulebook } from '../rules/rulebook.js';
import { Session, type Tape } from '../session/session.js';
import { open } from './load.js';
import { readRecording } from './read-recording.js';
import { checksum } from './save.js';

export function replay(rules: Rulebook, given: unknown): Session {
  const data = readRecording(rules, given);
  const session = new Session(open(rules, data.start, 'recording.start').machine);
  const player = (session.tape = new Player(data));
  player.finish(session.machine);
  // In a round, events that the start still had queued are for listeners yet to be added.
  if (session.machine.round.phase === 'idle') session.notify(Infinity);
  return session;
}

/** Sends a recording's inputs at their moments, and holds the battle to its checksums. */
class Player implements Tape {
  replaying = true;
  last: AnyEvent | undefined = undefined;
  private input = 0;
  private round = 0;

  constructor(private readonly data: SavedRecording) {}

  restsAt(m: Machine): number {
    const at = (this.data.inputs[this.input] ?? this.data.end).at;
    // An input that is due already waits for a feat, which may come to a wait with no event.
    return this.replaying ? Math.max(at, m.journal.moment + 1) : Infinity;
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
    if (m.round.phase === 'idle' || m.round.phase === 'over') {
      if (this.data.rounds[this.round++]?.checksum !== checksum(m)) this.fail(m.round.number);
    }
    this.finish(m);
  }

  /** Ends the replay if the recording is used up. */
  finish(m: Machine): void {
    const { inputs, rounds, end } = this.data;
    // With no round left, inputs must not wait for a driver, which would go on to play one.
    // A battle that its `battleStart` hook ends has a mark left, but no higher round.
    const isLast = m.round.number === end.round && this.round >= rounds.length;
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
    const next = this.data.inputs[this.input];
    if (!next || next.at > m.journal.moment) return false;
    this.input++;
    try {
      sendAgain(m, next);
    } catch (cause) {
      // An input between rounds belongs to the coming one.
      this.fail(m.round.phase === 'idle' ? m.round.number + 1 : m.round.number, { cause });
    }
    return true;
  }

  private fail(round: number, options?: { cause: unknown }): never {
    this.replaying = false;
    throw new ReplayError(round, options);
  }
}
