import { refuse } from '../model/errors.js';
import type { ActionId, GameTypes } from '../model/game.js';
import type { BattleRecord } from '../model/record.js';
import { hostInput } from './host.js';
import { playerInput } from './player.js';
import type { HostInput, Input } from './types.js';

export const PLAYER_INPUTS = ['declare', 'retract', 'commit', 'react', 'activate'];

export const HOST_INPUTS = ['tick', 'join', 'leave', 'perform'];

export const isHostInput = (input: Input): input is HostInput<GameTypes> =>
  HOST_INPUTS.includes(input.type);

export function checkOutside(b: BattleRecord): void {
  if (b.inRule) refuse('busy', 'A rule is running. Rules change the battle through ctx.');
}

export function checkLive(b: BattleRecord): void {
  checkOutside(b);
  if (b.stage === 'over') refuse('over', 'The battle is over.');
}

/** Applies any input, or throws `RefusedError`. Gives the id of the action that it queued, if any. */
export function applyInput(b: BattleRecord, input: Input): ActionId | undefined {
  checkLive(b);
  const id = isHostInput(input) ? hostInput(b, input) : playerInput(b, input);
  b.moment++;
  return id;
}
