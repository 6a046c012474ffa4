import { isPlayerInput } from '../input/table.js';
import type { AnyEvent, AnyInput } from '../model/any-game.js';
import type { Barriers } from '../round/barriers.js';
import type { Machine } from '../round/machine.js';
import { landmark, waitsForOthers, type Landmark } from './barriers.js';
import { clocksOf, type Clocks } from './clocks.js';

const DEPTH = 1000;

/** Just before a player's input. */
export interface Point extends Landmark {
  /** Opens the battle as it was. Without it, the recording is played up to here. */
  open: (() => Machine) | undefined;
  restoreBarriers: (copy: Barriers) => void;
  clocks: Clocks | undefined;
  period: string;
  wasBetweenRounds: boolean;
  /** It was sent in secret planning, where other sides' inputs do not stand in its way. */
  secret: boolean;
  /** The events that no driver had taken yet; and in secret planning, those of the input. */
  untaken: AnyEvent[];
  own: AnyEvent[];
}

/** Just before something that is not the player's to take back, such as a host's input. */
export interface Wall {
  at: number;
  side?: undefined;
  open?: undefined;
}

/** Whether each side's inputs can now be undone apart from the others'. */
export const isSecret = (m: Machine): boolean =>
  m.planning.isSecret && !m.waits.trail && m.corrects('secretUndo');

/** An input is redone only in the round and the stage that it was sent in. */
export const periodOf = ({ round }: Machine): string => `${round.number} ${round.stage.name}`;

/** Call it before an input. What it returns adds a point or a wall, if the input makes one. */
export function notePoint(
  points: (Point | Wall)[],
  m: Machine,
  input: AnyInput,
  keep?: (m: Machine) => () => Machine,
): () => void {
  const { events, takenByDriver, moment } = m.journal;
  const last = points.at(-1);
  const actor = isPlayerInput(input) && !m.actions.frame && m.roster.find(input.actor);
  const known = events.length;
  const point: Point | Wall = actor
    ? {
        ...landmark(m, actor.side),
        open: keep?.(m),
        restoreBarriers: m.barriers.keep(),
        clocks: clocksOf(m),
        period: periodOf(m),
        wasBetweenRounds: m.round.phase === 'idle',
        // If a driver has yet to ask someone, what that one sends could not be sent again here.
        secret:
          isSecret(m) && !m.planning.due.size && m.requests.open.size >= m.planning.parked.size,
        untaken: events.slice(takenByDriver),
        own: [],
      }
    : { at: moment };
  const isNeeded =
    actor ||
    (last?.side === undefined
      ? !last && input.type !== 'tick'
      : input.type !== 'tick' || (!last.secret && waitsForOthers(m, last)));
  const endsUndo = !actor || (last?.side !== undefined && isBarredForGood(m, last));
  return () => {
    if (!isNeeded) return;
    if (point.side !== undefined && point.secret) point.own = events.slice(known);
    // Only a rewind can bring these within reach again, and then there is a recording.
    if (endsUndo) for (let at = points.length; points[--at]?.open;) points[at]!.open = undefined;
    if (points.push(point) > DEPTH) points.shift();
  };
}

/** While secret planning lasts, what bars one side's point need not bar another's before it. */
const isBarredForGood = (m: Machine, { at, side, secret, period }: Point) =>
  !(secret && period === periodOf(m) && m.planning.isSecret) && !!m.barriers.since(at, side);
