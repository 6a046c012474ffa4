import { applyInput } from '../input/inputs.js';
import type { Rulebook } from '../model/define-rules.js';
import { ReplayError } from '../model/errors.js';
import type { BattleEvent } from '../model/events.js';
import type { BattleRecord } from '../model/record.js';
import type { Tape } from '../playback/session.js';
import { settle } from '../round/machine.js';
import { checksum } from './checksum.js';
import { History } from './history.js';
import { open } from './load.js';
import { readRecording, type RecordingData } from './recording.js';

export function replay(rules: Rulebook, given: unknown): History {
  const data = readRecording(rules, given);
  const b = open(rules, data.start, 'recording.start');
  const history = new History(b, {});
  const player = (history.session.tape = new Player(data));
  player.finish(b);
  history.session.tell(Infinity);
  return history;
}

/** Sends a recording's inputs at their moments, and holds the battle to its checksums. */
class Player implements Tape {
  replaying = true;
  last: BattleEvent | undefined;
  private input = 0;
  private round = 0;

  constructor(private readonly data: RecordingData) {}

  feed(b: BattleRecord): boolean {
    if (!this.replaying || b.current?.stage === 'started') return false;
    const fed = this.send(b);
    this.finish(b);
    return fed;
  }

  played(b: BattleRecord, moved: boolean): void {
    if (!this.replaying) return;
    // The battle waits, yet the recording goes on with no input due.
    if (!moved) this.fail(b.round);
    if (b.stage === 'idle' || b.stage === 'over') {
      if (this.data.rounds[this.round++]?.checksum !== checksum(b)) this.fail(b.round);
    }
    this.finish(b);
  }

  /** Ends the replay if the recording is used up. */
  finish(b: BattleRecord): void {
    const { inputs, end } = this.data;
    // With no round left, inputs must not wait for a driver, which would go on to play one.
    if (b.stage === 'idle' && b.round === end.round) while (this.send(b));
    if (this.input < inputs.length || b.moment < end.at || b.generator) return;
    if (checksum(b) !== end.checksum) {
      // A refused host input may have run the hooks of the last action.
      if (b.current?.stage === 'ended') settle(b, true);
      if (checksum(b) !== end.checksum) this.fail(b.round);
    }
    this.replaying = false;
    this.last = b.events.at(-1);
  }

  private send(b: BattleRecord): boolean {
    const next = this.data.inputs[this.input];
    if (!next || next.at > b.moment) return false;
    this.input++;
    try {
      applyInput(b, next.input);
    } catch (cause) {
      // An input between rounds belongs to the coming one.
      this.fail(b.stage === 'idle' ? b.round + 1 : b.round, { cause });
    }
    return true;
  }

  private fail(round: number, options?: { cause: unknown }): never {
    this.replaying = false;
    throw new ReplayError(round, options);
  }
}
