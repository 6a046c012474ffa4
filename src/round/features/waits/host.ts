import type { Snapshot } from '../../../format/current.js';
import type { ScoreContext } from '../../../model/context.js';
import type { Only } from '../../core/parts.js';

/** All that waiting feats can do to a battle. */
export interface WaitsHost {
  readonly rules: Only<'rules', 'aiChoose' | 'frozen'>;
  readonly round: Only<'round', 'ending'>;
  readonly roster: Only<'roster', 'find'>;
  readonly frames: Only<
    'frames',
    'present' | 'waiting' | 'outermost' | 'setOutermost' | 'suspend' | 'resume'
  >;
  readonly actions: Only<'actions', 'inner' | 'close'>;
  readonly queue: Only<
    'queue',
    'agenda' | 'followUps' | 'hold' | 'openLevel' | 'closeLevel' | 'dropLevel' | 'admitOrDrop'
  >;
  readonly requests: Only<
    'requests',
    'lastId' | 'ask' | 'describe' | 'answerChoice' | 'closeAll' | 'dropShelved'
  >;
  readonly guard: Only<'guard', 'noteWork' | 'weigh'>;
  readonly journal: Only<'journal', 'featCues' | 'emit' | 'countMoment'>;
  readonly barriers: Only<'barriers', 'bar' | 'noteSide'>;
  readonly calls: Only<'calls', 'rule' | 'attempt'>;
  readonly scoreCtx: ScoreContext;
  /** A copy of the battle as it is now, without its events. */
  checkpoint(): Snapshot;
}
