// What one unit can expect of this turn. These estimates roll no dice and play no rule, so they miss
// the foe's overwatch, counters and refunds. The search finds those by playing.
import type { QueryContext } from 'roundkeeper';
import { chanceOf, gunReaches } from '../combat.js';
import { RECOIL } from '../effects.js';
import { walksOf } from '../feats/movement.js';
import { coverAt, distance, inBlast } from '../grid.js';
import { sees, SPOTTING_RANGE, viewOf } from '../sight.js';
import { hazard } from '../tactics.js';
import type { Cell, Game } from '../types.js';
import { alliesOf, otherSide, PROFILES, unitOf, unitsOf } from '../units.js';
import type { Survey } from './survey.js';
import { harm, sum, worthOf } from './worth.js';

/** The share of what foes could do to a unit that it expects, as they have other targets too. */
const CAUTION = 0.35;
/** The most of its worth that a unit fears for, so that one with no way out fights. */
const MOST_FEAR = 0.5;
/** The share of a shot that overwatch is worth, and of the danger that bracing takes away. */
const WATCHING = 0.4;
const BRACING = 0.2;
/** What it costs to stand where one shell would catch an ally too. */
const CROWDING = 0.3;

/** It reads the whole state, hidden foes included, so give it only a fork made with `side`. */
export function sceneOf(ctx: QueryContext<Game>, { side, threatOf, lag }: Survey) {
  const { state } = ctx;
  const foes = unitsOf(state, otherSide(side)).map((id) => {
    const { kind, hp, at } = unitOf(state, id);
    const isConcealed = PROFILES[kind].concealed && !sees(state, side, id);
    return {
      id,
      kind,
      hp,
      at,
      defence: ctx.stat('defence', id, 0),
      threat: threatOf(kind, at),
      showsWithin: isConcealed ? SPOTTING_RANGE : Infinity,
      /** The share of it that no unit yet counts on taking. */
      unclaimed: 1,
    };
  });
  return { ctx, side, view: viewOf(state, side), foes, lag };
}

export type Scene = ReturnType<typeof sceneOf>;
type Foe = Scene['foes'][number];

/** Wherever there is a `bonus`, it is added to the unit's aim. */
export function prospectsOf({ ctx, view, foes, lag }: Scene, id: string) {
  const { state } = ctx;
  const unit = unitOf(state, id);
  const profile = PROFILES[unit.kind];
  const hasGun = profile.talent !== 'mortar';
  const aim = ctx.stat('aim', id, profile.aim);
  const least = ctx.stat('damage', id, profile.damage[0]);
  const most = ctx.stat('damage', id, profile.damage[1]);
  const crowd = foes.some(({ kind }) => kind === 'lobber')
    ? alliesOf(state, id).map((ally) => unitOf(state, ally).at)
    : [];

  function shotAt(foe: Foe, from: Cell, bonus = 0): number {
    if (distance(from, foe.at) > foe.showsWithin) return 0;
    if (!gunReaches(state, unit.kind, from, foe.at)) return 0;
    const chance = chanceOf(aim + bonus, foe.defence + coverAt(state, foe.at, from)) / 100;
    return foe.unclaimed * chance * harm(foe, least, most);
  }

  const bestShot = (from: Cell, bonus: number) =>
    foes.reduce((best, foe) => Math.max(best, shotAt(foe, from, bonus)), 0);

  function danger(at: Cell): number {
    const damage = CAUTION * sum(foes, ({ threat }) => threat(at));
    return Math.min(damage * (worthOf(unit) / (unit.hp + 5)), MOST_FEAR * worthOf(unit));
  }

  function watch(at: Cell): number {
    if (!hasGun) return 0;
    const mayCome = (foe: Foe) =>
      foe.kind !== 'lobber' && distance(foe.at, at) < profile.range + PROFILES[foe.kind].move;
    // Even with nobody about, it beats doing nothing.
    return foes.some(mayCome) ? WATCHING * (profile.aim / 100) * (least + 1) : 0.05;
  }

  const brace = (at: Cell) => BRACING * danger(at);

  /** What it is worth to end the turn on a cell. */
  const place = (at: Cell) =>
    -danger(at) -
    harm(unit, hazard(view, at)) -
    (hasGun ? lag(at) : 0) -
    CROWDING * sum(crowd, (ally) => Number(inBlast(ally, at)));

  /** The best use of one point on a cell, other than walking. */
  const onePoint = (at: Cell, bonus = 0) => Math.max(bestShot(at, bonus), watch(at), brace(at));

  /** The best use of some points, with the worth of the place where it ends. */
  function plan(points: number, bonus = 0): number {
    const here = place(unit.at);
    if (points === 0) return here;
    const stay = here + onePoint(unit.at, bonus);
    const walks = walksOf(state, id);
    if (points === 1) return Math.max(stay, ...walks.map(place));
    const shot = bestShot(unit.at, bonus);
    return Math.max(
      stay,
      here + shot + onePoint(unit.at, bonus - RECOIL),
      // It shoots and then walks, or walks first.
      ...walks.map((to) => place(to) + Math.max(shot, onePoint(to, bonus))),
    );
  }

  const points = ctx.turnOf(id) === 'open' ? ctx.budget(id) : 0;
  return { unit, points, shotAt, watch, brace, place, onePoint, plan };
}
