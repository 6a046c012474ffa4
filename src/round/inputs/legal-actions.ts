import { isObject } from '../../data/checks.js';
import { RefusedError } from '../../model/errors.js';
import type { Action, Id } from '../../model/game.js';
import { copyAction, featOf } from '../../rules/actions.js';
import type { FeatRecord } from '../../rules/rulebook.js';
import type { AllParts } from '../all-parts.js';
import { fitsStage, price, REFUSED } from '../core/planning/price.js';
import type { Actor, Plan } from '../core/records.js';

export function legalActions(m: AllParts, id: Id): Action[] {
  m.requests.dropShelved();
  const actor = m.roster.find(id);
  const plan = actor && m.planning.openPlan(actor);
  return plan ? legalActionsIn(m, actor, plan) : [];
}

/** What an actor could add to a plan, whether or not it is asked to. */
export function legalActionsIn(m: AllParts, actor: Actor, plan: Plan): Action[] {
  const legal: Action[] = [];
  for (const feat of m.rules.feats.values()) {
    // Its `options` need not make sense in a stage that does not have it.
    if (feat.internal || (m.stages && plan === actor && !fitsStage(m, actor, feat))) continue;
    for (const action of candidates(m, actor, feat)) {
      const bare = isLegal(m, actor, plan, feat, action);
      if (bare) legal.push(action);
      if (!actor.deck || action.card !== undefined) continue;
      // A card that pays for anything is not spent on what needs no card.
      for (const card of actor.deck.hand) {
        const paid = { ...action, card: card.id };
        const fits = card.feat === undefined ? !bare : card.feat === feat.name;
        if (fits && isLegal(m, actor, plan, feat, paid)) legal.push(paid);
      }
    }
  }
  return legal;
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

function candidates(m: AllParts, actor: Actor, feat: FeatRecord): Action[] {
  const { name, options, targeted } = feat;
  if (!options) return targeted && targeted !== 'optional' ? [] : [{ feat: name }];
  const listed: Action[] = [];
  m.calls.call('query', `feats.${name}.options`, actor, undefined, (ctx) => {
    for (const option of options(ctx)) listed.push(toAction(m, feat, option));
  });
  // Where the options give actions without a target themselves, those are the ones meant.
  if (targeted === 'optional' && listed.every((action) => action.target !== undefined))
    listed.unshift({ feat: name });
  return listed;
}

/** An option is a whole action or a mere target. */
export function toAction(m: AllParts, { name, targeted }: FeatRecord, option: unknown): Action {
  const whole = isObject(option) && (!targeted || option.feat === name || 'target' in option);
  const action = whole ? { ...option, feat: name } : { feat: name, target: option };
  // A mere target, of a feat that takes one, leaves nothing to check or to copy.
  if (!whole && targeted && option !== undefined) return action;
  return copyAction(action, featOf(m.rules, action, true));
}
