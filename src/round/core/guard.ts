import { LimitError } from '../../model/errors.js';
import { stepsOrDefault } from '../../rules/rulebook.js';
import type { Parts } from './parts.js';

/** A task's `trust` when no loop can have made it: it is from outside, a round hook or an earlier time. */
export const FULL_TRUST = 2;

/** The weight of one new action, prompt, turn or effect. Looking at one costs far less. */
export const ITEM_WEIGHT = 8;

/** Half a million new items at the default limit, which is about 120 MB if all are still queued. */
const MOST_WEIGHT_A_STEP = 5 * ITEM_WEIGHT;

/** Work that is no deeper than this is finite, however much of it there is. */
export const SAFE_DEPTH = 20;

/**
 * Action lists play first in, first out, so a loop that fans out there fills the memory while it is
 * still shallow. Past this depth, too many waiting actions are a loop as well.
 */
const SAFE_DEPTH_WHEN_SWAMPED = 2;

/** After so many steps with no event to hand over, the guard looks whether anything has moved. */
export const QUIET_STEPS = 1024;

/**
 * Finds endless loops. An endless round must add work for ever, while an honest one, however
 * large, keeps using up work that it had from the outset. So only steps that add work count.
 * A loop whose steps are heavy would run out of memory or time long before it runs out of steps,
 * so the guard also weighs them.
 */
export class Guard {
  /** Steps that added work since the round last got nearer its end. */
  stalledSteps = 0;
  /** What was added and visited since then. */
  weight = 0;
  /** The longest chain of work that added more work since then. */
  depth = 0;
  /** The present step has added work. */
  addedWork = false;
  private stepDepth = 0;
  private suspects: { feats: Set<string>; hooks: Set<string> } | undefined = undefined;

  constructor(private readonly m: Parts) {}

  /** Notes that the rules added an action, a prompt or a turn. */
  noteWork(feat?: string, hook = this.m.calls.rule): void {
    this.addedWork = true;
    this.weight += ITEM_WEIGHT;
    this.stepDepth = this.nextDepth();
    // By half the limit, whatever merely led up to the loop is past.
    if (2 * (this.stalledSteps + 1) > this.m.rules.steps || this.isHeavy(0.5))
      this.suspect(feat, hook);
  }

  weigh(weight: number): void {
    this.weight += Math.floor(weight);
  }

  /** Weighs a newcomer to a list that the loop itself may have made long, and goes through each time. */
  weighCrowd(size: number): void {
    this.weigh(Math.min(size, this.stalledSteps));
  }

  /** The depth of what the present step adds. */
  nextDepth(): number {
    const frame = this.m.frames.present;
    return 1 + (frame ? frame.task.depth + frame.yields : this.depth);
  }

  /** Notes that the round got nearer its end. */
  noteProgress(): void {
    this.stalledSteps = this.weight = this.depth = 0;
    this.suspects = undefined;
  }

  /** An input is progress, and what it set off is no step of the machine's. */
  noteInput(): void {
    this.noteProgress();
    this.addedWork = false;
  }

  /** Counts a step that added work, and past the limit reports the loop and breaks it. */
  countStep(): void {
    const { rules, frames, journal, round } = this.m;
    const frame = frames.present;
    this.depth = Math.max(this.depth, this.stepDepth);
    const cuesForEver = frame?.generator && frame.yields > rules.steps;
    const safeDepth = this.safeDepth();
    const isTooHeavy = this.depth > safeDepth && this.isHeavy(1);
    if (++this.stalledSteps > rules.steps || cuesForEver || isTooHeavy) {
      const { feats, hooks } = this.suspect();
      const steps = cuesForEver ? rules.steps : Math.min(rules.steps, this.stalledSteps);
      journal.report(new LimitError(round.number, [...feats], [...hooks], steps));
      this.breakLoop(safeDepth);
      this.noteProgress();
    }
    this.addedWork = false;
  }

  /**
   * Breaks a loop of the machine's own, which adds no work. Call it every `QUIET_STEPS`, with
   * what it gave the last time.
   */
  checkStandstill(before: string | undefined): string {
    const { queue, turns, planning, journal, round } = this.m;
    const left = queue.agenda.size + turns.open.size + planning.due.size;
    const now = [left, journal.moment, journal.featCues, round.time, this.stalledSteps].join();
    if (now !== before) return now;
    const { feats, hooks } = this.suspect(undefined, 'a turn that cannot end');
    journal.report(new LimitError(round.number, [...feats], [...hooks], QUIET_STEPS));
    this.breakLoop(SAFE_DEPTH);
    this.noteProgress();
    return now;
  }

  /** Whether the work since the last progress is past this share of what may be honest. */
  private isHeavy(share: number): boolean {
    return this.weight > share * this.mostWeight() && this.m.corrects('heavyLoops');
  }

  private mostWeight(): number {
    return MOST_WEIGHT_A_STEP * stepsOrDefault(this.m.rules);
  }

  /** How deep heavy work may go and still be taken for honest. */
  private safeDepth(): number {
    if (!this.isHeavy(1)) return SAFE_DEPTH;
    const { queue, roster } = this.m;
    let waiting = queue.scheduled.size;
    for (let actor = roster.list.first; actor; actor = actor.next) waiting += actor.actions.size;
    return waiting * ITEM_WEIGHT > this.mostWeight() ? SAFE_DEPTH_WHEN_SWAMPED : SAFE_DEPTH;
  }

  private suspect(feat?: string, hook?: string) {
    const suspects = (this.suspects ??= { feats: new Set(), hooks: new Set() });
    const frame = this.m.frames.present;
    if (frame) suspects.feats.add(frame.task.feat.name);
    if (feat !== undefined) suspects.feats.add(feat);
    if (hook) suspects.hooks.add(hook);
    return suspects;
  }

  /** Drops all that could be part of the loop. The round's original turns are still played. */
  private breakLoop(safeDepth: number): void {
    const { actions, queue, turns, notices } = this.m;
    actions.abandon();
    queue.dropAllDue();
    // What the loop put in other actors' lists would start it again, and pile up.
    if (this.m.corrects('heavyLoops')) {
      queue.dropQueuedByRules((pending) => pending.kind === 'action' && pending.depth > safeDepth);
    }
    turns.dropAddedTurns();
    notices?.forget();
  }
}
