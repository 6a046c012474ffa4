import type { Fog } from 'roundkeeper';
import { unitAt } from './grid.js';
import { guess } from './guess.js';
import { sees, watchesInSecret } from './sight.js';
import { AUDIENCE, FIELD, type Game } from './types.js';
import { sideOf } from './units.js';

export const fog: Fog<Game> = {
  spectators: [AUDIENCE],
  guess: (ctx, side) => guess(ctx, sideOf(side)),
  actor: ({ state }, id, side) => id === FIELD || sees(state, side, id),

  effect: ({ state }, effect) =>
    effect.kind === 'watching' && watchesInSecret(state, effect.on) ? undefined : effect,

  action({ state }, { actor, action }, side) {
    switch (action.feat) {
      case 'overwatch':
        return watchesInSecret(state, actor) ? undefined : action;
      // A walk may end out of sight, and the steps that are in sight come as cues.
      case 'deploy':
      case 'walk':
      case 'mine':
        return { feat: action.feat };
      case 'shoot':
      case 'snapShot':
      case 'counter':
      case 'rally':
        return sees(state, side, action.target) ? action : { feat: action.feat };
      case 'crossfire':
        return [action.target, action.partner].every((id) => sees(state, side, id))
          ? action
          : { feat: action.feat };
      default:
        return action;
    }
  },

  cue({ state }, cue, side) {
    const ifSeen = (id: string | undefined) =>
      id !== undefined && sees(state, side, id) ? cue : undefined;
    switch (cue.type) {
      case 'marked':
      case 'blast':
      case 'detonated':
        return cue;
      case 'mined':
        return undefined;
      // A vent bursts only under a unit.
      case 'steam':
        return ifSeen(unitAt(state, cue.at));
      case 'shot':
        if (!sees(state, side, cue.target)) return undefined;
        return ifSeen(cue.unit) ?? { type: 'sniped', unit: cue.target, at: cue.at, hit: cue.hit };
      default:
        return ifSeen(cue.unit);
    }
  },
};
