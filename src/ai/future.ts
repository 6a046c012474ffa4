import type { Battle } from '../battle.js';
import { INTERNALS } from '../data/internals.js';
import type { AnyInput } from '../model/any-game.js';
import type { Id } from '../model/game.js';
import type { Machine } from '../round/machine.js';
import { stageFor } from '../round/planning/price.js';
import type { Actor, Task } from '../round/records.js';
import { runRound } from '../session/drivers.js';
import { send } from '../session/send.js';
import type { Session } from '../session/session.js';
import { legalActions } from '../view/legal-actions.js';
import { legalInputs } from '../view/legal-inputs.js';

/** How far past its depth a future may go, so that what has been planned is also played. */
const MOST_TO_FINISH_PLANS = 200;

/** One way that a battle could go on: a fork, played from one decision to the next. */
export class Future {
  readonly m: Machine;
  /** Inputs sent, and rounds that asked nobody. */
  length = 0;
  /** An input has come that other sides do not see, or may not. */
  hasSecrets = false;
  private readonly session: Session;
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
    this.session = battle[INTERNALS].session;
    this.m = this.session.machine;
  }

  /** What the side to move can send. */
  inputs(): AnyInput[] {
    return (this.listed ??=
      this.m.round.phase === 'idle' ? this.declarations() : legalInputs(this.m, this.side));
  }

  isSecret({ type }: AnyInput): boolean {
    const { fog, round } = this.m;
    return !!fog || type === 'choose' || !!round.mode.secret;
  }

  /** Sends an input for the side to move, and plays on. Returns whether a side is to move again. */
  play(input: AnyInput): boolean {
    this.hasSecrets ||= this.isSecret(input);
    if (input.type === 'commit' && this.m.round.phase === 'idle')
      (this.finished ??= new Set()).add(input.actor);
    else send(this.session, input);
    this.length++;
    this.listed = this.stuck = undefined;
    return this.playOn();
  }

  /** Goes past a side that has nothing to send. Returns whether another is to move. */
  skip(): boolean {
    (this.stuck ??= []).push(this.side);
    this.listed = undefined;
    return this.playOn();
  }

  private playOn(): boolean {
    const { round } = this.m;
    for (;;) {
      if (round.phase === 'idle' && this.findDeclarer()) return true;
      this.finished = undefined;
      const outcome = runRound(this.session);
      if (outcome === 'battleEnd') return false;
      if (outcome === 'waiting')
        return this.hasRoom(round.phase === 'planning') && this.findAsked();
      if (this.length === this.lengthAtRoundStart) this.length++;
      this.lengthAtRoundStart = this.length;
      this.stuck = undefined;
      if (!this.hasRoom(false)) return false;
    }
  }

  private hasRoom(isPlanning: boolean): boolean {
    return this.length < this.depth + (isPlanning ? MOST_TO_FINISH_PLANS : 0);
  }

  private findAsked(): boolean {
    for (const { actor } of this.m.requests.open) {
      if (this.stuck?.includes(actor.side)) continue;
      this.side = actor.side;
      return true;
    }
    return false;
  }

  // Nobody is asked between rounds, so the search itself takes those who may declare in turn.

  private findDeclarer(): boolean {
    const { rules, roster } = this.m;
    if (!(rules.stages ?? [rules.pass]).some(declaresAhead) || !this.hasRoom(true)) return false;
    for (let actor = roster.list.first; actor; actor = actor.next) {
      if (!this.mayDeclare(actor) || this.stuck?.includes(actor.side)) continue;
      this.side = actor.side;
      return true;
    }
    return false;
  }

  private mayDeclare(actor: Actor): boolean {
    const { m } = this;
    if (!m.planning.openPlan(actor) || this.finished?.has(actor.id)) return false;
    // Nothing else tells which sides the ai is meant to play.
    if (m.rules.ai && actor.side !== this.own) return false;
    const hasDeclared = (actor.actions.toArray() as Task[]).some(
      ({ source }) => source === 'input',
    );
    return !hasDeclared || stageFor(m, actor).budget !== undefined;
  }

  /** A commit stands for declaring no more. The real battle takes none, so it is never the first input. */
  private declarations(): AnyInput[] {
    return this.m.roster.list.toArray().flatMap((each) => {
      if (each.side !== this.side || !this.mayDeclare(each)) return [];
      const actor = each.id;
      const inputs = legalActions(this.m, actor).map((action): AnyInput => ({
        type: 'declare',
        actor,
        action,
      }));
      if (inputs.length && this.length) inputs.push({ type: 'commit', actor });
      return inputs;
    });
  }
}

const declaresAhead = (stage: { declaresAhead: boolean }) => stage.declaresAhead;
