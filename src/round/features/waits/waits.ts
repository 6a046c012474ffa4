import { copyLoosely } from '../../../data/deep-copy.js';
import type { Snapshot, WaitEntry } from '../../../format/current.js';
import type { DropReason } from '../../../model/events.js';
import { show } from '../../../random/show.js';
import { ITEM_WEIGHT } from '../../core/guard.js';
import type { Frame, Task } from '../../core/records.js';
import type { Own } from '../../core/sealed.js';
import type { WaitsSlot } from '../../core/slots.js';
import { askersFor, finishChoice, stepChoice } from './choices.js';
import type { WaitsHost } from './host.js';
import { Wait, type Awaited, type Suspension } from './wait.js';

/**
 * How to get back to the middle of a waiting feat. A generator is not data, so a copy plays the
 * feat again from its start, with the same inputs.
 */
export interface Trail {
  /** The battle just before the outermost waiting feat ran, or why that could not be copied. */
  readonly checkpoint: Snapshot | { error: unknown };
  readonly inputs: WaitEntry[];
  /** The journal's count of feats' cues at the checkpoint. */
  readonly cuesBefore: number;
}

/** What belongs to one run of a feat that waits. */
interface Run {
  /** Waits that it has made and not yielded, so that a forgotten `yield*` is found. */
  readonly open: Set<Wait>;
  /** What its waits gave. They stand in for its variables in a checksum. */
  readonly results: unknown[];
  /** The wait that it stands at, or stood at last. */
  at: Own<Suspension, 'outcome'> | undefined;
}

/**
 * Feats that wait. A wait sets the feat's frame aside, together with all that was queued, and what
 * it waits for plays on an empty agenda. When that is empty again, the feat carries on.
 */
export class Waits implements WaitsSlot {
  /** Set from the start of the outermost waiting feat to its end. */
  trail: Trail | undefined = undefined;
  /** Stands in for every checkpoint, in a battle that nobody means to copy. */
  private noCheckpoint: Trail['checkpoint'] | undefined = undefined;
  private runs: Map<Task, Run> | undefined = undefined;
  /** The waits for a `ctx.play`, by its action. */
  private playedBy: Map<Task, Own<Suspension, 'outcome'>> | undefined = undefined;

  constructor(private readonly host: WaitsHost) {}

  /** The waits that feats stand at, innermost last. */
  suspensions(): Suspension[] {
    return this.host.frames.waiting.map((frame) => this.runOf(frame)!.at!);
  }

  /** What a feat's waits have given so far, if it is one that waits. */
  resultsOf(frame: Frame | undefined): readonly unknown[] | undefined {
    return frame && this.runOf(frame)?.results;
  }

  enter({ task }: Frame): void {
    // A copy that plays the feat again has its trail already.
    if (!this.trail) this.beginTrail(this.noCheckpoint ?? this.checkpoint());
    (this.runs ??= new Map()).set(task, { open: new Set(), results: [], at: undefined });
  }

  /** The present action is a feat that waits, and is about to run from this checkpoint. */
  beginTrail(checkpoint: Trail['checkpoint']): void {
    const { frames, journal } = this.host;
    frames.setOutermost(frames.present!.task);
    this.trail = { checkpoint, inputs: [], cuesBefore: journal.featCues };
  }

  /** Saves a fork for each waiting feat that is yet to start. A copy in mid-wait then throws `error`. */
  forgoCheckpoints(error: Error): void {
    this.noCheckpoint = { error };
  }

  /** Makes a wait for the feat that is running. */
  create(awaited: Awaited): Wait {
    const { frames, calls } = this.host;
    const frame = frames.present;
    const call = `ctx.${awaited.call}`;
    if (calls.rule || frame?.task.state !== 'started') {
      throw new TypeError(
        `${call} works only in a feat's run. From a hook or a trigger, queue a feat that waits with ctx.followUp.`,
      );
    }
    const run = this.runOf(frame);
    if (!run) {
      throw new TypeError(
        `${call} needs a feat that waits. Give feat ${show(frame.task.feat.name)} \`waits: true\`, and write \`yield* ${call}(…)\`.`,
      );
    }
    const wait = new Wait(awaited);
    run.open.add(wait);
    return wait;
  }

