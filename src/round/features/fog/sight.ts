import { isObject } from '../../../data/checks.js';
import { copyLoosely } from '../../../data/deep-copy.js';
import type { SavedSight } from '../../../format/current.js';
import type { Action, ActorAction, Effect, Id } from '../../../model/game.js';
import type { Actor } from '../../core/records.js';
import type { FogHost } from './host.js';

/** What one side has been told, and the fog's rules as they apply to it. */
export class Sight {
  /** The actors in the battle that it sees, its own among them, each with its side. */
  readonly known: Map<Id, Id>;
  /** Those that it saw leave, for what they still do. */
  readonly departed: Map<Id, Id>;
  /** Whose `turnStart` it has had without the `turnEnd`, once for each turn. */
  readonly turns: Id[];
  /** Actions whose start it saw and effects that it knows of, by id and as it saw them. */
  readonly actions: Map<number, Action>;
  readonly effects: Map<number, Effect>;
  /** Other sides' actors that it takes to be asked, each with a name for the question. */
  readonly asked: Map<Id, string>;
  /** Of the turns that are open together, the one in which it last saw an action. */
  acting: Id | undefined;

  constructor(
    private readonly host: FogHost,
    readonly side: Id,
    saved?: SavedSight,
  ) {
    this.known = new Map(saved?.known);
    this.departed = new Map(saved?.departed);
    this.turns = [...(saved?.turns ?? [])];
    this.actions = new Map(saved?.actions.map(({ id, action }) => [id, action]));
    this.effects = new Map(saved?.effects.map((effect) => [effect.id, effect as Effect]));
    this.asked = new Map(saved?.asked);
    this.acting = saved?.acting;
  }

  save(): SavedSight {
    return copyLoosely({
      side: this.side,
      known: [...this.known],
      departed: [...this.departed],
      turns: this.turns,
      actions: [...this.actions].map(([id, action]) => ({ id, action })),
      effects: [...this.effects.values()],
      asked: this.asked.size ? [...this.asked] : undefined,
      acting: this.acting,
    });
  }

  /** Whether it may be told the id: the actor is in sight, or was when it left. */
  knows(id: Id | undefined): boolean {
    return this.known.has(id!) || this.departed.has(id!);
  }

  owns(id: Id | undefined): boolean {
    return (this.known.get(id!) ?? this.departed.get(id!)) === this.side;
  }

  /** Whether no actor of that side could be hidden from it. */
  seesAllOf(side: Id): boolean {
    return side === this.side || !this.host.rules.fog!.actor;
  }

  /** Asks the rule, where `knows` gives the last verdict. */
  sees(actor: Actor): boolean {
    const { actor: rule } = this.host.rules.fog!;
    return (
      actor.side === this.side ||
      !rule ||
      !!this.ask(actor.id, () => rule(this.host.queryCtx, actor.id, this.side))
    );
  }

  action(whole: ActorAction): Action | undefined {
    return this.knows(whole.actor) ? this.actionInSight(whole) : undefined;
  }

  /** The same, for an actor that it is known to see. */
  actionInSight({ id, actor, action }: ActorAction): Action | undefined {
    const { action: rule } = this.host.rules.fog!;
    if (!rule || this.owns(actor)) return action;
    const seen = this.ask(actor, () =>
      rule(this.host.queryCtx, { id, actor, action: { ...action } }, this.side),
    );
    return isObject(seen) ? copyLoosely(seen) : undefined;
  }

  /** The same, for a `cause` or the present action. */
  actorAction(whole: ActorAction | undefined): ActorAction | undefined {
    const action = whole && this.action(whole);
    return action && { id: whole.id, actor: whole.actor, action };
  }

  effect(effect: Effect): Effect | undefined {
    const { effect: rule } = this.host.rules.fog!;
    if (!this.knows(effect.on)) return;
    const seen =
      !rule || this.owns(effect.on)
        ? effect
        : this.ask(effect.on, () => rule(this.host.queryCtx, copyLoosely(effect), this.side));
    return isObject(seen) ? this.withoutStrangers(copyLoosely(seen)) : undefined;
  }

  /** Notes the effects as a view would show them now. One that has since been hidden stays as it was. */
  noteEffects(): void {
    for (const [id, { on }] of this.effects) if (!this.known.has(on)) this.effects.delete(id);
    for (const actor of this.host.roster.list) {
      for (const { effect } of actor.effects ?? []) {
        const seen = this.effect(effect);
        if (seen) this.effects.set(effect.id, seen);
      }
    }
  }

  /** What it sees of a cue, in a box since a cue can be any value. `isInTheOpen`: nothing about it is hidden. */
  cue(cue: unknown, actor: Id | undefined, isInTheOpen: boolean): { cue: unknown } | undefined {
    const { cue: rule } = this.host.rules.fog!;
    if (this.owns(actor) || !rule) return isInTheOpen || this.owns(actor) ? { cue } : undefined;
    const seen = this.ask(actor, () => rule(this.host.queryCtx, cue, this.side));
    return seen === undefined ? undefined : { cue: copyLoosely(seen) };
  }

  /** An effect must not name an actor that the side does not see. */
  withoutStrangers(effect: Effect): Effect {
    const seen = { ...effect };
    if (seen.source !== undefined && !this.knows(seen.source)) {
      delete seen.source;
      delete seen.endsWithSource;
    }
    // Its count would tell of that actor's turns, and its `at` of that actor's leaving.
    if (seen.until && !this.knows(seen.until.of)) delete seen.until;
    return seen;
  }

  private ask<T>(actor: Id | undefined, rule: () => T): T | undefined {
    const { calls, roster } = this.host;
    try {
      return calls.call(
        'query',
        'fog',
        actor === undefined ? undefined : roster.findOrGhost(actor),
        undefined,
        rule,
      );
    } catch {
      // A fault in the fog must not show what it was to hide.
      return undefined;
    }
  }
}
