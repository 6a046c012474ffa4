import type { Battle } from '../battle.js';
import { isSameData } from '../data/checks.js';
import { copyData } from '../data/json.js';
import type { AnyEvent } from '../model/any-game.js';
import type { Id } from '../model/game.js';
import type { BattleView } from '../model/views.js';
import type { Standing, Step } from '../seat/protocol.js';
import { baseOf, eventsOf, viewAfter } from '../seat/steps.js';
import type { Turning } from '../session/roles.js';
import { diff } from './diff.js';
import type { Entry, Sender, StepEntry } from './format-1.js';
import { Story, type Logged } from './story.js';

/** What an undo took out of each side's log, for a redo to put back. */
interface Undone {
  side: Id;
  at: number;
  secret: boolean;
  steps: Map<Story, Logged[]>;
}

/** Writes down, for each side, what it sees of a battle. */
export class Chronicle {
  readonly stories = new Map<Id, Story>();
  /** The entries that no frame has yet. */
  unsaved: Entry[] = [];
  /** The countdowns of each side's view at the last rest. */
  readonly clocks = new Map<Id, Standing['clocks']>();
  private undone: Undone[] = [];

  constructor(
    private readonly battle: Battle,
    private readonly onError: (error: unknown) => void,
  ) {}

  /** Builds the stories again from stored entries. */
  restore(entry: Entry): void {
    const story = this.enter(entry);
    if (story && 'step' in entry) story.view = viewAfter(story.view, entry.step);
  }

  /** A side's story. A new one starts from the view as it is, and throws if that cannot be sent. */
  storyOf(side: Id): Story {
    if (!this.stories.has(side)) {
      const view = this.battle.view(side);
      this.add({ side, at: this.battle.position, step: { patch: diff(undefined, view)! } });
      this.stories.get(side)!.view = view;
      this.clocks.set(side, clocksOf(view));
    }
    return this.stories.get(side)!;
  }

  /** A step of the battle has ended, or an input has been applied, with these events. */
  noteStep(all: readonly AnyEvent[]): void {
    for (const story of this.stories.values()) {
      const events = all.flatMap((event) => this.seen(event, story.side) ?? []);
      if (events.length) this.addStep(story, { events: inShort(events) }, this.viewOf(story));
    }
  }

  /** The battle is at rest. Countdowns alone make no step, or a tick would show when others had moved. */
  noteRest(): void {
    for (const story of this.stories.values()) {
      const view = this.viewOf(story);
      this.clocks.set(story.side, clocksOf(view));
      this.addStep(story, {}, withClocksOf(story.view!, view));
    }
  }

  /** With no `actor`, it is an undo or a redo. */
  noteInput(side: Id, actor: Id | undefined, by: Sender | undefined): void {
    if (actor !== undefined)
      this.undone = this.undone.filter((each) => each.secret && each.side !== side);
    if (this.stories.has(side))
      this.add({ side, ...(actor !== undefined && { actor }), ...(by && { by }) });
  }

  noteTurning(turning: Turning): void {
    if (turning.kind === 'undo') this.noteUndo(turning);
    else if (turning.kind === 'redo') this.noteRedo(turning);
    else this.noteJump(true);
  }

  /** The battle has been rewound, or opened under other rules, which may count its position otherwise. */
  noteJump(dropsLater: boolean): void {
    const { position } = this.battle;
    this.undone = [];
    if (!dropsLater) this.add({ after: position, by: Number.MAX_SAFE_INTEGER });
    for (const story of this.stories.values()) {
      const drop = story.loggedAfter(position).map(({ number }) => number);
      this.addStep(story, { drop }, this.viewOf(story), { back: 'jump' });
    }
  }

  private noteUndo({ side, at, secret, was }: Extract<Turning, { kind: 'undo' }>): void {
    // In secret planning the others' inputs have been sent again, so only this one's moments are gone.
    const lost = was - this.battle.position;
    const steps = new Map<Story, Logged[]>();
    for (const story of this.stories.values())
      steps.set(
        story,
        story
          .loggedAfter(at)
          .filter((each) => !secret || each.at <= at + lost)
          .map((each) => ({ ...each })),
      );
    this.undone.push({ side, at, secret, steps });
    if (secret) this.add({ after: at, by: lost });
    for (const [story, gone] of steps)
      this.addTurning(story, side, secret, gone.length > 0, {
        drop: gone.map(({ number }) => number),
      });
  }

