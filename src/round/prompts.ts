import { attempt, FAILED } from '../model/calls.js';
import { isList, isObject, need } from '../model/checks.js';
import { emitDeclared } from '../model/emit.js';
import type { Action, Id } from '../model/game.js';
import { grow } from '../model/progress.js';
import {
  makePrompt,
  makeTask,
  type BattleRecord,
  type Prompt,
  type Task,
} from '../model/record.js';
import { copyAction, featOf } from './action-shape.js';
import { beginAction } from './actions.js';
import { cardFault } from './cards.js';
import { think } from './planning.js';
import { admit, asCause, drop, hold } from './queue.js';
import { closeRequests, openRequest } from './requests.js';

/** Queues an offer, or with no `actions` an ask. An actor that has left is not prompted. */
export function queuePrompt(b: BattleRecord, kind: Prompt['kind'], id: Id, actions: unknown): void {
  need(isList(actions), 'What is offered', 'an array of actions', actions);
  const options = actions.map((action) => copyAction(action, featOf(b.rules, action, false)));
  const actor = b.byId.get(id);
  if (!actor) return;
  hold(makePrompt(kind, ++b.lastAction, actor, options, asCause(b)), b.spawned);
  grow(b);
}

/** One step for the prompt at the front of the agenda. Returns `false` while it waits. */
export function stepPrompt(b: BattleRecord, prompt: Prompt): boolean {
  const { actor } = prompt;
  if (prompt.kind === 'ask' && !prompt.begun) {
    prompt.begun = true;
    (actor.asks ??= []).push(prompt);
  }
  if (prompt.actions.first) beginAction(b, prompt.actions.first as Task);
  else if (prompt.committed) drop(b, prompt, 'cancelled');
  else if (prompt.request) return false;
  else {
    closeRequests(b);
    const answered = prompt.kind === 'ask' ? think(b, actor, prompt) : weighOffer(b, prompt);
    if (!answered && prompt.list) openRequest(b, prompt);
  }
  return true;
}

/** Narrows an offer to what can run now and puts it to the `ai`. `false` leaves it to input. */
function weighOffer(b: BattleRecord, prompt: Prompt): boolean {
  const { actor } = prompt;
  const { ai, feats } = b.rules;
  const options = (prompt.options = prompt.options.filter((action) => {
    const { canRun } = feats.get(action.feat)!;
    if (cardFault(actor, action)) return false;
    return (
      !canRun || attempt(b, 'canRun', actor, action, () => canRun(b.queryCtx, action)) === true
    );
  }));
  const choice = options.length
    ? ai && attempt(b, 'ai', actor, undefined, () => chosen(ai(b.ctx, [...options]), options))
    : null;
  if (choice === undefined) return false;
  if (prompt.list) answerOffer(b, prompt, choice === FAILED ? null : choice, 'ai');
  return true;
}

function chosen(answer: unknown, options: Action[]): Action | null | undefined {
  if (answer === undefined) return;
  const picks = isList(answer) ? answer : [answer];
  if (!picks.length) return null;
  const [pick] = picks;
  const alike = (option: Action) =>
    isObject(pick) &&
    Object.keys({ ...option, ...pick }).every(
      (key) => JSON.stringify(option[key]) === JSON.stringify(pick[key]),
    );
  const option = options.find((each) => each === pick) ?? options.find(alike);
  need(
    option && picks.length === 1,
    'The answer to an offer',
    'one of `offered`, or [] to pass',
    answer,
  );
  return option;
}

/** Puts the chosen action in the offer's place. */
export function answerOffer(
  b: BattleRecord,
  prompt: Prompt,
  action: Action | null,
  source: 'input' | 'ai',
): void {
  if (action) {
    const feat = b.rules.feats.get(action.feat)!;
    const task = makeTask(++b.lastAction, prompt.actor, feat, action, source, prompt.cause);
    admit(b, task, b.agenda);
    b.agenda.moveBefore(task, prompt);
    emitDeclared(b, task);
  }
  drop(b, prompt, 'cancelled');
}
