import type { QueryContext, ScoreContext } from '../model/context.js';
import type { ActorAction, Id } from '../model/game.js';
import type { BattleRecord } from '../model/record.js';
import { makeRandom, type Random } from '../random/random.js';
import { budgetLeft } from './planning.js';
import { queuedBy } from './queue.js';

export function actorIds(b: BattleRecord, side?: Id): Id[] {
  const ids = [];
  for (let actor = b.actors.first; actor; actor = actor.next) {
    if (side === undefined || actor.side === side) ids.push(actor.id);
  }
  return ids;
}

/** A window on the record. One serves every call in a battle, so running a rule allocates nothing. */
export class Reads implements QueryContext {
  readonly #b: BattleRecord;

  constructor(b: BattleRecord) {
    this.#b = b;
  }

  get state() {
    return this.#b.state;
  }

  get actor() {
    const { subject } = this.#b;
    if (subject) return subject.id;
    throw new TypeError(
      'A round hook has no ctx.actor. Loop over ctx.actors(), and name the actor of each action that you queue.',
    );
  }

  get actionId() {
    return this.#b.current?.id;
  }

  get cause(): ActorAction | undefined {
    const {
      current,
      agenda: { first },
    } = this.#b;
    return current ? current.cause : first?.kind === 'action' ? undefined : first?.cause;
  }

  get round() {
    return this.#b.round;
  }

  get time() {
    return this.#b.time;
  }

  has(id: Id) {
    return this.#b.byId.has(id);
  }

  isComing(id: Id) {
    const { byId, turns } = this.#b;
    return !!byId.get(id)?.turns.some((turn) => turn.list === turns);
  }

  actors(side?: Id) {
    return actorIds(this.#b, side);
  }

  sideOf(id: Id) {
    const { byId, subject } = this.#b;
    return (byId.get(id) ?? (subject?.id === id ? subject : undefined))?.side;
  }

  queued(id: Id) {
    const actor = this.#planner(id);
    return actor ? queuedBy(actor) : [];
  }

  budget(id: Id) {
    const actor = this.#planner(id);
    return actor ? budgetLeft(this.#b, actor) : 0;
  }

  deck(id: Id) {
    return this.#planner(id)?.deck;
  }

  effects(id: Id) {
    return Array.from(this.#b.byId.get(id)?.effects ?? [], (record) => record.effect);
  }

  /** For reads that depend on declarations, which a forecast may not know. */
  #planner(id: Id) {
    if (this.#b.probe === 'blind') throw new Error();
    return this.#b.byId.get(id);
  }
}

export class ReadsAndDice extends Reads implements ScoreContext {
  readonly #b: BattleRecord;
  #random: Random | undefined;

  constructor(b: BattleRecord) {
    super(b);
    this.#b = b;
  }

  get random() {
    const b = this.#b;
    return (this.#random ??= makeRandom(() => {
      if (b.probe) throw new Error();
      b.barredAt = b.moment;
      return b.rng;
    }));
  }
}
