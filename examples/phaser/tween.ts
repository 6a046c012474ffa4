import type Phaser from 'phaser';

/** Resolves at the last frame. If the signal aborts or other code ends the tween, it jumps there. */
export function tween(
  scene: Phaser.Scene,
  target: object,
  to: Record<string, number>,
  signal: AbortSignal,
): Promise<void> {
  return new Promise((resolve) => {
    const finish = () => {
      signal.removeEventListener('abort', finish);
      scene.events.off('update', check);
      running.stop();
      Object.assign(target, to);
      resolve();
    };
    // A tween that is removed or killed emits nothing, so look at it on each frame.
    const check = () => {
      if (running.isPendingRemove() || running.isRemoved() || running.isDestroyed()) finish();
    };
    const running = scene.tweens.add({ targets: target, ...to, duration: 300, onComplete: finish });
    scene.events.on('update', check);
    if (signal.aborted) finish();
    else signal.addEventListener('abort', finish);
  });
}
