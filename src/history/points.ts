import type { AnyEvent, AnyInput } from '../model/any-game.js';
import { isPlayerInput, type Core } from '../round/port.js';
import { baselineOf, waitsForOthers, type Baseline } from './barriers.js';
import { clocksOf, type Clocks } from './clocks.js';

const DEPTH = 1000;

/** Just before a player's input. */
export interface Point extends Baseline {
  /** Opens the battle as it was. Without it, the recording is played up to here. */
  open: (() => Core) | undefined;
  restoreBarriers: (copy: Core['barriers']) => void;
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
export interface Cutoff {
  at: number;
  side?: undefined;
  open?: undefined;
}

/** Whether each side's inputs can now be undone apart from the others'. */
export const isSecret = (core: Core): boolean =>
  core.planning.isSecret && !core.frames.inWait && core.corrects('secretUndo');

/** An input is redone only in the round and the stage that it was sent in. */
export const periodOf = ({ round }: Core): string => `${round.number} ${round.stage.name}`;

/** Call it before an input. What it returns adds a point or a cutoff, if the input makes one. */
export function notePoint(
  points: (Point | Cutoff)[],
  core: Core,
  input: AnyInput,
  keep?: (core: Core) => () => Core,
): () => void {
  const { journal } = core;
  const { events, moment } = journal;
  const last = points.at(-1);
  const actor = isPlayerInput(input) && !core.frames.present && core.roster.find(input.actor);
  const known = events.length;
  const point: Point | Cutoff = actor
    ? Object.assign(baselineOf(core, actor.side), {
        open: keep?.(core),
        restoreBarriers: core.barriers.keep(),
        clocks: clocksOf(core),
        period: periodOf(core),
        wasBetweenRounds: core.round.phase === 'idle',
        // If a driver has yet to ask someone, what that one sends could not be sent again here.
        secret: isSecret(core) && core.planning.hasAskedAll(),
        untaken: journal.untaken(),
        own: [],
      })
    : { at: moment };
  const isNeeded =
    actor ||
    (last?.side === undefined
      ? !last && input.type !== 'tick'
      : input.type !== 'tick' || (!last.secret && waitsForOthers(core, last)));
  const endsUndo = !actor || (last?.side !== undefined && isBarredForGood(core, last));
  return () => {
    if (!isNeeded) return;
    if (point.side !== undefined && point.secret) point.own = events.slice(known);
    // Only a rewind can bring these within reach again, and then there is a recording.
    if (endsUndo) for (let at = points.length; points[--at]?.open;) points[at]!.open = undefined;
    if (points.push(point) > DEPTH) points.shift();
  };
}

/** While secret planning lasts, what bars one side's point need not bar another's before it. */
const isBarredForGood = (core: Core, { at, side, secret, period }: Point) =>
  !(secret && period === periodOf(core) && core.planning.isSecret) &&
  !!core.barriers.since(at, side);
