import type { QueryContext } from '../../../model/context.js';
import type { Only } from '../../core/parts.js';

/** All that the fog can do to a battle. It only reads, but for its own events and the bar to undo. */
export interface FogHost {
  readonly rules: Only<'rules', 'fog'>;
  readonly round: Only<'round', 'number' | 'laidOut' | 'order'>;
  readonly roster: Only<'roster', 'list' | 'find' | 'findOrGhost' | 'revision'>;
  readonly turns: Only<'turns', 'coming' | 'open' | 'parked'>;
  readonly frames: Only<'frames', 'present' | 'together' | 'all'>;
  readonly queue: Only<'queue', 'all' | 'find'>;
  readonly requests: Only<'requests', 'open' | 'lastId'>;
  readonly effects: Only<'effects', 'any' | 'revision'>;
  readonly journal: Only<'journal', 'events' | 'replaceFrom'>;
  readonly barriers: Only<'barriers', 'noteSide'>;
  readonly calls: Only<'calls', 'subject' | 'call' | 'holds' | 'changes' | 'readsOfPlay'>;
  readonly queryCtx: QueryContext;
}
