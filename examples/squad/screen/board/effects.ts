// Passing sights: tracers, blasts, words and banners. Each cleans up after itself.
import Phaser from 'phaser';
import type { Clock } from './clock.js';
import type { Layout, Point } from './layout.js';
import { AMBER, css, INK, PAPER, RED } from './palette.js';
import { DEPTH, label, type Pen } from './shapes.js';

const easeOut = Phaser.Math.Easing.Cubic.Out;

export const between = (a: Point, b: Point, t: number): Point => ({
  x: a.x + (b.x - a.x) * t,
  y: a.y + (b.y - a.y) * t,
});

export class Effects {
  constructor(
    private readonly scene: Phaser.Scene,
    private readonly layout: Layout,
    private readonly clock: Clock,
    private readonly signal: AbortSignal,
  ) {}

  /** A miss flies wide and goes past. */
  tracer(from: Point, target: Point, isHit: boolean, colour: number): Promise<void> {
    const angle = Math.atan2(target.y - from.y, target.x - from.x);
    const wide = {
      x: target.x + Math.cos(angle + 0.7) * 80,
      y: target.y + Math.sin(angle + 0.7) * 80,
    };
    const to = isHit ? target : wide;
    const muzzle = { x: from.x + Math.cos(angle) * 36, y: from.y + Math.sin(angle) * 36 };
    return this.paint(300, (pen, t) => {
      const [tail, head] = [between(muzzle, to, t * t), between(muzzle, to, Math.min(1, t * 2))];
      pen.lineStyle(12, colour, 0.4).lineBetween(tail.x, tail.y, head.x, head.y);
      pen.lineStyle(4, PAPER).lineBetween(tail.x, tail.y, head.x, head.y);
      if (t < 0.4) pen.fillStyle(AMBER).fillCircle(muzzle.x, muzzle.y, 18 * (1 - t * 2));
      if (isHit && t >= 0.5) rays(pen, to, t * 2 - 1, 54, AMBER);
    });
  }

  sparks(at: Point, colour: number): Promise<void> {
    return this.paint(320, (pen, t) => rays(pen, at, t, 70, colour));
  }

  ring({ x, y }: Point, colour: number): Promise<void> {
    return this.paint(450, (pen, t) => {
      pen.lineStyle(7, colour, 1 - t * t).strokeCircle(x, y, 110 - 76 * easeOut(t));
    });
  }

  blast(at: Point, radius: number): Promise<void> {
    return this.paint(520, (pen, t) => {
      const reach = radius * easeOut(t);
      pen.fillStyle(RED, 0.7 * (1 - t)).fillCircle(at.x, at.y, reach);
      pen.fillStyle(AMBER, 1 - t).fillCircle(at.x, at.y, reach * 0.7);
      pen.fillStyle(PAPER, 1 - t).fillCircle(at.x, at.y, reach * 0.4);
      rays(pen, at, t, radius * 1.3, PAPER);
    });
  }

  steam({ x, y }: Point): Promise<void> {
    return this.paint(520, (pen, t) => {
      pen.fillStyle(PAPER, 0.7 * (1 - t));
      for (let puff = 0; puff < 6; puff++) {
        pen.fillCircle(x + Math.sin(puff * 2.4) * 26, y + 20 - t * (30 + puff * 16), 14 + t * 18);
      }
    });
  }

  async word(at: Point, words: string, colour: number, size = 28): Promise<void> {
    const text = label(this.scene, words, size, colour).setStroke(css(INK), 8);
    const x = Phaser.Math.Clamp(at.x, text.width / 2, this.layout.width - text.width / 2);
    const y = Math.max(at.y - 30, 50);
    const frame = (t: number) =>
      text.setPosition(x, y - 28 * easeOut(t)).setAlpha(Math.min(1, 5 - 5 * t));
    await this.clock.run(520, this.signal, frame, 0.5);
    text.destroy();
  }

  async banner(title: string, caption: string, colour: number): Promise<void> {
    const { scene, layout } = this;
    const { width, height } = layout;
    const band = scene.add.graphics().fillStyle(INK, 0.9).fillRect(0, -70, width, 140);
    band.fillStyle(colour).fillRect(0, -70, width, 4).fillRect(0, 66, width, 4);
    const texts = [
      label(scene, caption.toUpperCase(), 22, PAPER).setY(-34),
      label(scene, title.toUpperCase(), 58, colour).setY(16),
    ];
    const all = scene.add.container(0, height / 2, [band, ...texts]).setDepth(DEPTH.effects);
    const frame = (t: number) => {
      all.setAlpha(Math.min(1, t * 7, (1 - t) * 7));
      for (const text of texts) text.setX(width / 2 + (0.5 - t) ** 3 * 900);
    };
    await this.clock.run(900, this.signal, frame, 0.5);
    all.destroy();
  }

  private async paint(ms: number, draw: (pen: Pen, t: number) => void): Promise<void> {
    const pen = this.scene.add.graphics().setDepth(DEPTH.effects);
    await this.clock.run(ms, this.signal, (t) => draw(pen.clear(), t), 0.5);
    pen.destroy();
  }
}

function rays(pen: Pen, { x, y }: Point, t: number, reach: number, colour: number): void {
  pen.lineStyle(5, colour, 1 - t * t);
  for (let ray = 0; ray < 9; ray++) {
    const [dx, dy] = [Math.cos(ray * 0.7) * reach, Math.sin(ray * 0.7) * reach];
    const [near, far] = [0.2 + t * 0.7, 0.45 + t * 0.55];
    pen.lineBetween(x + dx * near, y + dy * near, x + dx * far, y + dy * far);
  }
}
