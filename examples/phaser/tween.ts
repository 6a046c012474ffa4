import type Phaser from 'phaser';

/** Resolves when the tween ends. If the signal aborts, it jumps to the last frame instead. */
export function tween(
  scene: Phaser.Scene,
  target: object,
  to: Record<string, number>,
  signal: AbortSignal,
): Promise<void> {
  return new Promise((resolve) => {
    const finish = () => {
      signal.removeEventListener('abort', finish);
      running.stop();
      Object.assign(target, to);
      resolve();
    };
    const running = scene.tweens.add({ targets: target, ...to, duration: 300, onComplete: finish });
    if (signal.aborted) finish();
    else signal.addEventListener('abort', finish);
  });
}
