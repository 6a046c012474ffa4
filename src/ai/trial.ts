import { Battle } from '../battle.js';
import { isId, need } from '../data/checks.js';
import { copyIfPlain, deepCopy, type Copies } from '../data/deep-copy.js';
import { INTERNALS } from '../data/internals.js';
import { findCommon, isReference, valueAt, type Path } from '../data/paths.js';
import { reseed } from '../history/rerun.js';
import { SaveError } from '../model/errors.js';
import type { Action, GameTypes, Id } from '../model/game.js';
import { moveCards } from '../round/actions/cards.js';
import type { Machine } from '../round/machine.js';
import type { Request, Task } from '../round/records.js';
import { answerOffer } from '../round/requests/prompts.js';
import { copyAction, featOf, holdsObjects } from '../rules/actions.js';
import { shuffleDrawPiles } from './draw-piles.js';
import { playAlone, queueAction } from './play-alone.js';
import type { Preview } from './preview.js';
import { findInstance, findSharedInstance } from './shared-instances.js';

/** A copy of a battle, ready to play the action once. */
export interface Copy<G extends GameTypes> {
  machine: Machine;
  play: () => Preview<G>;
}

/** An action that is to be tried on any number of copies of a battle. */
export class Trial<G extends GameTypes> {
  private readonly action: Action;
  /** Each object in the action that is the battle's own, and where a copy has its twin. */
  private readonly anchors: [object, Path][];

  constructor(
    private readonly battle: Battle<G>,
    private readonly actor: Id,
    given: unknown,
    readonly side: Id | undefined,
  ) {
    need(battle instanceof Battle, 'The first argument', 'a Battle', battle);
    const m = battle[INTERNALS].session.readSettled((settled) => settled);
    const action = (this.action = copyAction(given, featOf(m.rules, given, false)));
    need(side === undefined || isId(side), 'side', 'a string or a number', side);
    if (side === undefined) m.roster.get(actor);
    else m.roster.getAs(actor, side);
    const shared = findSharedInstance(m) ?? findInstance(m, [['action', action]]);
    if (shared) refuseInstance(shared);
    this.anchors = (holdsObjects(action) ? findCommon(action, belongings(m)) : []).map(
      ([inAction, inBattle]) => [valueAt(action, inAction) as object, inBattle],
    );
  }

  /** The one place where a copy is made. It knows nothing of the battle's coming dice. */
  copy(seed: number | string): Copy<G> {
    const { machine } = this.battle.fork({ seed })[INTERNALS].session;
    const action = this.actionIn(machine);
    // Only now, as dealing and guessing move the objects that the action names.
    if (this.side === undefined) shuffleDrawPiles(machine, seed);
    else reseed(machine, seed, this.side);
    // An action that is declared already holds its cards.
    const owner = machine.roster.get(this.actor);
    moveCards(owner, action, 'reserved', 'hand');
    machine.notices?.watch(owner);
    machine.journal.clear();
    machine.journal.error = undefined;
    return { machine, play: () => play(machine, this.actor, action) as Preview<G> };
  }

  /** The action with the copy's objects in it, or its feat would change the real ones. */
  private actionIn(copy: Machine): Action {
    const copies: Copies = new Map();
    const theirs = this.anchors.length ? belongings(copy) : undefined;
    for (const [real, path] of this.anchors) {
      const twin = valueAt(theirs, path);
      if (isReference(twin)) copies.set(real, twin);
    }
    const shallowCopy = (value: object) => {
      const fresh = copyIfPlain(value);
      return fresh === value ? refuseInstance('action') : fresh;
    };
    return deepCopy(this.action, { shallowCopy, copies });
  }
}

/** The game's objects that an action may name. */
const belongings = ({ state, roster, effects }: Machine) => ({
  state,
  decks: roster.list.toArray().map(({ deck }) => deck),
  effects: [...effects.byId.values()].map(({ effect }) => effect),
});

function refuseInstance(path: string): never {
  throw new SaveError(
    path,
    'is an instance of a class, which a copy would share with the real battle. Use plain data or an id.',
  );
}

function play(m: Machine, actor: Id, action: Action): Preview {
  const { state } = m;
  if (m.round.ending) return { state, events: [], outcome: 'over' };
  let task: Task;
  const passOffer = (request: Request) => {
    if (request.kind === 'offer') answerOffer(m, request.prompt, null, 'input');
    return request.kind === 'offer';
  };
  const { events, stopped } = playAlone(m, () => (task = queueAction(m, actor, action)), passOffer);
  const drop = events
    .flatMap((event) => (event.type === 'actionDropped' ? event : []))
    .find(({ id }) => id === task.id);
  const outcome = stopped ? 'waiting' : (drop?.reason ?? 'done');
  return { state, events: events as Preview['events'], outcome };
}
