// Times the animations, and lets Phaser sleep while there are none.
import Phaser from 'phaser';

const calm = matchMedia('(prefers-reduced-motion: reduce)');

export class Clock {
  /** How many times faster than normal. At `Infinity` nothing is animated. */
  speed = 1;
  private running = 0;
  private isStale = false;

  constructor(private readonly scene: Phaser.Scene) {
    scene.game.events.on(Phaser.Core.Events.POST_RENDER, () => {
      if (this.running === 0 && !this.isStale) scene.game.loop.sleep();
      this.isStale = false;
    });
  }

  /** Has the board drawn again. */
  wake(): void {
    this.isStale = true;
    this.scene.game.loop.wake();
  }

  /**
   * Calls `frame` with times from 0 to 1. It always ends with 1, at once if `signal` aborts. For a
   * player who asks for less motion, it holds the frame at `still` instead.
   */
  async run(ms: number, signal: AbortSignal, frame: (t: number) => void, still = 1): Promise<void> {
    const duration = ms / this.speed;
    if (duration > 0 && !signal.aborted) {
      this.running++;
      this.wake();
      const show = (t: number) => frame(calm.matches ? still : t);
      show(0);
      const onUpdate = ({ progress }: Phaser.Tweens.Tween) => show(progress);
      const tween = this.scene.tweens.addCounter({ duration, onUpdate });
      const stop = () => tween.stop();
      signal.addEventListener('abort', stop);
      await new Promise((resolve) => tween.once('complete', resolve).once('stop', resolve));
      signal.removeEventListener('abort', stop);
      this.running--;
    }
    frame(1);
    this.wake();
  }
}
