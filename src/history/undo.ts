import { checkLive, isPlayerInput } from '../input/table.js';
import type { AnyEvent, AnyInput } from '../model/any-game.js';
import { refuse } from '../model/errors.js';
import type { Id } from '../model/game.js';
import type { Machine } from '../round/machine.js';
import { describeRequest } from '../round/requests/describe.js';
import type { Keeper, Session } from '../session/session.js';
import { barrier, landmark, waitsForOthers, type Landmark } from './barriers.js';
import { bookmark } from './save.js';

const DEPTH = 1000;

/** The battle as it was just before a player's input. */
interface Point extends Landmark {
  open: () => Machine;
  wasBetweenRounds: boolean;
  /** The events that no driver had taken yet. */
  untaken: AnyEvent[];
  /** The ticks from this point to the next. */
  ticks: number;
}

export class UndoStack implements Keeper {
  private readonly points: Point[] = [];

  constructor(private readonly session: Session) {
    // A state that cannot be copied is best found now, not at the player's first move.
    bookmark(session.machine);
  }

  beforeInput(m: Machine, input: AnyInput): () => void {
    const { points } = this;
    const last = points.at(-1);
    if (input.type === 'tick' && last && !waitsForOthers(m, last)) {
      return () => (last.ticks += input.count ?? 1);
    }
    // What the host did is not the player's to take back.
    const actor = isPlayerInput(input) && !m.actions.frame && m.roster.find(input.actor);
    const point = actor && {
      open: bookmark(m),
      ...landmark(m, actor.side),
      wasBetweenRounds: m.round.phase === 'idle',
      untaken: m.journal.events.slice(m.journal.takenByDriver),
      ticks: 0,
    };
    const barred = !point || (last && barrier(m, last));
    return () => {
      if (barred) points.length = 0;
      if (point && points.push(point) > DEPTH) points.shift();
    };
  }

  /** The point that undo would return to, or else a refusal. */
  check(side?: Id): Point {
    const { machine: m, driver, notifying } = this.session;
    const point = this.points.at(-1);
    checkLive(m);
    if (!point) refuse('notAllowed', 'There is nothing to undo.');
    if (side !== undefined && side !== point.side)
      refuse('notAllowed', "The last input was another side's.");
    // A driver that is under way would play the undone round again.
    const replays = (driver || notifying) && point.wasBetweenRounds;
    if (
      m.round.phase !== 'idle' &&
      (m.actions.frame || (driver && !m.requests.open.size) || replays)
    ) {
      refuse('busy', 'Actions are playing.');
    }
    const reason = barrier(m, point);
    if (reason) refuse('notAllowed', `That cannot be undone: ${reason}.`);
    return point;
  }

  /** Turns the session back. Returns the ticks to count again, so that undo buys no time. */
  pop(side?: Id): number {
    const { open, untaken, ticks } = this.check(side);
    const before = open();
    const { machine: m } = this.session;
    const older = new Set(untaken);
    before.journal.events = m.journal.events
      .slice(m.journal.takenByDriver)
      .filter((event) => older.has(event));
    before.journal.sentToListeners = m.journal.countSentOf(before.journal.events.length);
    this.points.pop();
    this.session.replace(before);
    // Never so many as to cause a timeout.
    return [...before.requests.open].reduce((count, request) => {
      const { ticksLeft = 1, bankLeft = 0 } = describeRequest(before, request);
      return Math.max(0, Math.min(count, ticksLeft + bankLeft - 1));
    }, ticks);
  }
}
