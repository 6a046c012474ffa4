import type { AnyInput } from '../model/any-game.js';
import type { Action, Card, Id } from '../model/game.js';
import type { Deck } from '../piles/deck.js';
import type { Random } from '../random/random.js';
import type { RandomFn } from '../random/rng.js';
import { copyAction, featOf } from '../rules/actions.js';
import * as alone from './alone.js';
import { checkCards } from './core/actions/cards.js';
import * as rest from './core/at-rest.js';
import { commitFault, costOf } from './core/planning/price.js';
import type { Actor } from './core/records.js';
import { holdingsOf, type Holding } from './game-objects.js';
import * as draw from './inputs/draw-input.js';
import type { Machine } from './machine.js';
import * as lookAhead from './side/look-ahead.js';
import * as secretDecks from './side/secret-decks.js';

// The part of the port that only optional entry points use. A bundler drops an unused function,
// and never an unused method.

/** What `Core` is to the functions below. */
export class Handle {
  protected constructor(protected readonly m: Machine) {}
}

const machineOf = (core: Handle): Machine => core['m'];

export function playAlone(core: Handle, solo: alone.Solo): alone.Played {
  return alone.playAlone(machineOf(core), solo);
}

/** Whether it waits for input, with nothing for a driver to play first. */
export function isAtRest(core: Handle): boolean {
  return rest.isAtRest(machineOf(core));
}

/** Refuses an action that an actor could not be made to play. */
export function checkAction(core: Handle, actor: Id, action: unknown): void {
  const { roster, rules } = machineOf(core);
  checkCards(roster.get(actor), copyAction(action, featOf(rules, action, false)));
}

/** Whether an action would cost its actor some of a resource. */
export function takesResource(core: Handle, actor: Actor, action: Action): boolean {
  const m = machineOf(core);
  const cost = costOf(m, actor, m.rules.feats.get(action.feat)!, action);
  return typeof cost !== 'number' && cost.resources.size > 0;
}

/** The draw piles of the decks that the rules list as secret. */
export function secretPiles(core: Handle): unknown[][] {
  return secretDecks.secretPiles(machineOf(core));
}

/** One of an actor's legal inputs by chance, if one is quick to find. */
export function drawInput(core: Handle, actor: Actor, random: RandomFn): AnyInput | undefined {
  return draw.drawInput(machineOf(core), actor, random);
}

/** Every place where it holds the game's own objects. */
export function holdings(core: Handle): Holding[] {
  return holdingsOf(machineOf(core));
}

/** The state of its generator, to tell whether dice have been rolled. */
export function diceState(core: Handle): readonly number[] {
  return machineOf(core).dice.generator.getState();
}

/** The battle's own dice, for dice that stand in for them to fall back on. */
export function fairDice(core: Handle): Random {
  return machineOf(core).dice.random;
}

// For a copy only

/** Hides what a look at this action must not know, and frees the action's cards. */
export function readyToTry(
  core: Handle,
  seed: Id,
  side: Id | undefined,
  actor: Id,
  action: Action,
  onLook?: () => void,
): void {
  lookAhead.readyToTry(machineOf(core), seed, side, { actor, action }, onLook);
}

/** Spares it the fog's verdicts. Its views stay true, and its events are for nobody. */
export function forgoVerdicts(core: Handle): void {
  machineOf(core).fog?.doze();
}

/** Has the rules get other objects in the place of these decks. */
export function lendDecks(core: Handle, standIns: ReadonlyMap<unknown, Deck<Card>>): void {
  machineOf(core).roster.lendRules(standIns);
}

/** Saves a fork for each waiting feat that is yet to start. A copy in mid-wait then throws `error`. */
export function forgoCheckpoints(core: Handle, error: Error): void {
  machineOf(core).waits.forgoCheckpoints(error);
}

/** Why the `canCommit` rule keeps an actor from finishing, if it does. */
export function commitRefusal(core: Handle, actor: Id): string | undefined {
  const m = machineOf(core);
  return commitFault(m, m.roster.get(actor));
}
