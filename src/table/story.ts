import type { Id } from '../model/game.js';
import type { Refusal } from '../model/inputs.js';
import type { BattleView } from '../model/views.js';
import { hashOf } from '../seat/protocol.js';
import type { InputEntry, Sender, ShiftEntry, StepEntry } from './format-1.js';
import { Questions } from './questions.js';

/** How many of a side's seats have their last answer kept. The repeat of a forgotten input is stale. */
const MOST_SEATS = 100;

/** A step whose events are in the log. */
export interface Logged {
  number: number;
  at: number;
}

/** All that one side has been shown. */
export class Story {
  /** The steps as JSON text. */
  readonly steps: string[] = [];
  /** For each count of steps, a hash of so many. */
  readonly tags = [''];
  readonly questions = new Questions();
  /** The view after the last step. */
  view: BattleView | undefined = undefined;
  /** A new seat presents from this step. */
  start = 0;
  private readonly logged: Logged[] = [];
  private readonly answers = new Map<string, { count: number; refusal: Refusal | undefined }>();

  constructor(readonly side: Id) {}

  addStep({ step, at, restoredAt, back }: StepEntry): void {
    const { steps, tags, logged, questions } = this;
    const number = steps.length;
    const text = JSON.stringify(step);
    steps.push(text);
    tags.push(hashOf(tags[number] + text));
    if (step.drop?.length) {
      const dropped = new Set(step.drop);
      const tail = logged.splice(this.indexAfter((each) => each.number < step.drop![0]!));
      for (const each of tail) if (!dropped.has(each.number)) logged.push(each);
    }
    step.restore?.forEach((restored, index) =>
      logged.push({ number: restored, at: restoredAt![index]! }),
    );
    if (step.events) {
      logged.push({ number, at });
      questions.noteEvents(step.events, number);
    }
    if (back) questions.noteBack(number);
    if (back === 'jump') this.start = number;
  }

  addInput({ actor, by }: InputEntry): void {
    if (by) this.remember(by, undefined);
    if (actor === undefined) return;
    this.start = this.steps.length;
    this.questions.noteMove(actor, by?.[0], this.steps.length);
  }

  shift({ after, by }: ShiftEntry): void {
    for (const each of this.loggedAfter(after)) each.at = Math.max(after, each.at - by);
  }

  /** The steps in the log that came after this position. */
  loggedAfter(position: number): Logged[] {
    return this.logged.slice(this.indexAfter(({ at }) => at <= position));
  }

  /** Whether no later step than this one is in the log. */
  endsBefore(number: number): boolean {
    return (this.logged.at(-1)?.number ?? -1) < number;
  }

  /** The last ask of a seat's that has been judged. */
  lastOf(seat: string): { count: number; refusal: Refusal | undefined } | undefined {
    return this.answers.get(seat);
  }

  remember([seat, count]: Sender, refusal: Refusal | undefined): void {
    const { answers } = this;
    answers.delete(seat);
    answers.set(seat, { count, refusal });
    if (answers.size > MOST_SEATS) answers.delete(answers.keys().next().value!);
  }

  /** Searches from the end, so that it takes no longer in a long match. */
  private indexAfter(isBefore: (step: Logged) => boolean): number {
    let index = this.logged.length;
    while (index && !isBefore(this.logged[index - 1]!)) index--;
    return index;
  }
}
