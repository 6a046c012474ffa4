// A unit on the board: its figure, health, points and effects.
import Phaser from 'phaser';
import type { Kind, Side, Unit } from '../../types.js';
import { PROFILES } from '../../units.js';
import type { Sight } from '../play/seat.js';
import { FIGURES, PAINTS } from './figures.js';
import type { Point } from './layout.js';
import { AMBER, css, INK, PAPER, SIDE_COLOURS, TEAL } from './palette.js';
import { DEPTH, eye, polygon, shield } from './shapes.js';

const SCALE = 1.3;

function textureOf(scene: Phaser.Scene, kind: Kind, side: Side): string {
  if (scene.textures.exists(kind)) return kind;
  const texture = scene.textures.createCanvas(kind, 92, 92)!;
  const pen = texture.context;
  pen.setTransform(SCALE, 0, 0, SCALE, 4, 4);
  pen.lineJoin = 'round';
  pen.strokeStyle = css(INK);
  pen.lineWidth = 3.2;
  for (const [paint, path] of FIGURES[kind]) {
    pen.fillStyle = PAINTS[side][paint];
    pen.stroke(new Path2D(path));
    pen.fill(new Path2D(path));
  }
  texture.refresh();
  return kind;
}

export class Token extends Phaser.GameObjects.Container {
  readonly figure: Phaser.GameObjects.Image;
  readonly colour: number;
  private readonly bar: Phaser.GameObjects.Graphics;
  private readonly badges: Phaser.GameObjects.Graphics;
  private readonly most: number;
  private hp = 0;

  constructor(scene: Phaser.Scene, { kind, side, hp }: Unit, at: Point) {
    super(scene);
    this.colour = SIDE_COLOURS[side];
    this.most = PROFILES[kind].hp;
    this.figure = scene.add.image(0, -6, textureOf(scene, kind, side)).setFlipX(side === 'enemy');
    this.bar = scene.add.graphics();
    this.badges = scene.add.graphics();
    this.add([scene.add.ellipse(0, 26, 70, 22, INK, 0.4), this.figure, this.bar, this.badges]);
    scene.add.existing(this);
    this.standAt(at);
    this.showHealth(hp);
  }

  standAt({ x, y }: Point): void {
    this.setPosition(x, y).setDepth(DEPTH.units + y / 10_000);
  }

  face({ x }: Point): void {
    if (x !== this.x) this.figure.setFlipX(x < this.x);
  }

  lose(amount: number): void {
    this.showHealth(this.hp - amount);
  }

  showHealth(hp: number): void {
    this.hp = hp;
    const pip = Math.min(12, 80 / this.most);
    const left = (-pip * this.most) / 2;
    this.bar
      .clear()
      .fillStyle(INK)
      .fillRoundedRect(left - 2, 33, pip * this.most + 4, 13, 3);
    for (let index = 0; index < this.most; index++) {
      this.bar.fillStyle(index < hp ? this.colour : 0x39445a);
      this.bar.fillRect(left + index * pip + 1, 36, pip - 2, 7);
    }
  }

  showStatus({ effects }: Sight['actors'][number], points: number): void {
    const pen = this.badges.clear();
    for (let index = 0; index < points; index++) {
      const at = { x: 38, y: 20 - index * 17 };
      polygon(pen, at, [0, -8, 7, 0, 0, 8, -7, 0], AMBER);
    }
    let y = -32;
    for (const { kind } of effects) {
      if (kind !== 'watching' && kind !== 'braced' && kind !== 'rallied') continue;
      const at = { x: -33, y };
      y += 28;
      pen.fillStyle(INK).fillCircle(at.x, at.y, 15);
      if (kind === 'watching') eye(pen, at, this.colour === TEAL ? TEAL : AMBER);
      else if (kind === 'braced') shield(pen, at, PAPER, true);
      else polygon(pen, at, [0, -10, 10, 1, 10, 8, 0, -1, -10, 8, -10, 1], AMBER);
    }
  }
}
