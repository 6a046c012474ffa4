import { report } from '../model/calls.js';
import { isId, need, needCount, needKeys, needOneOf } from '../model/checks.js';
import { copyLoosely } from '../model/data.js';
import { HOOKS } from '../model/define-rules.js';
import { emit } from '../model/emit.js';
import { LimitError } from '../model/errors.js';
import type { EndReason } from '../model/events.js';
import type { Effect, EffectId, EffectSpec } from '../model/game.js';
import {
  byId,
  type Actor,
  type BattleRecord,
  type EffectRecord,
  type Turn,
} from '../model/record.js';
import { runHook } from './hooks.js';

export const MOMENTS = ['turnStart', 'turnEnd', 'roundEnd'] as const;

export function addEffect(b: BattleRecord, spec: EffectSpec): EffectId {
  needKeys('An effect', spec, ['kind', 'on', 'source', 'data', 'until', 'endsWithSource']);
  const { kind, on, until, endsWithSource } = spec;
  const source = spec.source ?? (endsWithSource ? b.ctx.actor : undefined);
  if (!b.rules.effects.has(kind))
    needOneOf('The kind of an effect', kind, [...b.rules.effects.keys()]);
  need(isId(on), 'The `on` of an effect', 'an actor id', on);
  if (until) {
    needKeys('until', until, ['at', 'of', 'count']);
    needOneOf('until.at', until.at, MOMENTS);
    needCount('until.count', until.count ?? 1, 1);
  }
  const effect: Effect = { id: ++b.lastEffect as EffectId, kind, on };
  if (source !== undefined) effect.source = source;
  if (spec.data !== undefined) effect.data = copyLoosely(spec.data);
  if (until) effect.until = { at: until.at, of: until.of ?? on, count: until.count ?? 1 };
  if (endsWithSource) effect.endsWithSource = true;
  if (b.byId.has(on) && (!endsWithSource || b.byId.has(source!))) {
    linkEffect(b, effect, b.lastTurn);
    emit(b, 'effectAdded', b.hears.effectAdded ? { effect: copyLoosely(effect) } : undefined);
  }
  return effect.id;
}

/** Files an effect under all that can concern it, so that nothing ever searches every effect. */
export function linkEffect(b: BattleRecord, effect: Effect, since: number): void {
  const rules = b.rules.effects.get(effect.kind)!;
  const bearer = b.byId.get(effect.on)!;
  const record: EffectRecord = { id: effect.id, effect, rules, bearer, since, homes: [] };
  b.effects.set(effect.id, record);
  file(record, (bearer.effects ??= new Set()));
  for (const name of HOOKS) {
    if (rules[name] && (rules.scope === 'all' || name.startsWith('round')))
      file(record, hooked(b, name));
  }
  if (effect.endsWithSource) file(record, (b.byId.get(effect.source!)!.watchers ??= new Set()));
  if (effect.until) {
    const counted = effect.until.at !== 'roundEnd' && b.byId.get(effect.until.of!);
    if (counted) file(record, (counted.watchers ??= new Set()));
    else countRounds(b, record);
  }
}

function file(record: EffectRecord, home: Set<EffectRecord>): void {
  record.homes.push(home.add(record));
}

function hooked(b: BattleRecord, name: string): Set<EffectRecord> {
  b.hooked ??= new Map();
  if (!b.hooked.has(name)) b.hooked.set(name, new Set());
  return b.hooked.get(name)!;
}

function countRounds(b: BattleRecord, record: EffectRecord): void {
  record.effect.until!.at = 'roundEnd';
  file(record, hooked(b, 'timer'));
}

export function countTurn(b: BattleRecord, turn: Turn, at: 'turnStart' | 'turnEnd'): void {
  const { watchers, id } = turn.actor;
  if (!watchers?.size) return;
  const counts = ({ effect: { until }, since }: EffectRecord) =>
    until?.at === at && until.of === id && turn.serial > since;
  countDown(b, [...watchers].filter(counts));
}

/** Effects newer than `lastEffect` came from this round's end, which is not theirs to count. */
export function countRound(b: BattleRecord, lastEffect: number): void {
  const timers = b.hooked?.get('timer');
  if (timers) countDown(b, [...timers].filter(({ id }) => id <= lastEffect).sort(byId));
}

function countDown(b: BattleRecord, records: EffectRecord[]): void {
  endEffects(
    b,
    records.filter(({ effect }) => --effect.until!.count! <= 0),
    'expired',
  );
}

/** Ends what an actor bore or upheld. What only counted its turns counts round ends from now on. */
export function releaseEffects(b: BattleRecord, actor: Actor): void {
  const ending = new Set(actor.effects);
  for (const record of actor.watchers ?? []) {
    const { endsWithSource, source } = record.effect;
    if (endsWithSource && source === actor.id) ending.add(record);
    else if (!ending.has(record)) countRounds(b, record);
  }
  endEffects(b, [...ending].sort(byId), 'left');
}

export function endEffects(b: BattleRecord, records: EffectRecord[], reason: EndReason): void {
  if (!records.length) return;
  // An `expire` may end more effects. Only the outermost call runs them, so the stack stays flat.
  const outermost = !b.expiring;
  const due = (b.expiring ??= []);
  for (const record of records) {
    b.effects.delete(record.id);
    for (const home of record.homes) home.delete(record);
    emit(
      b,
      'effectEnded',
      b.hears.effectEnded ? { effect: copyLoosely(record.effect), reason } : undefined,
    );
    if (record.rules.expire) due.push(record);
  }
  if (!outermost) return;
  const known = b.lastEffect;
  let fresh = 0;
  for (const { id, effect, rules, bearer } of due) {
    const name = `effects.${effect.kind}.expire`;
    if (id > known && ++fresh > b.rules.steps) {
      report(b, new LimitError(b.round, [], [name], b.rules.steps));
      break;
    }
    runHook(b, name, bearer, () => rules.expire!(b.ctx, effect));
  }
  b.expiring = undefined;
}
