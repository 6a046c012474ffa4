import type { AnyInput } from '../../model/any-game.js';
import { refuse } from '../../model/errors.js';
import type { ActionId } from '../../model/game.js';
import { show } from '../../random/show.js';
import type { AllParts } from '../all-parts.js';
import { checkCards } from '../core/actions/cards.js';
import { commitFault, refuseLack } from '../core/planning/price.js';
import { canRetract } from '../core/planning/retractable.js';
import type { Actor, Plan, Task } from '../core/records.js';
import { answerFault } from '../core/requests/answers.js';
import { answerOffer, lackFor } from '../core/requests/prompts.js';
import { takesPart } from '../core/stages.js';
import { isCandidate } from '../core/turns/picks.js';

export type PlayerInput = Extract<AnyInput, { request?: number }>;

type Of<T> = Extract<PlayerInput, { type: T }>;

/** What every player input has in common. */
export function answer(
  m: AllParts,
  input: PlayerInput,
  run: (m: AllParts, actor: Actor, input: PlayerInput) => ActionId | void,
): ActionId | void {
  const actor = m.roster.get(input.actor);
  m.requests.dropShelved();
  if (input.request !== undefined) checkFresh(m, actor, input.request);
  const id = run(m, actor, input);
  m.requests.noteAnswer(actor, input.type === 'activate');
  m.notices?.flush();
  m.guard.noteInput();
  return id;
}

export function declare(m: AllParts, actor: Actor, { action }: Of<'declare'>): ActionId {
  const plan = planFor(m, actor, 'declare');
  const { id } = m.planning.declare(actor, plan, action, 'input');
  if (actor.request) {
    if (plan === actor) m.turns.wake(actor);
    if (m.rules.autoCommit) m.planning.autoCommit(actor, plan);
  }
  return id;
}

export function retract(m: AllParts, actor: Actor, { id }: Of<'retract'>): void {
  if (id !== undefined && typeof id !== 'number') {
    refuse('malformed', `id must be an action id, but got ${show(id)}.`);
  }
  const plan = planFor(m, actor, 'retract');
  let task = plan.actions.last as Task | undefined;
  while (task && (!canRetract(m, task) || (id !== undefined && task.id !== id))) {
    task = task.prev as Task | undefined;
  }
  if (!task)
    refuse('notAllowed', `Actor ${show(actor.id)} has no such declared action to retract.`);
  m.planning.retract(plan, task);
}

export function commit(m: AllParts, actor: Actor): void {
  const plan = planFor(m, actor, 'commit');
  const fault = commitFault(m, actor);
  if (fault) refuse('notAllowed', fault);
  m.planning.commit(actor, plan, 'revocable');
}

export function uncommit(m: AllParts, actor: Actor): void {
  const { planning, requests, journal } = m;
  const who = `Actor ${show(actor.id)}`;
  if (m.frames.present || m.frames.inWait)
    refuse('busy', 'Actions are playing. Wait for a request.');
  if (!planning.isSecret || !(planning.due.size + planning.parked.size)) {
    refuse(
      'notAllowed',
      `${who} can take a commit back only in simultaneous planning, until all are in.`,
    );
  }
  if (!planning.ready?.has(actor)) {
    refuse(
      'notAllowed',
      actor.planner ? `${who} has not committed.` : `${who} has no commit of its own to take back.`,
    );
  }
  planning.reopen(actor);
  journal.emitActor('uncommitted', actor);
  // At once, so that it can declare without waiting for a driver.
  if ([...requests.open].some(({ kind }) => kind === 'plan'))
    requests.ask(actor, { kind: 'plan', planner: actor.planner! });
}

export function react(m: AllParts, actor: Actor, { index }: Of<'react'>): void {
  const { request } = actor;
  if (request?.kind !== 'offer') unasked(m, actor, 'react');
  const { options } = request.prompt;
  const action = index === null ? null : typeof index === 'number' && options[index];
  if (action) {
    checkCards(actor, action);
    const lack = lackFor(m, actor, action);
    if (lack) refuseLack(action.feat, lack);
  } else if (action !== null) {
    refuse(
      'malformed',
      `index must be from 0 to ${options.length - 1}, or null to pass, but got ${show(index)}.`,
    );
  }
  answerOffer(m, request.prompt, action, 'input');
}

