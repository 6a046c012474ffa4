import { needCount } from '../model/checks.js';
import type { Context, Score } from '../model/context.js';
import { emitCue } from '../model/emit.js';
import type { EffectSpec, Id, JoinOptions } from '../model/game.js';
import type { BattleRecord } from '../model/record.js';
import { amendAction, cancelAction } from './actions.js';
import { actNext, cutTurn, delayTurn, extraTurn, orderFor, reordered, swap } from './edits.js';
import { addEffect, endEffects } from './effects.js';
import { queuePrompt } from './prompts.js';
import { queueByRule, schedule } from './queue.js';
import { Reads, ReadsAndDice } from './reads.js';
import { checkEntrant, join, leave } from './roster.js';
import { deal } from './rounds.js';

export function addContexts(b: BattleRecord): void {
  b.queryCtx = new Reads(b);
  b.scoreCtx = new ReadsAndDice(b);
  b.ctx = new FullContext(b);
}

class FullContext extends ReadsAndDice implements Context {
  readonly #record: BattleRecord;

  constructor(b: BattleRecord) {
    super(b);
    this.#record = b;
  }

  /** A change from a timer or a promise would be missing from saves and replays. */
  get #b() {
    if (this.#record.inRule) return this.#record;
    throw new TypeError(
      'ctx works only while its rule runs. From outside, send the battle an input.',
    );
  }

  followUp(action: unknown, actor = this.actor) {
    return queueByRule(this.#b, actor, action, this.#b.spawned).id;
  }

  enqueue(action: unknown, actor = this.actor) {
    return queueByRule(this.#b, actor, action, 'own').id;
  }

  schedule(action: unknown, options?: { after: number; actor?: Id }) {
    const after = needCount('after', options?.after, 0);
    return schedule(this.#b, options?.actor ?? this.actor, action, after).id;
  }

  offer(actor: Id, actions: unknown) {
    queuePrompt(this.#b, 'offer', actor, actions);
  }

  ask(actor: Id) {
    queuePrompt(this.#b, 'ask', actor, []);
  }

  cancelAction(id: number) {
    return cancelAction(this.#b, id);
  }

  amend(id: number, patch: unknown) {
    return amendAction(this.#b, id, patch);
  }

  cue(cue: unknown) {
    emitCue(this.#b, cue);
  }

  join(actor: unknown, options?: JoinOptions) {
    join(this.#b, checkEntrant(this.#b, actor, options?.late));
  }

  leave(id: Id) {
    const actor = this.#b.byId.get(id);
    if (actor) leave(this.#b, actor);
    return !!actor;
  }

  setInitiative(id: Id, score: Score) {
    const b = this.#b;
    const order = orderFor(b, 'setScore', 'setInitiative', 'byInitiative');
    const actor = b.byId.get(id);
    deal(b);
    return !!actor && reordered(b, order.setScore(actor, score));
  }

  rescore(id?: Id) {
    const b = this.#b;
    const order = orderFor(b, 'rescore', 'rescore', 'byInitiative or byCharge');
    const actor = b.byId.get(id!);
    return (id === undefined || !!actor) && reordered(b, order.rescore(actor));
  }

  actNext(id: Id) {
    return actNext(this.#b, id);
  }

  delayTurn(id: Id, options?: { after?: Id }) {
    return delayTurn(this.#b, id, options?.after);
  }

  swap(a: Id, b: Id) {
    return swap(this.#b, a, b);
  }

  skipTurn(id: Id) {
    const actor = this.#b.byId.get(id);
    if (!actor) return false;
    actor.skip = true;
    return reordered(this.#b);
  }

  extraTurn(id: Id) {
    return extraTurn(this.#b, id);
  }

  endTurn() {
    return cutTurn(this.#b);
  }

  reverseSides() {
    return reordered(this.#b, orderFor(this.#b, 'reverse', 'reverseSides', 'bySides').reverse());
  }

  passLead(side: Id) {
    const order = orderFor(this.#b, 'passLead', 'passLead', 'bySides');
    if (!this.actors(side).length) return false;
    // From a `roundStart` hook too, it is the next round that is meant.
    deal(this.#b);
    order.passLead(side);
    return true;
  }

  addEffect(effect: EffectSpec) {
    return addEffect(this.#b, effect);
  }

  removeEffect(id: number) {
    const record = this.#b.effects.get(id);
    if (record) endEffects(this.#b, [record], 'removed');
    return !!record;
  }

  irreversible() {
    this.#b.barredAt = this.#b.moment;
  }

  endBattle(result?: unknown) {
    const b = this.#b;
    if (!b.ending) b.result = result;
    b.ending = true;
  }
}
