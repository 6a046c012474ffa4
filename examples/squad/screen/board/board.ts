// The Phaser side of the game. It only draws: input comes through the cells in `ui/field.tsx`.
import Phaser from 'phaser';
import type { Display, Sight } from '../play/show.js';
import type { Aim } from './aim.js';
import { Animator } from './animate.js';
import { Clock } from './clock.js';
import type { Layout } from './layout.js';
import { Pieces } from './pieces.js';

export class Board implements Display {
  readonly clock: Clock;
  private pieces: Pieces | undefined;
  private view: Sight | undefined;

  constructor(private readonly scene: Phaser.Scene) {
    this.clock = new Clock(scene);
  }

  get canvas(): HTMLCanvasElement {
    return this.scene.game.canvas;
  }

  /** Sets the board up for a map, or turns it with the screen. */
  lay(layout: Layout): void {
    const isSameMap = this.pieces?.layout.map === layout.map;
    this.pieces?.destroy();
    this.scene.scale.resize(layout.width, layout.height);
    this.pieces = new Pieces(this.scene, layout);
    if (this.view && isSameMap) this.draw(this.view);
  }

  draw(view: Sight): void {
    this.view = view;
    this.pieces?.draw(view);
    this.clock.wake();
  }

  aim(aim: Aim | undefined): void {
    this.pieces?.aim.draw(aim);
    this.clock.wake();
  }

  readonly present: Display['present'] = (event, view, signal) =>
    this.pieces && new Animator(this.pieces, this.clock, view, signal).event(event);
}

export const createBoard = () =>
  new Promise<Board>((resolve) => {
    new Phaser.Game({
      // A board this small needs no GPU.
      type: Phaser.CANVAS,
      parent: document.createElement('div'),
      banner: false,
      audio: { noAudio: true },
      input: { keyboard: false, mouse: false, touch: false },
      scene: {
        create(this: Phaser.Scene) {
          resolve(new Board(this));
        },
      },
    });
  });
