import { isId, isObject } from '../../data/checks.js';
import { readCarried } from '../../format/carried.js';
import { IntrusiveList } from '../../lists/intrusive-list.js';
import { place } from '../../lists/place.js';
import { refuse, suggest } from '../../model/errors.js';
import type { Card, Id } from '../../model/game.js';
import type { Carried } from '../../model/saves.js';
import type { Deck } from '../../piles/deck.js';
import { show } from '../../random/show.js';
import { checkDeck, dealDeck, lendDice } from './actions/cards.js';
import type { Parts } from './parts.js';
import { makeActor, makeGhost, type Actor } from './records.js';
import type { Own } from './sealed.js';
import { takesPart } from './stages.js';

export interface Entrant {
  id: Id;
  side: Id;
  deck: readonly Card[] | undefined;
  carried: Carried | undefined;
  /** If its place has passed, it goes next. */
  late: boolean;
  takesTurns: boolean;
}

/** Who is in the battle. */
export class Roster {
  /** The initiative list. */
  readonly list = new IntrusiveList<Actor>();
  lastSerial = 0;
  /** Rises whenever the list, or an actor's side, may have changed. */
  revision = 0;
  /** The sides of those who left in this round, for feats that outlive them. */
  departed: Map<Id, Id> | undefined = undefined;
  /** The list as an array to search, for as long as it is known to be sorted. It keeps those who leave. */
  private sorted: Actor[] | undefined = undefined;
  private readonly byId = new Map<Id, Actor>();
  private found: Actor | undefined = undefined;
  private deckStandIns: ReadonlyMap<unknown, Deck<Card>> | undefined = undefined;

  constructor(private readonly m: Parts) {}

  find(id: Id): Actor | undefined {
    return this.byId.get(id);
  }

  /** `find`, for calls that tend to name one actor several times in a row. */
  findAgain(id: Id): Actor | undefined {
    const { found } = this;
    return found && found.id === id && !found.gone ? found : (this.found = this.byId.get(id));
  }

  /** An actor, or a stand-in for one that has left. */
  findOrGhost(id: Id): Actor {
    const { subject } = this.m.calls;
    return (
      this.find(id) ??
      makeGhost(id, subject?.id === id ? subject.side : (this.departed?.get(id) ?? id))
    );
  }

  /** The actor that an input names, or else a refusal. */
  get(id: unknown): Actor {
    return this.byId.get(id as Id) ?? this.refuseUnknown(id, undefined);
  }

  /** What rules get as `ctx.deck(id)`. */
  deckForRules(id: Id): Deck<Card> | undefined {
    const deck = this.find(id)?.deck;
    return this.deckStandIns?.get(deck) ?? deck;
  }

  /** Has the rules get other objects in the place of these decks. */
  lendRules(standIns: ReadonlyMap<unknown, Deck<Card>> | undefined): void {
    this.deckStandIns = standIns;
  }

  /** Those who get turns in this stage, in the order of the initiative list. */
  turnTakers(): Actor[] {
    const actors = [];
    for (let actor = this.list.first; actor; actor = actor.next)
      if (takesPart(this.m.round.stage, actor)) actors.push(actor);
    return actors;
  }

  ids(side?: Id): Id[] {
    const ids = [];
    for (let actor = this.list.first; actor; actor = actor.next) {
      if (side === undefined || actor.side === side) ids.push(actor.id);
    }
    return ids;
  }

  sort(compare: (a: Actor, b: Actor) => number): Actor[] {
    this.revision++;
    const sorted = this.list.toArray().sort(compare);
    for (const actor of sorted) place(this.list, actor);
    return (this.sorted = sorted);
  }

  isSorted(): boolean {
    return !!this.sorted;
  }

  /** In a sorted list, moves the one actor that is out of place. */
  reinsert(actor: Actor, compare: (a: Actor, b: Actor) => number): void {
    this.revision++;
    const sorted = this.sorted!;
    const from = sorted.indexOf(actor);
    sorted.splice(from, 1);
    let at = 0;
    for (let end = sorted.length; at < end;) {
      const middle = (at + end) >> 1;
      // Equals stay in their order, as in a sort.
      if ((compare(sorted[middle]!, actor) || middle - from) < 0) at = middle + 1;
      else end = middle;
    }
    sorted.splice(at, 0, actor);
    do at++;
    while (sorted[at]?.gone);
    place(this.list, actor, sorted[at]);
  }

  /** Moves an actor ahead of those just before it that go later. */
  moveUp(actor: Actor, goesLater: (other: Actor) => boolean): void {
    this.revision++;
    this.sorted = undefined;
    let anchor = actor;
    while (anchor.prev && goesLater(anchor.prev)) anchor = anchor.prev;
    place(this.list, actor, anchor);
  }

