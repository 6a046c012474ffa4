// Frozen data that actions name and rules replace. It rolls no dice, so a seed plays the same without it.

/** Freezes a value all the way down. */
export function deepFreeze(value) {
  if (typeof value === 'object' && value) Object.values(Object.freeze(value)).forEach(deepFreeze);
  return value;
}

/** What the state gains. One seed in eight has a map that is large enough to be searched in parts. */
export function frozenState(seed, ids) {
  const tiles = [0, 1].map((y) => [0, 1].map((x) => ({ x, y, dug: 0 })));
  const far = Array.from({ length: seed % 8 === 0 ? 260 : 0 }, () => ({}));
  return {
    map: { tiles, far },
    pawns: ids.map((pawn) => ({ pawn })),
    camp: { tile: tiles[1][0] },
    trail: 0,
  };
}

/** The `tile` field of an action, in a state that has a map. */
export const aTile = ({ map, fuel, trail }) => map && { tile: map.tiles[fuel & 1][trail & 1] };

/** Frozen objects in the place of ids, in a state that has them. */
export const asPawns = ({ pawns }, ids) =>
  ids.map((id) => pawns?.find(({ pawn }) => pawn === id) ?? id);

/** Rules may leave a replacement frozen in whole, only on the outside, or not at all. */
const FREEZERS = [deepFreeze, deepFreeze, Object.freeze, (value) => value];

/** Notes which of the state's objects this very one is, so a copy that loses it has another checksum. */
export function tread({ state }, object) {
  if (!state.map || !object) return;
  const { map, pawns, camp } = state;
  const place = [...map.tiles.flat(), ...pawns].indexOf(object);
  const trail = (state.trail = (state.trail * 31 + place + (object === camp.tile ? 9 : 2)) % 9973);
  if (trail % 5 === 0) camp.tile = map.tiles[0][trail % 2];
  if (trail % 3) return;
  // The new tile may equal the old one, which lives on in the actions that name it.
  const dig = (tile) => (tile === object ? { ...tile, dug: trail % 2 } : tile);
  const tiles = map.tiles.map((row) => (row.includes(object) ? row.map(dig) : row));
  state.map = FREEZERS[trail % 4]({ ...map, tiles });
}
