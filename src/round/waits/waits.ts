import { copyLoosely } from '../../data/deep-copy.js';
import type { WaitEntry } from '../../format/current.js';
import type { DropReason } from '../../model/events.js';
import { show } from '../../random/show.js';
import { playInside } from '../actions/by-rule.js';
import { detach, snapshot, type Snapshot } from '../copy/snapshot.js';
import { ITEM_WEIGHT } from '../guard.js';
import type { Machine } from '../machine.js';
import type { Frame, Suspension, Task } from '../records.js';
import { askersFor, finishChoice, stepChoice } from './choices.js';
import { Wait, type Awaited } from './wait.js';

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

/**
 * Feats that wait. A wait sets the feat's frame aside, together with all that was queued, and what
 * it waits for plays on an empty agenda. When that is empty again, the feat carries on.
 */
export class Waits {
  /** Innermost last. */
  readonly stack: Suspension[] = [];
  /** Set from the start of the outermost waiting feat to its end. */
  trail: Trail | undefined = undefined;
  /** Stands in for every checkpoint, in a battle that nobody means to copy. */
  private noCheckpoint: Trail['checkpoint'] | undefined = undefined;
  private outermost: Task | undefined = undefined;
  private playedBy: Map<Task, Suspension> | undefined = undefined;

  constructor(private readonly m: Machine) {}

  /** A waiting feat is about to run. A copy that plays it again has its trail already. */
  enter(frame: Frame): void {
    frame.waiting = { open: new Set(), results: [] };
    this.outermost ??= frame.task;
    this.trail ??= {
      checkpoint: this.noCheckpoint ?? this.checkpoint(),
      inputs: [],
      cuesBefore: this.m.journal.featCues,
    };
  }

  /** Saves a fork for each waiting feat that is yet to start. A copy in mid-wait then throws `error`. */
  forgoCheckpoints(error: Error): void {
    this.noCheckpoint = { error };
  }

  /** Makes a wait for the feat that is running. */
  create(awaited: Awaited): Wait {
    const { actions, calls } = this.m;
    const { frame } = actions;
    const call = `ctx.${awaited.call}`;
    if (calls.rule || frame?.task.state !== 'started') {
      throw new TypeError(
        `${call} works only in a feat's run. From a hook or a trigger, queue a feat that waits with ctx.followUp.`,
      );
    }
    if (!frame.waiting) {
      throw new TypeError(
        `${call} needs a feat that waits. Give feat ${show(frame.task.feat.name)} \`waits: true\`, and write \`yield* ${call}(…)\`.`,
      );
    }
    const wait = new Wait(awaited);
    frame.waiting.open.add(wait);
    return wait;
  }

  /** The feat has yielded a wait. */
  suspend(frame: Frame, wait: Wait): void {
    const { actions, queue, guard, journal, round } = this.m;
    const { awaited } = wait;
    if (wait.state !== 'yielded' || !frame.waiting?.open.delete(wait)) throw wait.misuse();
    wait.state = 'taken';
    if (round.ending) return actions.close(frame, 'over');
    const played =
      awaited.call === 'play' ? playInside(this.m, awaited.actor, awaited.action) : undefined;
    guard.noteWork(played?.feat.name);
    // A wait holds about as much memory as a few queued actions.
    guard.weigh(4 * ITEM_WEIGHT);
    const askers = awaited.call === 'play' ? [] : askersFor(this.m, awaited.wishes);
    const suspension: Suspension = { frame, wait, askers, played, outcome: 'done' };
    this.stack.push(suspension);
    actions.frame = undefined;
    queue.openLevel();
    if (played) {
      (this.playedBy ??= new Map()).set(played, suspension);
      queue.admitOrDrop(played, queue.agenda);
    }
    journal.countMoment();
  }

  /** One step for the innermost wait, whose agenda is empty. Returns `false` while it waits. */
  step(): boolean {
    const top = this.stack.at(-1)!;
    if (top.played) this.resume(top.outcome);
    else if (top.askers.some(({ answer }) => !answer)) return stepChoice(this.m, top);
    else this.resume(finishChoice(this.m, top));
    return true;
  }

  /** The battle is ending. A `play` still returns, and a feat with a choice open is closed. */
  unwind(): void {
    const top = this.stack.at(-1)!;
    this.m.queue.dropLevel('over');
    if (top.played) this.resume(top.outcome);
    else this.m.actions.close(this.pop(), 'over');
  }

  /** Fails every waiting feat, innermost first, to break a loop. */
  abandon(): void {
    while (this.stack.length) {
      this.m.queue.dropLevel('failed');
      // With the rest of its level, which saves a search for what each had queued.
      this.m.actions.close(this.pop(), 'failed');
    }
  }

  /** Told, while there is a trail, of each feat that ends and each action that is dropped. */
  ended(task: Task, outcome: 'done' | DropReason): void {
    const suspension = this.playedBy?.get(task);
    if (suspension) suspension.outcome = outcome;
    if (task === this.outermost) this.trail = this.outermost = this.playedBy = undefined;
  }

  private resume(result: unknown): void {
    const { wait } = this.stack.at(-1)!;
    wait.result = result;
    this.pop().waiting!.results.push(copyLoosely(result));
    // Or the places before and after would be one to a save and a recording.
    this.m.journal.countMoment();
  }

  /** Makes the innermost waiting feat the present action again. */
  private pop(): Frame {
    const { actions, queue, requests } = this.m;
    const { frame, played } = this.stack.pop()!;
    if (played) this.playedBy!.delete(played);
    requests.closeAll();
    queue.closeLevel();
    return (actions.frame = frame);
  }

  private checkpoint(): Trail['checkpoint'] {
    try {
      const now = snapshot(this.m);
      return detach({ ...now, position: { ...now.position, events: [], heard: 0 } });
    } catch (error) {
      // Play goes on. It is only saves, forks and undo that need the checkpoint.
      return { error };
    }
  }
}
