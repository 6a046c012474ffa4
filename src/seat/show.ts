import { isList, isObject, isPromise, need } from '../data/checks.js';
import type { AnyEvent } from '../model/any-game.js';
import type { BattleView } from '../model/views.js';
import { freeze } from './patch.js';
import type { Step } from './protocol.js';
import { eventsOf, viewAfter } from './steps.js';
import type { SeatOptions } from './types.js';

/** A step, with how it is to be shown. */
export interface Scene {
  readonly events: readonly AnyEvent[];
  readonly step: Step;
  /** The view after it, from when it is known until it has been shown. */
  after?: BattleView | undefined;
  /** Its events go to the log without being presented. */
  quiet?: boolean;
  /** It was undone, so its events are not in the log. */
  dropped?: boolean;
}

/** Checks a step, and works out its view. Throws if it does not follow from `before`. */
export function sceneOf(step: Step, before: BattleView | undefined): Scene {
  const isEvent = (event: unknown) => isObject(event) && typeof event.type === 'string';
  const given = step.events ?? [];
  need(isList(given) && given.every(isEvent), 'Its events', 'an array of events', given);
  const events = freeze(eventsOf(step));
  const after = viewAfter(before, step, events);
  const lists = [after?.actors, after?.order, after?.requests];
  need(lists.every(isList), 'What it leads to', 'a view', after);
  return { events, step, after, dropped: step.undone === true };
}

/** Presents scenes in their order, and keeps the view and the log in step with that. */
export class Show {
  readonly scenes: Scene[] = [];
  view: BattleView | undefined = undefined;
  /** How many scenes have been shown whole. */
  at = 0;
  /** Rises whenever the log changes. */
  edits = 0;
  skipping = false;
  paused = false;
  /** Events are presented only once the log is this long. */
  quietUntil = 0;
  /** How many events of the present scene have been shown. */
  private within = 0;
  /** The view after the last scene, even if that was dropped. */
  private base: BattleView | undefined = undefined;
  private readonly events: AnyEvent[] = [];
  /** Where each scene that has begun starts in the log. */
  private readonly starts = [0];
  private copy: readonly AnyEvent[] | undefined = undefined;
  private showing: { controller: AbortController; count: number } | undefined = undefined;
  private running = false;

  constructor(
    private readonly present: SeatOptions['present'],
    private readonly onError: (error: unknown) => void,
    /** Told before each presentation, and whenever it stops. */
    private readonly onChange: () => void,
  ) {}

  /** Copied only when it is read, so that a long battle does not pay for it at each event. */
  get log(): readonly AnyEvent[] {
    return (this.copy ??= Object.freeze([...this.events]));
  }

  get isBehind(): boolean {
    return this.at < this.scenes.length;
  }

  get isPresenting(): boolean {
    return !!this.showing;
  }

  /** How many scenes the player can be answering. A presenter may answer the request that it shows. */
  get shown(): number {
    const begun = this.scenes[this.at]?.events.slice(0, this.within + (this.showing?.count ?? 0));
    return this.at + Number(!!begun?.some(({ type }) => type === 'request'));
  }

  run(): void {
    if (this.running) return;
    this.running = true;
    let isTold = false;
    for (let scene; !this.showing && (scene = this.scenes[this.at]);) {
      scene.after ??= viewAfter(this.base, scene.step, scene.events as AnyEvent[]);
      const isQuiet = scene.quiet || this.events.length < this.quietUntil;
      if (scene.dropped || this.within === scene.events.length) this.endScene(scene);
      else if (this.paused && !isQuiet) break;
      else if (isQuiet || !this.present) this.addToLog(1);
      // A subscriber may change anything, so all is looked at again.
      else if ((isTold = !isTold)) this.onChange();
      else this.begin(scene);
    }
    this.running = false;
    this.onChange();
  }

  skip(): void {
    const { showing } = this;
    this.skipping = true;
    if (showing) this.addToLog(showing.count);
    this.abort();
    this.run();
  }

  /** Stops waiting for the presentation under way. */
  abort(): void {
    const { showing } = this;
    this.showing = undefined;
    showing?.controller.abort();
  }

  /** Takes scenes out of the log, or puts them back. They are listed in their order. */
  setDropped(numbers: readonly number[], dropped: boolean): void {
    const { scenes, starts, events, at } = this;
    for (const number of numbers) Object.assign(scenes[number]!, { dropped, quiet: true });
    const [first = Infinity] = numbers;
    if (first > at) return;
    events.length = starts[first]!;
    for (let number = first; number <= at; number++) {
      const scene = scenes[number];
      starts[number] = events.length;
      if (scene && !scene.dropped)
        events.push(...scene.events.slice(0, number < at ? undefined : this.within));
    }
    this.noteEdit();
    if (scenes[at]?.dropped) this.abort();
  }

  /** Goes back to before the first scene. */
  restart(): void {
    this.at = this.within = this.events.length = 0;
    this.starts.length = 1;
    this.view = this.base = undefined;
    this.noteEdit();
    this.abort();
  }

  private begin({ events, after }: Scene): void {
    let end = this.within;
    while (Reflect.get(events[end++]!, 'together') && end < events.length);
    const showing = { controller: new AbortController(), count: end - this.within };
    const step = { before: this.view ?? after!, after: after!, signal: showing.controller.signal };
    this.showing = showing;
    if (this.skipping) showing.controller.abort();
    const waits = events.slice(this.within, end).flatMap((event) => this.presentOne(event, step));
    const finish = () => {
      if (this.showing !== showing) return;
      this.showing = undefined;
      this.addToLog(showing.count);
      this.run();
    };
    if (waits.length && !this.skipping) void Promise.all(waits).then(finish);
    else finish();
  }

  /** Gives what there is to wait for, which never rejects. */
  private presentOne(event: AnyEvent, step: Parameters<NonNullable<SeatOptions['present']>>[1]) {
    const { signal } = step;
    const fail = (error: unknown) => {
      // An animation that is cut short may well reject.
      const isAbort = error === signal.reason || (error as Error | null)?.name === 'AbortError';
      if (!(signal.aborted && isAbort)) this.onError(error);
    };
    try {
      const result = this.present!(event as never, step);
      if (isPromise(result)) return [result.then(undefined, fail)];
    } catch (error) {
      fail(error);
    }
    return [];
  }

  private addToLog(count: number): void {
    this.events.push(...this.scenes[this.at]!.events.slice(this.within, (this.within += count)));
    this.noteEdit();
  }

  private endScene(scene: Scene): void {
    this.base = scene.after;
    if (!scene.dropped) this.view = scene.after;
    scene.after = undefined;
    this.within = 0;
    this.starts[++this.at] = this.events.length;
  }

  private noteEdit(): void {
    this.copy = undefined;
    this.edits++;
  }
}
