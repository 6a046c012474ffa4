import type { Battle } from '../battle.js';
import { INTERNALS } from '../data/internals.js';
import type { AnyInput } from '../model/any-game.js';
import { refuse, RefusedError } from '../model/errors.js';
import type { Id } from '../model/game.js';
import type { RandomFn } from '../random/rng.js';
import { show } from '../random/show.js';
import {
  diceState,
  drawInput,
  ENDINGS_ONLY,
  takesResource,
  type Actor,
  type Core,
  type Task,
} from '../round/port.js';

/** How far past its depth a future may go, so that what has been planned is also played. */
const MOST_TO_FINISH_PLANS = 200;

/** One way that a battle could go on: a fork, played from one decision to the next. */
export class Future {
  readonly core: Core;
  /** Inputs sent, and rounds that asked nobody. */
  length = 0;
  /** Its start may differ from that of another future in more than the dice. */
  readonly isGuessed: boolean;
  /** Something in it was guessed, or is not seen by all. */
  private hasSecrets: boolean;
  private readonly dice: readonly number[];
  /** Whose request has made it `side`'s move. */
  private asked: Actor | undefined = undefined;
  private readonly declaresAhead: boolean;
  private lengthAtRoundStart = -1;
  /** Those who have nothing more to declare before the coming round. */
  private finished: Set<Id> | undefined = undefined;
  /** Sides that are asked, but have no legal input. */
  private stuck: Id[] | undefined = undefined;
  private listed: AnyInput[] | undefined = undefined;

  /** `side` is the one to move. It starts as the bot's. */
  constructor(
    readonly battle: Battle,
    public side: Id,
    private readonly depth: number,
    private readonly own = side,
  ) {
    this.core = battle[INTERNALS].session.core;
    this.dice = diceState(this.core);
    const { stages, pass, deck, decks, fog } = this.core.rules;
    this.isGuessed =
      !!(deck ?? decks ?? fog?.guess) || (stages ?? [pass]).some(({ planning }) => planning.secret);
    this.hasSecrets = this.isGuessed || !!fog;
    this.declaresAhead = stages ? stages.some((stage) => stage.declaresAhead) : pass.declaresAhead;
  }

  /** What the side to move can send. */
  inputs(): AnyInput[] {
    return (this.listed ??=
      this.core.round.phase === 'idle' ? this.declarations() : this.core.legalInputs(this.side));
  }

  /** A legal input by chance, if there is any. */
  anyInput(random: RandomFn): AnyInput | undefined {
    const drawn = !this.listed && this.asked && drawInput(this.core, this.asked, random);
    if (drawn) return drawn;
    const inputs = this.inputs();
    return inputs[Math.floor(random() * inputs.length)];
  }

  /** Whether every future with the same inputs has gone the same way. */
  isCertain(): boolean {
    if (this.hasSecrets) return false;
    return diceState(this.core).every((word, at) => word === this.dice[at]);
  }

  isSecret({ type }: AnyInput): boolean {
    const { rules, round } = this.core;
    return !!rules.fog || type === 'choose' || !!round.mode.secret;
  }

  /** Sends an input for the side to move, and plays on. Returns whether a side is to move again. */
  play(input: AnyInput): boolean {
    this.hasSecrets ||= this.isSecret(input);
    if (input.type === 'commit' && this.core.round.phase === 'idle')
      (this.finished ??= new Set()).add(input.actor);
    else this.send(input);
    this.length++;
    this.listed = this.stuck = undefined;
    return this.playOn();
  }

  /** Nobody listens to a future or records it, so it needs no session and no driver. */
  private send(input: AnyInput): void {
    try {
      this.core.apply(input, ENDINGS_ONLY);
    } catch (error) {
      if (!(error instanceof RefusedError)) throw error;
      // A bare refusal would seem to be about the real battle.
      refuse(
        error.code,
        `playout and consider must give legal inputs, but a ${show(input.type)} for side ${show(this.side)} was refused in the search: ${error.message}`,
      );
    }
  }

  /** Goes past a side that has nothing to send. Returns whether another is to move. */
  skip(): boolean {
    (this.stuck ??= []).push(this.side);
    this.listed = undefined;
    return this.playOn();
  }

  private playOn(): boolean {
    const { core } = this;
    const { round, journal } = core;
    for (;;) {
      if (round.phase === 'idle' && this.findDeclarer()) return true;
      this.finished = undefined;
      journal.clear();
      const moved = core.play(ENDINGS_ONLY);
      journal.throwError();
      if (round.phase === 'over') return false;
      if (round.phase === 'idle') {
        if (this.length === this.lengthAtRoundStart) this.length++;
        this.lengthAtRoundStart = this.length;
        this.stuck = undefined;
        if (!this.hasRoom(false)) return false;
      } else if (!moved || !journal.events.length)
        return this.hasRoom(round.phase === 'planning') && this.findAsked();
    }
  }

  private hasRoom(isPlanning: boolean): boolean {
    return this.length < this.depth + (isPlanning ? MOST_TO_FINISH_PLANS : 0);
  }

  private findAsked(): boolean {
    for (const { actor } of this.core.requests.open.list()) {
      if (this.stuck?.includes(actor.side)) continue;
      this.asked = actor;
      this.side = actor.side;
      return true;
    }
    return false;
  }

  // Nobody is asked between rounds, so the search itself takes those who may declare in turn.

  private findDeclarer(): boolean {
    if (!this.declaresAhead || !this.hasRoom(true)) return false;
    for (let actor = this.core.roster.list.first; actor; actor = actor.next) {
      if (!this.mayDeclare(actor) || this.stuck?.includes(actor.side)) continue;
      this.side = actor.side;
      return true;
    }
    return false;
  }

  private mayDeclare(actor: Actor): boolean {
    const { core } = this;
    if (!core.planning.openPlan(actor) || this.finished?.has(actor.id)) return false;
    // Nothing else tells which sides the ai is meant to play.
    if (core.rules.ai && actor.side !== this.own) return false;
    return !!core.rules.resources || !this.hasUsedAction(actor);
  }

  /** With no budget, an actor gets one action that takes no resource, since nothing else bounds those. */
  private hasUsedAction(actor: Actor): boolean {
    return (
      !this.core.planning.hasBudget(actor) &&
      (actor.actions.toArray() as Task[]).some(
        ({ source, refund }) => source === 'input' && !refund,
      )
    );
  }

  /** A commit stands for declaring no more. The real battle takes none, so it is never the first input. */
  private declarations(): AnyInput[] {
    return this.core.roster.list.toArray().flatMap((each) => {
      if (each.side !== this.side || !this.mayDeclare(each)) return [];
      const actor = each.id;
      const mustPay = this.hasUsedAction(each);
      const inputs = this.core
        .legalActions(actor)
        .filter((action) => !mustPay || takesResource(this.core, each, action))
        .map((action): AnyInput => ({
          type: 'declare',
          actor,
          action,
        }));
      if (inputs.length && this.length) inputs.push({ type: 'commit', actor });
      return inputs;
    });
  }
}
