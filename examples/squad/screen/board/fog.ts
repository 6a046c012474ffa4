// The fog is a tiny texture, stretched over the board so that its edges blur.
import type Phaser from 'phaser';
import { inSight, tileAt } from '../../grid.js';
import type { Cell, View } from '../../types.js';
import { unitOf, unitsOf } from '../../units.js';
import { TILE, type Layout } from './layout.js';

/** Texels along a cell. Fewer make the edge softer. */
const GRAIN = 3;

/** Whether any of the squad has a line to a cell. Before it lands, it sees only its zone. */
export function isLit(state: View, cell: Cell): boolean {
  const eyes = unitsOf(state, 'squad').map((id) => unitOf(state, id).at);
  if (eyes.length === 0) return tileAt(state, cell) === '+';
  return eyes.some((eye) => inSight(state, eye, cell));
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

  draw(state: View): void {
    const { context, width, height } = this.texture;
    context.clearRect(0, 0, width, height);
    context.fillStyle = '#0a1220b8';
    for (const cell of this.layout.cells) {
      if (isLit(state, cell)) continue;
      const { x, y } = this.layout.centre(cell);
      context.fillRect((x / TILE - 0.5) * GRAIN, (y / TILE - 0.5) * GRAIN, GRAIN, GRAIN);
    }
    this.texture.refresh();
  }
}
