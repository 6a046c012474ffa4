import { need } from '../data/checks.js';
import type { SavedRecording } from '../format/current.js';
import { refuse, RefusedError } from '../model/errors.js';
import type { Id } from '../model/game.js';
import type { HistoryOptions, Mark, Recording } from '../model/saves.js';
import { afterInput } from '../session/send.js';
import type { Session } from '../session/session.js';
import type { Opened } from './load.js';
import { markOf, readEarlier, Recorder } from './recorder.js';
import { Timeline } from './timeline.js';
import { UndoStack } from './undo.js';

/** What a battle keeps of its past: a recording, undo points, both or neither. */
export class History {
  rewound: Opened['rewound'] = undefined;
  patched: { from: number; recordingRestarted: boolean } | undefined = undefined;
  readonly timeline: Timeline | undefined;
  readonly stack: UndoStack | undefined;

  /** Given a recording to `replay`, the session is at its start. */
  constructor(
    private readonly session: Session,
    { record, undo, replay }: HistoryOptions & { replay?: SavedRecording },
  ) {
    if (!(record || undo || replay)) return;
    const { core, keepers } = session;
    let earlier = record && record !== true ? readEarlier(core, record) : replay;
    if (typeof earlier === 'number') {
      this.patched = { from: earlier, recordingRestarted: true };
      earlier = undefined;
    }
    const recorder = record || replay ? new Recorder(core, earlier) : undefined;
    const timeline = (this.timeline = new Timeline(session, recorder, earlier));
    session.marksSteps = !!recorder;
    keepers.push(timeline);
    if (undo) keepers.push((this.stack = new UndoStack(session, timeline, !!earlier)));
    if (!replay) return;
    timeline.replay(replay.end);
    // In a round, events that the start still had queued are for listeners yet to be added.
    if (core.round.phase === 'idle') session.notify(Infinity);
  }

  /** Notes what loading found. */
  noteOpened({ from, rewound }: Opened): void {
    this.rewound = rewound;
    if (from !== this.session.core.rules.version)
      this.patched = { from, recordingRestarted: !!this.patched };
  }

  recording(): Recording {
    const { recorder, inputs, end } = this.recorded();
    return { ...recorder.finish(inputs, end ?? this.session.readSettled(markOf)) };
  }

  marks(): Mark[] {
    const timeline = this.recorded();
    this.session.core.checkOutside();
    timeline.explore(Infinity);
    return timeline.recorder.list(timeline.inputs);
  }

  /** Goes to the last mark that is not after `at`, or to the end. */
  goTo(at: number, future: 'keep' | 'drop'): void {
    const { session } = this;
    const timeline = this.recorded();
    need(typeof at === 'number' && at >= 0, 'at', 'a number, 0 or more', at);
    session.core.checkOutside();
    if (session.driver && !session.driver.follow)
      refuse('busy', 'A driver is running. Await it, or abort it by its signal, and then go back.');
    if (session.notifying)
      refuse('busy', 'A listener cannot seek or rewind. Do it once the listener has returned.');
    const { end } = timeline;
    const { core } = session;
    if (at >= (end?.at ?? session.core.journal.moment)) {
      if (end) timeline.seek(Infinity, end);
    } else {
      const moment = Math.floor(at);
      timeline.explore(moment + 1);
      const to = timeline.recorder.roundDown(moment, timeline.inputs);
      if (future === 'keep') timeline.seek(to, end ?? session.readSettled(markOf));
      else timeline.turnBack(timeline.reach(to).core);
    }
    if (core !== session.core) session.driver?.follow?.({ kind: 'jump' });
    afterInput(session);
  }

  can(check: 'checkUndo' | 'checkRedo', side?: Id): boolean {
    try {
      return !!this.stack?.[check](side);
    } catch (error) {
      if (error instanceof RefusedError) return false;
      throw error;
    }
  }

  turn(way: 'undo' | 'redo', side?: Id): void {
    if (!this.stack) refuse('notAllowed', 'Start the battle with undo: true.');
    const turning = this.stack[way](side);
    this.session.driver?.follow?.(turning);
    afterInput(this.session);
  }

  private recorded(): Timeline & { recorder: Recorder } {
    if (!this.timeline?.recorder)
      throw new TypeError('Nothing was recorded. Start the battle with record: true.');
    return this.timeline as Timeline & { recorder: Recorder };
  }
}
