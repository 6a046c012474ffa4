import { need, needCount, needKeys, needOneOf } from '../../data/checks.js';
import type { Id, Until } from '../../model/game.js';
import { UNTIL_MOMENTS } from '../../rules/rulebook.js';
import type { Machine } from '../machine.js';
import { byId, type Actor, type EffectRecord, type Turn } from '../records.js';

/** A duration that starts now, with its defaults filled in, and the turn number from which it counts. */
export function startDuration(
  { turns, stages }: Machine,
  until: Until,
  bearer: Id,
): { until: Until; since: number } {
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
  const isMeant = (turn: Turn | undefined) => turn && (until.of ?? turn.actor.id) === turn.actor.id;
  const running = count ? undefined : [turns.active, ...turns.open, ...turns.parked].find(isMeant);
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

/** Files effects under the turns and rounds that they count, and says which have run out. */
export class Durations {
  private countingRounds: Set<EffectRecord> | undefined = undefined;
  private countingStages: Set<EffectRecord> | undefined = undefined;
  /** Those that end with the turn whose number is their `since`. */
  private forOneTurn: Set<EffectRecord> | undefined = undefined;
  /** Those that began or were refreshed in the end hooks of this round or stage. That end is not theirs to count. */
  private tooNew: Set<EffectRecord> | undefined = undefined;

  constructor(private readonly m: Machine) {}

  file(record: EffectRecord): void {
    const { until } = record.effect;
    if (!until) return;
    this.tooNew?.add(record);
    if (until.count === 0) file(record, (this.forOneTurn ??= new Set()));
    if (until.at === 'stageEnd') return file(record, (this.countingStages ??= new Set()));
    const counted = until.at !== 'roundEnd' && this.m.roster.find(until.of!);
    if (counted) file(record, (counted.dependentEffects ??= new Set()));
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
    return [...(this.forOneTurn ?? [])].filter(({ since }) => since === turn.serial).sort(byId);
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

export function file(record: EffectRecord, set: Set<EffectRecord>): void {
  record.filedIn.push(set.add(record));
}