  /** Checks a newcomer and changes nothing. */
  checkEntrant(spec: unknown, late: unknown = 'nextRound'): Entrant {
    const {
      id,
      side = id,
      deck,
      takesTurns,
      carried,
    }: Record<string, unknown> = isObject(spec) ? spec : { id: spec };
    if (!isId(id) || !isId(side)) {
      refuse(
        'malformed',
        `An actor's id and side are strings or numbers, but got ${show(isId(id) ? side : id)}.`,
      );
    }
    if (this.byId.has(id)) refuse('duplicateActor', `Actor ${show(id)} is already in the battle.`);
    if (late !== 'next' && late !== 'nextRound') {
      refuse('malformed', `late must be "nextRound" or "next", but got ${show(late)}.`);
    }
    if (deck !== undefined) checkDeck(this.m.rules, id, deck);
    return {
      id,
      side,
      deck: deck as Card[] | undefined,
      carried: readCarried(this.m.rules, carried, `actor ${show(id)}: carried`),
      late: late === 'next',
      takesTurns: takesTurns !== false,
    };
  }

  /** Lists an actor, and tells nobody. */
  add(actor: Actor): void {
    this.revision++;
    this.sorted = undefined;
    this.list.push(actor);
    this.byId.set(actor.id, actor);
  }

  /** Adds the first actors. Effects that they carry may name each other, so those come last. */
  start(specs: readonly unknown[]): void {
    const joined = specs.map((spec) => {
      const entrant = this.checkEntrant(spec);
      this.join(entrant, false);
      return entrant;
    });
    for (const { id, carried } of joined) if (carried) this.m.effects.takeOver(id, carried);
  }

  join({ id, side, deck, carried, late, takesTurns }: Entrant, isAlone = true): void {
    const { round, journal, turns, planning, calls, guard } = this.m;
    const actor = makeActor(id, side, ++this.lastSerial);
    actor.takesTurns = takesTurns;
    this.add(actor);
    this.m.observers?.joined(actor);
    round.seat(actor);
    if (carried?.deck) lendDice(this.m, (actor.deck = carried.deck));
    else if (deck) dealDeck(this.m, actor, deck);
    if (carried?.resources)
      actor.resources = new Map(Object.entries(carried.resources) as [string, number][]);
    if (carried && isAlone) this.m.effects.takeOver(id, carried);
    this.m.notices?.watch(actor);
    journal.emit('joined', { actor: id, side });
    turns.admit(actor, late);
    planning.admit(actor);
    if (calls.inRules) guard.noteWork();
  }

  leave(actor: Own<Actor, 'gone'>): void {
    const { journal, actions, queue, turns, planning, effects } = this.m;
    actor.gone = true;
    this.revision++;
    this.list.remove(actor);
    this.byId.delete(actor.id);
    if (this.m.rules.remembersSides) (this.departed ??= new Map()).set(actor.id, actor.side);
    journal.emitActor('left', actor);
    actions.release(actor);
    queue.release(actor);
    planning.release(actor);
    turns.release(actor);
    if (actor.request) this.m.requests.close(actor.request);
    effects.release(actor);
  }

  /** Changes an actor's side, or whether it takes turns. */
  update(actor: Own<Actor, 'side' | 'takesTurns'>, side: Id, takesTurns: boolean): void {
    const { round, journal, turns, planning, requests, guard } = this.m;
    const was = { side: actor.side, takesTurns: actor.takesTurns };
    if (side === was.side && takesTurns === was.takesTurns) return;
    const tookPart = takesPart(round.stage, actor);
    actor.side = side;
    this.revision++;
    actor.takesTurns = takesTurns;
    round.seat(actor);
    journal.emit('actorChanged', { actor: actor.id, side, takesTurns });
    // What was asked of its old side is asked afresh.
    if (requests.pick) requests.closeAll();
    if (actor.request && side !== was.side) requests.close(actor.request);
    if (takesTurns === was.takesTurns) return turns.changeSide(actor, tookPart);
    if (takesTurns) {
      turns.unbench(actor);
      planning.admit(actor);
      guard.noteWork();
    } else {
      planning.release(actor);
      turns.bench(actor);
    }
  }

  forgetRound(): void {
    this.departed = this.sorted = undefined;
  }

  /** Refuses an actor as unknown, with a hint from among those of `side`. */
  refuseUnknown(id: unknown, side: Id | undefined): never {
    if (!isId(id)) refuse('malformed', `An actor is named by its id, but got ${show(id)}.`);
    const names = this.ids(side).filter((each) => typeof each === 'string');
    const hint = names.length && names.length <= 12 ? ` ${suggest(id, names)}` : '';
    refuse('unknownActor', `Actor ${show(id)} is not in the battle.${hint}`);
  }
}
