import { Battle } from '../battle.js';
import { isId, need } from '../data/checks.js';
import { copyIfPlain, deepCopy, type Copies } from '../data/deep-copy.js';
import { INTERNALS } from '../data/internals.js';
import { findCommon, isReference, valueAt, type Path } from '../data/paths.js';
import { reseed } from '../history/rerun.js';
import { belongings } from '../input/listed.js';
import { SaveError } from '../model/errors.js';
import type { Action, GameTypes, Id } from '../model/game.js';
import { moveCards } from '../round/actions/cards.js';
import type { Machine } from '../round/machine.js';
import type { Task } from '../round/records.js';
import { copyAction, featOf, holdsObjects } from '../rules/actions.js';
import { shuffleDrawPiles, watchDrawPiles } from './draw-piles.js';
import { checkPicks, Picks } from './picks.js';
import { queueAction } from './play-alone.js';
import type { Preview } from './preview.js';
import { findInstance, findSharedInstance } from './shared-instances.js';

/** A copy of a battle, ready to play the action once. */
export interface Copy<G extends GameTypes> {
  machine: Machine;
  play: () => Preview<G>;
}

/** What the caller wants played. Either part may name the battle's objects. */
interface Move {
  action: Action;
  picks: readonly unknown[];
}

/** An action that is to be tried on any number of copies of a battle. */
export class Trial<G extends GameTypes> {
  private readonly move: Move;
  /** Each object in the move that is the battle's own, and where a copy has its twin. */
  private readonly anchors: [object, Path][];

  constructor(
    private readonly battle: Battle<G>,
    private readonly actor: Id,
    given: unknown,
    private readonly side: Id | undefined,
    picks: unknown = [],
  ) {
    need(battle instanceof Battle, 'The first argument', 'a Battle', battle);
    const m = battle[INTERNALS].session.readSettled((settled) => settled);
    const action = copyAction(given, featOf(m.rules, given, false));
    checkPicks(picks);
    const move = (this.move = { action, picks });
    need(side === undefined || isId(side), 'side', 'a string or a number', side);
    if (side === undefined) m.roster.get(actor);
    else m.roster.getAs(actor, side);
    const shared = findSharedInstance(m) ?? findInstance(m, Object.entries(move));
    if (shared) refuseInstance(shared);
    const mayName = holdsObjects(action) || picks.some(isReference);
    this.anchors = (mayName ? findCommon(move, belongings(m)) : []).map(([inMove, inBattle]) => [
      valueAt(move, inMove) as object,
      inBattle,
    ]);
  }

  /**
   * The one place where a copy is made. It knows nothing of the battle's coming dice. `onLook` hears
   * of each rule, from the guess on, that looks at a card which chance has placed.
   */
  copy(seed: number | string, onLook?: () => void): Copy<G> {
    const { machine } = this.battle.fork({ seed })[INTERNALS].session;
    const { action, picks } = this.moveIn(machine);
    if (onLook) watchDrawPiles(machine, this.side, onLook);
    // Only now, as dealing and guessing move the objects that the action names.
    if (this.side === undefined) shuffleDrawPiles(machine, seed);
    else reseed(machine, seed, this.side);
    // An action that is declared already holds its cards.
    const owner = machine.roster.get(this.actor);
    moveCards(owner, action, 'reserved', 'hand');
    machine.notices?.watch(owner);
    machine.journal.clear();
    machine.journal.error = undefined;
    return { machine, play: () => play(machine, this.actor, action, picks) as Preview<G> };
  }

  /** The move with the copy's objects in it, or its feat would change the real ones. */
  private moveIn(copy: Machine): Move {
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
    return deepCopy(this.move, { shallowCopy, copies });
  }
}

function refuseInstance(path: string): never {
  throw new SaveError(
    path,
    'is an instance of a class, which a copy would share with the real battle. Use plain data or an id.',
  );
}

function play(m: Machine, actor: Id, action: Action, picks: unknown): Preview {
  const { state } = m;
  if (m.round.ending) return { state, events: [], outcome: 'over' };
  let task: Task;
  const start = () => (task = queueAction(m, actor, action));
  const { events, stopped } = new Picks(picks, true).play(m, start);
  const drop = events
    .flatMap((event) => (event.type === 'actionDropped' ? event : []))
    .find(({ id }) => id === task.id);
  const outcome = stopped ? 'waiting' : (drop?.reason ?? 'done');
  return { state, events: events as Preview['events'], outcome };
}
