// The fog is a tiny texture, stretched over the board so that its edges blur.
import type Phaser from 'phaser';
import { distance, inSight, tileAt } from '../../grid.js';
import { SPOTTING_RANGE } from '../../sight.js';
import type { Cell } from '../../types.js';
import { unitOf, unitsOf } from '../../units.js';
import type { Sight } from '../play/seat.js';
import { TILE, type Layout } from './layout.js';

/** Texels along a cell. Fewer make the edge softer. */
const GRAIN = 2;

/** How far the nearest of a side is that has a line to a cell. Before the squad lands, it sees its zone. */
function sightDistance({ state, side }: Sight, cell: Cell): number {
  if (state.isFogLifted) return 0;
  // Any cell may hide a unit from the audience.
  if (side !== 'squad' && side !== 'enemy') return SPOTTING_RANGE + 1;
  const eyes = unitsOf(state, side).map((id) => unitOf(state, id).at);
  const isLanding = eyes.length === 0 && Object.values(state.units).some(({ at }) => !at);
  if (isLanding && tileAt(state, cell) === '+') return 0;
  return Math.min(
    ...eyes.filter((eye) => inSight(state, eye, cell)).map((eye) => distance(eye, cell)),
  );
}

export const isLit = (view: Sight, cell: Cell) => sightDistance(view, cell) < Infinity;

/** Clear where nothing can hide, hazy where a concealed foe can, and dark where any can. */
function gloomAt(view: Sight, cell: Cell): number {
  const gap = sightDistance(view, cell);
  return gap === Infinity ? 0.72 : gap > SPOTTING_RANGE ? 0.24 : 0;
}

export class Fog {
  private readonly texture: Phaser.Textures.CanvasTexture;

  constructor(
    scene: Phaser.Scene,
    private readonly layout: Layout,
    depth: number,
  ) {
    this.texture = scene.textures.createCanvas('fog', layout.columns * GRAIN, layout.rows * GRAIN)!;
    scene.add
      .image(0, 0, 'fog')
      .setOrigin(0)
      .setScale(TILE / GRAIN)
      .setDepth(depth);
  }

  draw(view: Sight): void {
    const { context, width, height } = this.texture;
    context.clearRect(0, 0, width, height);
    for (const cell of this.layout.cells) {
      context.fillStyle = `rgb(8 15 32 / ${gloomAt(view, cell)})`;
      const { x, y } = this.layout.centre(cell);
      context.fillRect((x / TILE - 0.5) * GRAIN, (y / TILE - 0.5) * GRAIN, GRAIN, GRAIN);
    }
    this.texture.refresh();
  }
}
