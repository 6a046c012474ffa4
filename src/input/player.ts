import { refuse } from '../model/errors.js';
import type { ActionId, GameTypes } from '../model/game.js';
import { progress } from '../model/progress.js';
import type { Actor, BattleRecord, Plan, Task } from '../model/record.js';
import { show } from '../random/show.js';
import { checkCards } from '../round/cards.js';
import { commit, declare, isSecret, isSpent } from '../round/planning.js';
import { answerOffer } from '../round/prompts.js';
import { drop } from '../round/queue.js';
import { candidates, isPick, wake } from '../round/requests.js';
import { actorOf } from '../round/roster.js';
import { pick } from '../round/turns.js';
import type { PlayerInput } from './types.js';

/** Applies a player's input, or refuses it before anything has changed. */
export function playerInput(b: BattleRecord, input: PlayerInput<GameTypes>): ActionId | undefined {
  const actor = actorOf(b, input.actor);
  if (input.request !== undefined) checkFresh(b, actor, input.request);
  if (input.type === 'declare') return declareInput(b, actor, input.action);
  if (input.type === 'retract') retract(b, actor, input.id);
  else if (input.type === 'commit')
    commit(b, actor, openPlan(b, actor) ?? unasked(b, actor, 'commit'));
  else if (input.type === 'react') react(b, actor, input.index);
  else activate(b, actor);
  answered(b, actor);
}

export function declareInput(b: BattleRecord, actor: Actor, action: unknown): ActionId {
  const plan = openPlan(b, actor) ?? unasked(b, actor, 'declare');
  const { id } = declare(b, actor, plan, action, 'input');
  if (actor.request) {
    if (plan === actor) wake(b, actor);
    if (b.rules.autoCommit && isSpent(b, actor, plan)) commit(b, actor, plan);
  }
  answered(b, actor);
  return id;
}

function answered(b: BattleRecord, actor: Actor): void {
  if (actor.timedOut) actor.timedOut = isSecret(b) && !actor.committed && 'secret';
  progress(b);
}

/** Where the actor's declarations go, if it may make any now. */
export function openPlan(b: BattleRecord, actor: Actor): Plan | undefined {
  const waiter = actor.request;
  if (!waiter) return b.stage === 'idle' && b.rules.planning === 'free' ? actor : undefined;
  return waiter.kind === 'turn' ? actor : waiter.kind === 'ask' ? waiter : undefined;
}

function unasked(b: BattleRecord, actor: Actor, what: string): never {
  const done = actor.committed && b.rules.planning === 'onTurn';
  if (b.current || (!b.requests.size && b.stage !== 'idle' && b.stage !== 'planning' && !done)) {
    refuse('busy', 'Actions are playing. Wait for a request, or for the end of the round.');
  }
  const hint = b.requests.size
    ? 'See battle.requests.'
    : 'Requests open when a driver, such as runRound(), runs.';
  refuse('notYourTurn', `Actor ${show(actor.id)} is not asked to ${what}. ${hint}`);
}

function checkFresh(b: BattleRecord, actor: Actor, request: unknown): void {
  if (typeof request !== 'number')
    refuse('malformed', `request must be an id, but got ${show(request)}.`);
  if ((actor.request ?? pickFor(b, actor))?.request !== request) {
    refuse('stale', `Request ${request} is not open for actor ${show(actor.id)}.`);
  }
}

function pickFor(b: BattleRecord, actor: Actor) {
  const [waiter] = b.requests;
  return waiter && isPick(waiter) && waiter.actor.side === actor.side ? waiter : undefined;
}

function retract(b: BattleRecord, actor: Actor, id: unknown): void {
  if (id !== undefined && typeof id !== 'number')
    refuse('malformed', `id must be an action id, but got ${show(id)}.`);
  const plan = openPlan(b, actor) ?? unasked(b, actor, 'retract');
  let task = plan.actions.last as Task | undefined;
  while (task && (task.source === 'rules' || (id !== undefined && task.id !== id))) {
    task = task.prev as Task | undefined;
  }
  if (!task)
    refuse('notAllowed', `Actor ${show(actor.id)} has no such declared action to retract.`);
  plan.spent = Math.max(0, plan.spent - task.cost);
  drop(b, task, 'retracted');
}

function react(b: BattleRecord, actor: Actor, index: unknown): void {
  const offer = actor.request;
  if (offer?.kind !== 'offer') unasked(b, actor, 'react');
  const action = index === null ? null : typeof index === 'number' && offer.options[index];
  if (action) checkCards(actor, action);
  else if (action !== null) {
    refuse(
      'malformed',
      `index must be from 0 to ${offer.options.length - 1}, or null to pass, but got ${show(index)}.`,
    );
  }
  answerOffer(b, offer, action, 'input');
}

function activate(b: BattleRecord, actor: Actor): void {
  const { request } = actor;
  // Among turns that are open together, this only says which one is the active one.
  if (request?.kind === 'turn' && request.stage === 'running') b.active = request;
  else {
    const slot = pickFor(b, actor) ?? unasked(b, actor, 'activate');
    const turn = candidates(slot).find((each) => each.actor === actor);
    if (!turn)
      refuse('notAllowed', `Actor ${show(actor.id)} has no turn left to take in this round.`);
    pick(b, slot, turn);
  }
}
