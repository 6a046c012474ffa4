import { isObject, isSameData } from '../../../data/checks.js';
import { copyLoosely } from '../../../data/deep-copy.js';
import type { SavedSight } from '../../../format/current.js';
import type { Action, ActorAction, Effect, Id } from '../../../model/game.js';
import type { Actor } from '../../core/records.js';
import type { FogHost } from './host.js';

/** What one side has been told, and the fog's rules as they apply to it. */
export class Sight {
  /** Those whom it sees, as they stand in the initiative list. It is replaced, never changed, so copies share it. */
  private inSight: readonly (readonly [id: Id, side: Id])[];
  private index: ReadonlyMap<Id, Id> | undefined = undefined;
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
    this.inSight = saved?.known ?? [];
    this.departed = new Map(saved?.departed);
    this.turns = [...(saved?.turns ?? [])];
    this.actions = new Map(saved?.actions.map(({ id, action }) => [id, action]));
    this.effects = new Map(saved?.effects.map((effect) => [effect.id, effect as Effect]));
    this.asked = new Map(saved?.asked);
    this.acting = saved?.acting;
  }

  /** The actors in the battle that it sees, its own among them, each with its side. */
  get known(): ReadonlyMap<Id, Id> {
    return (this.index ??= new Map(this.inSight));
  }

  /** What it holds of actions and effects is replaced and never changed, so the result may share that. */
  save(): SavedSight {
    const asked = [...this.asked].filter(
      ([id]) => !this.host.roster.find(id)?.request || !this.host.requests.open.size,
    );
    return {
      side: this.side,
      known: this.inSight,
      departed: [...this.departed],
      turns: [...this.turns],
      actions: [...this.actions].map(([id, action]) => ({ id, action })),
      effects: [...this.effects.values()],
      // Those who are asked now are found again in the requests.
      asked: asked.length ? asked : undefined,
      acting: this.acting,
    };
  }

  /** Asks the rule about every actor. Returns whether anything has changed. */
  sweep(): boolean {
    const was = this.inSight;
    let now: (readonly [Id, Id])[] | undefined;
    let count = 0;
    for (let actor = this.host.roster.list.first; actor; actor = actor.next) {
      if (!this.sees(actor)) continue;
      const old = was[count++];
      const isSame = old?.[0] === actor.id && old[1] === actor.side;
      if (now || !isSame)
        (now ??= was.slice(0, count - 1)).push(isSame ? old : [actor.id, actor.side]);
    }
    if (!now && count === was.length) return false;
    this.inSight = now ?? was.slice(0, count);
    this.index = undefined;
    return true;
  }

  /** As if it had just been sent its view, and had been told nothing before. */
  catchUp(): void {
    this.sweep();
    this.departed.clear();
    this.noteEffects();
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
      actor.side === this.side || !rule || this.host.calls.holds('fog', actor, rule, this.side)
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

  /** A copy of what it sees of an effect; or `noted`, if that is the same. */
  effect(effect: Effect, noted?: Effect): Effect | undefined {
    const { effect: rule } = this.host.rules.fog!;
    if (!this.knows(effect.on)) return;
    const seen =
      !rule || this.owns(effect.on)
        ? effect
        : this.ask(effect.on, () => rule(this.host.queryCtx, copyLoosely(effect), this.side));
    if (!isObject(seen)) return;
    const shown = this.withoutStrangers(seen);
    // Comparing is quicker than copying, and most have not changed.
    return noted && isSameData(noted, shown) ? noted : copyLoosely(shown);
  }

  /** Notes the effects as a view would show them now. One that has since been hidden stays as it was. */
  noteEffects(): void {
    const { effects, known, host } = this;
    if (effects.size)
      for (const { id, on } of effects.values()) if (!known.has(on)) effects.delete(id);
    if (!host.effects.any) return;
    for (let actor = host.roster.list.first; actor; actor = actor.next) {
      if (!actor.effects?.size || !known.has(actor.id)) continue;
      for (const { effect } of actor.effects) {
        const noted = effects.get(effect.id);
        const seen = this.effect(effect, noted);
        if (seen && seen !== noted) effects.set(effect.id, seen);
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
    const knowsSource = effect.source === undefined || this.knows(effect.source);
    if (knowsSource && (!effect.until || this.knows(effect.until.of))) return effect;
    const seen = { ...effect };
    if (!knowsSource) {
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
