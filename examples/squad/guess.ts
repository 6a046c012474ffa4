// What a side can believe of all that it does not see. A bot thinks on forks that have been through this.
import type { RoundContext } from 'roundkeeper';
import { effectOn, equip } from './effects.js';
import { cellsOf, distance, isFloor, isFree, routes } from './grid.js';
import { isSpotted, sees, viewOf, watchesInSecret } from './sight.js';
import type { Cell, Game, Side, State, Unit } from './types.js';
import { newUnit, otherSide, PROFILES } from './units.js';

/** The squad expects a wave up to this round. */
const LAST_WAVE = 4;

/** How often the enemy takes one of the squad to be on overwatch. */
const WATCH_CHANCE = 0.25;

/** Notes each unit that its foes see. */
export function remember(state: State): void {
  for (const id in state.units) {
    const { kind, side, hp, at } = state.units[id]!;
    if (!at || !sees(state, otherSide(side), id)) continue;
    (state.lastSeen ??= {})[id] = { kind, side, hp, at: { ...at } };
  }
}

/** First it drops all that the side does not know, so that none of that can sway what it makes up. */
export function guess(ctx: RoundContext<Game>, side: Side): void {
  const { state } = ctx;
  const foe = otherSide(side);
  const { units, arrivals, mines, marks } = viewOf(state, side);
  const missing = Object.entries(state.lastSeen ?? {}).filter(
    ([id, unit]) => unit.side === foe && !units[id],
  );
  for (const id of ctx.actors(foe)) if (!units[id]) ctx.leave(id);
  for (const id of ctx.actors(foe)) if (watchesInSecret(state, id)) guessWatch(ctx, id);
  Object.assign(state, { units, arrivals, mines, fallen: {}, lastSeen: {} });
  // A bot should not count on its foe following the script.
  state.enemy = 'input';

  for (const [id, unit] of missing) hide(ctx, id, unit);
  explainMarks(ctx, marks);
  // The battle goes on, so somebody is out there.
  if (ctx.actors(foe).length === 0) {
    hide(ctx, 'stranger', newUnit(foe === 'enemy' ? 'sniper' : 'trooper', foe));
  }
  guessMines(ctx, foe);
  if (side === 'squad' && ctx.round <= LAST_WAVE) {
    const at = ctx.random.pick(nearest(state, homeOf(state, foe), (cell) => isFloor(state, cell)));
    state.arrivals.push({ id: 'newcomer', kind: 'picket', at, round: ctx.round + 1 });
  }
}

/** A unit that is not braced may be on overwatch. */
function guessWatch(ctx: RoundContext<Game>, id: string): void {
  const watch = effectOn(ctx, id, 'watching');
  if (watch) ctx.removeEffect(watch.id);
  if (effectOn(ctx, id, 'braced') || !ctx.random.chance(WATCH_CHANCE)) return;
  ctx.addEffect({ kind: 'watching', on: id, until: { at: 'turnStart' } });
}

/** The middle of a side's end of the map. */
const homeOf = ({ terrain }: State, side: Side): Cell => ({
  x: side === 'squad' ? 0 : terrain[0]!.length - 1,
  y: Math.floor(terrain.length / 2),
});

/** The few cells nearest to one that `fit`. */
function nearest(state: State, to: Cell, fits: (cell: Cell) => boolean): Cell[] {
  const found: Cell[] = [];
  for (const cell of cellsOf(state).sort((a, b) => distance(a, to) - distance(b, to))) {
    if (fits(cell) && found.push(cell) === 5) break;
  }
  return found;
}

/** Puts a unit out of sight, near where it was last seen. With nowhere to hide, it must have fallen. */
function hide(ctx: RoundContext<Game>, id: string, unit: Unit): void {
  const { state } = ctx;
  const places = nearest(
    state,
    unit.at ?? homeOf(state, unit.side),
    (at) => isFree(state, at) && !isSpotted(state, { ...unit, at }),
  );
  if (places.length === 0) return;
  state.units[id] = { ...unit, at: ctx.random.pick(places) };
  ctx.join({ id, side: unit.side });
  equip(ctx, id);
}

/** Marks are public, so each that no seen lobber has made needs a hidden one. */
function explainMarks(ctx: RoundContext<Game>, marks: Cell[]): void {
  const { units } = ctx.state;
  marks.forEach((intent, index) => {
    const all = Object.entries(units);
    if (all.some(([, unit]) => unit.intent === intent)) return;
    const idle = all.find(
      ([id, { kind, intent }]) => kind === 'lobber' && !intent && !sees(ctx.state, 'squad', id),
    );
    if (idle) idle[1].intent = intent;
    else hide(ctx, `mortar-${index}`, { ...newUnit('lobber', 'enemy'), intent });
  });
}

/** A foe that has laid its mine may have left it within a walk of where it stands. */
function guessMines({ state, random }: RoundContext<Game>, foe: Side): void {
  for (const { kind, side, at, hasMined } of Object.values(state.units)) {
    if (side !== foe || !at || !hasMined) continue;
    const places = routes(state, [at], PROFILES[kind].move, (cell) => isFree(state, cell));
    state.mines!.push({ side, at: { ...random.pick(places).to } });
  }
}
