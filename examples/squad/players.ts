// Two scripted players. They pick from `legalActions`, and know only what the squad sees.
import type { Battle, QueryContext } from 'roundkeeper';
import { inBlast, stepsTo } from './grid.js';
import { best, exposure, goalsOf, hazard, knownTo, offence, punch } from './tactics.js';
import type { Cell, Game, SquadAction } from './types.js';
import { alliesOf, foesOf, profileOf, unitOf, unitsOf } from './units.js';

/** Gives the next action of a unit on the board, or `undefined` to end its turn. */
export type Player = (battle: Battle<Game>, id: string) => SquadAction | undefined;

function approach(battle: Battle<Game>, id: string): (from: Cell) => number {
  const { state } = battle.view('squad');
  return stepsTo(state, goalsOf(state, id, battle.round));
}

/** Shoots the first foe that it can, or else runs at the nearest. It heeds no cover or warning. */
export const careless: Player = (battle, id) => {
  const legal = battle.legalActions(id);
  const steps = approach(battle, id);
  return (
    legal.find(({ feat }) => feat === 'shoot') ??
    best(legal, (action) => (action.feat === 'walk' ? -steps(action.target) : -Infinity))
  );
};

/** Keeps to cover, leaves marked cells, gangs up on the weak, and lets the enemy come to it. */
export const careful: Player = (battle, id) => {
  const legal = battle.legalActions(id);
  const steps = approach(battle, id);
  return battle.query(id, (ctx) => best(legal, worthTo(ctx, steps)));
};

/** Scores the actions of `ctx.actor` for the careful player. */
function worthTo(ctx: QueryContext<Game>, steps: (from: Cell) => number) {
  const { actor: id } = ctx;
  const known = knownTo(ctx, 'squad');
  const { state } = known;
  const { at } = unitOf(state, id);
  const budget = ctx.budget(id);
  const allies = alliesOf(state, id).map((ally) => unitOf(state, ally).at);
  const gunmen = foesOf(state, id).filter((foe) => profileOf(state, foe).talent !== 'mortar');
  const haste = gunmen.length === 0 || state.lastRound - ctx.round < 6 ? 0.6 : 0.05;
  const place = (cell: Cell) =>
    -0.6 * exposure(known, id, cell) -
    1.5 * hazard(state, cell) -
    0.3 * allies.filter((ally) => inBlast(ally, cell)).length -
    haste * steps(cell) +
    (budget > 1 ? offence(known, id, cell) : 0);
  const shot = (target: string) => {
    const { at: to, hp } = unitOf(state, target);
    return punch(known, id, target, at, to) * (1 + 1 / hp);
  };
  const here = place(at);

  return (action: SquadAction): number => {
    switch (action.feat) {
      case 'walk':
        return place(action.target) - here;
      case 'shoot':
        return shot(action.target);
      case 'crossfire': {
        // A partner that has to get away needs its point.
        const isSafe = hazard(state, unitOf(state, action.partner).at) === 0;
        return isSafe ? 1.2 * shot(action.target) : 0;
      }
      case 'rally':
        return budget > 1 && offence(known, id, at) === 0 ? 0.3 : 0;
      case 'overwatch':
        return budget > 1 ? 0.1 : 0.8;
      default:
        return 0;
    }
  };
}

/** Plays the squad to the battle's end. It deploys by rows, and presses on under fire. */
export function play(battle: Battle<Game>, player: Player): Game['result'] | undefined {
  while (battle.runRound() !== 'battleEnd') {
    const [request] = battle.requests;
    if (request?.kind === 'choose') {
      battle.choose(request.actor, [request.options.indexOf('pressOn')]);
    } else if (request?.kind === 'declare') {
      const { actor } = request;
      let action: SquadAction | undefined;
      if (battle.stage !== 'deploy') action = player(battle, actor);
      else if (!battle.state.units[actor]?.at) action = landing(battle, actor);
      if (action) battle.declare(actor, action);
      else battle.commit(actor);
    }
  }
  return battle.result;
}

function landing(battle: Battle<Game>, id: string): SquadAction | undefined {
  const row = unitsOf(battle.state, 'squad').length + 1;
  return best(battle.legalActions(id), (action) =>
    action.feat === 'deploy' ? action.target.x - Math.abs(action.target.y - row) : -Infinity,
  );
}
