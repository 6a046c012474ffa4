// All that stands on the board for one layout, drawn from a side's view.
import type Phaser from 'phaser';
import type { Sight } from '../play/seat.js';
import { pointsOf } from '../play/offers.js';
import { AimLayer } from './aim.js';
import { Fog } from './fog.js';
import { drawGround, drawMarks } from './ground.js';
import type { Layout } from './layout.js';
import { DEPTH, type Pen } from './shapes.js';
import { paintTerrain } from './terrain.js';
import { Token } from './token.js';

export class Pieces {
  readonly tokens = new Map<string, Token>();
  readonly fog: Fog;
  readonly aim: AimLayer;
  private readonly ground: Pen;
  private readonly marks: [under: Pen, over: Pen];

  constructor(
    readonly scene: Phaser.Scene,
    readonly layout: Layout,
  ) {
    const terrain = scene.textures.createCanvas('terrain', layout.width, layout.height)!;
    paintTerrain(terrain.context, layout);
    terrain.refresh();
    scene.add.image(0, 0, 'terrain').setOrigin(0).setDepth(DEPTH.terrain);
    this.fog = new Fog(scene, layout, DEPTH.fog);
    this.ground = scene.add.graphics().setDepth(DEPTH.ground);
    this.marks = [
      scene.add.graphics().setDepth(DEPTH.marks),
      scene.add.graphics().setDepth(DEPTH.aim),
    ];
    this.aim = new AimLayer(scene, layout);
  }

  draw(view: Sight): void {
    const { units } = view.state;
    for (const id of this.tokens.keys()) if (!units[id]?.at) this.remove(id);
    for (const actor of view.actors) {
      const unit = units[actor.id];
      if (!unit?.at) continue;
      const token = this.enter(actor.id, view)!;
      token.standAt(this.layout.centre(unit.at));
      token.showHealth(unit.hp);
      token.showStatus(actor, pointsOf(view, actor.id));
    }
    this.fog.draw(view);
    drawGround(this.ground, this.layout, view);
    drawMarks(...this.marks, this.layout, view);
  }

  /** A unit's token, which is made if the view has the unit and the board does not. */
  enter(id: string, { state }: Sight): Token | undefined {
    const unit = state.units[id];
    if (unit?.at && !this.tokens.has(id)) {
      this.tokens.set(id, new Token(this.scene, unit, this.layout.centre(unit.at)));
    }
    return this.tokens.get(id);
  }

  remove(id: string): void {
    this.tokens.get(id)?.destroy();
    this.tokens.delete(id);
  }

  destroy(): void {
    for (const child of [...this.scene.children.list]) child.destroy();
    for (const key of ['terrain', 'fog']) this.scene.textures.remove(key);
  }
}
