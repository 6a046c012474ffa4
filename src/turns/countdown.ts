import { show } from '../random/show.js';

/** The part of a clock that counts: shared by `TurnClock` and a battle's deadlines. */
export interface Countdown {
  elapsed: number;
}

/** Counts ticks. On reaching `limit` it starts afresh, drops the surplus and returns `true`. */
export function countDown(clock: Countdown, limit: number, ticks: number): boolean {
  const expired = ticks >= ticksLeft(clock, limit);
  clock.elapsed = expired ? 0 : clock.elapsed + ticks;
  return expired;
}

/** At least 1, even if the limit was lowered under a running clock. */
export function ticksLeft(clock: Countdown, limit: number): number {
  return Math.max(1, limit - clock.elapsed);
}

/** What is wrong with a count that must be whole and at least `least`, if anything. */
export function countFault(name: string, value: unknown, least: number): string | undefined {
  if (Number.isSafeInteger(value) && (value as number) >= least) return;
  return `${name} must be a whole number, ${least} or more, but got ${show(value)}.`;
}

export function needCount(name: string, value: unknown, least: number): number {
  const fault = countFault(name, value, least);
  if (fault) throw new RangeError(fault);
  return value as number;
}
