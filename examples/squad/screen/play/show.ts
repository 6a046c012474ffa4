// A battle as the squad sees it. The board and the panels get nothing but its views and events.
import type { Battle, BattleEvent, SeenEvent, SeenView } from 'roundkeeper';
import type { Game } from '../../types.js';
import type { Line } from './log.js';

export type Sight = SeenView<Game>;

export interface Display {
  /** Shows a view at once. */
  draw(view: Sight): void;
  /** Animates an event, if it has an animation. `view` may be ahead of it. */
  present(event: SeenEvent<Game>, view: () => Sight, signal: AbortSignal): Promise<void> | void;
}

export interface Snapshot {
  view: Sight;
  lines: readonly Line[];
  /** Whether an action is on its way or on screen. */
  busy: boolean;
  /** What stopped the battle, if anything has. */
  error?: Error;
}

/** Keeps a display in step with a battle, and is a store for `useSyncExternalStore`. */
export abstract class Show {
  private snapshot: Snapshot;
  private readonly listeners = new Set<() => void>();
  private animations = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;
  protected isOpen = false;

  constructor(
    readonly battle: Battle<Game>,
    private readonly display: Display,
  ) {
    this.snapshot = { view: this.look(), lines: [], busy: true };
    battle.on('change', () => this.settleSoon());
  }

  readonly getSnapshot = () => this.snapshot;

  readonly subscribe = (listener: () => void) => {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  };

  /** Takes the display over. */
  open(): void {
    this.isOpen = true;
    this.display.draw(this.look());
    this.publish({ lines: this.lines(), busy: true });
    this.settleSoon();
    this.play();
  }

  close(): void {
    this.isOpen = false;
    this.halt();
  }

  protected abstract play(): void;
  protected abstract halt(): void;
  protected abstract lines(): readonly Line[];

  protected async present(event: BattleEvent<Game>, signal: AbortSignal): Promise<void> {
    const seen = this.battle.viewEvent(event, 'squad');
    if (!seen) return;
    // At a cue the state may be ahead of what has been shown, but at these two it is not.
    if (seen.type === 'actionEnd' || seen.type === 'stageStart') this.catchUp(true);
    const animation = this.display.present(seen, this.look, signal);
    if (!animation) return;
    this.animations++;
    this.publish({ busy: true });
    await animation;
    this.animations--;
    this.publish({ lines: this.lines() });
    this.settleSoon();
  }

  protected publish(changes: Partial<Snapshot>): void {
    this.snapshot = { ...this.snapshot, ...changes };
    for (const listener of this.listeners) listener();
  }

  /** Called when the battle waits for input, is paused or is over. */
  protected settle(): void {
    this.catchUp(false);
  }

  private readonly look = () => this.battle.view('squad');

  private catchUp(busy: boolean): void {
    const view = this.look();
    this.display.draw(view);
    this.publish({ view, lines: this.lines(), busy });
  }

  /** By the next task, the driver has come either to an animation or to rest. */
  private settleSoon(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.isOpen && this.animations === 0 && this.settle());
  }
}
