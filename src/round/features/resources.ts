import { need, needOneOf } from '../../data/checks.js';
import type { QueryContext } from '../../model/context.js';
import type { Resource, ResourceLevels } from '../../model/resources.js';
import { show } from '../../random/show.js';
import { needFinite, type Amounts } from '../../rules/resources.js';
import type { Only } from '../core/parts.js';
import type { Actor, Task } from '../core/records.js';
import type { Own } from '../core/sealed.js';
import type { ResourcesSlot } from '../core/slots.js';

/** All that resources can do to a battle. */
export interface ResourcesHost {
  readonly calls: Only<'calls', 'call' | 'attempt'>;
}

type Owner = Own<Actor, 'resources'>;

/** Lets amounts such as 0.1 add up. */
const tidy = (amount: number) => Math.max(0, amount % 1 ? Math.round(amount * 1e9) / 1e9 : amount);

const isSecret = ({ stage }: Task) => +!!stage?.planning.secret;

/**
 * What actors have to spend beside their budget. One that has never changed is not kept: it is
 * worked out at each read, so that a query or a view changes nothing.
 */
export class Resources implements ResourcesSlot {
  constructor(
    private readonly host: ResourcesHost,
    private readonly kinds: ReadonlyMap<string, Resource>,
  ) {}

  left(actor: Actor, name: string): number {
    const { start } = this.kind(name);
    return (
      actor.resources?.get(name) ?? this.ask(actor, name, start === undefined ? 'size' : 'start')
    );
  }

  /** What would be left if these actions of its own had not been declared. */
  leftWithout(actor: Actor, name: string, tasks: readonly Task[]): number {
    return tasks.reduce(
      (sum, { refund }) => tidy(sum + (refund?.get(name) ?? 0)),
      this.left(actor, name),
    );
  }

  levels(actor: Actor): ResourceLevels {
    return Object.fromEntries(
      Array.from(this.kinds.keys(), (name) => [
        name,
        { left: this.left(actor, name), size: this.ask(actor, name, 'size') },
      ]),
    );
  }

  /** `left`, for a rule that plays: from here on, the amount no longer follows its `start` or `size`. */
  keep(actor: Actor, name: string): number {
    const left = this.left(actor, name);
    set(actor, name, left);
    return left;
  }

  keepAll(actor: Actor): void {
    for (const name of this.kinds.keys()) this.attempt(actor, name, () => this.keep(actor, name));
  }

  add(actor: Actor, name: string, amount: number): void {
    need(Number.isFinite(amount), 'The amount', 'a finite number', amount);
    this.change(actor, name, (left) => left + amount);
  }

  lack(actor: Actor, amounts: Amounts): string | undefined {
    for (const [name, amount] of amounts) {
      const left = this.left(actor, name);
      if (tidy(amount - left))
        return `takes ${amount} of ${show(name)}, and actor ${show(actor.id)} has ${left} left`;
    }
  }

  pay(task: Own<Task, 'refund'>, amounts: Amounts): void {
    const { actor } = task;
    for (const [name, amount] of amounts) set(actor, name, this.left(actor, name) - amount);
    if (amounts.size) task.refund = new Map(amounts);
  }

  refund({ actor, refund }: Task): void {
    for (const [name, amount] of refund ?? []) set(actor, name, this.left(actor, name) + amount);
  }

  refill(actor: Actor, moment: Resource['refill']): void {
    for (const [name, { refill, gain }] of this.kinds) {
      if (refill !== moment || actor.gone) continue;
      this.attempt(actor, name, () => {
        const size = this.ask(actor, name, 'size');
        if (gain === undefined) return this.change(actor, name, () => size);
        const more = this.ask(actor, name, 'gain');
        this.change(actor, name, (left) => Math.max(left, Math.min(size, left + more)));
      });
    }
  }

  /** Throws unless the rules have a resource of this name. */
  kind(name: string): Resource {
    const { kinds } = this;
    return kinds.get(name) ?? kinds.get(needOneOf('A resource', name, [...kinds.keys()]))!;
  }

  /**
   * A queued action gives back only what its actor would still have without it. Otherwise
   * retracting it after a refill would overfill the pool, and hiding it would show that it is there.
   */
  private change(actor: Actor, name: string, next: (left: number) => number): void {
    let held = this.left(actor, name);
    let after = tidy(next(held));
    set(actor, name, after);
    const queued = [actor, ...(actor.asks ?? [])].flatMap(({ actions }) => actions.toArray());
    // Secret ones come first, so that what they give back does not depend on the open ones.
    for (const { refund } of (queued as Task[])
      .reverse()
      .sort((x, y) => isSecret(y) - isSecret(x))) {
      if (!refund?.has(name)) continue;
      const without = tidy(next((held += refund.get(name)!)));
      (refund as Map<string, number>).set(name, tidy(without - after));
      after = without;
    }
  }

  private ask(actor: Actor, name: string, key: 'size' | 'start' | 'gain'): number {
    const amount = this.kind(name)[key]!;
    return typeof amount === 'number'
      ? amount
      : this.askRule(actor, `resources.${name}.${key}`, amount);
  }

  private askRule(actor: Actor, path: string, rule: (ctx: QueryContext) => number): number {
    return this.host.calls.call('query', path, actor, undefined, (ctx) =>
      needFinite(path, rule(ctx)),
    );
  }

  private attempt(actor: Actor, name: string, run: () => unknown): void {
    this.host.calls.attempt('query', `resources.${name}`, actor, undefined, run);
  }
}

function set(actor: Owner, name: string, amount: number): void {
  ((actor.resources ??= new Map()) as Map<string, number>).set(name, tidy(amount));
}
