import { LimitError } from '../model/errors.js';
import type { Machine } from './machine.js';

/** A task's `trust` when no loop can have made it: it is from outside, a round hook or an earlier time. */
export const FULL_TRUST = 2;

/**
 * Finds endless loops. An endless round must add work for ever, while an honest one, however
 * large, keeps using up work that it had from the outset. So only steps that add work count.
 */
export class Guard {
  /** Steps that added work since the round last got nearer its end. */
  stalledSteps = 0;
  /** The present step has added work. */
  addedWork = false;
  private suspects: { feats: Set<string>; hooks: Set<string> } | undefined = undefined;

  constructor(private readonly m: Machine) {}

  /** Notes that the rules added an action, a prompt or a turn. */
  noteWork(feat?: string, hook = this.m.calls.rule): void {
    this.addedWork = true;
    // By half the limit, whatever merely led up to the loop is past.
    if (2 * (this.stalledSteps + 1) > this.m.rules.steps) this.suspect(feat, hook);
  }

  /** Notes that the round got nearer its end. */
  noteProgress(): void {
    this.stalledSteps = 0;
    this.suspects = undefined;
  }

  /** A host's input is progress, and what it set off is no step of the machine's. */
  noteHostInput(): void {
    this.noteProgress();
    this.addedWork = false;
  }

  /** Counts a step that added work, and past the limit reports the loop and breaks it. */
  countStep(): void {
    const { rules, actions, journal, round } = this.m;
    const { frame } = actions;
    if (++this.stalledSteps > rules.steps || (frame?.generator && frame.yields > rules.steps)) {
      const { feats, hooks } = this.suspect();
      journal.report(new LimitError(round.number, [...feats], [...hooks], rules.steps));
      this.breakLoop();
      this.noteProgress();
    }
    this.addedWork = false;
  }

  private suspect(feat?: string, hook?: string) {
    const suspects = (this.suspects ??= { feats: new Set(), hooks: new Set() });
    const { frame } = this.m.actions;
    if (frame) suspects.feats.add(frame.task.feat.name);
    if (feat !== undefined) suspects.feats.add(feat);
    if (hook) suspects.hooks.add(hook);
    return suspects;
  }

  /** Drops all that could be part of the loop. The round's original turns are still played. */
  private breakLoop(): void {
    const { actions, queue, turns } = this.m;
    actions.abandon();
    queue.dropAllDue();
    turns.dropAddedTurns();
  }
}
