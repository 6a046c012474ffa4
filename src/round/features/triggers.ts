import { isId, isObject, need } from '../../data/checks.js';
import type { Context, QueryContext } from '../../model/context.js';
import { LimitError } from '../../model/errors.js';
import type { Effect, Id } from '../../model/game.js';
import type { Observers } from '../core/observers.js';
import type { Only } from '../core/parts.js';
import type { Actor, EffectRecord } from '../core/records.js';

/** Triggers and stats run on the real stack, so they cannot nest without end. */
const MOST_NESTED = 100;

export interface StatStep {
  effect: Effect;
  value: number;
}

type Rule = (...args: unknown[]) => unknown;

/** All that triggers and stats can do to a battle. */
export interface TriggersHost {
  readonly round: Only<'round', 'number'>;
  readonly roster: Only<'roster', 'findOrGhost'>;
  readonly frames: Only<'frames', 'present'>;
  readonly queue: Only<'queue', 'lastId' | 'dropQueuedByRules'>;
  readonly effects: Only<'effects', 'byId' | 'applyingTo'>;
  readonly hooks: Only<'hooks', 'run' | 'inOrder'>;
  readonly guard: Only<'guard', 'weigh'>;
  readonly journal: Only<'journal', 'report'>;
  readonly calls: Only<'calls', 'call'>;
  readonly observers: Observers | undefined;
  readonly ctx: Context;
  readonly queryCtx: QueryContext;
}

/** Runs what effects do at a game's own moments, and folds numbers through them. */
export class Triggers {
  private depth = 0;
  /** The triggers have looped, so no more run until the outermost one returns. */
  private looped = false;

  constructor(private readonly host: TriggersHost) {}

  fire(name: string, id: Id, data: unknown): void {
    const { host } = this;
    const actor = this.subject('trigger', name, id);
    const hearers = this.having('triggers', name, actor);
    if (!hearers.length || this.looped) return;
    if (this.depth >= MOST_NESTED) {
      this.looped = true;
      return host.journal.report(this.limitError(hearers[0]!, 'triggers', name));
    }
    const { lastId } = host.queue;
    host.guard.weigh(hearers.length);
    this.depth++;
    for (const record of host.hooks.inOrder(hearers, name)) {
      if (this.looped) break;
      if (!host.effects.byId.has(record.id)) continue;
      const run = () => callRule(record, 'triggers', name, host.ctx, record.effect, data);
      host.hooks.run(pathOf(record, 'triggers', name), actor, run);
    }
    if (--this.depth || !this.looped) return;
    this.looped = false;
    host.queue.dropQueuedByRules((pending) => pending.id > lastId);
  }

  stat(name: string, id: Id, base: number, detail: unknown, steps?: StatStep[]): number {
    const { calls, queryCtx } = this.host;
    const actor = this.subject('stat', name, id);
    need(isNumber(base), `The base of stat "${name}"`, 'a number', base);
    this.host.observers?.readsStat(name, id, base, detail);
    const modifiers = this.having('modify', name, actor).sort((x, y) => layerOf(x) - layerOf(y));
    if (!modifiers.length) return base;
    if (this.depth >= MOST_NESTED) throw this.limitError(modifiers[0]!, 'modify', name);
    let value = base;
    this.depth++;
    try {
      for (const record of modifiers) {
        value = calls.call('query', pathOf(record, 'modify', name), actor, undefined, () => {
          const result = callRule(record, 'modify', name, queryCtx, record.effect, value, detail);
          need(isNumber(result), 'The new value', 'a number', result);
          return result as number;
        });
        steps?.push({ effect: record.effect, value });
      }
    } finally {
      this.depth--;
    }
    return value;
  }

  private subject(what: string, name: unknown, id: Id): Actor {
    need(typeof name === 'string', `The name of a ${what}`, 'a string', name);
    need(isId(id), `The actor of a ${what}`, 'an id', id);
    return this.host.roster.findOrGhost(id);
  }

  /** The effects that apply to an actor and have a rule of this name, oldest first. */
  private having(table: 'triggers' | 'modify', name: string, actor: Actor): EffectRecord[] {
    return this.host.effects.applyingTo(actor, (rules) => {
      const rule = isObject(rules[table]) && rules[table][name];
      // A name such as `toString` must not find what every object inherits.
      return !!rule && rule !== Reflect.get(Object.prototype, name);
    });
  }

  private limitError(record: EffectRecord, table: string, name: string): LimitError {
    const { round, frames } = this.host;
    const feats = frames.present ? [frames.present.task.feat.name] : [];
    return new LimitError(
      round.number,
      feats,
      [pathOf(record, table, name)],
      MOST_NESTED,
      'nested',
    );
  }
}

const isNumber = (value: unknown) => typeof value === 'number' && !Number.isNaN(value);

const pathOf = ({ effect }: EffectRecord, table: string, name: string) =>
  `effects.${effect.kind}.${table}.${name}`;

function layerOf({ rules: { layer = 0 }, effect }: EffectRecord): number {
  need(Number.isFinite(layer), `effects.${effect.kind}.layer`, 'a number', layer);
  return layer as number;
}

function callRule(
  record: EffectRecord,
  table: 'triggers' | 'modify',
  name: string,
  ...args: unknown[]
): unknown {
  const rule = (record.rules[table] as Record<string, unknown>)[name];
  need(typeof rule === 'function', 'It', 'a function', rule);
  const result = (rule as Rule).apply(record.rules[table], args);
  const isGenerator = typeof (result as Partial<Generator> | undefined)?.throw === 'function';
  if (isGenerator)
    throw new TypeError('It cannot be a generator. Queue a feat that waits with ctx.followUp.');
  return result;
}
