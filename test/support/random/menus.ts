// Rules that narrow what an actor may declare, and inputs picked from a menu or for a seen request.

export function withMenus(rules, { dice: { chance } }) {
  const names = Object.keys(rules.feats);
  const onlyOptions = chance(0.5);
  const featsOf = chance(0.7)
    ? (ctx) => names.filter((_, at) => (at + ctx.round + String(ctx.actor).length) % 4)
    : undefined;
  // The options of random rules are mere targets.
  const asListed = (action) =>
    onlyOptions && rules.feats[action.feat].options
      ? { feat: action.feat, ...('target' in action && { target: action.target }) }
      : action;
  return {
    ...rules,
    featsOf,
    onlyOptions,
    ai(ctx, offered) {
      const answer = rules.ai(ctx, offered);
      if (!answer || offered) return answer;
      return answer.filter(({ feat }) => featsOf?.(ctx).includes(feat) ?? true).map(asListed);
    },
  };
}

/** An entry of an actor's menu, with the answer that the menu promises. */
export function fromMenu(battle, { pick }, actor) {
  const menu = battle.menu(actor);
  const legal = menu.filter(({ refusal }) => !refusal).map(({ action }) => action);
  if (JSON.stringify(legal) !== JSON.stringify(battle.legalActions(actor)))
    throw new Error('The menu disagrees with legalActions.');
  const entry = pick(menu);
  return (
    entry && { type: 'declare', actor, action: entry.action, promised: entry.refusal?.code ?? 'ok' }
  );
}

/** The input with the request that it answers, as its side sees it; or with one that has changed. */
export function withAsked(battle, { chance, pick }, input) {
  const request = battle.requests.find(({ actor }) => actor === input.actor);
  if (!request) return input;
  const { side, id } = request;
  const asked = battle.view(side).requests.find((each) => each.id === id);
  if (chance(0.8)) return { ...input, side, asked };
  const changed = pick([{ id: id + 1 }, { kind: 'activate' }, { options: ['another'] }]);
  return { ...input, side, asked: { ...asked, ...changed }, promised: 'stale' };
}
