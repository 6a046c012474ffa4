import { copyLoosely } from '../data/deep-copy.js';
import { copyData } from '../data/json.js';
import { aCount, fault, fields } from '../data/shape.js';
import { FORMAT, type Mark, type RecordedInput, type SavedRecording } from '../format/current.js';
import type { Action } from '../model/game.js';
import type { Mark as Place, SavedBattle } from '../model/saves.js';
import type { Core } from '../round/port.js';
import { readDocument } from './load.js';
import { actorNamedBy, checkRecording } from './read-recording.js';
import { indexAt, isBetweenRounds } from './replay.js';
import { checksum, save } from './save.js';

export const markOf = (core: Core): Mark => ({
  at: core.journal.moment,
  round: core.round.number,
  checksum: checksum(core),
  cues: core.cuesInWait(),
});

/** An earlier recording, which must end where the battle is; or else the older version that made it. */
export function readEarlier(core: Core, earlier: unknown): SavedRecording | number {
  const data = readDocument(earlier, 'recording') as SavedRecording;
  fields({ start: fields({ version: aCount }) })(data, 'recording');
  const [from, { version }] = [data.start.version, core.rules];
  if (from < version) return from;
  if (from > version)
    fault('recording.start.version', `is ${from}, newer than these rules' ${version}.`);
  checkRecording(core.rules, data);
  if (data.end.at !== core.journal.moment || data.end.checksum !== checksum(core)) {
    fault(
      'recording.end',
      'is not where the save is. Take the two at the same instant, and edit neither.',
    );
  }
  return data;
}

/** What a recorded battle keeps beside its inputs: its start, a checksum for each round, and marks. */
export class Recorder {
  readonly start: SavedBattle;
  readonly rounds: Mark[];
  /** The marks of rounds, turns and actions are known up to this moment. */
  markedUntil = 0;
  private readonly marks: Place[] = [];
  private spoiled: Error | undefined = undefined;

  /** Starts from the battle as it is, or carries on an `earlier` recording. */
  constructor(core: Core, earlier?: SavedRecording) {
    // A replay that was migrated is at its start, and from here on is a battle of these rules.
    this.start = earlier?.start.version === core.rules.version ? earlier.start : save(core);
    this.rounds = earlier?.rounds ?? [];
  }

  /** Marks what the machine has just begun, by its events from index `known` on. */
  mark({ journal: { events, moment, stepBegan: at }, rules }: Core, known: number): void {
    if (at < this.markedUntil) return;
    this.markedUntil = moment;
    for (let index = known; index < events.length; index++) {
      const event = events[index]!;
      const { round } = event;
      if (event.type === 'roundStart') this.marks.push({ at, round, kind: 'round' });
      else if (event.type === 'turnStart')
        this.marks.push({ at, round, kind: 'turn', actor: event.actor });
      else if (event.type === 'actionStart') {
        const action = copyLoosely(event.action, rules.frozen);
        this.marks.push({ at, round, kind: 'action', actor: event.actor, action });
      }
    }
  }

  /** Takes the checksum of a round that has just ended, if one has. */
  noteRound(core: Core): void {
    if (!isBetweenRounds(core)) return;
    try {
      this.rounds.push(markOf(core));
    } catch (error) {
      // Recording only watches, so the fault waits for whoever asks for the recording.
      this.spoiled ??= error as Error;
    }
  }

  /** The marks, with one for each input. */
  list(inputs: RecordedInput[]): Place[] {
    const ofInputs = inputs.map(({ at, input }): Place => {
      const mark: Place = { at, round: 0, kind: 'input', input: input.type };
      const actor = actorNamedBy(input);
      if (actor !== undefined) mark.actor = actor;
      if ('action' in input) mark.action = input.action as Action;
      return mark;
    });
    let { round } = this.start;
    return [...this.marks, ...ofInputs]
      .sort((x, y) => x.at - y.at)
      .map((mark) => {
        if (mark.kind !== 'input') round = mark.round;
        return { ...copyLoosely(mark), round };
      });
  }

  /** The moment of the last mark that is not after `at`, or 0. */
  roundDown(at: number, inputs: RecordedInput[]): number {
    const last = (items: { at: number }[]) => items[indexAt(items, at + 1) - 1]?.at ?? 0;
    return Math.max(last(this.marks), last(inputs));
  }

  /** Forgets all that came after this moment. */
  cut(moment: number): void {
    const { rounds, marks } = this;
    rounds.length = indexAt(rounds, moment + 1);
    marks.length = indexAt(marks, moment);
    this.markedUntil = Math.min(this.markedUntil, moment);
  }

  finish(inputs: RecordedInput[], end: Mark): SavedRecording {
    const { start, rounds, spoiled } = this;
    if (spoiled) throw spoiled;
    const actors = new Set(inputs.flatMap(({ input }) => actorNamedBy(input) ?? []));
    return copyData(
      { format: FORMAT, start, actors: [...actors], inputs, rounds, end },
      'recording',
    );
  }
}
