import { isObject } from '../data/checks.js';
import { RefusedError } from '../model/errors.js';
import type { Action, Id } from '../model/game.js';
import type { Machine } from '../round/machine.js';
import { fitsStage, price } from '../round/planning/price.js';
import type { Actor } from '../round/records.js';
import { copyAction, featOf } from '../rules/actions.js';
import type { FeatRecord } from '../rules/rulebook.js';

export function legalActions(m: Machine, id: Id): Action[] {
  const actor = m.roster.find(id);
  const plan = actor && m.planning.openPlan(actor);
  if (!plan) return [];
  const now = m.planning.playsAtOnce(actor, plan);
  const isLegal = (feat: FeatRecord, action: Action) => {
    try {
      price(m, actor, plan, feat, action, now);
      return true;
    } catch (error) {
      if (error instanceof RefusedError) return false;
      throw error;
    }
  };
  const legal: Action[] = [];
  for (const feat of m.rules.feats.values()) {
    // Its `options` need not make sense in a stage that does not have it.
    if (feat.internal || (plan === actor && !fitsStage(m, actor, feat))) continue;
    for (const action of candidates(m, actor, feat)) {
      const bare = isLegal(feat, action);
      if (bare) legal.push(action);
      if (action.card !== undefined) continue;
      // A card that pays for anything is not spent on what needs no card.
      for (const card of actor.deck?.hand ?? []) {
        const paid = { ...action, card: card.id };
        const fits = card.feat === undefined ? !bare : card.feat === feat.name;
        if (fits && isLegal(feat, paid)) legal.push(paid);
      }
    }
  }
  return legal;
}

function candidates(m: Machine, actor: Actor, feat: FeatRecord): Action[] {
  const { name, options, targeted } = feat;
  const toAction = (option: unknown) => {
    const whole = isObject(option) && (!targeted || option.feat === name || 'target' in option);
    const action = whole ? { ...option, feat: name } : { feat: name, target: option };
    return copyAction(action, featOf(m.rules, action, true));
  };
  const bare = targeted === 'optional' || (!targeted && !options) ? [{ feat: name }] : [];
  if (!options) return bare;
  const listed = m.calls.call(`feats.${name}.options`, actor, undefined, () =>
    [...options(m.queryCtx)].map(toAction),
  );
  // Where the options give actions without a target themselves, those are the ones meant.
  return listed.some((action) => action.target === undefined) ? listed : [...bare, ...listed];
}
