import { isObject, need } from '../data/checks.js';
import type { AnyInput } from '../model/any-game.js';
import type { Id } from '../model/game.js';
import { show } from '../random/show.js';
import { INPUTS, type Core } from '../round/port.js';

/** Checks that what one of the user's functions gave is a player's input, and this side's. */
export function needInputOf(core: Core, side: Id, name: string, value: unknown): AnyInput {
  const isPlayers = isObject(value) && INPUTS[value.type as AnyInput['type']]?.from === 'player';
  if (isPlayers && core.roster.find(value.actor as Id)?.side === side) return value as AnyInput;
  const what = `What ${name} gives`;
  need(isObject(value), what, "an input, such as { type: 'commit', actor }", value);
  need(isPlayers, `The type of what ${name} gives`, "a player's, such as 'declare'", value.type);
  throw new TypeError(
    `${what} must be for an actor of side ${show(side)}, but got ${show(value.actor)}.`,
  );
}
