import { isSameData } from '../../data/checks.js';
import { copyLoosely } from '../../data/deep-copy.js';
import { fault } from '../../data/shape.js';
import type { SavedWait, Snapshot, WaitEntry } from '../../format/current.js';
import type { AnyEvent } from '../../model/any-game.js';
import { RefusedError, RuleError } from '../../model/errors.js';
import type { Id } from '../../model/game.js';
import { stepsOrDefault, type Rulebook } from '../../rules/rulebook.js';
import type { AllParts } from '../all-parts.js';
import { ALL_EVENTS } from '../core/event-types.js';
import { advance } from '../core/step.js';
import type { Trail } from '../features/waits/waits.js';
import { askedOf } from '../inputs/log.js';
import { INPUTS, sendAgain } from '../inputs/table.js';
import type { Machine } from '../machine.js';
import { makeAsKnown } from '../side/as-known.js';
import { restore } from './read.js';
import { loadState } from './snapshot.js';

// A battle in the middle of a waiting feat is copied by playing that feat again, silently.

/** The most events, cues and inputs that getting back into a waiting feat may take. */
const mostToRerun = (rules: Rulebook): number => 10 * stepsOrDefault(rules);

/** Ticks count as moments, but take no work to send again. */
const tickCalls = ({ inputs }: SavedWait) =>
  inputs.reduce((sum, entry) => sum + ('calls' in entry ? entry.calls! : 0), 0);

/** Refuses a way that is too long to go again, on saving as on loading. */
export function checkLength(
  rules: Rulebook,
  { parts }: Snapshot,
  way: SavedWait,
  path: string,
): void {
  const most = mostToRerun(rules);
  if (way.at - parts.moment + way.cues > most + tickCalls(way))
    fault(
      path,
      `is over ${most} events into a waiting feat. Split the feat, or raise limits.steps.`,
    );
}

/** The checkpoint, or else the error that taking it gave. */
export function checkpointOf({ checkpoint }: Trail): Snapshot {
  if ('error' in checkpoint) throw checkpoint.error;
  return checkpoint;
}

/** What has happened since the checkpoint. Later play does not change it. */
export function wayFrom({ journal, requests }: AllParts, trail: Trail): SavedWait {
  const events = journal.untaken();
  return {
    inputs: [...trail.inputs],
    at: journal.moment,
    cues: journal.featCues - trail.cuesBefore,
    asks: requests.open.size > 0,
    events,
    heard: journal.countSentOf(events.length),
  };
}

/** Gives a copy new dice, and leaves it what `side` knows, in a way that a later copy can repeat. */
export function reseed(m: AllParts, seed: number | string, side?: Id, onDealt?: () => void): void {
  const {
    journal,
    waits: { trail },
  } = m;
  m.dice.reseed(seed);
  trail?.inputs.push({ at: journal.moment, cues: journal.featCues - trail.cuesBefore, seed, side });
  if (side !== undefined) makeAsKnown(m, side, seed, onDealt);
}

/** Plays a waiting feat again from its checkpoint. Gives nothing if it goes another way. */
export function rerun(
  rules: Rulebook,
  checkpoint: Snapshot,
  way: SavedWait,
  load?: typeof loadState,
): Machine | undefined {
  const m = restore(rules, checkpoint, load);
  const { journal, frames, waits } = m;
  if (!frames.present?.task.feat.waits) return;
  waits.beginTrail(checkpoint);
  const run = new Rerun(m);
  if (!way.inputs.every((entry) => run.send(entry)) || !run.playTo(way.at, way.cues, way.asks))
    return;
  // A cue has been removed, so the place is at the last one that is left, and no event is skipped.
  if (run.lastCue !== undefined)
    return rerun(rules, checkpoint, { ...way, cues: run.lastCue }, load);
  journal.refill(copyLoosely(way.events, rules.frozen) as AnyEvent[], way.heard);
  return m;
}

class Rerun {
  /** Changed rules may take any number of steps, so they are counted rather than trusted. */
  private room: number;
  /** How many moments more than the first time it has taken so far. */
  private drift = 0;
  /** If `playTo` passed its moment in search of a cue, the count of cues that it had by then. */
  lastCue: number | undefined = undefined;

  constructor(private readonly m: AllParts) {
    this.room = mostToRerun(m.rules);
  }

  /** Plays up to an entry and applies it. Returns whether it was taken as it was the first time. */
  send(entry: WaitEntry): boolean {
    const { m } = this;
    if ('seed' in entry) {
      if (!this.playTo(entry.at, entry.cues, false)) return false;
      return this.accepts(() => reseed(m, entry.seed, entry.side));
    }
    const { type } = entry.input;
    const needsRequest = type === 'tick' || INPUTS[type].from === 'player';
    if (!this.playTo(entry.at, 0, needsRequest) || !m.frames.inWait) return false;
    // The feat has ended, or a tick has found nothing open.
    if (needsRequest && !m.requests.open.size) return false;
    if (!isSameData(entry.asked, askedOf(m, entry.input))) return false;
    return this.accepts(() => sendAgain(m, entry));
  }

  private accepts(apply: () => void): boolean {
    try {
      apply();
    } catch (error) {
      if (error instanceof RefusedError || error instanceof RuleError) return false;
      throw error;
    }
    this.m.journal.forget();
    return true;
  }

  /**
   * Plays to a moment and a count of cues. Changed rules may count differently, so it also stops
   * where the battle waits or the feat ends, and it goes on until a request that `asks` is open.
   */
  playTo(savedAt: number, cues: number, asks: boolean): boolean {
    const at = savedAt + this.drift;
    this.lastCue = undefined;
    const { m } = this;
    const { journal, requests, frames } = m;
    const isThere = () =>
      asks
        ? journal.moment >= at && requests.open.size
        : journal.moment > at ||
          (journal.moment === at && (journal.featCues >= cues || !frames.present));
    while (frames.inWait && !isThere()) {
      const { moment, featCues } = journal;
      journal.want(ALL_EVENTS);
      if (!advance(m, journal.moment < at ? at : Infinity)) break;
      this.room -= journal.moment + journal.featCues - moment - featCues;
      if (!asks && moment === at && journal.moment > at) this.lastCue = featCues;
      // The feat itself has failed, which it had not done when the save was made.
      if (this.room < 0 || (journal.error && !frames.inWait)) return false;
      this.m.journal.forget();
    }
    // The battle keeps its own count, so that a copy of it gets to the same place.
    this.drift = journal.moment - savedAt;
    return true;
  }
}