  private noteRedo({ side, at, secret }: Extract<Turning, { kind: 'redo' }>): void {
    const index = this.undone.map((each) => each.side).lastIndexOf(side);
    const [undone] = index < 0 ? [] : this.undone.splice(index, 1);
    for (const story of this.stories.values()) {
      const back = undone?.steps.get(story) ?? [];
      const restore = back.map(({ number }) => number);
      if (!back.length || story.endsBefore(restore[0]!)) {
        const restoredAt = back.map((each) => each.at - undone!.at + at);
        this.addTurning(story, side, secret, back.length > 0, { restore }, { restoredAt });
      } else {
        // Others have moved since, and it now comes after them.
        const events = restore.flatMap(
          (number) => (JSON.parse(story.steps[number]!) as Step).events!,
        );
        this.addTurning(story, side, secret, true, { restore: [], events });
      }
    }
  }

  /** A side that saw nothing of an input must not learn that it was taken back. */
  private addTurning(
    story: Story,
    side: Id,
    secret: boolean,
    saw: boolean,
    step: Step,
    more?: Partial<StepEntry>,
  ): void {
    const isOwn = story.side === side;
    if (!isOwn && !saw) return;
    this.addStep(story, step, this.viewOf(story), {
      ...more,
      ...((isOwn || !secret) && { back: 'undo' }),
    });
  }

  private addStep(story: Story, step: Step, view: BattleView, more?: Partial<StepEntry>): void {
    story.view = baseOf(story.view, eventsOf(step));
    try {
      const patch = diff(story.view, view);
      if (patch) step.patch = patch;
      story.view = view;
    } catch (error) {
      // The side keeps the last view that could be sent.
      this.onError(error);
    }
    if (Object.keys(step).length)
      this.add({ side: story.side, at: this.battle.position, step, ...more });
  }

  private viewOf({ side, view }: Story): BattleView {
    try {
      return this.battle.view(side);
    } catch (error) {
      this.onError(error);
      return view!;
    }
  }

  private seen(event: AnyEvent, side: Id): AnyEvent | undefined {
    try {
      const seen = this.battle.viewEvent(event as never, side) as AnyEvent | undefined;
      return seen && copyData(seen, `The ${event.type} event`);
    } catch (error) {
      this.onError(error);
    }
  }

  private add(entry: Entry): void {
    this.unsaved.push(entry);
    this.enter(entry);
  }

  private enter(entry: Entry): Story | undefined {
    if ('after' in entry) {
      for (const story of this.stories.values()) story.shift(entry);
      return;
    }
    const story = this.stories.get(entry.side) ?? new Story(entry.side);
    this.stories.set(entry.side, story);
    if ('step' in entry) story.addStep(entry);
    else story.addInput(entry);
    return story;
  }
}

/** The reverse of `eventsOf`. */
function inShort(events: readonly AnyEvent[]): NonNullable<Step['events']> {
  const short: NonNullable<Step['events']> = [];
  for (const event of events) {
    const { also = [], ...last } = short.at(-1) ?? {};
    const isTurn = event.type === 'request' && event.kind === 'declare' && !event.cause;
    if (
      isTurn &&
      isSameData({ ...last, actor: event.actor }, { ...event, id: event.id - also.length - 1 })
    )
      (short.at(-1)!.also = also).push(event.actor);
    else short.push(event);
  }
  return short;
}

const clocksOf = ({ requests }: BattleView): Standing['clocks'] =>
  requests[0]?.ticksLeft === undefined
    ? undefined
    : requests.map(({ ticksLeft, bankLeft }) => ({ ticksLeft, bankLeft }));

/** A view, with the countdowns that its requests had in an earlier one. */
function withClocksOf(earlier: BattleView, view: BattleView): BattleView {
  if (view.requests[0]?.ticksLeft === undefined) return view;
  const byId = new Map(earlier.requests.map((request) => [request.id, request]));
  const requests = view.requests.map((request) => {
    const { ticksLeft, bankLeft } = byId.get(request.id) ?? request;
    return { ...request, ticksLeft, bankLeft };
  });
  return { ...view, requests };
}
