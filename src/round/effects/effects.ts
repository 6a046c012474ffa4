import { isId, need, needCount, needKeys, needOneOf } from '../../data/checks.js';
import { copyLoosely } from '../../data/deep-copy.js';
import { LimitError } from '../../model/errors.js';
import type { EndReason } from '../../model/events.js';
import type { Effect, EffectId, EffectSpec } from '../../model/game.js';
import {
  DEFAULT_STEPS,
  HOOKS,
  isRoundHook,
  UNTIL_MOMENTS,
  type HookName,
} from '../../rules/rulebook.js';
import { ITEM_WEIGHT, SAFE_DEPTH } from '../guard.js';
import type { Machine } from '../machine.js';
import { byId, type Actor, type EffectRecord, type Turn } from '../records.js';
import { runHook } from './hooks.js';

/** The effects in force. Each is filed under all that can concern it, so nothing searches them all. */
export class Effects {
  /** Oldest first. */
  readonly byId = new Map<number, EffectRecord>();
  lastId = 0;
  /** Effects that hear a hook whoever it runs for. */
  private hearingAll: Map<HookName, Set<EffectRecord>> | undefined = undefined;
  private countingRounds: Set<EffectRecord> | undefined = undefined;
  /** Ended effects whose `expire` is due. Set while they are being run. */
  private expiring: EffectRecord[] | undefined = undefined;

  constructor(private readonly m: Machine) {}

  get any(): boolean {
    return this.byId.size > 0;
  }

  add(spec: EffectSpec): EffectId {
    const { rules, roster, journal, turns, guard, ctx } = this.m;
    needKeys('An effect', spec, ['kind', 'on', 'source', 'data', 'until', 'endsWithSource']);
    const { kind, on, until, endsWithSource } = spec;
    const source = spec.source ?? (endsWithSource ? ctx.actor : undefined);
    if (!rules.effects.has(kind))
      needOneOf('The kind of an effect', kind, [...rules.effects.keys()]);
    need(isId(on), 'The `on` of an effect', 'an actor id', on);
    if (until) {
      needKeys('until', until, ['at', 'of', 'count']);
      needOneOf('until.at', until.at, UNTIL_MOMENTS);
      needCount('until.count', until.count ?? 1, 1);
    }
    const effect: Effect = { id: ++this.lastId as EffectId, kind, on };
    if (source !== undefined) effect.source = source;
    if (spec.data !== undefined) effect.data = copyLoosely(spec.data);
    if (until) effect.until = { at: until.at, of: until.of ?? on, count: until.count ?? 1 };
    if (endsWithSource) effect.endsWithSource = true;
    if (roster.find(on) && (!endsWithSource || roster.find(source!))) {
      this.link(effect, turns.lastSerial);
      guard.weigh(ITEM_WEIGHT);
      guard.weighCrowd(roster.find(on)!.effects!.size);
      journal.emit(
        'effectAdded',
        journal.wanted.effectAdded ? { effect: copyLoosely(effect) } : undefined,
      );
    }
    return effect.id;
  }

  /** Puts an effect in force, and tells nobody. */
  link(effect: Effect, since: number): void {
    const { roster } = this.m;
    const rules = this.m.rules.effects.get(effect.kind)!;
    const bearer = roster.find(effect.on)!;
    const record: EffectRecord = { id: effect.id, effect, rules, bearer, since, filedIn: [] };
    this.byId.set(effect.id, record);
    file(record, (bearer.effects ??= new Set()));
    for (const name of HOOKS) {
      if (rules[name] && (rules.scope === 'all' || isRoundHook(name)))
        file(record, this.hearersOf(name));
    }
    if (effect.endsWithSource)
      file(record, (roster.find(effect.source!)!.dependentEffects ??= new Set()));
    if (!effect.until) return;
    const counted = effect.until.at !== 'roundEnd' && roster.find(effect.until.of!);
    if (counted) file(record, (counted.dependentEffects ??= new Set()));
    else this.countRoundsFor(record);
  }

