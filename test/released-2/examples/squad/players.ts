// Two scripted players. They pick from `legalActions`, and know only what their side sees.
import type { Battle, QueryContext } from 'roundkeeper';
import { inBlast, stepsTo } from './grid.js';
import { best, exposure, goalsOf, hazard, knownTo, offence, punch } from './tactics.js';
import type { Cell, Game, Side, SquadAction, SquadInput } from './types.js';
import { alliesOf, foesOf, profileOf, unitOf, unitsOf } from './units.js';

/** Gives the next action of a unit on the board, or `undefined` to end its turn. */
export type Player = (battle: Battle<Game>, id: string) => SquadAction | undefined;

function approach(battle: Battle<Game>, id: string): (from: Cell) => number {
  const { side } = unitOf(battle.state, id);
  const { state } = battle.view(side);
  return stepsTo(state, goalsOf(state, side, battle.round));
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
  const known = knownTo(ctx, unitOf(ctx.state, id).side);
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

/** Gives a side's next input. A bot's `decide` is one. */
export type Decide = (battle: Battle<Game>, side: Side) => SquadInput;

/** Plays a side by a script, one unit after another. It presses on under fire. */
export const scripted =
  (player: Player): Decide =>
  (battle, side) => {
    const request = battle.requests.find((each) => each.side === side);
    if (!request?.actor) throw new Error(`Nothing is asked of the ${side}.`);
    const { actor } = request;
    if (request.kind === 'choose') {
      return { type: 'choose', actor, indices: [request.options.indexOf('pressOn')] };
    }
    if (battle.stage === 'deploy') return deployment(battle, actor);
    const action = player(battle, actor);
    return action ? { type: 'declare', actor, action } : { type: 'commit', actor };
  };

/** Places a unit at the front of the zone, a row each, and then commits it. */
export function deployment(battle: Battle<Game>, actor: string): SquadInput {
  const { units } = battle.state;
  const row = unitsOf(battle.state, 'squad').length + 1;
  const action = best(units[actor]?.at ? [] : battle.legalActions(actor), (each) =>
    each.feat === 'deploy' ? each.target.x - Math.abs(each.target.y - row) : -Infinity,
  );
  return action ? { type: 'declare', actor, action } : { type: 'commit', actor };
}

/** Plays to the battle's end. `enemy` is asked only in a battle made with `enemy: 'input'`. */
export function playMatch(battle: Battle<Game>, squad: Decide, enemy = squad): Side | undefined {
  while (battle.runRound() !== 'battleEnd') {
    const [request] = battle.requests;
    if (!request) continue;
    const input = request.side === 'squad' ? squad(battle, 'squad') : enemy(battle, 'enemy');
    const answer = battle.apply(input);
    if (!answer.ok) throw new Error(`${JSON.stringify(input)} was refused: ${answer.code}.`);
  }
  return battle.result;
}

/** Plays the squad by a script to the battle's end. */
export const play = (battle: Battle<Game>, player: Player) => playMatch(battle, scripted(player));
