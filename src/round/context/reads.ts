import type { QueryContext, ScoreContext } from '../../model/context.js';
import type { ActorAction, Id } from '../../model/game.js';
import { show } from '../../random/show.js';
import type { AllParts } from '../all-parts.js';
import { budgetInTheOpen, secretsIn } from '../core/planning/secrets.js';
import type { Actor } from '../core/records.js';
import { carry } from '../features/carry.js';
import type { StatStep } from '../features/triggers.js';

/** A window on the battle. One serves every call, so running a rule allocates nothing. */
export class Reads implements QueryContext {
  readonly #parts: AllParts;

  constructor(m: AllParts) {
    this.#parts = m;
  }

  /** What only a rule or an input can change is read without this, so that the fog need not ask again. */
  get #m() {
    this.#parts.calls.noteReadOfPlay();
    return this.#parts;
  }

  get state() {
    return this.#parts.state;
  }

  get actor() {
    const { subject } = this.#parts.calls;
    if (subject) return subject.id;
    throw new TypeError(
      'A round hook has no ctx.actor, nor has a query for no actor. Loop over ctx.actors(), and name the actor of each action that you queue.',
    );
  }

  get actionId() {
    return this.#m.frames.present?.task.id;
  }

  get cause(): ActorAction | undefined {
    const { frames, queue } = this.#m;
    if (frames.present) return frames.present.task.cause;
    const next = queue.agenda.first;
    return next?.kind === 'action' ? undefined : next?.cause;
  }

  get round() {
    return this.#m.round.number;
  }

  get time() {
    return this.#m.round.time;
  }

  get stage() {
    return this.#m.round.stage.name;
  }

  get paid() {
    return this.#m.frames.present?.task.cost ?? 0;
  }

  get beat() {
    return [...(this.#m.beats?.listed ?? [])];
  }

  turnOf(id: Id) {
    const actor = this.#m.roster.find(id);
    return actor ? this.#m.turns.statusOf(actor) : 'none';
  }

  has(id: Id) {
    return !!this.#parts.roster.find(id);
  }

  isComing(id: Id) {
    const { roster, turns } = this.#m;
    return !!roster.find(id)?.turns.some((turn) => turn.list === turns.coming);
  }

  actors(side?: Id) {
    return this.#parts.roster.ids(side);
  }

  sideOf(id: Id) {
    const { roster, calls } = this.#parts;
    return (roster.find(id) ?? (calls.subject?.id === id ? calls.subject : undefined))?.side;
  }

  queued(id: Id) {
    const actor = this.#m.roster.find(id);
    return actor ? this.#m.queue.queuedBy(actor) : [];
  }

  budget(id: Id) {
    const actor = this.#m.roster.find(id);
    if (!actor) return 0;
    return isOthers(this.#m, actor)
      ? budgetInTheOpen(this.#m, actor)
      : this.#m.planning.budgetLeft(actor);
  }

  resource(id: Id, name: string) {
    const m = this.#m;
    const resources = resourcesWith(m, name);
    const actor = m.roster.find(id);
    if (!actor) return 0;
    if (!isOthers(m, actor)) return resources.left(actor, name);
    const secrets = [actor, ...(actor.asks ?? [])].flatMap((plan) => secretsIn(m, plan));
    return resources.leftWithout(actor, name, secrets);
  }

  carry(id: Id) {
    const { roster, rules, resources } = this.#m;
    const actor = roster.find(id);
    return actor && carry(actor, rules.version, resources?.levels(actor));
  }

  isPending(id: number) {
    return !!this.#m.queue.find(id);
  }

  deck(id: Id) {
    return this.#m.roster.deckForRules(id);
  }

  effects(id: Id) {
    return [...(this.#m.roster.find(id)?.effects ?? [])].map((record) => record.effect);
  }

  stat(name: string, actor: Id, base: number, detail?: unknown) {
    return this.#m.triggers.stat(name, actor, base, detail);
  }

  statSteps(name: string, actor: Id, base: number, detail?: unknown) {
    const steps: StatStep[] = [];
    this.#m.triggers.stat(name, actor, base, detail, steps);
    return steps;
  }
}

/** Whether a view is being made for a side that is not this actor's. */
const isOthers = ({ calls: { viewer } }: AllParts, actor: Actor) =>
  viewer !== undefined && viewer !== actor.side;

/** The battle's resources, which must have one of this name. */
export function resourcesWith({ resources }: AllParts, name: string) {
  if (!resources)
    throw new TypeError(`There is no resource ${show(name)}: the rules have no resources.`);
  resources.kind(name);
  return resources;
}

export class ReadsAndDice extends Reads implements ScoreContext {
  readonly #m: AllParts;

  constructor(m: AllParts) {
    super(m);
    this.#m = m;
  }

  get random() {
    return this.#m.dice.forRules;
  }
}
