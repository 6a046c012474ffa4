import { RefusedError } from '../../model/errors.js';
import type { Action, Id } from '../../model/game.js';
import type { MenuAction } from '../../model/inputs.js';
import type { FeatRecord } from '../../rules/rulebook.js';
import type { AllParts } from '../all-parts.js';
import { candidates, featsToTry } from '../core/planning/options.js';
import { price, REFUSED } from '../core/planning/price.js';
import type { Actor, Plan } from '../core/records.js';

/** Judges one action, and returns whether it is legal. */
type Judge = (feat: FeatRecord, action: Action) => boolean;

export function legalActions(m: AllParts, id: Id): Action[] {
  const [actor, plan] = openPlanOf(m, id);
  return plan ? legalActionsIn(m, actor, plan) : [];
}

/** What an actor could add to a plan, whether or not it is asked to. */
export function legalActionsIn(m: AllParts, actor: Actor, plan: Plan): Action[] {
  const legal: Action[] = [];
  tryAll(
    m,
    actor,
    plan,
    (feat, action) => isLegal(m, actor, plan, feat, action) && !!legal.push(action),
  );
  return legal;
}

/** All that `legalActions` tries, with the reasons. */
export function menu(m: AllParts, id: Id): MenuAction[] {
  const [actor, plan] = openPlanOf(m, id);
  const entries: MenuAction[] = [];
  if (!plan) return entries;
  tryAll(m, actor, plan, (feat, action) => {
    try {
      price(m, actor, plan, feat, action, m.planning.playsAtOnce(actor, plan));
      return !!entries.push({ action });
    } catch (error) {
      if (!(error instanceof RefusedError)) throw error;
      return !entries.push({ action, refusal: { code: error.code, message: error.message } });
    }
  });
  return entries;
}

export function isLegal(
  m: AllParts,
  actor: Actor,
  plan: Plan,
  feat: FeatRecord,
  action: Action,
): boolean {
  try {
    const now = m.planning.playsAtOnce(actor, plan);
    return price(m, actor, plan, feat, action, now, true) !== REFUSED;
  } catch (error) {
    if (error instanceof RefusedError) return false;
    throw error;
  }
}

function openPlanOf(m: AllParts, id: Id): [Actor, Plan | undefined] {
  m.requests.dropShelved();
  const actor = m.roster.find(id);
  return [actor!, actor && m.planning.openPlan(actor)];
}

function tryAll(m: AllParts, actor: Actor, plan: Plan, judge: Judge): void {
  for (const feat of featsToTry(m, actor, plan)) {
    for (const action of candidates(m, actor, feat)) {
      const bare = judge(feat, action);
      if (!actor.deck || action.card !== undefined) continue;
      // A card that pays for anything is not spent on what needs no card.
      for (const card of actor.deck.hand) {
        if (card.feat === undefined ? !bare : card.feat === feat.name)
          judge(feat, { ...action, card: card.id });
      }
    }
  }
}
