import type { EarlyEdit } from '../../format/current.js';
import type { Action, EffectSpec, Id } from '../../model/game.js';
import type { Actor } from './records.js';

/**
 * What a rule may do. A `query` only reads, and so does a `display`, which has no say in play. An
 * `answer` may change things, but is called for what it returns. A `roundHook` runs once a round.
 */
export type RuleKind = 'query' | 'display' | 'answer' | 'change' | 'roundHook';

/** One call of one of the game's rules, or one stretch of a generator feat. */
export interface RuleCall {
  kind: RuleKind;
  rule: string;
  actor: Id | undefined;
  action: Action | undefined;
}

/** An edit of the order, or one of the other things that send `orderChanged`. */
export interface ObservedEdit extends Omit<EarlyEdit, 'edit'> {
  /** `'afterTurn'`: the order has scored everyone again. It alone is told after the turns moved. */
  edit: EarlyEdit['edit'] | 'skipTurn' | 'updateActor' | 'activate' | 'afterTurn';
}

export type LenientCall = 'ctx.delayTurn' | 'ctx.schedule' | 'ctx.join';

/** Learns what the rules do and no event says. It changes nothing. */
export interface Observer {
  /** Stands around each rule, and must call `run` once. */
  rule?<T>(call: RuleCall, run: () => T): T;
  /** The running rule has come to its end with this value. */
  returned?(value: unknown): void;
  /** One of the calls that let an unknown option pass has been given these. */
  gaveOptions?(call: LenientCall, options: unknown): void;
  joined?(actor: Actor): void;
  /** A rule has called `addEffect`, whether or not the effect started. */
  addedEffect?(spec: EffectSpec): void;
  /** A stat is about to be worked out. Only the game knows its base and its detail. */
  readsStat?(name: string, actor: Id, base: number, detail: unknown): void;
  /**
   * An edit is about to be made. It has `waited` if a rule made it before there was an order. What
   * this returns is called once the edit has been made, kept for later or turned down.
   */
  edit?(edit: ObservedEdit, waited: boolean): (taken: boolean) => void;
}

/** Tells several observers as one. */
export class Observers implements Required<Observer> {
  constructor(readonly all: readonly Observer[]) {}

  rule<T>(call: RuleCall, run: () => T): T {
    return this.all.reduce(
      (inner, each) => (each.rule ? () => each.rule!(call, inner) : inner),
      run,
    )();
  }

  returned<T>(value: T): T {
    for (const each of this.all) each.returned?.(value);
    return value;
  }

  gaveOptions(call: LenientCall, options: unknown): void {
    for (const each of this.all) each.gaveOptions?.(call, options);
  }

  joined(actor: Actor): void {
    for (const each of this.all) each.joined?.(actor);
  }

  addedEffect(spec: EffectSpec): void {
    for (const each of this.all) each.addedEffect?.(spec);
  }

  readsStat(name: string, actor: Id, base: number, detail: unknown): void {
    for (const each of this.all) each.readsStat?.(name, actor, base, detail);
  }

  edit(edit: ObservedEdit, waited = false): (taken: boolean) => void {
    const ends = this.all.map((each) => each.edit?.(edit, waited));
    return (taken) => ends.forEach((end) => end?.(taken));
  }
}
