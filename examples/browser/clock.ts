const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');

/** Paces a round: all its animations run through here, so that they pause, hurry and skip as one. */
export class Clock {
  paused = false;
  skipping = false;
  #speed = 1;
  /** Beats that may play although the clock is paused. */
  #steps = 0;
  #wake: (() => void) | undefined;
  readonly #running = new Set<Animation>();

  /** With reduced motion nothing moves, but the time still passes, so the round can be followed. */
  async animate(node: Element | null, frames: Keyframe[], duration: number): Promise<void> {
    if (this.skipping) return;
    const effect = new KeyframeEffect(node, reducedMotion.matches ? [] : frames, {
      duration,
      easing: 'ease-in-out',
    });
    const animation = new Animation(effect);
    animation.playbackRate = this.#speed;
    animation.play();
    this.#running.add(animation);
    await animation.finished;
    this.#running.delete(animation);
  }

  wait(duration: number): Promise<void> {
    return this.animate(document.body, [], duration);
  }

  /** Resolves when the round may go on. */
  async gate(): Promise<void> {
    while (this.paused && !this.skipping && this.#steps === 0) {
      await new Promise<void>((resolve) => (this.#wake = resolve));
    }
  }

  beatDone(): void {
    this.#steps = Math.max(0, this.#steps - 1);
  }

  /** Skips and steps do not carry over into the next round. */
  rest(): void {
    this.skipping = false;
    this.#steps = 0;
  }

  setSpeed(speed: number): void {
    this.#speed = speed;
    for (const animation of this.#running) animation.playbackRate = speed;
  }

  togglePause(): void {
    this.paused = !this.paused;
    this.#steps = 0;
    this.#all(this.paused ? 'pause' : 'play');
  }

  step(): void {
    this.paused = true;
    this.#all(this.#steps++ > 0 ? 'finish' : 'play');
  }

  skip(): void {
    this.skipping = true;
    this.#all('finish');
  }

  #all(command: 'play' | 'pause' | 'finish'): void {
    for (const animation of this.#running) {
      if (animation.playState !== 'finished') animation[command]();
    }
    this.#wake?.();
  }
}
