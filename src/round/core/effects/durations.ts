import { need, needCount, needKeys, needOneOf } from '../../../data/checks.js';
import type { Id, Until } from '../../../model/game.js';
import { UNTIL_MOMENTS } from '../../../rules/rulebook.js';
import type { Parts } from '../parts.js';
import { byId, type Actor, type EffectRecord, type Turn } from '../records.js';
import type { Own } from '../sealed.js';

export type Groups<Key> = Map<Key, Set<EffectRecord>>;

/** A duration that starts now, with its defaults filled in, and the turn number from which it counts. */
export function startDuration(m: Parts, until: Until, bearer: Id): { until: Until; since: number } {
  const { turns, stages } = m;
  needKeys('until', until, ['at', 'of', 'count', 'stage']);
  const { stage } = until;
  need(
    stages || (until.at !== 'stageEnd' && stage === undefined),
    'Without stages, until',
    'free of them',
    stage ?? until.at,
  );
  if (stage !== undefined)
    needOneOf(
      'until.stage',
      stage,
      stages!.list.map(({ name }) => name!),
    );
  const at = needOneOf('until.at', until.at, UNTIL_MOMENTS);
  const count = needCount('until.count', until.count ?? 1, at === 'turnEnd' ? 0 : 1);
  const running = count ? undefined : runningTurn(m, until.of);
  return {
    until: {
      at,
      of: until.of ?? running?.actor.id ?? bearer,
      count,
      ...(stage !== undefined && { stage }),
    },
    since: running?.serial ?? turns.lastSerial,
  };
}

/** The turn that an actor, or else anyone, is taking. The active one comes first, and is nearly always it. */
function runningTurn(
  { turns: { active, open, parked } }: Parts,
  id: Id | undefined,
): Turn | undefined {
  const isMeant = ({ actor }: Turn) => (id ?? actor.id) === actor.id;
  return active && isMeant(active)
    ? active
    : [...open.toArray(), ...parked.toArray()].find(isMeant);
}

/** Files effects under the turns and rounds that they count, and says which have run out. */
export class Durations {
  private countingRounds: Set<EffectRecord> | undefined = undefined;
  private countingStages: Set<EffectRecord> | undefined = undefined;
  /** Those that end with a turn, by its number, which is their `since`. */
  private forOneTurn: Groups<number> | undefined = undefined;
  /** Those that began or were refreshed in the end hooks of this round or stage. That end is not theirs to count. */
  private tooNew: Set<EffectRecord> | undefined = undefined;

  constructor(private readonly m: Parts) {}

  file(record: EffectRecord): void {
    const { until } = record.effect;
    if (!until) return;
    this.tooNew?.add(record);
    if (until.count === 0)
      fileUnder(record, (this.forOneTurn ??= new Map() as Groups<number>), record.since);
    if (until.at === 'stageEnd') return file(record, (this.countingStages ??= new Set()));
    const counted = until.at !== 'roundEnd' && this.m.roster.find(until.of!);
    if (counted) fileAsDependent(record, counted);
    else this.countRoundsFor(record);
  }

  /** The actor whose turns it counted is not there, so it counts round ends. */
  countRoundsFor(record: EffectRecord): void {
    record.effect.until!.at = 'roundEnd';
    file(record, (this.countingRounds ??= new Set()));
  }

  countTurn(
    { actor, serial }: { actor: Actor; serial: number },
    at: 'turnStart' | 'turnEnd',
  ): EffectRecord[] {
    const counts = ({ effect: { until }, since }: EffectRecord) =>
      until?.at === at && until.of === actor.id && serial > since && this.isItsStage(until);
    return countDown([...(actor.dependentEffects ?? [])].filter(counts));
  }

  endingWith(turn: Turn): EffectRecord[] {
    return [...(this.forOneTurn?.get(turn.serial) ?? [])].sort(byId);
  }

  /** Every turn so far has ended. */
  forgetTurns(): void {
    this.forOneTurn = undefined;
  }

  /** Runs the end hooks of a round or a stage, and counts that end. */
  countEnd(of: 'round' | 'stage', runHooks: () => void): EffectRecord[] {
    const tooNew = (this.tooNew = new Set());
    runHooks();
    this.tooNew = undefined;
    const counting = [...((of === 'round' ? this.countingRounds : this.countingStages) ?? [])];
    return countDown(
      counting.filter(
        (record) =>
          !tooNew.has(record) && (of === 'round' || this.isItsStage(record.effect.until!)),
      ),
    );
  }

  private isItsStage({ stage }: Until): boolean {
    return stage === undefined || stage === this.m.round.stage.name;
  }
}

const countDown = (records: EffectRecord[]) =>
  records.sort(byId).filter(({ effect }) => --effect.until!.count! <= 0);

export function fileUnder<Key>(record: EffectRecord, groups: Groups<Key>, key: Key): void {
  if (!groups.has(key)) groups.set(key, new Set());
  file(record, groups.get(key)!);
}

export function file(record: EffectRecord, set: Set<EffectRecord>): void {
  record.filedIn.push(set.add(record));
}

export function fileAsDependent(record: EffectRecord, on: Own<Actor, 'dependentEffects'>): void {
  file(record, (on.dependentEffects ??= new Set()));
}
