import { isPromise, NOT_ASYNC } from './checks.js';
import { RuleError } from './errors.js';
import type { Action } from './game.js';
import type { Actor, BattleRecord } from './record.js';

/** What `attempt` gives when the rule threw. */
export const FAILED = Symbol();

/** Runs a rule for an actor. Whatever it throws comes out as a `RuleError`. */
export function call<T>(
  b: BattleRecord,
  rule: string,
  actor: Actor | undefined,
  action: Action | undefined,
  run: () => T,
): T {
  const { subject, inRule } = b;
  b.subject = actor;
  b.inRule = true;
  try {
    return sync(run());
  } catch (error) {
    throw blame(b, rule, actor, action, error);
  } finally {
    b.subject = subject;
    b.inRule = inRule;
  }
}

/** Like `call`, but keeps the error for the driver, so that the step can finish its own work. */
export function attempt<T>(
  b: BattleRecord,
  rule: string,
  actor: Actor | undefined,
  action: Action | undefined,
  run: () => T,
): T | typeof FAILED {
  if (b.probe && b.error) return FAILED;
  const { hook } = b;
  b.hook = rule;
  try {
    return call(b, rule, actor, action, run);
  } catch (error) {
    report(b, error as RuleError);
    return FAILED;
  } finally {
    b.hook = hook;
  }
}

export function blame(
  b: BattleRecord,
  rule: string,
  actor: Actor | undefined,
  action: Action | undefined,
  error: unknown,
): RuleError {
  return error instanceof RuleError
    ? error
    : new RuleError(rule, b.round, actor?.id, action, error);
}

export function report(b: BattleRecord, error: Error): void {
  b.error ??= error;
  b.moment++;
}

export function sync<T>(result: T): T {
  if (!isPromise(result)) return result;
  // The rule is at fault already; its late rejection must not take the process down as well.
  result.then(undefined, () => {});
  throw new TypeError(NOT_ASYNC);
}
