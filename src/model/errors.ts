import { show } from '../random/show.js';
import type { Action, Id } from './game.js';

/**
 * Why an input was refused. The codes are stable; the messages may change.
 * @category Errors
 */
export type RefusalCode =
  | 'unknownActor'
  | 'duplicateActor'
  | 'unknownFeat'
  | 'malformed'
  | 'notYourTurn'
  | 'busy'
  | 'overBudget'
  | 'notAllowed'
  | 'notInHand'
  | 'stale'
  | 'forbidden'
  | 'over';

/**
 * An input or a driver call was refused, and nothing changed.
 * @example
 * ```ts
 * import { Battle, defineRules, RefusedError } from 'roundkeeper';
 *
 * const rules = defineRules({ budget: 1, feats: { leap: { cost: 2, run() {} } } });
 * const battle = new Battle(rules, { state: {}, actors: ['frog'] });
 * try {
 *   battle.declare('frog', { feat: 'leap' });
 * } catch (error) {
 *   if (!(error instanceof RefusedError)) throw error;
 *   console.log(error.code); // overBudget
 * }
 * ```
 * @category Errors
 */
export class RefusedError extends Error {
  /** `'RefusedError'`. */
  override name = 'RefusedError';

  /** @internal */
  constructor(
    /** Why it was refused. Test this, as `message` may be reworded. */
    readonly code: RefusalCode,
    message: string,
  ) {
    super(message);
  }
}

export function refuse(code: RefusalCode, message: string): never {
  throw new RefusedError(code, message);
}

/**
 * One of the game's rules threw; `cause` is what it threw. Call a driver again to play on.
 * @example
 * ```ts
 * import { Battle, defineRules, RuleError } from 'roundkeeper';
 *
 * const rules = defineRules({ feats: { gamble: { run: (ctx) => ctx.random.roll('many') } } });
 * const battle = new Battle(rules, { state: {}, actors: ['imp'] });
 * battle.declare('imp', { feat: 'gamble' });
 * try {
 *   battle.runRound();
 * } catch (error) {
 *   if (!(error instanceof RuleError)) throw error;
 *   console.log(error.actor, battle.runRound()); // imp roundEnd
 * }
 * ```
 * @category Errors
 */
export class RuleError extends Error {
  /** `'RuleError'`. */
  override name = 'RuleError';

  /** @internal */
  constructor(
    rule: string,
    /** The round in which it threw. */
    readonly round: number,
    /** The actor that the rule ran for, if any. */
    readonly actor: Id | undefined,
    /** The action that it ran for. */
    readonly action: Action | undefined,
    cause: unknown,
  ) {
    const feat = action ? ` of feat ${show(action.feat)}` : '';
    const who = actor === undefined ? '' : ` for actor ${show(actor)}`;
    super(`${rule}${feat} threw${who} in round ${round}: ${messageOf(cause)}`, { cause });
  }
}

/**
 * The rules were caught in an endless loop, as when two feats keep queueing each other. The looping
 * work was dropped. The message names the feats and hooks in the loop.
 * @category Errors
 */
export class LimitError extends Error {
  /** `'LimitError'`. */
  override name = 'LimitError';

  /** @internal */
  constructor(
    /** The round that looped. */
    readonly round: number,
    /** The feats in the loop. */
    readonly feats: string[],
    hooks: string[],
    count: number,
    of: 'steps' | 'nested' = 'steps',
  ) {
    const loop = [...feats.map(show), ...hooks].join(', ');
    super(
      of === 'steps'
        ? `Round ${round} got no nearer its end in ${count} steps, looping through ${loop}. End the loop, or raise limits.steps.`
        : `Triggers and stats nested ${count} deep in round ${round}, looping through ${loop}. End the loop.`,
    );
  }
}

/**
 * A save or a recording cannot be made or opened.
 * @example
 * ```ts
 * import { Battle, defineRules, SaveError } from 'roundkeeper';
 *
 * const rules = defineRules({ feats: { wait: { run() {} } } });
 * const battle = new Battle(rules, { state: { seen: new Set() }, actors: ['imp'] });
 * try {
 *   battle.save();
 * } catch (error) {
 *   if (!(error instanceof SaveError)) throw error;
 *   console.log(error.path); // where the Set is
 * }
 * ```
 * @category Errors
 */
export class SaveError extends Error {
  /** `'SaveError'`. */
  override name = 'SaveError';

  /** @internal */
  constructor(
    /** Where the fault is, such as `save.actors[2].id`. */
    readonly path: string,
    problem: string,
    options?: { cause: unknown },
  ) {
    super(`${path} ${problem}`, options);
  }
}

/**
 * A replay went another way than its recording: the rules have changed, or are not deterministic.
 * @category Errors
 */
export class ReplayError extends SaveError {
  /** `'ReplayError'`. */
  override name = 'ReplayError';

  /** @internal */
  constructor(
    /** The first round that differs. */
    readonly round: number,
    options?: { cause: unknown },
  ) {
    const advice =
      'The rules have changed or are not deterministic, or the recording was edited. To watch it anyway, pass verify: false.';
    super('recording', `differs from its replay in round ${round}. ${advice}`, options);
  }
}

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : show(error);

/** The end of a message about an unknown name: the nearest known one, or else all of them. */
export function suggest(name: unknown, known: readonly string[]): string {
  const near = nearest(name, known);
  if (near !== undefined) return `Did you mean ${show(near)}?`;
  return known.length ? `Use one of ${known.map(show).join(', ')}.` : 'There are none.';
}

/** A known name that differs only in letter case and by one slip of the fingers. */
export function nearest(name: unknown, known: readonly string[]): string | undefined {
  if (typeof name !== 'string') return;
  const a = name.toLowerCase();
  return known.find((candidate) => {
    const b = candidate.toLowerCase();
    let at = 0;
    while (at < a.length && a[at] === b[at]) at++;
    const same = (skipA: number, skipB: number) => a.slice(at + skipA) === b.slice(at + skipB);
    const swapped = a[at] === b[at + 1] && a[at + 1] === b[at] && same(2, 2);
    return same(1, 1) || same(0, 1) || same(1, 0) || swapped;
  });
}