  remove(id: number): boolean {
    const record = this.byId.get(id);
    if (record) this.end([record], 'removed');
    return !!record;
  }

  /** The effects that hear a hook for an actor, oldest first. */
  hearing(name: HookName, actor: Actor | undefined): EffectRecord[] {
    const records = [...(this.hearingAll?.get(name) ?? [])];
    for (const record of actor?.effects ?? []) {
      if (record.rules[name] && record.rules.scope !== 'all') records.push(record);
    }
    return records.sort(byId);
  }

  countTurn(turn: Turn, at: 'turnStart' | 'turnEnd'): void {
    const { dependentEffects, id } = turn.actor;
    if (!dependentEffects?.size) return;
    const counts = ({ effect: { until }, since }: EffectRecord) =>
      until?.at === at && until.of === id && turn.serial > since;
    this.countDown([...dependentEffects].filter(counts));
  }

  /** Effects newer than `lastId` came from this round's end, which is not theirs to count. */
  countRound(lastId: number): void {
    if (!this.countingRounds) return;
    this.countDown([...this.countingRounds].filter(({ id }) => id <= lastId).sort(byId));
  }

  /** Ends what an actor bore or upheld. What only counted its turns counts round ends from now on. */
  release(actor: Actor): void {
    if (!actor.effects && !actor.dependentEffects) return;
    const ending = new Set(actor.effects);
    for (const record of actor.dependentEffects ?? []) {
      const { endsWithSource, source } = record.effect;
      if (endsWithSource && source === actor.id) ending.add(record);
      else if (!ending.has(record)) this.countRoundsFor(record);
    }
    this.end([...ending].sort(byId), 'left');
  }

  private hearersOf(name: HookName): Set<EffectRecord> {
    this.hearingAll ??= new Map();
    if (!this.hearingAll.has(name)) this.hearingAll.set(name, new Set());
    return this.hearingAll.get(name)!;
  }

  private countRoundsFor(record: EffectRecord): void {
    record.effect.until!.at = 'roundEnd';
    file(record, (this.countingRounds ??= new Set()));
  }

  private countDown(records: EffectRecord[]): void {
    const expired = records.filter(({ effect }) => --effect.until!.count! <= 0);
    this.end(expired, 'expired');
  }

  private end(records: EffectRecord[], reason: EndReason): void {
    if (!records.length) return;
    const { journal } = this.m;
    // An `expire` may end more effects. Only the outermost call runs them, so the stack stays flat.
    const outermost = !this.expiring;
    const due = (this.expiring ??= []);
    for (const record of records) {
      this.byId.delete(record.id);
      for (const set of record.filedIn) set.delete(record);
      const fields = journal.wanted.effectEnded
        ? { effect: copyLoosely(record.effect), reason }
        : undefined;
      journal.emit('effectEnded', fields);
      if (record.rules.expire) due.push(record);
    }
    if (!outermost) return;
    this.expire(due);
    this.expiring = undefined;
  }

  /** `due` grows while this runs, and would for ever if effects renewed themselves as they end. */
  private expire(due: EffectRecord[]): void {
    const { m, lastId } = this;
    const mostAdded = m.corrects('heavyLoops')
      ? Math.max(m.rules.steps, DEFAULT_STEPS) + 1
      : Infinity;
    let renewals = 0;
    for (const { id, effect, rules, bearer } of due) {
      const name = `effects.${effect.kind}.expire`;
      // Each renewal may add many, which would fill the memory before the count is up.
      const isTooHeavy = renewals > SAFE_DEPTH && this.lastId - lastId > mostAdded;
      if (id > lastId && (++renewals > m.rules.steps || isTooHeavy)) {
        return m.journal.report(new LimitError(m.round.number, [], [name], m.rules.steps));
      }
      runHook(m, name, bearer, () => rules.expire!(m.ctx, effect));
    }
  }
}

function file(record: EffectRecord, set: Set<EffectRecord>): void {
  record.filedIn.push(set.add(record));
}
