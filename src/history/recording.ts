import { HOST_INPUTS, PLAYER_INPUTS } from '../input/inputs.js';
import type { Input } from '../input/types.js';
import { isObject } from '../model/checks.js';
import { copyData, copyLoosely } from '../model/data.js';
import type { Rulebook } from '../model/define-rules.js';
import type { Id } from '../model/game.js';
import type { BattleRecord } from '../model/record.js';
import type { SavedBattle } from '../model/rules.js';
import {
  aCount,
  anId,
  anything,
  fault,
  fields,
  is,
  listOf,
  oneOf,
  optional,
  type Shape,
} from '../model/shape.js';
import type { Tape } from '../playback/session.js';
import { checksum } from './checksum.js';
import { readDocument } from './load.js';
import { actionShape } from './save-shape.js';
import { FORMAT, save } from './save.js';

/**
 * A starting position and every input since, as plain JSON data.
 * The guide to the save format describes its other fields.
 * @category History
 */
export interface Recording {
  /** The library's format number. */
  format: number;
  /** Where it starts. */
  start: SavedBattle;
  /** The inputs, and the checksums that a replay is held to. */
  [field: string]: unknown;
}

/** A point in a battle, and what the battle was there. */
export interface Mark {
  at: number;
  round: number;
  checksum: string;
}

export interface RecordingData extends Recording {
  /** Whom the inputs name. Rules may summon anyone, so the start alone cannot vouch for them. */
  actors: Id[];
  inputs: { at: number; input: Input }[];
  /** One for each round's end. */
  rounds: Mark[];
  end: Mark;
}

const markOf = (b: BattleRecord): Mark => ({ at: b.moment, round: b.round, checksum: checksum(b) });

export class Recorder implements Tape {
  readonly replaying = false;
  private readonly start: SavedBattle;
  private readonly inputs: RecordingData['inputs'];
  private readonly rounds: Mark[];
  private spoiled: Error | undefined;

  /** Starts from the battle as it is, or carries on an `earlier` recording that ends there. */
  constructor(b: BattleRecord, earlier?: unknown) {
    const data = earlier === undefined ? undefined : readRecording(b.rules, earlier);
    if (data && data.start.version !== b.rules.version) {
      fault('recording.start.version', "is not these rules'. Start anew with record: true.");
    }
    if (data && (data.end.at !== b.moment || data.end.checksum !== checksum(b))) {
      fault(
        'recording.end',
        'is not where the save is. Take the two at the same instant, and edit neither.',
      );
    }
    this.start = data?.start ?? save(b);
    this.inputs = data?.inputs ?? [];
    this.rounds = data?.rounds ?? [];
  }

  feed(): boolean {
    return false;
  }

  played(b: BattleRecord, moved: boolean): void {
    if (!moved || (b.stage !== 'idle' && b.stage !== 'over')) return;
    try {
      this.rounds.push(markOf(b));
    } catch (error) {
      // Recording only watches, so the fault waits for whoever asks for the recording.
      this.spoiled ??= error as Error;
    }
  }

  add(at: number, input: Input): void {
    this.inputs.push({ at, input: copyLoosely(input) });
  }

  /** Forgets the input sent at this moment, and all since. */
  rewind(moment: number): void {
    const { inputs, rounds } = this;
    while (inputs.length && inputs.at(-1)!.at >= moment) inputs.pop();
    while (rounds.length && rounds.at(-1)!.at > moment) rounds.pop();
  }

  finish(b: BattleRecord): RecordingData {
    const { start, inputs, rounds, spoiled } = this;
    if (spoiled) throw spoiled;
    const actors = new Set(
      inputs.flatMap(({ input }) =>
        input.type === 'tick' || input.type === 'join' ? [] : [input.actor],
      ),
    );
    return copyData(
      { format: FORMAT, start, actors: [...actors], inputs, rounds, end: markOf(b) },
      'recording',
    );
  }
}

/** A private copy of a recording, checked but for its `start`. */
export function readRecording(rules: Rulebook, given: unknown): RecordingData {
  const data = readDocument(given, 'recording') as RecordingData;
  const mark = fields({
    at: aCount,
    round: aCount,
    checksum: is('text', (value) => typeof value === 'string'),
  });
  fields({ start: fields({}), actors: listOf(anId), rounds: listOf(mark), end: mark })(
    data,
    'recording',
  );

  const named = new Set<unknown>(data.actors);
  const actor = is('one of recording.actors', (id) => named.has(id));
  const action = actionShape(rules, anything);
  const entrant = fields({ id: anId, side: optional(anId) });
  const fieldsByType: Record<string, Record<string, Shape>> = {
    declare: { actor, action },
    perform: { actor, action },
    retract: { actor, id: optional(aCount) },
    react: { actor, index: (index, path) => index === null || aCount(index, path) },
    tick: { count: optional(aCount) },
    join: {
      actor: (spec, path) => (isObject(spec) ? entrant : anId)(spec, path),
      late: optional(oneOf('next', 'nextRound')),
    },
  };
  const input = fields<Input>({ type: oneOf(...PLAYER_INPUTS, ...HOST_INPUTS) }, (value, path) =>
    fields(fieldsByType[value.type] ?? { actor })(value, path),
  );
  let last = -1;
  const entry = fields<{ at: number }>({ at: aCount, input }, ({ at }, path) => {
    if (at <= last || at >= data.end.at) fault(`${path}.at`, 'is out of order.');
    last = at;
  });
  listOf(entry)(data.inputs, 'recording.inputs');
  return data;
}
