import { isId, need, needCount, needKeys } from '../../data/checks.js';
import type { PickCount } from '../../model/choices.js';
import type { Context, FollowUpOptions, Score } from '../../model/context.js';
import type { EffectSpec, Id, JoinOptions, Until } from '../../model/game.js';
import { copyAction, featOf } from '../../rules/actions.js';
import type { AllParts } from '../all-parts.js';
import { amend, cancel, enqueue, followUp, schedule } from '../core/actions/by-rule.js';
import { addBudget } from '../core/planning/budgets.js';
import { queuePrompt } from '../core/requests/prompts.js';
import { choiceSpecOf, choiceSpecsOf, type ChoiceSpec } from '../features/waits/wait.js';
import { ReadsAndDice, resourcesWith } from './reads.js';

/** What feats and hooks get. Each method only hands on to the part that does the work. */
export class FullContext extends ReadsAndDice implements Context {
  readonly #machine: AllParts;

  constructor(m: AllParts) {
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

  get #playing() {
    if (this.#m.round.phase !== 'over') return this.#machine;
    throw new TypeError(
      'The battle is over. Its battleEnd hook may change the state, but queue nothing.',
    );
  }

  override actors(side?: Id) {
    const { roster, calls, guard } = this.#machine;
    if (calls.inRules) guard.weigh(roster.list.size / 64);
    return super.actors(side);
  }

  override effects(id: Id) {
    this.#weighEffects(id);
    return super.effects(id);
  }

  override stat(name: string, actor: Id, base: number, detail?: unknown) {
    this.#weighEffects(actor);
    return super.stat(name, actor, base, detail);
  }

  override resource(id: Id, name: string) {
    const m = this.#machine;
    const actor = m.calls.inRules && m.roster.find(id);
    return actor ? resourcesWith(m, name).keep(actor, name) : super.resource(id, name);
  }

  /** A loop that stacks effects gets slower with each, if it also reads them. */
  #weighEffects(id: Id): void {
    const { roster, calls, guard } = this.#machine;
    if (calls.inRules) guard.weigh((roster.find(id)?.effects?.size ?? 0) / 16);
  }

  followUp(action: unknown, actor = this.actor, options?: FollowUpOptions) {
    if (options) needKeys('The options', options, ['last']);
    return followUp(this.#playing, actor, action, !!options?.last).id;
  }

  play(given: unknown, actor = this.actor) {
    const { rules, waits } = this.#m;
    const action = copyAction(given, featOf(rules, given, false));
    return waits.create({ call: 'play', action, actor }) as never;
  }

  playQueued() {
    return this.#m.waits.create({ call: 'playQueued' }) as never;
  }

  choose(actor: Id, prompt: string, options: unknown, count: PickCount = {}) {
    needKeys('The options', count, ['min', 'max']);
    return this.#choice('choose', prompt, [choiceSpecOf(actor, options, count)]);
  }

  chooseAll(prompt: string, choices: unknown) {
    return this.#choice('chooseAll', prompt, choiceSpecsOf(choices));
  }

  #choice(call: 'choose' | 'chooseAll', prompt: string, specs: ChoiceSpec[]) {
    need(typeof prompt === 'string', 'The prompt of a choice', 'a name', prompt);
    return this.#m.waits.create({ call, prompt, specs }) as never;
  }

  trigger(name: string, actor: Id, data?: unknown) {
    this.#weighEffects(actor);
    this.#m.triggers.fire(name, actor, data);
    return data;
  }

  enqueue(action: unknown, actor = this.actor) {
    return enqueue(this.#playing, actor, action).id;
  }

  schedule(action: unknown, options?: { after: number; actor?: Id }) {
    this.#machine.observers?.gaveOptions('ctx.schedule', options);
    const after = needCount('after', options?.after, 0);
    return schedule(this.#playing, options?.actor ?? this.actor, action, after).id;
  }

  offer(actor: Id, actions: unknown) {
    queuePrompt(this.#playing, 'offer', actor, actions);
  }

  ask(actor: Id) {
    queuePrompt(this.#playing, 'ask', actor, []);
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
    this.#machine.observers?.gaveOptions('ctx.join', options);
    const { roster } = this.#playing;
    roster.join(roster.checkEntrant(actor, options?.late));
  }

  leave(id: Id) {
    const { roster } = this.#m;
    const actor = roster.find(id);
    if (actor) roster.leave(actor);
    return !!actor;
  }

  updateActor(id: Id, changes: { side?: Id; takesTurns?: boolean }) {
    needKeys('the changes to an actor', changes, ['side', 'takesTurns']);
    const { roster } = this.#m;
    const actor = roster.find(id);
    if (!actor) return false;
    const { side = actor.side, takesTurns = actor.takesTurns } = changes;
    need(isId(side), 'side', 'a string or a number', side);
    need(typeof takesTurns === 'boolean', 'takesTurns', 'true or false', takesTurns);
    roster.update(actor, side, takesTurns);
    return true;
  }

  setInitiative(id: Id, score: Score) {
    return this.#playing.turns.edit({ edit: 'setInitiative', id, score });
  }

  rescore(id?: Id) {
    return this.#playing.turns.edit({ edit: 'rescore', id });
  }

  actNext(id: Id) {
    return this.#playing.turns.edit({ edit: 'actNext', id });
  }

  delayTurn(id: Id, options?: { after?: Id; before?: Id }) {
    this.#machine.observers?.gaveOptions('ctx.delayTurn', options);
    const { after, before } = options ?? {};
    need(after === undefined || before === undefined, 'With after, before', 'left out', before);
    const edit = before === undefined ? 'delayTurn' : 'delayBefore';
    return this.#playing.turns.edit({ edit, id, other: after ?? before });
  }

  swap(a: Id, b: Id) {
    return this.#playing.turns.edit({ edit: 'swap', id: a, other: b });
  }

  skipTurn(id: Id) {
    return this.#m.turns.skipNext(id);
  }

  extraTurn(id: Id) {
    return this.#playing.turns.edit({ edit: 'extraTurn', id });
  }

  endTurn(id?: Id) {
    return this.#m.turns.endEarly(id);
  }

  addBudget(id: Id, amount: number) {
    const actor = this.#m.roster.find(id);
    if (actor) addBudget(this.#playing, actor, amount);
    return !!actor;
  }

  addResource(id: Id, name: string, amount: number) {
    const resources = resourcesWith(this.#m, name);
    const actor = this.#m.roster.find(id);
    if (actor) resources.add(actor, name, amount);
    return !!actor;
  }

  endRound() {
    return this.#playing.round.cut();
  }

  reverseSides() {
    return this.#playing.turns.edit({ edit: 'reverseSides' });
  }

  passLead(side: Id) {
    return this.#playing.turns.edit({ edit: 'passLead', id: side });
  }

  addEffect(effect: EffectSpec) {
    return this.#m.effects.add(effect);
  }

  updateEffect(effect: unknown, changes: { data?: unknown; until?: Until }) {
    return this.#m.effects.update(effect, changes);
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
