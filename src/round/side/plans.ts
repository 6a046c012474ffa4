import { isList } from '../../data/checks.js';
import { RefusedError, RuleError } from '../../model/errors.js';
import type { Action, Id } from '../../model/game.js';
import type { StageRecord } from '../../rules/rulebook.js';
import type { AllParts } from '../all-parts.js';
import { planLate, refundSecrets } from '../core/planning/secrets.js';
import type { Actor } from '../core/records.js';
import { takesPart } from '../core/stages.js';
import { legalActionsIn } from '../inputs/legal-actions.js';

// What other sides have declared in secret. While planning is open they are asked again. Once it
// has closed there is no request to reopen, so a plan is drawn for them, as their cards are.

/** A plan that is drawn at random ends here, if cheap actions have not used the budget up. */
const MOST_DRAWN = 16;

const passesOf = ({ rules }: AllParts) => rules.stages ?? [rules.pass];

const othersOf = ({ roster }: AllParts, side: Id) =>
  roster.list.toArray().filter((actor) => actor.side !== side);

export const hasSecretPlanning = (m: AllParts): boolean =>
  passesOf(m).some(({ planning }) => planning.secret);

/** Takes the secret declarations back, with their costs and cards, and tells nobody. */
export function refundPlans(m: AllParts, side: Id): void {
  for (const actor of othersOf(m, side)) refundSecrets(m, actor);
}

/** Lines the other sides up again, whether or not they had committed. */
export function askAgain(m: AllParts, side: Id): void {
  if (!m.planning.isSecret) return;
  for (const actor of othersOf(m, side)) {
    m.planning.release(actor);
    m.planning.admit(actor);
  }
}

/** Replaces what is still to play of closed plans. A guess, whose ids follow `lastId`, comes first. */
export function drawPlans(m: AllParts, side: Id, lastId: number): void {
  const { round, stages } = m;
  if (round.phase === 'idle' || round.ending) return;
  // The round's own end, after its last stage.
  if (round.phase === 'closing' && !stages?.current) return;
  const passes = passesOf(m);
  const begun = stages ? passes.indexOf(stages.last!) + 1 : 1;
  const closed = passes
    .slice(0, round.phase === 'planning' ? begun - 1 : begun)
    .filter((stage) => stage.planning.secret && (stage === round.stage || tookPlace(m, stage)));
  if (!closed.length) return;
  for (const actor of othersOf(m, side)) {
    if (actor.actions.toArray().some(({ id }) => id > lastId)) continue;
    for (const stage of closed) {
      if (actor.gone || !takesPart(stage, actor)) continue;
      const isToCome = (feat: string) => {
        const at = passes.findIndex(
          (each, index) =>
            index >= passes.indexOf(stage) &&
            takesPart(each, actor) &&
            (each.plays?.has(feat) ?? true),
        );
        return at >= begun || (passes[at] === round.stage && hasTurnLeft(m, actor, stage));
      };
      const feats = new Set([...(stage.feats ?? m.rules.feats.keys())].filter(isToCome));
      if (feats.size) planLate(m, actor, stage, () => drawPlan(m, actor, feats));
    }
  }
}

/** The battle keeps no list of the stages that it has skipped, so `when` is asked again. */
const tookPlace = ({ calls, queryCtx }: AllParts, { name, when }: StageRecord) =>
  !when || calls.call('query', `stages.${name}.when`, undefined, undefined, () => when(queryCtx));

function hasTurnLeft({ round }: AllParts, actor: Actor, planned: StageRecord): boolean {
  if (round.phase === 'planning') return true;
  // A newcomer has planned nothing.
  if (planned === round.stage && !actor.committed) return false;
  // With no budget to tell how much is left, a turn that has begun is taken to have had it all.
  return actor.turns.some(({ state }) =>
    planned.budget === undefined ? state === 'fresh' : state !== 'ending',
  );
}

function drawPlan(m: AllParts, actor: Actor, feats: Set<string>): void {
  const { rules, calls, planning, round, dice } = m;
  try {
    const answer = rules.ai && calls.call('answer', 'ai', actor, undefined, () => rules.ai!(m.ctx));
    if (answer !== undefined) {
      for (const action of (isList(answer) ? answer : [answer]) as Action[])
        if (feats.has(action.feat)) planning.declare(actor, actor, action, 'ai');
      return;
    }
    for (let left = MOST_DRAWN; left > 0; left--) {
      const legal = legalActionsIn(m, actor, actor).filter(({ feat }) => feats.has(feat));
      if (!legal.length) return;
      const { cost, refund } = planning.declare(actor, actor, dice.random.pick(legal), 'input');
      if (!refund && (!cost || round.stage.budget === undefined)) return;
    }
  } catch (error) {
    // The rules are asked later than they expect, so the plan ends at what they cannot answer.
    if (!(error instanceof RefusedError || error instanceof RuleError)) throw error;
  }
}
