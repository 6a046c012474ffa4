import type { Context, QueryContext, RoundContext } from 'roundkeeper';
import { coverAt, distance, inSight } from './grid.js';
import { sees } from './sight.js';
import type { Cell, Game, State } from './types.js';
import { foesOf, profileOf, unitOf, unitsOf } from './units.js';

/** Whether a unit's gun would reach from one cell to another. A mortar has no gun. */
export function reaches(state: State, id: string, from: Cell, to: Cell): boolean {
  const { range, talent } = profileOf(state, id);
  return talent !== 'mortar' && distance(from, to) <= range && inSight(state, from, to);
}

/** The foes that a unit can shoot from where it stands. Its side must see them. */
export function targetsOf(state: State, id: string): string[] {
  if (!state.units[id]?.at) return [];
  const { at, side } = unitOf(state, id);
  return foesOf(state, id).filter(
    (foe) => reaches(state, id, at, unitOf(state, foe).at) && sees(state, side, foe),
  );
}

/** In percent, from 5 to 100. Give the cells to ask about a shot from or at somewhere else. */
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
  return Math.max(5, Math.min(100, aim - ctx.stat('defence', target, cover)));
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
