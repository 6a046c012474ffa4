import { sync } from '../../data/checks.js';
import type { QueryContext } from '../../model/context.js';
import { LimitError, RuleError } from '../../model/errors.js';
import type { Action, Id } from '../../model/game.js';
import { handOut } from './hand-out.js';
import type { RuleCall, RuleKind } from './observers.js';
import type { Parts } from './parts.js';
import type { Actor } from './records.js';

/** What `attempt` gives when the rule threw. */
export const FAILED = Symbol();

/** Calls the game's rules, and knows which one is running. */
export class Calls {
  /** Rules may be running, so `ctx` works and inputs are refused. */
  inRules = false;
  /** Whom the rule runs for: `ctx.actor`. */
  subject: Actor | undefined = undefined;
  /** The name of the rule that is being attempted, for naming a loop. A feat has none. */
  rule = '';
  /** That rule is a round hook, which runs once a round and so cannot loop. */
  inRoundHook = false;
  /** The side whose view is being made, and which must learn no secrets of the others. */
  viewer: Id | undefined = undefined;
  /** Rises whenever the game's data may have changed. */
  changes = 0;
  /** Rises whenever a rule reads how far play has got, which changes without any rule. */
  readsOfPlay = 0;

  constructor(private readonly m: Pick<Parts, 'round' | 'journal' | 'queryCtx' | 'observers'>) {}

  /** The machine starts or stops taking steps. */
  setPlaying(isPlaying: boolean): void {
    this.inRules = isPlaying;
  }

  /** A feat is about to run. Feats are the hot path, so they do not go through `call`. */
  enterFeat(actor: Actor): void {
    this.subject = actor;
    this.changes++;
  }

  /** Code outside the rules has run, and may have written to the state. */
  noteChange(): void {
    this.changes++;
  }

  noteReadOfPlay(): void {
    this.readsOfPlay++;
  }

  /** Whether a query holds for an actor. One that throws does not. It is asked so often that it takes no closure. */
  holds<T>(
    name: string,
    actor: Actor,
    rule: (ctx: QueryContext, id: Id, detail: T) => unknown,
    detail: T,
  ): boolean {
    const { subject, inRules, m } = this;
    this.subject = actor;
    this.inRules = true;
    try {
      if (m.observers) return this.holdsObserved(name, actor, rule, detail);
      return !!sync(rule(m.queryCtx, actor.id, detail));
    } catch {
      return false;
    } finally {
      this.subject = subject;
      this.inRules = inRules;
    }
  }

  /**
   * Runs a rule for an actor. Whatever it throws comes out as a `RuleError`. `run` gets what a
   * query of an action takes, so that one needs no closure.
   */
  call<T>(
    kind: RuleKind,
    rule: string,
    actor: Actor | undefined,
    action: Action | undefined,
    run: (ctx: QueryContext, action: Action) => T,
  ): T {
    const { subject, inRules, m } = this;
    this.subject = actor;
    this.inRules = true;
    if (kind !== 'query' && kind !== 'display') this.changes++;
    try {
      if (m.observers) return sync(this.observed({ kind, rule, actor: actor?.id, action }, run));
      return sync(run(m.queryCtx, action!));
    } catch (error) {
      throw this.blame(rule, actor, action, error);
    } finally {
      this.subject = subject;
      this.inRules = inRules;
    }
  }

  /** Like `call`, but keeps the error for the driver, so that the step can finish its own work. */
  attempt<T>(
    kind: RuleKind,
    rule: string,
    actor: Actor | undefined,
    action: Action | undefined,
    run: () => T,
  ): T | typeof FAILED {
    const { rule: outerRule, inRoundHook } = this;
    this.rule = rule;
    this.inRoundHook = kind === 'roundHook';
    try {
      return this.call(kind, rule, actor, action, run);
    } catch (error) {
      this.m.journal.report(error as RuleError);
      return FAILED;
    } finally {
      this.rule = outerRule;
      this.inRoundHook = inRoundHook;
    }
  }

  /** Runs the `view` rule for a side. */
  viewFor<T>(side: Id, run: (ctx: QueryContext) => T): T {
    const { viewer } = this;
    this.viewer = side;
    try {
      return this.call('display', 'view', undefined, undefined, run);
    } finally {
      this.viewer = viewer;
    }
  }

  blame(
    rule: string,
    actor: Actor | undefined,
    action: Action | undefined,
    error: unknown,
  ): RuleError | LimitError {
    if (error instanceof RuleError || error instanceof LimitError) return error;
    return new RuleError(rule, this.m.round.number, actor?.id, action && handOut(action), error);
  }

  private holdsObserved<T>(
    name: string,
    actor: Actor,
    rule: (ctx: QueryContext, id: Id, detail: T) => unknown,
    detail: T,
  ): boolean {
    return !!this.call('query', name, actor, undefined, (ctx) => rule(ctx, actor.id, detail));
  }

  private observed<T>(call: RuleCall, run: (ctx: QueryContext, action: Action) => T): T {
    const { observers, queryCtx } = this.m;
    return observers!.rule(call, () => observers!.returned(run(queryCtx, call.action!)));
  }
}
