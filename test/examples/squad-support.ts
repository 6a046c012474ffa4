/** A random answer to an open request of the squad game. `pick` takes one of some items. */
export function randomAnswer(battle, { kind, actor }, pick) {
  const choice = { type: 'choose', actor, indices: [pick([0, 1])] };
  if (battle.stage === 'deploy' && battle.state.units[actor].at) return { type: 'commit', actor };
  if (kind !== 'declare') return choice;
  const legal = battle.legalActions(actor);
  const feat = pick([...new Set(legal.map((each) => each.feat))]);
  return { type: 'declare', actor, action: pick(legal.filter((each) => each.feat === feat)) };
}
