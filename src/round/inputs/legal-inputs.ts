import { isPromise } from '../../data/checks.js';
import type { AnyInput } from '../../model/any-game.js';
import type { Action, Id } from '../../model/game.js';
import { MOST_QUEUED } from '../../rules/actions.js';
import type { AllParts } from '../all-parts.js';
import { cardFault } from '../core/actions/cards.js';
import { commitFault } from '../core/planning/price.js';
import { canRetract } from '../core/planning/retractable.js';
import type { Actor, Asker, Plan, Request, Task } from '../core/records.js';
import { lackFor } from '../core/requests/prompts.js';
import { candidates } from '../core/turns/picks.js';
import { legalActions } from './legal-actions.js';

const MOST_CHOICES = 1000;

/** The answers to the open requests of one side, or of all, oldest request first. */
export function legalInputs(m: AllParts, side: Id | undefined): AnyInput[] {
  const inputs: AnyInput[] = [];
  for (const request of m.requests.open) {
    if (side === undefined || request.actor.side === side) addAnswers(m, request, inputs);
  }
  return inputs;
}

function addAnswers(m: AllParts, request: Request, inputs: AnyInput[]): void {
  const { actor } = request;
  switch (request.kind) {
    case 'plan':
    case 'turn':
      return addPlanning(m, actor, actor, inputs);
    case 'ask':
      return addPlanning(m, actor, request.prompt, inputs);
    case 'pick':
      // An actor may have several turns to come.
      for (const { id } of new Set(candidates(m, request.slot)))
        inputs.push({ type: 'activate', actor: id });
      return;
    case 'offer':
      request.prompt.options.forEach((action, index) => {
        if (!cardFault(actor, action) && !lackFor(m, actor, action))
          inputs.push({ type: 'react', actor: actor.id, index });
      });
      inputs.push({ type: 'react', actor: actor.id, index: null });
      return;
    case 'choice':
      for (const indices of setsOf(request.asker))
        inputs.push({ type: 'choose', actor: actor.id, indices });
  }
}

function addPlanning(m: AllParts, actor: Actor, plan: Plan, inputs: AnyInput[]): void {
  const { id } = actor;
  const before = inputs.length;
  if (plan.actions.size < MOST_QUEUED) {
    for (const action of legalActions(m, id))
      if (fitsSchema(m, action)) inputs.push({ type: 'declare', actor: id, action });
  }
  if (!commitFault(m, actor)) inputs.push({ type: 'commit', actor: id });
  // Actions that are about to play may yet satisfy `canCommit`.
  if (inputs.length > before || m.planning.playsAtOnce(actor, plan)) return;
  // A plan that can neither grow nor be committed is a dead end, and the only way on is back.
  for (const task of plan.actions.toArray() as Task[])
    if (canRetract(m, task)) inputs.push({ type: 'retract', actor: id, id: task.id });
}

function fitsSchema({ rules }: AllParts, action: Action): boolean {
  const { schema } = rules.feats.get(action.feat)!;
  if (!schema) return true;
  const result = schema['~standard'].validate(action);
  if (!isPromise(result)) return !result.issues;
  // `apply` refuses an async schema, and tells the host why.
  result.then(undefined, () => {});
  return false;
}

/** Sets of indices, the smallest first, so that a list that is cut short keeps the simple ones. */
function setsOf({ options: { length }, min, max }: Asker): number[][] {
  const sets: number[][] = [];
  for (let size = min; size <= max; size++) {
    const set = [...Array<never>(size).keys()];
    for (;;) {
      if (sets.push([...set]) === MOST_CHOICES) return sets;
      let at = size - 1;
      while (at >= 0 && set[at] === length - size + at) at--;
      if (at < 0) break;
      for (let index = set[at]!; at < size; at++) set[at] = ++index;
    }
  }
  return sets;
}
