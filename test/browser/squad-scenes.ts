// Saved games to start a test from. The enemy in them is scripted, so retuning the bot moves none.
import { careful, careless, scripted } from '../../examples/squad/players.js';
import { newBattle } from '../../examples/squad/rules.js';
import { newUnit } from '../../examples/squad/units.js';

/** Plays both sides until `isThere` holds with the squad to answer, or to the end. */
export function playUntil(battle, isThere, squad = careful, enemy = careless) {
  while (battle.runRound() !== 'battleEnd') {
    const side = battle.requests[0]?.side;
    if (side === 'squad' && isThere(battle)) break;
    if (side) battle.apply(scripted(side === 'squad' ? squad : enemy)(battle, side));
  }
  return battle;
}

export const battleOn = (map, seed = 'test') =>
  newBattle(seed, { map, enemy: 'input', record: true });

/**
 * The depot at the squad's first turn, with Brannock on B2, Teal on B3, Osk on B4 and Wick on B5,
 * against `foes`: a kind, column and row for each, and any other fields.
 */
export function skirmish(foes, changes = {}) {
  const { state } = battleOn('depot');
  const squad = Object.entries(state.units).filter(([, { side }]) => side === 'squad');
  const enemy = foes.map(([kind, x, y, fields], index) => [
    `${kind}-${index + 1}`,
    { ...newUnit(kind, 'enemy'), at: { x, y }, ...fields },
  ]);
  const units = Object.fromEntries([...squad, ...enemy]);
  const battle = newBattle('test', {
    state: { ...state, units, arrivals: [], ...changes },
    record: true,
  });
  return playUntil(battle, ({ stage }) => stage === 'player');
}

/** A picket watches the cells ahead of Teal, who will be hit on the way to F3. */
export function ambush() {
  const mines = [{ side: 'enemy', at: { x: 3, y: 2 } }];
  const battle = skirmish([['picket', 7, 0]], { mines });
  return playUntil(
    battle,
    ({ round }) => round === 2,
    () => undefined,
    () => ({ feat: 'overwatch' }),
  );
}
