import { checkLive, isHostInput } from '../input/inputs.js';
import type { Input } from '../input/types.js';
import { refuse } from '../model/errors.js';
import type { BattleEvent } from '../model/events.js';
import type { Id } from '../model/game.js';
import type { BattleRecord } from '../model/record.js';
import type { Session } from '../playback/session.js';
import { describeRequest } from '../round/requests.js';
import { barrier, waitsForOthers } from './barriers.js';
import { fork } from './save.js';

const DEPTH = 1000;

/** The battle as it was just before a player's input. */
interface Point {
  before: BattleRecord;
  side: Id;
  /** The events that no driver had taken yet. */
  unshown: BattleEvent[];
  /** The ticks from this point to the next. */
  ticks: number;
}

export class UndoStack {
  private readonly points: Point[] = [];

  constructor(private readonly session: Session) {
    // A state that cannot be copied is best found now, not at the player's first move.
    fork(session.b);
  }

  /** Call it before an input, and call what it returns once the input has been accepted. */
  prepare(input: Input): () => void {
    const {
      points,
      session: { b },
    } = this;
    const last = points.at(-1);
    if (input.type === 'tick' && last && !waitsForOthers(b, last.before, last.side)) {
      return () => (last.ticks += input.count ?? 1);
    }
    // What the host did is not the player's to take back.
    const actor = !isHostInput(input) && !b.current && b.byId.get(input.actor);
    const point = actor && {
      before: fork(b),
      side: actor.side,
      unshown: b.events.slice(b.shown),
      ticks: 0,
    };
    const barred = !point || (last && barrier(b, last.before, last.side));
    return () => {
      if (barred) points.length = 0;
      if (point && points.push(point) > DEPTH) points.shift();
    };
  }

  /** The point that undo would return to, or else a refusal. */
  check(side?: Id): Point {
    const { b, driver, telling } = this.session;
    const point = this.points.at(-1);
    checkLive(b);
    if (!point) refuse('notAllowed', 'There is nothing to undo.');
    if (side !== undefined && side !== point.side)
      refuse('notAllowed', "The last input was another side's.");
    // A driver that is under way would play the undone round again.
    const replays = (driver || telling) && point.before.stage === 'idle';
    if (b.stage !== 'idle' && (b.current || (driver && !b.requests.size) || replays)) {
      refuse('busy', 'Actions are playing.');
    }
    const reason = barrier(b, point.before, point.side);
    if (reason) refuse('notAllowed', `That cannot be undone: ${reason}.`);
    return point;
  }

  /** Turns the session back. Returns the ticks to count again, so that undo buys no time. */
  pop(side?: Id): number {
    const { before, unshown, ticks } = this.check(side);
    const { b } = this.session;
    const older = new Set(unshown);
    before.events = b.events.slice(b.shown).filter((event) => older.has(event));
    before.heard = Math.min(before.events.length, Math.max(0, b.heard - b.shown));
    this.points.pop();
    this.session.replace(before);
    // Never so many as to cause a timeout.
    return [...before.requests].reduce(
      (count, waiter) => Math.min(count, (describeRequest(before, waiter).ticksLeft ?? 1) - 1),
      ticks,
    );
  }
}
