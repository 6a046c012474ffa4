import type { ActorAction } from '../../model/game.js';
import { actorActionOf, type Frame, type Task } from './records.js';

/** Every action that has been taken up and is not done. */
export class Frames {
  /** The one being played. */
  present: Frame | undefined = undefined;
  /** Those that stand at a wait, innermost last. */
  readonly waiting: Frame[] = [];
  /** Those that have started as one beat. While there are any, one of them is present or waiting. */
  together: Frame[] = [];
  /** The outermost feat that waits, from its start to its end. */
  outermost: Task | undefined = undefined;

  /** Whether a feat that waits is under way, so that the battle is more than its data. */
  get inWait(): boolean {
    return this.outermost !== undefined;
  }

  /** Each once: the present one, those that wait from the innermost out, and the rest of a beat. */
  all(): Frame[] {
    const { present, waiting, together } = this;
    return [...new Set([...(present ? [present] : []), ...[...waiting].reverse(), ...together])];
  }

  isPlaying(task: Task): boolean {
    return this.present?.task === task;
  }

  /** The present action, as the cause of what it queues. It holds no chain, so memory stays flat. */
  asCause(): ActorAction | undefined {
    const task = this.present?.task;
    return task && actorActionOf(task);
  }

  enter(frame: Frame): Frame {
    return (this.present = frame);
  }

  leave(): void {
    this.present = undefined;
  }

  /** Sets the present action aside. */
  suspend(): void {
    this.waiting.push(this.present!);
    this.present = undefined;
  }

  /** Makes the innermost waiting action the present one again. */
  resume(): Frame {
    return this.enter(this.waiting.pop()!);
  }

  setOutermost(task: Task | undefined): void {
    this.outermost = task;
  }

  joinBeat(frame: Frame): void {
    this.together.push(frame);
  }

  /** Takes an action out of the beat. Returns whether it was in it. */
  leaveBeat(task: Task): boolean {
    const isIn = this.together.some((frame) => frame.task === task);
    if (isIn) this.together = this.together.filter((frame) => frame.task !== task);
    return isIn;
  }

  endBeat(): void {
    this.together = [];
  }
}
