import { needCount } from '../../data/checks.js';
import type { Context, Score } from '../../model/context.js';
import type { EffectSpec, Id, JoinOptions } from '../../model/game.js';
import { amend, cancel, enqueue, followUp, schedule } from '../actions/by-rule.js';
import type { Machine } from '../machine.js';
import { queuePrompt } from '../requests/prompts.js';
import * as edits from '../turns/edits.js';
import { ReadsAndDice } from './reads.js';

/** What feats and hooks get. Each method only hands on to the part that does the work. */
export class FullContext extends ReadsAndDice implements Context {
  readonly #machine: Machine;

  constructor(m: Machine) {
    super(m);
    this.#machine = m;
  }

  /** A change from a timer or a promise would be missing from saves and replays. */
  get #m() {
    if (this.#machine.calls.inRules) return this.#machine;
    throw new TypeError(
      'ctx works only while its rule runs. From outside, send the battle an input.',
    );
  }

  override actors(side?: Id) {
    const { roster, calls, guard } = this.#machine;
    if (calls.inRules) guard.weigh(roster.list.size / 64);
    return super.actors(side);
  }

  followUp(action: unknown, actor = this.actor) {
    return followUp(this.#m, actor, action).id;
  }

  enqueue(action: unknown, actor = this.actor) {
    return enqueue(this.#m, actor, action).id;
  }

  schedule(action: unknown, options?: { after: number; actor?: Id }) {
    const after = needCount('after', options?.after, 0);
    return schedule(this.#m, options?.actor ?? this.actor, action, after).id;
  }

  offer(actor: Id, actions: unknown) {
    queuePrompt(this.#m, 'offer', actor, actions);
  }

  ask(actor: Id) {
    queuePrompt(this.#m, 'ask', actor, []);
  }

  cancelAction(id: number) {
    return cancel(this.#m, id);
  }

  amend(id: number, patch: unknown) {
    return amend(this.#m, id, patch);
  }

  cue(cue: unknown) {
    this.#m.journal.emitCue(cue);
  }

  join(actor: unknown, options?: JoinOptions) {
    const { roster } = this.#m;
    roster.join(roster.checkEntrant(actor, options?.late));
  }

  leave(id: Id) {
    const { roster } = this.#m;
    const actor = roster.find(id);
    if (actor) roster.leave(actor);
    return !!actor;
  }

  setInitiative(id: Id, score: Score) {
    return edits.setInitiative(this.#m, id, score);
  }

  rescore(id?: Id) {
    return edits.rescore(this.#m, id);
  }

  actNext(id: Id) {
    return edits.actNext(this.#m, id);
  }

  delayTurn(id: Id, options?: { after?: Id }) {
    return edits.delayTurn(this.#m, id, options?.after);
  }

  swap(a: Id, b: Id) {
    return edits.swap(this.#m, a, b);
  }

  skipTurn(id: Id) {
    return edits.skipTurn(this.#m, id);
  }

  extraTurn(id: Id) {
    return edits.extraTurn(this.#m, id);
  }

  endTurn() {
    return edits.endTurn(this.#m);
  }

  reverseSides() {
    return edits.reverseSides(this.#m);
  }

  passLead(side: Id) {
    return edits.passLead(this.#m, side);
  }

  addEffect(effect: EffectSpec) {
    return this.#m.effects.add(effect);
  }

  removeEffect(id: number) {
    return this.#m.effects.remove(id);
  }

  irreversible() {
    this.#m.barriers.bar();
  }

  endBattle(result?: unknown) {
    this.#m.round.endBattle(result);
  }
}
