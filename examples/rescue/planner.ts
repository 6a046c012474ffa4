import type { Battle } from 'roundkeeper';
import { neighbours, rescuerOf, sameCell, tileAt, tilesNear } from './grid.js';
import { BUDGET, check, COSTS, foresee, isBreakable, SPLASH_RANGE } from './moves.js';
import type { Cell, Rescue, RescueAction, Scene, Tile } from './types.js';

type Reads = Pick<Battle<Rescue>, 'state' | 'actors' | 'queued'>;

/** Roughly the steps that it takes to get into a cell. Walls have no entry. */
const EFFORT: Partial<Record<Tile, number>> = {
  floor: 1,
  valuables: 1,
  victim: 1,
  crate: 4,
  door: 5,
  tank: 5,
  fire: 7,
};

/** Sensible actions for the rest of a rescuer's budget, without a `banned` feat. It changes nothing and rolls no dice. */
export function planTurn(battle: Reads, id: string, banned?: string): RescueAction[] {
  const queued = (actor: string): RescueAction[] =>
    battle.queued(actor).map(({ action }) => action);
  const others = battle.actors().flatMap((actor) => (actor === id ? [] : queued(actor)));
  // Those who declared earlier act later, so taking their targets would spoil their plans.
  const taken = others.flatMap((action) => ('target' in action ? [action.target] : []));
  const isTaken = (cell: Cell) => taken.some((other) => sameCell(other, cell));

  const declared = queued(id);
  const plan: RescueAction[] = [];
  let left = declared.reduce((rest: number, { feat }) => rest - COSTS[feat], BUDGET);
  while (left > 0) {
    const scene = foresee(battle.state, id, [...declared, ...plan]);
    const action = wishes(scene, rescuerOf(scene, id).at, isTaken).find(
      (wish) =>
        wish.feat !== banned &&
        COSTS[wish.feat] <= left &&
        !(wish.feat === 'walk' && isTaken(wish.target)) &&
        check(scene, id, wish) === true,
    );
    if (!action) break;
    plan.push(action);
    left -= COSTS[action.feat];
  }
  // With nothing better to do, a panic at least quickens the next round.
  return left === BUDGET && banned !== 'panic' ? [{ feat: 'panic' }] : plan;
}

/** What the rescuer would like to do next, best first, possible or not. */
function wishes(scene: Scene, at: Cell, isTaken: (cell: Cell) => boolean): RescueAction[] {
  const list: RescueAction[] = [];
  const [first, second] = pathToVictim(scene, at, isTaken);
  if (first) list.push({ feat: 'save', target: first });
  for (const target of tilesNear(scene, at, 1, 'tank')) {
    if (tilesNear(scene, target, SPLASH_RANGE, 'fire').length > 1)
      list.push({ feat: 'break', target });
  }
  if (first && isBreakable(tileAt(scene, first))) {
    list.push({ feat: 'move', target: first }, { feat: 'break', target: first });
  }
  if (second) list.push({ feat: 'walk', target: second });
  if (first) list.push({ feat: 'walk', target: first });
  if (tilesNear(scene, at, 1, 'fire').length > 0) list.push({ feat: 'panic' });
  list.push({ feat: 'loot' });
  return list;
}

/** The easiest path to a victim whom nobody else is saving; empty if there is none. */
function pathToVictim(scene: Scene, start: Cell, isTaken: (cell: Cell) => boolean): Cell[] {
  interface Step {
    cell: Cell;
    previous?: Step;
  }
  const width = scene.tiles[0]!.length;
  const seen = new Set([start.row * width + start.column]);
  // Efforts are small whole numbers, so a list for each total serves as the priority queue.
  const byEffort: (Step[] | undefined)[] = [[{ cell: start }]];
  for (let total = 0; total < byEffort.length; total++) {
    for (const step of byEffort[total] ?? []) {
      if (tileAt(scene, step.cell) === 'victim' && !isTaken(step.cell)) {
        const path: Cell[] = [];
        for (let back = step; back.previous; back = back.previous) path.push(back.cell);
        return path.reverse();
      }
      for (const cell of neighbours(step.cell)) {
        const effort = EFFORT[tileAt(scene, cell)];
        const key = cell.row * width + cell.column;
        if (effort === undefined || seen.has(key)) continue;
        seen.add(key);
        (byEffort[total + effort] ??= []).push({ cell, previous: step });
      }
    }
  }
  return [];
}
