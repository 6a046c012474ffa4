// Who stands where, and how monsters come and go.
import type { Context, FeatOf, QueryContext, RoundContext } from 'roundkeeper';
import { TEAMS, type Game, type Place, type Team } from './types.js';

type Query = Pick<QueryContext<Game>, 'state' | 'actors' | 'sideOf'>;

export const teamOf = (ctx: Query, id: string) => TEAMS.find((team) => team === ctx.sideOf(id))!;
export const rivalOf = (team: Team): Team => (team === 'dune' ? 'reef' : 'dune');
export const placesOf = (team: Team): Place[] => [`${team} left`, `${team} right`];

const monstersOf = (ctx: Query, team: Team) => ctx.actors(team).filter((id) => id in ctx.state);
export const benchOf = (ctx: Query, team: Team) =>
  monstersOf(ctx, team).filter((id) => !ctx.state[id]!.place);
export const standingAt = (ctx: Query, place: Place) =>
  ctx.actors().find((id) => ctx.state[id]?.place === place);
const gapsOf = (ctx: Query, team: Team) => placesOf(team).filter((at) => !standingAt(ctx, at));

/** The teams that have a gap, and someone to fill it. */
const shortTeams = (ctx: Query) =>
  TEAMS.filter((team) => gapsOf(ctx, team).length && benchOf(ctx, team).length);

export function sendOut(ctx: RoundContext<Game>, id: string, place: Place) {
  ctx.state[id]!.place = place;
  ctx.updateActor(id, { takesTurns: true });
  ctx.cue(`${id} comes in at ${place}`);
}

/** A benched monster stays in the battle, so it keeps its effects. */
export function recall(ctx: RoundContext<Game>, id: string) {
  delete ctx.state[id]!.place;
  ctx.updateActor(id, { takesTurns: false });
}

export function hurt(ctx: Context<Game>, id: string, damage: number, what = 'takes') {
  const monster = ctx.state[id]!;
  const team = teamOf(ctx, id);
  monster.hp -= damage;
  ctx.cue(`${id} ${what} ${damage}`);
  if (monster.hp > 0) return;
  delete monster.place;
  ctx.leave(id);
  if (!monstersOf(ctx, team).length) ctx.endBattle(rivalOf(team));
}

/** Both teams fill their gaps at once, and neither sees the other's picks first. */
export const replace: FeatOf<Game, 'replace'> = {
  internal: true,
  waits: true,
  *run(ctx) {
    const picks = yield* ctx.chooseAll(
      'replacement',
      shortTeams(ctx).map((team) => ({
        actor: team,
        options: benchOf(ctx, team),
        min: gapsOf(ctx, team).length,
      })),
    );
    for (const id of picks.flat()) sendOut(ctx, id, gapsOf(ctx, teamOf(ctx, id))[0]!);
  },
};
