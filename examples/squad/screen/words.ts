// What things are called on screen.
import { COUNTER_RANGE } from '../effects.js';
import { CROSSFIRE_AIM } from '../feats/attacks.js';
import { MINE_DAMAGE } from '../feats/mines.js';
import { EARSHOT } from '../feats/support.js';
import { SPOTTING_RANGE } from '../sight.js';
import {
  AUDIENCE,
  type Cell,
  type Game,
  type Kind,
  type SquadAction,
  type View,
} from '../types.js';

export const capital = (word: string) => word.charAt(0).toUpperCase() + word.slice(1);

/** Four for each kind of foe. Numbers would not do: a "Picket 2" would tell of a first. */
const CALLSIGNS = {
  picket: ['Moth', 'Flint', 'Rook', 'Burr'],
  ripper: ['Nip', 'Gash', 'Tick', 'Fang'],
  lobber: ['Toad', 'Drum', 'Kiln', 'Bell'],
  bulwark: ['Slab', 'Ox', 'Gate', 'Anvil'],
  sniper: ['Wisp', 'Pin', 'Hush', 'Crow'],
  sapper: ['Mole', 'Fuse', 'Grub', 'Ash'],
} as Partial<Record<string, string[]>>;

/** A foe's id is its kind and a number. */
export function nameOf(id: string): string {
  const [kind = '', number] = id.split('-');
  return capital(number ? `${kind} ${CALLSIGNS[kind]?.[Number(number) - 1] ?? number}` : id);
}

export const cellName = ({ x, y }: Cell) => `${String.fromCharCode(65 + x)}${y + 1}`;

export const percent = (chance: number) =>
  `${Number((chance * 100).toFixed(chance < 0.01 ? 2 : 1))}%`;

const STAGES: Record<Game['stage'], string> = {
  deploy: 'Deploy',
  player: 'Your turn',
  enemy: 'Enemy turn',
  environment: 'Hazards',
};

/** Who looks: a side, or the audience. */
export type Viewer = string | number | undefined;

export const isTurnOf = (stage: Game['stage'] | undefined, side: Viewer) =>
  side === 'squad' ? stage === 'deploy' || stage === 'player' : side === stage;

export function stageName(stage: Game['stage'] = 'environment', side: Viewer): string {
  if (side === 'squad' || stage === 'environment') return STAGES[stage];
  if (stage === 'enemy') return side === 'enemy' ? STAGES.player : STAGES.enemy;
  return stage === 'deploy' ? 'Squad deploys' : 'Squad’s turn';
}

export function resultName(result: Game['result'] | undefined, side: Viewer): string {
  if (side === AUDIENCE) return `The ${result} wins`;
  return result === side ? 'Victory' : 'Defeat';
}

export const KINDS: Record<Kind, string> = {
  lancer: `Fires back at an attacker within ${COUNTER_RANGE} cells.`,
  trooper: 'Carries one mine.',
  ranger: 'Has the longest rifle and the thinnest skin.',
  signaller: 'Rallies an ally for the round.',
  picket: 'A plain gun on legs.',
  ripper: 'Fast, and bites only what is beside it.',
  lobber: 'Marks a cell, and shells it a turn later.',
  bulwark: `Fires back at an attacker within ${COUNTER_RANGE} cells.`,
  sniper: `Unseen beyond ${SPOTTING_RANGE} cells, even when it fires.`,
  sapper: `Unseen beyond ${SPOTTING_RANGE} cells. Lays a mine.`,
};

export const EFFECTS: Partial<Record<Game['effect'], string>> = {
  watching: 'Watching',
  braced: 'Braced',
  rallied: 'Rallied',
  recoil: 'Recoil',
};

/** The players' feats, in the order of their number keys. */
export const FEATS = {
  walk: { name: 'Move', does: 'Moves to any cell in the teal outline.' },
  shoot: { name: 'Shoot', does: 'Fires at a foe in range and in sight.' },
  crossfire: {
    name: 'Crossfire',
    does: `Two units spend a point each on one foe, with +${CROSSFIRE_AIM} to hit.`,
  },
  overwatch: {
    name: 'Overwatch',
    does: 'Ends this unit’s turn. It fires at the first foe to move in its range and sight.',
  },
  brace: { name: 'Brace', does: 'Ends this unit’s turn, with +25 defence until its next.' },
  rally: {
    name: 'Rally',
    does: `An ally within ${EARSHOT} cells gains +20 aim and +1 damage for the round.`,
  },
  mine: { name: 'Mine', does: `Does ${MINE_DAMAGE} damage to the first foe to step on it.` },
  mark: { name: 'Shell', does: 'Marks a cell. The shell lands as this unit’s next turn starts.' },
};

export type Feat = keyof typeof FEATS;

export const featText = (feat: Feat, isWatchSecret: boolean) =>
  FEATS[feat].does + (feat === 'overwatch' && isWatchSecret ? ' Foes are not told.' : '');

export const hasSecretWatch = ({ state, side }: { state: View; side?: Viewer }) =>
  state.edition === 2 && side !== 'enemy';

/** A player's action, as a sentence without its stop. */
export function describe(id: string, action: SquadAction): string {
  const actor = nameOf(id);
  switch (action.feat) {
    case 'deploy':
      return `${actor} deploys at ${cellName(action.target)}`;
    case 'walk':
      return `${actor} moves to ${cellName(action.target)}`;
    case 'shoot':
      return `${actor} shoots at ${nameOf(action.target)}`;
    case 'crossfire':
      return `${actor} and ${nameOf(action.partner)} fire at ${nameOf(action.target)}`;
    case 'rally':
      return `${actor} rallies ${nameOf(action.target)}`;
    case 'mine':
      return `${actor} lays a mine at ${cellName(action.target)}`;
    case 'mark':
      return `${actor} aims a shell at ${cellName(action.target)}`;
    case 'overwatch':
      return `${actor} goes on overwatch`;
    default:
      return `${actor} braces`;
  }
}
