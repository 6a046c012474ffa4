import { call } from '../model/calls.js';
import { isObject } from '../model/checks.js';
import type { FeatRecord } from '../model/define-rules.js';
import { RefusedError } from '../model/errors.js';
import type { Action, Id } from '../model/game.js';
import type { Actor, BattleRecord } from '../model/record.js';
import { copyAction, featOf } from '../round/action-shape.js';
import { playsAtOnce, price } from '../round/planning.js';
import { openPlan } from './player.js';

export function legalActions(b: BattleRecord, id: Id): Action[] {
  const actor = b.byId.get(id);
  const plan = actor && openPlan(b, actor);
  if (!plan) return [];
  const now = playsAtOnce(b, actor, plan);
  const isLegal = (feat: FeatRecord, action: Action) => {
    try {
      price(b, actor, plan, feat, action, now);
      return true;
    } catch (error) {
      if (error instanceof RefusedError) return false;
      throw error;
    }
  };
  const legal: Action[] = [];
  for (const feat of b.rules.feats.values()) {
    for (const action of feat.internal ? [] : candidates(b, actor, feat)) {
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

function candidates(b: BattleRecord, actor: Actor, feat: FeatRecord): Action[] {
  const { name, options, targeted } = feat;
  const toAction = (option: unknown) => {
    const whole = isObject(option) && (!targeted || option.feat === name || 'target' in option);
    const action = whole ? { ...option, feat: name } : { feat: name, target: option };
    return copyAction(action, featOf(b.rules, action, true));
  };
  return options
    ? call(b, `feats.${name}.options`, actor, undefined, () =>
        Array.from(options(b.queryCtx), toAction),
      )
    : targeted
      ? []
      : [{ feat: name }];
}
