import type { Generator128 } from '../random/rng.js';
import { CORRECTIONS, type Correction } from '../rules/corrections.js';
import type { Rulebook } from '../rules/rulebook.js';
import { Actions } from './actions/actions.js';
import { Queue } from './actions/queue.js';
import { Barriers } from './barriers.js';
import { Beats } from './beats/beats.js';
import { Calls } from './calls.js';
import { FullContext } from './context/full.js';
import { Reads, ReadsAndDice } from './context/reads.js';
import { Dice } from './dice.js';
import { Effects } from './effects/effects.js';
import { Triggers } from './effects/triggers.js';
import { FogPart } from './fog/fog.js';
import { Guard } from './guard.js';
import { Journal } from './journal.js';
import { needsNotices, Notices } from './notices/notices.js';
import { Planning } from './planning/planning.js';
import { Requests } from './requests/requests.js';
import { Roster } from './roster.js';
import { Round } from './round.js';
import { Spares } from './spares.js';
import { Stages } from './stages.js';
import type { EditWatcher } from './turns/edit-watcher.js';
import { Turns } from './turns/turns.js';
import { Waits } from './waits/waits.js';

/**
 * The whole of a battle: its parts, wired together. Each part owns its data. Any part may read
 * another's, but changes it only through that part's methods.
 */
export class Machine {
  readonly round: Round;
  /** Only for rules that have stages. */
  readonly stages: Stages | undefined;
  /** Only for rules that have `byBeats`. */
  readonly beats: Beats | undefined;
  /** Only for rules that have `fog`. */
  readonly fog: FogPart | undefined;
  readonly roster = new Roster(this);
  readonly turns = new Turns(this);
  readonly planning = new Planning(this);
  readonly queue = new Queue(this);
  readonly actions = new Actions(this);
  readonly waits = new Waits(this);
  readonly requests = new Requests(this);
  readonly effects = new Effects(this);
  readonly triggers = new Triggers(this);
  /** Only for rules that ask for them. */
  readonly notices: Notices | undefined;
  readonly guard = new Guard(this);
  readonly journal: Journal = new Journal(this);
  readonly barriers = new Barriers(this.journal);
  readonly spares = new Spares();
  /** Only while an inspector is mounted. No copy of the battle has it. */
  editWatcher: EditWatcher | undefined = undefined;

  // A forecast puts stricter ones in the place of these.
  calls: Calls = new Calls(this);
  dice: Dice;
  /** What feats and hooks, an order's rules, and queries get as `ctx`. */
  ctx = new FullContext(this);
  scoreCtx = new ReadsAndDice(this);
  queryCtx = new Reads(this);

  constructor(
    readonly rules: Rulebook,
    readonly state: unknown,
    generator: Generator128,
    readonly corrections: readonly Correction[] = CORRECTIONS,
    savedOrder?: unknown,
  ) {
    this.dice = new Dice(generator, this.barriers);
    this.notices = needsNotices(rules) ? new Notices(this) : undefined;
    this.round = new Round(this, savedOrder);
    this.stages = rules.stages && new Stages(this, rules.stages);
    const hasBeats = (rules.stages ?? [rules.pass]).some(({ order }) => order.name === 'byBeats');
    this.beats = hasBeats ? new Beats(this) : undefined;
    this.fog = rules.fog && new FogPart(this);
  }

  corrects(correction: Correction): boolean {
    return this.corrections.includes(correction);
  }
}