  suspendsAt(frame: Frame, yielded: unknown): boolean {
    if (!(yielded instanceof Wait)) return false;
    const run = this.runOf(frame)!;
    if (yielded.state !== 'yielded' || !run.open.delete(yielded)) throw yielded.misuse();
    yielded.state = 'taken';
    if (this.host.round.ending) this.host.actions.close(frame, 'over');
    else this.suspend(frame, run, yielded);
    return true;
  }

  checkReturn(frame: Frame): void {
    for (const forgotten of this.runOf(frame)!.open) throw forgotten.misuse();
  }

  step(): boolean {
    const top = this.top();
    if (!isChoice(top)) this.resume(top.played && top.outcome);
    else if (top.askers.some(({ answer }) => !answer)) return stepChoice(this.host, top);
    else this.resume(finishChoice(this.host, top));
    return true;
  }

  /** A wait for actions still returns, and a feat with a choice open is closed. */
  unwind(): void {
    const top = this.top();
    this.host.queue.dropLevel('over');
    if (!isChoice(top)) this.resume(top.played && top.outcome);
    else this.host.actions.close(this.pop(), 'over');
  }

  abandon(): void {
    const { frames, queue, actions } = this.host;
    while (frames.waiting.length) {
      queue.dropLevel('failed');
      // With the rest of its level, which saves a search for what each had queued.
      actions.close(this.pop(), 'failed');
    }
  }

  ended(task: Task, outcome: 'done' | DropReason): void {
    const suspension = this.playedBy?.get(task);
    if (suspension) suspension.outcome = outcome;
    this.runs?.delete(task);
    if (task !== this.host.frames.outermost) return;
    this.trail = this.playedBy = undefined;
    this.host.frames.setOutermost(undefined);
  }

  private suspend(frame: Frame, run: Run, wait: Wait): void {
    const { frames, actions, queue, guard, journal } = this.host;
    const { awaited } = wait;
    const played =
      awaited.call === 'play' ? actions.inner(awaited.actor, awaited.action) : undefined;
    guard.noteWork(played?.feat.name);
    // A wait holds about as much memory as a few queued actions.
    guard.weigh(4 * ITEM_WEIGHT);
    const askers = 'specs' in awaited ? askersFor(this.host, awaited.specs) : [];
    // In a beat, the list also holds what the other actions have queued.
    const queued =
      awaited.call === 'playQueued'
        ? queue.followUps.toArray().filter(({ cause }) => cause?.id === frame.task.id)
        : [];
    run.at = { frame, wait, askers, played, outcome: 'done' };
    frames.suspend();
    queue.openLevel();
    for (const pending of queued) {
      // As with a `play`, it is never progress, or a feat could play for ever.
      if (pending.kind === 'action') (pending as Own<Task, 'trust'>).trust = 0;
      queue.hold(pending, queue.agenda);
    }
    if (played) {
      (this.playedBy ??= new Map()).set(played, run.at);
      queue.admitOrDrop(played, queue.agenda);
    }
    journal.countMoment();
  }

  private runOf({ task }: Frame): Run | undefined {
    return this.runs?.get(task);
  }

  private top(): Suspension {
    return this.runOf(this.host.frames.waiting.at(-1)!)!.at!;
  }

  private resume(result: unknown): void {
    this.top().wait.result = result;
    this.runOf(this.pop())!.results.push(copyLoosely(result ?? null, this.host.rules.frozen));
    // Or the places before and after would be one to a save and a recording.
    this.host.journal.countMoment();
  }

  /** Makes the innermost waiting feat the present action again. */
  private pop(): Frame {
    const { frames, queue, requests } = this.host;
    const { played } = this.top();
    if (played) this.playedBy!.delete(played);
    requests.closeAll();
    queue.closeLevel();
    return frames.resume();
  }

  private checkpoint(): Trail['checkpoint'] {
    try {
      return this.host.checkpoint();
    } catch (error) {
      // Play goes on. It is only saves, forks and undo that need the checkpoint.
      return { error };
    }
  }
}

const isChoice = ({ wait }: Suspension) => 'specs' in wait.awaited;
