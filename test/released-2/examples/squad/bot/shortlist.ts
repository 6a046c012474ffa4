// The few inputs that are worth a search.
import type { Battle } from 'roundkeeper';
import { RECOIL } from '../effects.js';
import { CROSSFIRE_AIM } from '../feats/attacks.js';
import { distance, inBlast } from '../grid.js';
import { deployment } from '../players.js';
import type { Cell, Game, SquadAction, SquadInput } from '../types.js';
import { profileOf, unitOf, unitsOf } from '../units.js';
import { marksWorth, mineWorth } from './lead.js';
import { prospectsOf, sceneOf, type Scene } from './prospects.js';
import type { Survey } from './survey.js';
import { sum } from './worth.js';

/** How many actions are kept, how many of one feat, and how far behind the best they may be. */
const MOST = 5;
const MOST_ALIKE = 3;
const MARGIN = 1.5;

/** Whether the bot thinks of one of a unit's legal actions at all. */
export type Notices = (action: SquadAction, index: number) => boolean;

/** Best first, and all for one unit, so that a person can follow the turn. */
export function shortlist(battle: Battle<Game>, survey: Survey, notices: Notices): SquadInput[] {
  const requests = battle.requests.filter(({ side }) => side === survey.side);
  const request =
    requests.find(({ kind }) => kind === 'choose') ??
    // A rally helps only those who have yet to shoot.
    requests.find(({ actor }) => actor && profileOf(battle.state, actor).talent === 'rally') ??
    requests[0];
  if (!request?.actor) return [];
  const { actor } = request;
  if (request.kind === 'choose') {
    const answers = [request.options.indexOf('pressOn'), request.options.indexOf('halt')];
    return answers.map((index) => ({ type: 'choose', actor, indices: [index] }));
  }
  if (battle.stage === 'deploy') return [deployment(battle, actor)];
  const legal = battle.legalActions(actor).filter(notices);
  const few = battle.query(actor, (ctx) => bestFew(legal, promiseTo(sceneOf(ctx, survey), actor)));
  return few.map((action) => ({ type: 'declare', actor, action }));
}

function bestFew(actions: SquadAction[], promise: (action: SquadAction) => number): SquadAction[] {
  const ranked = actions
    .map((action) => ({ action, value: promise(action) }))
    .sort((a, b) => b.value - a.value);
  const kept: SquadAction[] = [];
  for (const { action, value } of ranked) {
    if (kept.length === MOST || value < ranked[0]!.value - MARGIN) break;
    if (kept.filter(({ feat }) => feat === action.feat).length < MOST_ALIKE) kept.push(action);
  }
  return kept;
}

/** Gives what an action promises a unit, with the rest of its turn. */
function promiseTo(scene: Scene, id: string): (action: SquadAction) => number {
  const { unit, points, shotAt, watch, brace, place, onePoint, plan } = prospectsOf(scene, id);
  const { at } = unit;
  const foeOf = (target: string) => scene.foes.find((foe) => foe.id === target)!;
  const rest = plan(points - 1);
  const restAfterShot = plan(points - 1, -RECOIL);
  return (action) => {
    switch (action.feat) {
      case 'walk':
        return place(action.target) + (points > 1 ? onePoint(action.target) : 0);
      case 'shoot':
        return shotAt(foeOf(action.target), at) + restAfterShot;
      case 'crossfire': {
        const foe = foeOf(action.target);
        const partner = prospectsOf(scene, action.partner);
        const shots =
          shotAt(foe, at, CROSSFIRE_AIM) + partner.shotAt(foe, partner.unit.at, CROSSFIRE_AIM);
        const cost = partner.plan(partner.points) - partner.plan(partner.points - 1, -RECOIL);
        return shots - cost + restAfterShot;
      }
      case 'rally': {
        // It makes each of the ally's shots about half as good again.
        const ally = prospectsOf(scene, action.target);
        return 0.5 * ally.points * ally.onePoint(ally.unit.at) + rest;
      }
      case 'mine':
        // A tie goes to keeping the mine.
        return mineWorth(scene, action.target) - 0.01 + rest;
      case 'mark':
        return place(at) + markPromise(scene, action.target);
      case 'overwatch':
        return place(at) + watch(at);
      default:
        return place(at) + brace(at);
    }
  };
}

function markPromise(scene: Scene, target: Cell): number {
  const { view, side, foes } = scene;
  const gain = marksWorth(scene, [...view.marks, target]) - marksWorth(scene, view.marks);
  const allies = sum(unitsOf(view, side), (id) => Number(inBlast(target, unitOf(view, id).at)));
  const offCentre = Math.min(...foes.map(({ at }) => distance(at, target)));
  // A second shell on a foe is still worth something.
  return Math.max(gain, marksWorth(scene, [target]) / 2) - 3 * allies - 0.01 * offCentre;
}
