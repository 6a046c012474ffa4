import type { Context, QueryContext, ScoreContext } from '../../model/context.js';
import type { Correction } from '../../rules/corrections.js';
import type { Rulebook } from '../../rules/rulebook.js';
import type { Actions } from './actions/actions.js';
import type { Queue } from './actions/queue.js';
import type { Barriers } from './barriers.js';
import type { Calls } from './calls.js';
import type { Dice } from './dice.js';
import type { Effects } from './effects/effects.js';
import type { HookRunner } from './effects/hooks.js';
import type { Frames } from './frames.js';
import type { Guard } from './guard.js';
import type { Journal } from './journal.js';
import type { Observers } from './observers.js';
import type { Planning } from './planning/planning.js';
import type { Requests } from './requests/requests.js';
import type { Roster } from './roster.js';
import type { Round } from './round.js';
import type { Sealed } from './sealed.js';
import type {
  BeatsSlot,
  FogSlot,
  NoticesSlot,
  PoolsSlot,
  ResourcesSlot,
  WaitsSlot,
} from './slots.js';
import type { Spares } from './spares.js';
import type { Stages } from './stages.js';
import type { Turns } from './turns/turns.js';

/**
 * The core of a battle, as one of its parts sees the others. The architecture guide says what each
 * one owns.
 */
export interface Parts {
  readonly rules: Rulebook;
  readonly state: unknown;
  corrects(correction: Correction): boolean;

  readonly round: Sealed<Round>;
  /** Only for rules that have stages. */
  readonly stages: Sealed<Stages> | undefined;
  readonly roster: Sealed<Roster>;
  readonly turns: Sealed<Turns>;
  readonly planning: Sealed<Planning>;
  readonly queue: Sealed<Queue>;
  readonly frames: Sealed<Frames>;
  readonly actions: Sealed<Actions>;
  readonly requests: Sealed<Requests>;
  readonly effects: Sealed<Effects>;
  readonly hooks: Sealed<HookRunner>;
  readonly guard: Sealed<Guard>;
  readonly journal: Sealed<Journal>;
  readonly barriers: Sealed<Barriers>;
  readonly spares: Sealed<Spares>;
  readonly calls: Sealed<Calls>;
  readonly dice: Sealed<Dice>;
  /** Only while something watches the rules. No copy of the battle has any. */
  readonly observers: Observers | undefined;

  /** What feats and hooks, an order's rules, and queries get as `ctx`. */
  readonly ctx: Context;
  readonly scoreCtx: ScoreContext;
  readonly queryCtx: QueryContext;

  readonly waits: WaitsSlot;
  // Each of these is there only if the rules use it.
  readonly beats: BeatsSlot | undefined;
  readonly pools: PoolsSlot | undefined;
  readonly notices: NoticesSlot | undefined;
  readonly fog: FogSlot | undefined;
  readonly resources: ResourcesSlot | undefined;
}

/** Some members of one part, for a feature's host. */
export type Only<Name extends keyof Parts, Member extends keyof Parts[Name]> = Pick<
  Parts[Name],
  Member
>;
