import { isList } from '../../data/checks.js';
import { copyLoosely } from '../../data/deep-copy.js';
import { show } from '../../random/show.js';
import { FAILED } from '../calls.js';
import type { Machine } from '../machine.js';
import { actorActionOf, type Asker, type Question, type Suspension } from '../records.js';
import { describeRequest } from '../requests/describe.js';
import type { Wish } from './wait.js';

/** Those who have nothing to pick, or have left, have answered from the start. */
export const askersFor = ({ roster }: Machine, wishes: Wish[]): Asker[] =>
  wishes.map(({ actor: id, options, min, max }) => {
    const actor = max ? roster.find(id) : undefined;
    return { actor, options, min, max, elapsed: 0, answer: actor ? undefined : [] };
  });

/** Puts a choice to all who have yet to be asked. Returns `false` if there was nobody. */
export function stepChoice(m: Machine, { askers, wait, frame }: Suspension): boolean {
  const { prompt } = wait.awaited as { prompt: string };
  const cause = actorActionOf(frame.task);
  let moved = false;
  m.requests.dropShelved();
  for (const asker of askers) {
    const { actor } = asker;
    if (asker.answer || !actor || actor.request) continue;
    moved = true;
    const question = { kind: 'choice', asker, prompt, cause } as const;
    asker.answer = actor.gone ? [] : askAi(m, question);
    if (!asker.answer) m.requests.ask(actor, question);
  }
  return moved;
}

function askAi(m: Machine, question: Extract<Question, { kind: 'choice' }>): number[] | undefined {
  const { aiChoose } = m.rules;
  if (!aiChoose) return;
  const { asker } = question;
  const actor = asker.actor!;
  const answer = m.calls.attempt('aiChoose', actor, question.cause.action, () => {
    const request = describeRequest(m, { id: m.requests.lastId + 1, actor, ...question });
    const indices = aiChoose(m.scoreCtx, request as never);
    const fault = indices === undefined ? undefined : answerFault(asker, indices);
    if (fault) throw new TypeError(fault);
    return indices && [...indices];
  });
  if (answer) m.barriers.noteSide(actor.side);
  return answer === FAILED ? firstPicks(asker) : answer;
}

/** The answer of someone who gave none. */
export const firstPicks = ({ min }: Asker): number[] => [...Array<never>(min).keys()];

/** What is wrong with an answer, if anything. */
export function answerFault(
  { options, min, max }: Omit<Wish, 'actor'>,
  indices: unknown,
): string | undefined {
  if (!isList(indices)) return `indices must be an array, such as [0], but got ${show(indices)}.`;
  if (indices.length < min || indices.length > max) {
    return `Pick ${min === max ? min : `from ${min} to ${max}`} of the options, not ${indices.length}.`;
  }
  const seen = new Set();
  for (const index of indices) {
    if (!Number.isInteger(index) || (index as number) < 0 || (index as number) >= options.length) {
      return `An index must be from 0 to ${options.length - 1}, but got ${show(index)}.`;
    }
    if (seen.has(index)) return `Index ${show(index)} is picked twice.`;
    seen.add(index);
  }
}

export function answerChoice(
  { requests }: Machine,
  asker: Asker,
  indices: readonly number[],
): void {
  // Adding 0 turns -0 into 0.
  asker.answer = indices.map((index) => index + 0);
  requests.closeFor(asker);
}

/** All are in: tells of the answers, and gives the feat's result. */
export function finishChoice(
  { journal, barriers }: Machine,
  { askers, wait }: Suspension,
): unknown {
  const { call, prompt } = wait.awaited as { call: string; prompt: string };
  const picks = askers.map(({ actor, options, answer }) => {
    if (!actor || actor.gone) return [];
    const picked = answer!.map((index) => options[index]);
    const fields = { actor: actor.id, side: actor.side, prompt, indices: [...answer!] };
    journal.emit('chosen', { ...fields, picked: copyLoosely(picked) });
    return picked;
  });
  if (call === 'choose') return picks[0];
  // Each has now learnt what the others picked.
  barriers.bar();
  return picks;
}