export function choose(m: AllParts, actor: Actor, { indices }: Of<'choose'>): void {
  const { request } = actor;
  if (request?.kind !== 'choice') unasked(m, actor, 'choose');
  const fault = answerFault(request.asker, indices);
  if (fault) refuse('malformed', fault);
  m.requests.answerChoice(request.asker, indices);
}

export function activate(m: AllParts, actor: Actor): void {
  if (actor.request?.kind === 'turn') return m.turns.focus(actor.request.turn);
  const { slot } = pickFor(m, actor) ?? unasked(m, actor, 'activate');
  if (!isCandidate(m, slot, actor))
    refuse('notAllowed', `Actor ${show(actor.id)} has no turn left to take in this round.`);
  m.turns.pick(slot, actor);
}

const planFor = (m: AllParts, actor: Actor, what: string): Plan =>
  m.planning.openPlan(actor) ?? unasked(m, actor, what);

const pickFor = ({ requests: { pick } }: AllParts, actor: Actor) =>
  pick?.actor.side === actor.side ? pick : undefined;

function checkFresh(m: AllParts, actor: Actor, request: unknown): void {
  if (typeof request !== 'number')
    refuse('malformed', `request must be an id, but got ${show(request)}.`);
  // So that each has its id.
  m.requests.open.list();
  if ((actor.request ?? pickFor(m, actor))?.id !== request) {
    refuse('stale', `Request ${request} is not open for actor ${show(actor.id)}.`);
  }
}

function unasked(m: AllParts, actor: Actor, what: string): never {
  const { round, requests, frames } = m;
  // Why the battle is busy or waiting may be just what the fog hides.
  if (m.fog)
    refuse(
      'notYourTurn',
      [`Actor ${show(actor.id)} is not asked to ${what}.`, ownCause(m, actor)].join(' ').trim(),
    );
  const hasFinished = actor.committed && round.mode.playsAtOnce;
  const inPlay = round.phase !== 'idle' && round.phase !== 'planning';
  if (frames.present || (inPlay && !requests.open.size && !hasFinished)) {
    refuse('busy', 'Actions are playing. Wait for a request, or for the end of the round.');
  }
  const hint = requests.open.size
    ? 'See battle.requests.'
    : 'Requests open when a driver, such as runRound(), runs.';
  const sentences = [
    `Actor ${show(actor.id)} is not asked to ${what}.`,
    whyUnasked(m, actor),
    hint,
  ];
  refuse('notYourTurn', sentences.filter(Boolean).join(' '));
}

/** A cause that lies with the actor itself. */
function ownCause({ round }: AllParts, actor: Actor): string | undefined {
  if (actor.request?.kind === 'offer') return 'It has an open offer, which react answers.';
  if (actor.request?.kind === 'choice') return 'It has an open choice, which choose answers.';
  if (!actor.request && !actor.takesTurns) return 'It takes no turns.';
  if (actor.request) return 'It is asked to declare.';
  if (!takesPart(round.stage, actor)) return 'Its side has no part in this stage.';
  if (round.phase === 'idle') return 'No round is in progress.';
}

/** Names no other actor, since a player may read it. */
function whyUnasked(m: AllParts, actor: Actor): string | undefined {
  const { round, requests } = m;
  const own = ownCause(m, actor);
  if (own) return own;
  const open = [...requests.open];
  if (open.some(({ kind }) => kind === 'offer')) return 'An offer to another actor is open.';
  if (open.some(({ kind }) => kind === 'choice')) return 'Another actor has a choice open.';
  if (open.some(({ kind }) => kind === 'ask')) return 'Another actor is asked out of turn.';
  if (actor.playedInRound === round.number && !actor.turns.length) return 'Its turn is finished.';
  if (actor.committed) {
    return round.mode.playsAtOnce ? 'Its turn is finished.' : 'It has already committed.';
  }
  if (pickFor(m, actor)) return 'Its side must first activate an actor.';
  if (!open.length) return;
  const isOwnSide = open.some((request) => request.actor.side === actor.side);
  return isOwnSide ? "It is an ally's turn." : "It is another side's turn.";
}
