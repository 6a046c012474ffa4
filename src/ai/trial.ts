import { Battle } from '../battle.js';
import { isId, need } from '../data/checks.js';
import { copyIfPlain, deepCopy, type CopyMap } from '../data/deep-copy.js';
import { INTERNALS } from '../data/internals.js';
import { findCommon, isReference, valueAt, type Path } from '../data/paths.js';
import { SaveError } from '../model/errors.js';
import type { Action, GameTypes, Id } from '../model/game.js';
import type { Random } from '../random/random.js';
import { readyToTry, type Core } from '../round/port.js';
import { copyAction, featOf, holdsObjects } from '../rules/actions.js';
import { watchDrawPiles } from './draw-piles.js';
import { checkPicks, Picks } from './picks.js';
import type { Preview } from './preview.js';
import { findInstance, findSharedInstance } from './shared-instances.js';

/** A copy of a battle, ready to play the action once. */
export interface Copy<G extends GameTypes> {
  core: Core;
  /** `random` stands in for the rules' dice. */
  play: (random?: Random) => Preview<G>;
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
    private readonly pay = false,
  ) {
    need(battle instanceof Battle, 'The first argument', 'a Battle', battle);
    const core = battle[INTERNALS].session.readSettled((settled) => settled);
    const action = copyAction(given, featOf(core.rules, given, false));
    checkPicks(picks);
    need(typeof pay === 'boolean', 'pay', 'true or false', pay);
    const move = (this.move = { action, picks });
    need(side === undefined || isId(side), 'side', 'a string or a number', side);
    if (side === undefined) core.roster.get(actor);
    else core.actorFor(side, actor);
    const shared = findSharedInstance(core) ?? findInstance(core, Object.entries(move));
    if (shared) refuseInstance(shared);
    const mayName = holdsObjects(action) || picks.some(isReference);
    this.anchors = (mayName ? findCommon(move, core.belongings(), core.rules) : []).map(
      ([inMove, inBattle]) => [valueAt(move, inMove) as object, inBattle],
    );
  }

  /**
   * The one place where a copy is made. It knows nothing of the battle's coming dice. `onLook` hears
   * of each rule, from the guess on, that looks at a card which chance has placed.
   */
  copy(seed: number | string, onLook?: () => void): Copy<G> {
    const { core } = this.battle.fork({ seed })[INTERNALS].session;
    const move = this.moveIn(core);
    if (onLook) watchDrawPiles(core, this.side, onLook);
    // Only now, as dealing and guessing move the objects that the action names.
    readyToTry(core, seed, this.side, this.actor, move.action, onLook);
    return { core, play: (random) => play(core, this.actor, move, this.pay, random) as never };
  }

  /** The move with the copy's objects in it, or its feat would change the real ones. */
  private moveIn(copy: Core): Move {
    const copies: CopyMap = new Map();
    const theirs = this.anchors.length ? copy.belongings() : undefined;
    for (const [real, path] of this.anchors) {
      const twin = valueAt(theirs, path);
      if (isReference(twin)) copies.set(real, twin);
    }
    const shallowCopy = (value: object) => {
      const fresh = copyIfPlain(value);
      return fresh === value ? refuseInstance('action') : fresh;
    };
    // A codec may have built anew what a frozen object holds.
    const { codec, frozen } = copy.rules;
    return deepCopy(this.move, { shallowCopy, copies, frozen: codec ? undefined : frozen });
  }
}

function refuseInstance(path: string): never {
  throw new SaveError(
    path,
    'is an instance of a class, which a copy would share with the real battle. Use plain data or an id.',
  );
}

function play(
  core: Core,
  actor: Id,
  { action, picks }: Move,
  pay: boolean,
  random?: Random,
): Preview {
  const { state } = core;
  if (core.round.ending) return { state, events: [], outcome: 'over' };
  const played = new Picks(picks, true).play(core, { actor, action, pay }, random);
  const { events, stopped } = played;
  const drop = events
    .flatMap((event) => (event.type === 'actionDropped' ? event : []))
    .find(({ id }) => id === played.id);
  const outcome = stopped ? 'waiting' : (drop?.reason ?? 'done');
  return { state, events: events as Preview['events'], outcome };
}
