import { refuse, RefusedError } from '../model/errors.js';
import type { Id } from '../model/game.js';
import type { HistoryOptions, Recording } from '../model/saves.js';
import { send } from '../session/send.js';
import type { Session } from '../session/session.js';
import type { Opened } from './load.js';
import { Recorder } from './recorder.js';
import { UndoStack } from './undo.js';

/** What a battle keeps of its past: a recording, undo points, both or neither. */
export class History {
  rewound: Opened['rewound'] = undefined;
  private readonly recorder: Recorder | undefined;
  private readonly stack: UndoStack | undefined;

  constructor(
    private readonly session: Session,
    { record, undo }: HistoryOptions,
  ) {
    const { machine, keepers } = session;
    if (record)
      keepers.push((this.recorder = new Recorder(machine, record === true ? undefined : record)));
    if (undo) keepers.push((this.stack = new UndoStack(session)));
  }

  recording(): Recording {
    const { recorder } = this;
    if (!recorder) throw new TypeError('Nothing was recorded. Start the battle with record: true.');
    return { ...this.session.readSettled((m) => recorder.finish(m)) };
  }

  canUndo(side?: Id): boolean {
    try {
      return !!this.stack?.check(side);
    } catch (error) {
      if (error instanceof RefusedError) return false;
      throw error;
    }
  }

  undo(side?: Id): void {
    if (!this.stack) refuse('notAllowed', 'Start the battle with undo: true.');
    const count = this.stack.pop(side);
    this.recorder?.rewind(this.session.machine.journal.moment);
    send(this.session, { type: 'tick', count });
  }
}
