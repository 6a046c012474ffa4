import type { Context, QueryContext, RoundContext } from 'roundkeeper';
import { coverAt, distance, inSight } from './grid.js';
import { isSpotted, sees } from './sight.js';
import type { Cell, Game, Kind, State } from './types.js';
import { PROFILES, profileOf, unitOf, unitsOf } from './units.js';

/** Whether the gun of a kind of unit would reach from one cell to another. A mortar has no gun. */
export function gunReaches(state: State, kind: Kind, from: Cell, to: Cell): boolean {
  const { range, talent } = PROFILES[kind];
  return talent !== 'mortar' && distance(from, to) <= range && inSight(state, from, to);
}

/** Whether a unit can shoot another from where it stands: a foe that its side sees. */
export function canShoot(state: State, id: string, target: string): boolean {
  const [unit, foe] = [state.units[id], state.units[target]];
  if (!unit?.at || !foe?.at || unit.side === foe.side) return false;
  return gunReaches(state, unit.kind, unit.at, foe.at) && sees(state, unit.side, target);
}

export const targetsOf = (state: State, id: string) =>
  Object.keys(state.units).filter((target) => canShoot(state, id, target));

/** In percent, from 5 to 100. */
export const chanceOf = (aim: number, defence: number) => Math.max(5, Math.min(100, aim - defence));

/** In percent. Give the cells to ask about a shot from or at somewhere else. */
export function hitChance(
  ctx: Pick<QueryContext<Game>, 'state' | 'stat'>,
  id: string,
  target: string,
  from = unitOf(ctx.state, id).at,
  to = unitOf(ctx.state, target).at,
): number {
  const { state } = ctx;
  const cover = coverAt(state, to, from);
  const aim = ctx.stat('aim', id, profileOf(state, id).aim);
  return chanceOf(aim, ctx.stat('defence', target, cover));
}

/** Rolls one shot, and its damage if it hits. Returns whether it hit. */
export function fire(ctx: Context<Game>, id: string, target: string, chance: number): boolean {
  const { state, random } = ctx;
  const hit = random.chance(chance / 100);
  const from = { ...unitOf(state, id).at };
  ctx.cue({
    type: 'shot',
    unit: id,
    target,
    from,
    at: { ...unitOf(state, target).at },
    chance,
    hit,
  });
  if (hit) hurt(ctx, target, ctx.stat('damage', id, random.int(...profileOf(state, id).damage)));
  return hit;
}

export function hurt(ctx: RoundContext<Game>, id: string, amount: number): void {
  const unit = unitOf(ctx.state, id);
  unit.hp -= amount;
  ctx.cue({ type: 'hurt', unit: id, at: { ...unit.at }, amount });
  if (unit.hp > 0) return;
  ctx.cue({ type: 'fell', unit: id, at: { ...unit.at } });
  if (isSpotted(ctx.state, unit)) delete ctx.state.lastSeen?.[id];
  (ctx.state.fallen ??= {})[id] = unit;
  delete ctx.state.units[id];
  ctx.leave(id);
}

/** Judged after whole actions, so a blast that fells the last of both sides is the enemy's win. */
export function checkVictory(ctx: RoundContext<Game>): void {
  const { state } = ctx;
  if (ctx.actors('squad').length === 0) ctx.endBattle('enemy');
  else if (unitsOf(state, 'enemy').length + state.arrivals.length === 0) ctx.endBattle('squad');
}
