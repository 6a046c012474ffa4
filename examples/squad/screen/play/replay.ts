// A copy of the match to watch and to seek in. The match itself stays where it is.
import { Battle } from 'roundkeeper';
import { rules } from '../../rules.js';
import type { Game } from '../../types.js';
import { logOf, type Line } from './log.js';
import { Show, type Display } from './show.js';

export class Replay extends Show {
  /** Where the seek bar stops. One for every mark would count the hidden foes' actions. */
  readonly stops: number[];
  private readonly log: Line[];
  private run: AbortController | undefined;

  constructor(source: Battle<Game>, display: Display) {
    super(Battle.replay(rules, source.recording()), display);
    this.log = logOf(source);
    const marks = this.battle.marks();
    const starts = this.log
      .filter((line) => line.isStop)
      .map((line) => marks.findLast(({ at }) => at < line.at)?.at ?? 0);
    this.stops = [...new Set([0, ...starts.slice(1)]), Infinity];
  }

  get isPlaying(): boolean {
    return this.run !== undefined;
  }

  /** The index of the last stop that it has come to. */
  get stop(): number {
    const { replaying, position } = this.battle;
    return this.stops.findLastIndex((at) => !replaying || at <= position);
  }

  seek(stop: number): void {
    const at = this.stops[stop];
    if (at === undefined) return;
    this.halt();
    this.battle.seek(at);
    this.publish({});
  }

  toggle(): void {
    if (this.isPlaying) return this.halt();
    if (!this.battle.replaying) this.seek(0);
    this.play();
  }

  protected play(): void {
    const { signal } = (this.run = new AbortController());
    this.publish({});
    this.drive(signal).then(
      () => signal.aborted || this.halt(),
      (error: Error) => signal.aborted || this.publish({ error }),
    );
  }

  protected halt(): void {
    this.run?.abort();
    this.run = undefined;
    this.publish({});
  }

  protected lines() {
    return this.log.filter(({ at }) => at <= this.battle.position);
  }

  private async drive(signal: AbortSignal): Promise<void> {
    const { battle } = this;
    while (battle.replaying) {
      for await (const event of battle.playback({ signal })) {
        await this.present(event, signal);
        // A recording may end in mid-round.
        if (!battle.replaying) return;
      }
    }
  }
}
