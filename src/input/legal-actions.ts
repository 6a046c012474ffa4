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
  return [...b.rules.feats.values()].flatMap((feat) =>
    feat.internal ? [] : candidates(b, actor, feat).filter((action) => isLegal(feat, action)),
  );
}

/** The feat's options as actions, each also with any one card that could pay for it. */
function candidates(b: BattleRecord, actor: Actor, feat: FeatRecord): Action[] {
  const { name, options, targeted } = feat;
  const toAction = (option: unknown) => {
    const whole = isObject(option) && (!targeted || option.feat === name || 'target' in option);
    const action = whole ? { ...option, feat: name } : { feat: name, target: option };
    return copyAction(action, featOf(b.rules, action, true));
  };
  const actions = options
    ? call(b, `feats.${name}.options`, actor, undefined, () =>
        Array.from(options(b.queryCtx), toAction),
      )
    : targeted
      ? []
      : [{ feat: name }];
  const cards = actor.deck?.hand.filter((card) => (card.feat ?? name) === name);
  if (!cards?.length) return actions;
  return actions.flatMap((action) =>
    action.card === undefined
      ? [action, ...cards.map(({ id }) => ({ ...action, card: id }))]
      : [action],
  );
}
