import type { Parts } from '../parts.js';
import type { Task } from '../records.js';

/** What the rules have queued is locked, and so is what an earlier stage has left in the list. */
export const canRetract = ({ round, stages }: Parts, { source, stage }: Task): boolean =>
  source !== 'rules' && (round.phase === 'idle' || stage === stages?.current);
