import { copyData } from '../data/json.js';
import { fault } from '../data/shape.js';
import { FORMAT, type Mark, type SavedRecording } from '../format/current.js';
import { logInput } from '../input/log.js';
import type { AnyInput } from '../model/any-game.js';
import type { SavedBattle } from '../model/saves.js';
import type { Machine } from '../round/machine.js';
import type { Keeper } from '../session/session.js';
import { actorNamedBy, readRecording } from './read-recording.js';
import { checksum, save } from './save.js';

const markOf = (m: Machine): Mark => ({
  at: m.journal.moment,
  round: m.round.number,
  checksum: checksum(m),
  cues: m.waits.trail && m.journal.featCues - m.waits.trail.cuesBefore,
});

/** Keeps every input, and a checksum for each round. */
export class Recorder implements Keeper {
  private readonly start: SavedBattle;
  private readonly inputs: SavedRecording['inputs'];
  private readonly rounds: Mark[];
  private spoiled: Error | undefined = undefined;

  /** Starts from the battle as it is, or carries on an `earlier` recording that ends there. */
  constructor(m: Machine, earlier?: unknown) {
    const data = earlier === undefined ? undefined : readRecording(m.rules, earlier);
    if (data && data.start.version !== m.rules.version) {
      fault('recording.start.version', "is not these rules'. Start anew with record: true.");
    }
    if (data && (data.end.at !== m.journal.moment || data.end.checksum !== checksum(m))) {
      fault(
        'recording.end',
        'is not where the save is. Take the two at the same instant, and edit neither.',
      );
    }
    this.start = data?.start ?? save(m);
    this.inputs = data?.inputs ?? [];
    this.rounds = data?.rounds ?? [];
  }

  played(m: Machine): void {
    if (m.round.phase !== 'idle' && m.round.phase !== 'over') return;
    try {
      this.rounds.push(markOf(m));
    } catch (error) {
      // Recording only watches, so the fault waits for whoever asks for the recording.
      this.spoiled ??= error as Error;
    }
  }

  beforeInput(m: Machine, input: AnyInput): () => void {
    return logInput(this.inputs, m, input);
  }

  /** Forgets the input sent at this moment, and all since. */
  rewind(moment: number): void {
    const { inputs, rounds } = this;
    while (inputs.length && inputs.at(-1)!.at >= moment) inputs.pop();
    while (rounds.length && rounds.at(-1)!.at > moment) rounds.pop();
  }

  finish(m: Machine): SavedRecording {
    const { start, inputs, rounds, spoiled } = this;
    if (spoiled) throw spoiled;
    const actors = new Set(inputs.flatMap(({ input }) => actorNamedBy(input) ?? []));
    return copyData(
      { format: FORMAT, start, actors: [...actors], inputs, rounds, end: markOf(m) },
      'recording',
    );
  }
}
