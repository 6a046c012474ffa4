import type { Snapshot } from '../format/current.js';
import type { Strategy } from '../order/strategy.js';
import { seedGenerator, type Generator128 } from '../random/rng.js';
import { CORRECTIONS, type Correction } from '../rules/corrections.js';
import type { Rulebook } from '../rules/rulebook.js';
import type { AllParts } from './all-parts.js';
import type { BeatsOrder } from './by-beats.js';
import type { LineupOrder } from './by-lineup.js';
import { FullContext } from './context/full.js';
import { Reads, ReadsAndDice } from './context/reads.js';
import { copySnapshot, snapshot } from './copy/snapshot.js';
import { Actions } from './core/actions/actions.js';
import { Queue } from './core/actions/queue.js';
import { Barriers } from './core/barriers.js';
import { Calls } from './core/calls.js';
import { Dice } from './core/dice.js';
import { Effects } from './core/effects/effects.js';
import { HookRunner } from './core/effects/hooks.js';
import { Frames } from './core/frames.js';
import { Guard } from './core/guard.js';
import { Journal } from './core/journal.js';
import type { Observers } from './core/observers.js';
import { Planning } from './core/planning/planning.js';
import { Requests } from './core/requests/requests.js';
import { Roster } from './core/roster.js';
import { Round } from './core/round.js';
import type { PoolsSlot } from './core/slots.js';
import { Spares } from './core/spares.js';
import { Stages } from './core/stages.js';
import { Turns } from './core/turns/turns.js';
import type { Beats } from './features/beats.js';
import { FogPart } from './features/fog/fog.js';
import { needsNotices, Notices } from './features/notices/notices.js';
import { Resources } from './features/resources.js';
import { Triggers } from './features/triggers.js';
import { Waits } from './features/waits/waits.js';

/**
 * Wires a battle's parts together. Only code that builds a battle holds this, since nothing on it
 * is sealed. The rest sees it as `Parts`, `AllParts` or a feature's host.
 */
export class Machine implements AllParts {
  readonly round: Round;
  readonly stages: Stages | undefined;
  readonly beats: Beats | undefined;
  readonly pools: PoolsSlot | undefined;
  readonly fog: FogPart | undefined;
  readonly resources: Resources | undefined;
  readonly roster: Roster = new Roster(this);
  readonly turns: Turns = new Turns(this);
  readonly planning: Planning = new Planning(this);
  readonly queue: Queue = new Queue(this);
  readonly frames = new Frames();
  readonly actions: Actions = new Actions(this);
  readonly waits: Waits = new Waits(this);
  readonly requests: Requests = new Requests(this);
  readonly effects: Effects = new Effects(this);
  readonly hooks: HookRunner = new HookRunner(this);
  readonly triggers: Triggers = new Triggers(this);
  readonly notices: Notices | undefined;
  readonly guard: Guard = new Guard(this);
  readonly journal: Journal = new Journal(this);
  readonly barriers = new Barriers(this.journal);
  readonly spares = new Spares();
  observers: Observers | undefined = undefined;

  // A forecast puts stricter ones in the place of these.
  calls: Calls = new Calls(this);
  dice: Dice;
  ctx: FullContext = new FullContext(this);
  scoreCtx: ReadsAndDice = new ReadsAndDice(this);
  queryCtx: Reads = new Reads(this);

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
    this.beats = orderNamed<BeatsOrder>(rules, 'byBeats')?.makeBeats(this);
    this.pools = orderNamed<LineupOrder>(rules, 'byLineup')?.makePools(this);
    this.resources = rules.resources && new Resources(this, rules.resources);
    this.fog = rules.fog && new FogPart(this);
  }

  corrects(correction: Correction): boolean {
    return this.corrections.includes(correction);
  }

  checkpoint(): Snapshot {
    const now = snapshot(this);
    now.parts.events = [];
    now.parts.heard = 0;
    return copySnapshot(now, this.rules);
  }
}

const orderNamed = <T extends Strategy>(rules: Rulebook, name: T['name']) =>
  (rules.stages ?? [rules.pass]).find(({ order }) => order.name === name)?.order as T | undefined;

/** A new battle, with these actors in it. */
export function startMachine(
  rules: Rulebook,
  state: unknown,
  actors: readonly unknown[],
  seed: number | string,
): Machine {
  rules.frozen?.freezeIn(state);
  const m = new Machine(rules, state, seedGenerator(seed));
  m.stages?.openOrders();
  m.roster.start([...actors]);
  m.journal.clear();
  m.fog?.begin();
  return m;
}
