import type { RoundContext } from 'roundkeeper';
import { copyCell, neighbours, setTile, tileAt } from './grid.js';
import type { Flame, Rescue, Tile } from './types.js';

const isFlammable = (tile: Tile) =>
  tile !== 'wall' && tile !== 'fire' && tile !== 'crate' && tile !== 'tank';

/** Each cell beside a fire rolls once, however many fires it touches. */
export function spreadFire(ctx: RoundContext<Rescue>): void {
  const { state } = ctx;
  const flames: Flame[] = [];
  state.tiles.forEach((tiles, row) =>
    tiles.forEach((tile, column) => {
      if (!isFlammable(tile)) return;
      const to = { row, column };
      const from = neighbours(to).find((cell) => tileAt(state, cell) === 'fire');
      const chance = tile === 'door' ? Math.min(1, state.spread) : state.spread;
      if (from && ctx.random.int(1, 6) <= chance) flames.push({ from, to, tile });
    }),
  );
  for (const { to, tile } of flames) {
    setTile(state, to, 'fire');
    if (tile === 'victim') state.lost++;
  }
  if (flames.length > 0) ctx.cue({ kind: 'spread', flames });
}

export function burnCrew(ctx: RoundContext<Rescue>): void {
  for (const rescuer of ctx.state.crew) {
    if (rescuer.health === 0 || tileAt(ctx.state, rescuer.at) !== 'fire') continue;
    rescuer.health--;
    ctx.cue({ kind: 'burn', who: rescuer.id, at: copyCell(rescuer.at), health: rescuer.health });
    if (rescuer.health === 0) ctx.leave(rescuer.id);
  }
}
