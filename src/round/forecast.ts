import { copyLoosely } from '../data/deep-copy.js';
import type { SavedParts } from '../format/current.js';
import { LimitError, RuleError } from '../model/errors.js';
import type { Action, Id } from '../model/game.js';
import type { ForecastEntry } from '../model/views.js';
import { free } from '../planning/free.js';
import type { FeatRecord, Rulebook, StageRecord } from '../rules/rulebook.js';
import type { AllParts } from './all-parts.js';
import { ReadsAndDice } from './context/reads.js';
import { readParts } from './copy/read.js';
import { Writer } from './copy/write.js';
import { Calls } from './core/calls.js';
import { Dice, Unforeseeable } from './core/dice.js';
import type { RuleKind } from './core/observers.js';
import type { Actor } from './core/records.js';
import { advance } from './core/step.js';
import type { Machine } from './machine.js';

/** After this many rounds in a row without a turn, none is taken to be coming. */
const EMPTY_ROUNDS = 10_000;

/**
 * Plays a copy of the battle in which feats and hooks do nothing. The real machine and order thus
 * make the forecast, and it cannot drift from what they later do.
 */
export function forecast(real: AllParts, count: number): ForecastEntry[] {
  if (real.round.ending) return [];
  const m = readParts(
    inert(real.rules),
    withTurnsOnly(new Writer(real).parts()),
    real.state,
    (value) => copyLoosely(value, real.rules.frozen),
  );
  m.dice = new NoDice(m.dice.generator, m.barriers);
  m.calls = new CallsThatThrow(m);
  const entries: ForecastEntry[] = [];
  try {
    playAhead(real, m, entries, count);
  } catch (error) {
    // A rule reached for dice or for declarations not yet made, or else has a fault of its own.
    if (!(
      error instanceof RuleError ||
      error instanceof LimitError ||
      error instanceof Unforeseeable
    ))
      throw error;
  }
  return entries.slice(0, count);
}

function playAhead(real: AllParts, m: Machine, entries: ForecastEntry[], count: number): void {
  const { round, journal } = m;
  const { mode, phase } = real.round;
  const add = (entry: Pick<ForecastEntry, 'actor' | 'action'>) =>
    entries.push({
      ...entry,
      round: round.number,
      time: round.time,
      ...(m.stages?.current && { stage: round.stage.name! }),
    });
  const hideDeclarations = () => (m.scoreCtx = m.queryCtx = new WithoutDeclarations(m));

  for (const { actor } of m.turns.open) if (!actor.gone) add({ actor: actor.id });
  if (mode.secret && ((phase === 'idle' && !m.stages) || phase === 'planning')) hideDeclarations();
  if (phase === 'planning') round.endPlanning(mode);

  const scheduled = new Set(m.queue.scheduled.toArray().map(({ id }) => id));
  const givesUp = () => round.number >= (entries.at(-1)?.round ?? real.round.number) + EMPTY_ROUNDS;
  while (entries.length < count && m.roster.list.size && !givesUp()) {
    if (!advance(m) || journal.error) return;
    for (const event of journal.events) {
      if (event.type === 'turnStart' || event.type === 'turnResumed') add({ actor: event.actor });
      else if (event.type === 'actionStart' && scheduled.has(event.id)) {
        add({ actor: event.actor, action: event.action });
      } else if (event.type === 'stageEnd') hideDeclarations();
      else if (event.type === 'roundEnd' && (mode.betweenRounds || mode.secret)) hideDeclarations();
    }
    journal.clear();
  }
}

/** Leaves out all that is playing or waiting for input, and opens running turns, the active one first. */
function withTurnsOnly(parts: SavedParts): SavedParts {
  const running = [...parts.open, ...parts.parked].filter((turn) => turn.stage !== 'plan');
  const unasked = (turns: SavedParts['turns']) => turns.map((turn) => ({ ...turn, request: 0 }));
  return {
    ...parts,
    turns: unasked(parts.turns),
    open: unasked(running.sort((x, y) => +y.active - +x.active)),
    parked: [],
    current: undefined,
    beat: undefined,
    ready: undefined,
    agenda: [],
    spawned: [],
    urgent: [],
    events: [],
  };
}

/** Effects keep their durations and modifiers, since a score or a speed may read them. */
function inert(rules: Rulebook): Rulebook {
  const feats = new Map<string, FeatRecord>();
  for (const { name, targeted, outlivesActor } of rules.feats.values()) {
    feats.set(name, {
      name,
      targeted,
      outlivesActor,
      waits: false,
      cost: 0,
      run() {},
      runsStraight: false,
      goesUnheard: false,
    });
  }
  const effects = new Map(
    [...rules.effects].map(([kind, { scope, layer, modify }]) => [kind, { scope, layer, modify }]),
  );
  return {
    ...rules,
    feats,
    effects,
    pass: { ...rules.pass, planning: free },
    stages: rules.stages?.map(inertStage),
    hooks: {},
    ai: undefined,
    fog: undefined,
    effectOrder: undefined,
    deck: undefined,
  };
}

function inertStage(stage: StageRecord): StageRecord {
  const when = () => {
    throw new Unforeseeable('whether a stage takes place, or what is declared in it');
  };
  const isOpen = stage.when || stage.planning.secret;
  return { ...stage, planning: free, when: isOpen ? when : undefined, again: stage.again && when };
}

class NoDice extends Dice {
  override drawLot(): undefined {}

  protected override draw(): never {
    throw new Unforeseeable('the dice');
  }
}

/** The copy is thrown away at the first error, so no step needs to finish. */
class CallsThatThrow extends Calls {
  override attempt<T>(
    kind: RuleKind,
    rule: string,
    actor: Actor | undefined,
    action: Action | undefined,
    run: () => T,
  ): T {
    return this.call(kind, rule, actor, action, run);
  }
}

/** For a round whose declarations are still to be made. */
class WithoutDeclarations extends ReadsAndDice {
  override queued(_id: Id): never {
    throw new Unforeseeable('what will be declared');
  }

  override budget(id: Id): never {
    return this.queued(id);
  }

  override resource(id: Id): never {
    return this.queued(id);
  }

  override deck(id: Id): never {
    return this.queued(id);
  }
}
