import { isList, isObject, need, needCount, needKeys } from '../../../data/checks.js';
import type { DropReason } from '../../../model/events.js';
import type { Action, Id } from '../../../model/game.js';
import type { Asker, Frame, Task } from '../../core/records.js';

/** One actor's part in a choice, as the feat gave it. */
export interface ChoiceSpec {
  actor: Id;
  options: readonly unknown[];
  min: number;
  max: number;
}

export type Awaited =
  | { call: 'play'; action: Action; actor: Id }
  | { call: 'playQueued' }
  | { call: 'choose' | 'chooseAll'; prompt: string; specs: ChoiceSpec[] };

/** A feat at a wait. */
export interface Suspension {
  readonly frame: Frame;
  readonly wait: Wait;
  /** For `play`: the inner action, and how it has ended. */
  readonly played: Task | undefined;
  readonly outcome: 'done' | DropReason;
  /** For `choose` and `chooseAll`. */
  readonly askers: readonly Asker[];
}

/**
 * What `ctx.play` and `ctx.choose` return. Under `yield*` it yields itself to the machine, and
 * then returns the result that the machine has put in it.
 */
export class Wait implements Iterator<never, unknown, unknown> {
  result: unknown = undefined;
  state: 'new' | 'yielded' | 'taken' = 'new';

  constructor(readonly awaited: Awaited) {}

  [Symbol.iterator](): this {
    return this;
  }

  next(): IteratorResult<never, unknown> {
    if (this.state !== 'new') return this.return(this.result);
    this.state = 'yielded';
    return { done: false, value: this as never };
  }

  return(value: unknown): IteratorResult<never, unknown> {
    // Destructuring it, or spreading it, ends up here with no machine having seen it.
    if (this.state !== 'taken') throw this.misuse();
    return { done: true, value };
  }

  throw(error: unknown): never {
    throw error;
  }

  misuse(): TypeError {
    const { call } = this.awaited;
    return new TypeError(
      `ctx.${call} does nothing by itself. Write \`yield* ctx.${call}(…)\` in a generator, \`*run(ctx)\`.`,
    );
  }
}

/** Checks what a feat asks of one actor. The options are kept as they are now. */
export function choiceSpecOf(
  actor: Id,
  options: unknown,
  count: { min?: unknown; max?: unknown },
): ChoiceSpec {
  need(isList(options), 'The options of a choice', 'an array', options);
  const min = needCount('min', count.min ?? 1, 0);
  const max =
    count.max === Infinity ? Infinity : needCount('max', count.max ?? Math.max(1, min), 0);
  need(max >= min, 'max', `at least min, which is ${min}`, max);
  const { length } = options;
  return { actor, options: [...options], min: Math.min(min, length), max: Math.min(max, length) };
}

export function choiceSpecsOf(entries: unknown): ChoiceSpec[] {
  need(isList(entries), 'What chooseAll asks', 'an array of { actor, options }', entries);
  const named = new Set();
  return entries.map((entry) => {
    need(isObject(entry), 'An entry of chooseAll', 'an object like { actor, options }', entry);
    needKeys('an entry of chooseAll', entry, ['actor', 'options', 'min', 'max']);
    need(
      entry.actor !== undefined && !named.has(entry.actor),
      'The actor of each entry',
      'named once',
      entry.actor,
    );
    named.add(entry.actor);
    return choiceSpecOf(entry.actor as Id, entry.options, entry);
  });
}
