import { Player } from '../history/replay.js';
import type { Timeline } from '../history/timeline.js';
import { ALL_EVENTS, Observers } from '../round/port.js';
import { MOST_KEPT } from './log.js';
import type { Notes } from './notes.js';

/**
 * Fills in notes that end at the position `from`, by playing the recording on a copy up to `to`.
 * The battle itself is not touched. Returns whether there was anything to play.
 */
export function catchUp(notes: Notes, timeline: Timeline, from: number, to: number): boolean {
  const bookmark = timeline.bookmarks.before(Math.max(from, to - MOST_KEPT));
  if (bookmark.at > from) notes.restart(true);
  else if (bookmark.at) notes.cutAt(bookmark.at);
  else notes.restart(false);
  const core = bookmark.open();
  const { journal } = core;
  if (journal.moment >= to) return false;
  core.observe(new Observers([notes.observerOf({ core })]));
  const script = { inputs: timeline.inputs, rounds: timeline.recorder!.rounds, end: undefined };
  const player = new Player(script, bookmark.at || undefined);
  player.until = to;
  for (journal.forget(); journal.moment < to; journal.forget()) {
    if (!player.feed(core, ALL_EVENTS))
      player.played(core, core.play(ALL_EVENTS, player.restsAt(core)));
    notes.takeEvents(core);
  }
  return true;
}
