// The Phaser side of the game. It only draws: input comes through the cells in `ui/field.tsx`.
import Phaser from 'phaser';
import type { SeatOptions } from 'roundkeeper/seat';
import type { Game } from '../../types.js';
import type { Sight, SquadSeat } from '../play/seat.js';
import type { Aim } from './aim.js';
import { Animator } from './animate.js';
import { Clock } from './clock.js';
import type { Layout } from './layout.js';
import { Pieces } from './pieces.js';
import { Sounds } from './sounds.js';

export class Board {
  readonly clock: Clock;
  readonly sounds = new Sounds();
  private pieces: Pieces | undefined;
  private view: Sight | undefined;
  private followed: SquadSeat | undefined;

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

  /** Takes a seat whose events are animated here, whenever the board follows it. */
  seat<S extends SquadSeat>(take: (options: SeatOptions<Game>) => S): S {
    const seat: S = take({
      present: (event, { after, signal }) => {
        if (this.followed !== seat || !this.pieces || signal.aborted) return;
        this.sounds.play(event, after.side);
        const animation = new Animator(this.pieces, this.clock, after, signal).event(event);
        // One that is cut short ends on its own last frame, which the view may have left behind.
        return animation?.then(() => signal.aborted && this.draw(this.view!));
      },
    });
    return seat;
  }

  /** Draws a seat's view as it changes. Gives a function that stops that. */
  follow(seat: SquadSeat): () => void {
    this.followed = seat;
    this.draw(seat.view!);
    const stop = seat.subscribe(() => seat.view && seat.view !== this.view && this.draw(seat.view));
    return () => {
      this.followed = undefined;
      stop();
    };
  }

  private draw(view: Sight): void {
    this.view = view;
    this.pieces?.draw(view);
    this.clock.wake();
  }

  aim(aim: Aim | undefined): void {
    this.pieces?.aim.draw(aim);
    this.clock.wake();
  }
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
