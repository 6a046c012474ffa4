import { copyLoosely } from '../../../data/deep-copy.js';
import { FAILED } from '../../core/calls.js';
import { actorActionOf, type Asker, type Question } from '../../core/records.js';
import { answerFault, firstPicks } from '../../core/requests/answers.js';
import type { WaitsHost } from './host.js';
import type { ChoiceSpec, Suspension } from './wait.js';

/** Those who have nothing to pick, or have left, have answered from the start. */
export const askersFor = ({ roster }: WaitsHost, specs: ChoiceSpec[]): Asker[] =>
  specs.map(({ actor: id, options, min, max }) => {
    const actor = max ? roster.find(id) : undefined;
    return { actor, options, min, max, elapsed: 0, answer: actor ? undefined : [] };
  });

/** Puts a choice to all who have yet to be asked. Returns `false` if there was nobody. */
export function stepChoice(host: WaitsHost, { askers, wait, frame }: Suspension): boolean {
  const { prompt } = wait.awaited as { prompt: string };
  const cause = actorActionOf(frame.task);
  let moved = false;
  host.requests.dropShelved();
  for (const asker of askers) {
    const { actor } = asker;
    if (asker.answer || !actor || actor.request) continue;
    moved = true;
    const question = { kind: 'choice', asker, prompt, cause } as const;
    const answer = actor.gone ? [] : askAi(host, question);
    if (answer) host.requests.answerChoice(asker, answer);
    else host.requests.ask(actor, question);
  }
  return moved;
}

function askAi(
  host: WaitsHost,
  question: Extract<Question, { kind: 'choice' }>,
): number[] | undefined {
  const { aiChoose } = host.rules;
  if (!aiChoose) return;
  const { asker } = question;
  const actor = asker.actor!;
  const answer = host.calls.attempt('answer', 'aiChoose', actor, question.cause.action, () => {
    const request = host.requests.describe({ id: host.requests.lastId + 1, actor, ...question });
    const indices = aiChoose(host.scoreCtx, request as never);
    const fault = indices === undefined ? undefined : answerFault(asker, indices);
    if (fault) throw new TypeError(fault);
    return indices && [...indices];
  });
  if (answer) host.barriers.noteSide(actor.side);
  return answer === FAILED ? firstPicks(asker) : answer;
}

/** All are in: tells of the answers, and gives the feat's result. */
export function finishChoice(
  { journal, barriers, rules }: WaitsHost,
  { askers, wait }: Suspension,
): unknown {
  const { call, prompt } = wait.awaited as { call: string; prompt: string };
  const picks = askers.map(({ actor, options, answer }) => {
    if (!actor || actor.gone) return [];
    const picked = answer!.map((index) => options[index]);
    const fields = { actor: actor.id, side: actor.side, prompt, indices: [...answer!] };
    journal.emit('chosen', { ...fields, picked: copyLoosely(picked, rules.frozen) });
    return picked;
  });
  if (call === 'choose') return picks[0];
  // Each has now learnt what the others picked.
  barriers.bar();
  return picks;
}
