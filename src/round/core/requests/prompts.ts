import { isList, isObject, need } from '../../../data/checks.js';
import { IntrusiveList } from '../../../lists/intrusive-list.js';
import type { Action, Id } from '../../../model/game.js';
import { copyAction, featOf } from '../../../rules/actions.js';
import type { Amounts } from '../../../rules/resources.js';
import { cardFault } from '../actions/cards.js';
import { FAILED } from '../calls.js';
import type { Parts } from '../parts.js';
import { think } from '../planning/ai.js';
import { costOf } from '../planning/price.js';
import { makeTask, type Actor, type Prompt, type Task } from '../records.js';
import type { Own } from '../sealed.js';

/** Queues an offer, or with no `actions` an ask. An actor that has left is not prompted. */
export function queuePrompt(m: Parts, kind: Prompt['kind'], id: Id, actions: unknown): void {
  need(isList(actions), 'What is offered', 'an array of actions', actions);
  const options = actions.map((action) => copyAction(action, featOf(m.rules, action, false)));
  const actor = m.roster.find(id);
  if (!actor) return;
  const prompt: Prompt = {
    prev: undefined,
    next: undefined,
    list: undefined,
    kind,
    id: m.queue.newId(),
    actor,
    cause: m.frames.asCause(),
    options,
    begun: false,
    elapsed: 0,
    actions: new IntrusiveList(),
    spent: 0,
    bonus: 0,
    committed: false,
    aiGoesOn: false,
  };
  m.queue.hold(prompt, m.queue.followUps);
  m.guard.noteWork();
}

/** One step for the prompt at the front of the agenda. Returns `false` while it waits. */
export function stepPrompt(m: Parts, prompt: Prompt): boolean {
  const { queue, requests } = m;
  const { kind, actor } = prompt;
  if (kind === 'ask' && !prompt.begun) queue.beginAsk(prompt);
  if (prompt.actions.first) m.actions.begin(prompt.actions.first as Task);
  else if (prompt.committed) queue.drop(prompt, 'cancelled');
  else if (requests.find(prompt)) return false;
  else {
    requests.closeAll();
    const answered = kind === 'ask' ? think(m, actor, prompt) : weighOffer(m, prompt);
    if (!answered && prompt.list) requests.ask(actor, { kind, prompt });
  }
  return true;
}

/** Narrows an offer to what can run now and puts it to the `ai`. `false` leaves it to input. */
function weighOffer(m: Parts, prompt: Own<Prompt, 'options'>): boolean {
  const { calls } = m;
  const { actor } = prompt;
  const { ai, feats } = m.rules;
  const options = (prompt.options = prompt.options.filter((action) => {
    const { canRun } = feats.get(action.feat)!;
    const holds = (rule: string, ask: () => unknown) =>
      calls.attempt('query', rule, actor, action, ask) === true;
    return (
      !cardFault(actor, action) &&
      (!canRun || holds('canRun', () => canRun(m.queryCtx, action))) &&
      (!m.resources || holds('cost', () => !lackFor(m, actor, action)))
    );
  }));
  const choice = options.length
    ? ai &&
      calls.attempt('answer', 'ai', actor, undefined, () =>
        chosen(ai(m.ctx, [...options]), options),
      )
    : null;
  if (choice === undefined) return false;
  if (prompt.list) answerOffer(m, prompt, choice === FAILED ? null : choice, 'ai');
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

/** An offer takes resources, but no budget. */
function resourcesFor(m: Parts, actor: Actor, action: Action): Amounts | undefined {
  const cost = m.resources && costOf(m, actor, m.rules.feats.get(action.feat)!, action);
  return typeof cost === 'object' ? cost.resources : undefined;
}

/** What keeps an actor from paying for an action that it is offered, if anything. */
export function lackFor(m: Parts, actor: Actor, action: Action): string | undefined {
  const amounts = resourcesFor(m, actor, action);
  return amounts && m.resources!.lack(actor, amounts);
}

/** Puts the chosen action in the offer's place. */
export function answerOffer(
  m: Parts,
  prompt: Prompt,
  action: Action | null,
  source: 'input' | 'ai',
): void {
  const { rules, queue, journal, guard, calls } = m;
  const { actor } = prompt;
  if (action) {
    const feat = rules.feats.get(action.feat)!;
    const task = makeTask(queue.newId(), actor, feat, action, source, prompt.cause);
    if (m.resources)
      calls.attempt('query', 'cost', actor, action, () => {
        const amounts = resourcesFor(m, actor, action);
        if (amounts) m.resources!.pay(task, amounts);
      });
    if (source === 'ai') task.depth = guard.depth;
    queue.admit(task, queue.agenda, prompt);
    journal.emitDeclared(task);
  }
  queue.drop(prompt, 'cancelled');
}
