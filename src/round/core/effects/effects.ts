import { isId, isObject, need, needKeys, needOneOf } from '../../../data/checks.js';
import { copyLoosely } from '../../../data/deep-copy.js';
import { LimitError } from '../../../model/errors.js';
import type { EndReason } from '../../../model/events.js';
import type { Effect, EffectId, EffectSpec, Id, Until } from '../../../model/game.js';
import type { EffectRules } from '../../../model/rules.js';
import type { Carried } from '../../../model/saves.js';
import { HOOKS, isRoundHook, stepsOrDefault, type HookName } from '../../../rules/rulebook.js';
import { ITEM_WEIGHT, SAFE_DEPTH } from '../guard.js';
import type { Parts } from '../parts.js';
import { byId, type Actor, type EffectRecord, type Hearers, type Turn } from '../records.js';
import type { Own } from '../sealed.js';
import {
  Durations,
  file,
  fileAsDependent,
  fileUnder,
  startDuration,
  type Groups,
} from './durations.js';

type Bearer = Own<Actor, 'effects' | 'hearers'>;

/** The effects in force. Each is filed under all that can concern it, so nothing searches them all. */
export class Effects {
  /** Oldest first. */
  readonly byId = new Map<number, EffectRecord>();
  lastId = 0;
  /** Rises whenever durations may have been counted. All else that changes an effect is a rule. */
  revision = 0;
  /** Effects that hear a hook when it runs for others, by hook. */
  private hearingOthers: Hearers | undefined = undefined;
  /** Effects with triggers or modifiers, by bearer and kind. Those that apply to others are under none. */
  private byKind: Map<Actor | undefined, Groups<EffectRules>> | undefined = undefined;
  private readonly durations: Durations;
  /** Ended effects whose `expire` is due. Set while they are being run. */
  private expiring: EffectRecord[] | undefined = undefined;

  constructor(private readonly m: Parts) {
    this.durations = new Durations(m);
  }

  get any(): boolean {
    return this.byId.size > 0;
  }

  add(spec: EffectSpec): EffectId {
    const { rules, roster, turns, guard, ctx } = this.m;
    needKeys('An effect', spec, ['kind', 'on', 'source', 'data', 'until', 'endsWithSource']);
    const { kind, on, until, endsWithSource } = spec;
    const source = spec.source ?? (endsWithSource ? ctx.actor : undefined);
    if (!rules.effects.has(kind))
      needOneOf('The kind of an effect', kind, [...rules.effects.keys()]);
    need(isId(on), 'The `on` of an effect', 'an actor id', on);
    const duration = until && startDuration(this.m, until, on);
    const effect: Effect = { id: ++this.lastId as EffectId, kind, on };
    if (source !== undefined) effect.source = source;
    if (spec.data !== undefined) effect.data = copyLoosely(spec.data);
    if (duration) effect.until = duration.until;
    if (endsWithSource) effect.endsWithSource = true;
    if (roster.find(on) && (!endsWithSource || roster.find(source!))) {
      this.link(effect, duration?.since ?? turns.lastSerial);
      guard.weigh(ITEM_WEIGHT);
      this.tell('effectAdded', effect);
    }
    this.m.observers?.addedEffect(spec);
    return effect.id;
  }

  update(given: unknown, changes: { data?: unknown; until?: Until }): boolean {
    need(
      isObject(given),
      'The effect to update',
      'one from ctx.effects, or the one that a hook got',
      given,
    );
    needKeys('the changes to an effect', changes, ['data', 'until']);
    const record: Own<EffectRecord, 'since'> | undefined = this.byId.get(given.id as number);
    const duration = changes.until && startDuration(this.m, changes.until, given.on as Id);
    if (!record) return false;
    if (changes.data !== undefined) record.effect.data = copyLoosely(changes.data);
    if (duration) {
      record.effect.until = duration.until;
      record.since = duration.since;
      // The bearer's own set stays, as it keeps the effects in the order of their age.
      for (const set of record.filedIn.splice(1)) set.delete(record);
      this.file(record);
    }
    this.tell('effectChanged', record.effect);
    return true;
  }

  /** Puts an effect in force, and tells nobody. */
  link(effect: Effect, since: number): void {
    const rules = this.m.rules.effects.get(effect.kind)!;
    const bearer: Bearer = this.m.roster.find(effect.on)!;
    const record: EffectRecord = { id: effect.id, effect, rules, bearer, since, filedIn: [] };
    this.byId.set(effect.id, record);
    file(record, (bearer.effects ??= new Set()));
    this.file(record);
  }

  /** Gives an actor the effects that it carries from another battle, and tells nobody. */
  takeOver(on: Id, carried: Carried): void {
    const { roster, turns } = this.m;
    const idNow = (id: Id | undefined) => (id === carried.id ? on : id!);
    for (const { kind, source, data, until, endsWithSource } of carried.effects) {
      if (endsWithSource && !roster.find(idNow(source))) continue;
      const effect: Effect = { id: ++this.lastId as EffectId, kind, on };
      if (source !== undefined) effect.source = idNow(source);
      if (data !== undefined) effect.data = data;
      if (until) effect.until = { ...until, of: idNow(until.of) };
      if (until?.at === 'stageEnd' && !this.m.stages) effect.until!.at = 'roundEnd';
      if (endsWithSource) effect.endsWithSource = true;
      this.link(effect, turns.lastSerial);
    }
  }

  remove(id: number): boolean {
    const record = this.byId.get(id);
    if (record) this.end([record], 'removed');
    return !!record;
  }

  /** The effects that hear a hook, oldest first. A round hook has no actor, and all hear it. */
  hearing(name: HookName, actor: Actor | undefined): EffectRecord[] {
    const records = [...(actor?.hearers?.get(name) ?? [])];
    for (const record of this.hearingOthers?.get(name) ?? []) {
      if (!actor || reaches(record, actor)) records.push(record);
    }
    return records.sort(byId);
  }

  /** Those of the effects on an actor, on its side or on all whose rules `match`, oldest first. */
  applyingTo(actor: Actor, match: (rules: EffectRules) => boolean): EffectRecord[] {
    const records = [];
    for (const bearer of [actor, undefined]) {
      for (const [rules, ofKind] of this.byKind?.get(bearer) ?? []) {
        if (!match(rules)) continue;
        for (const record of ofKind) if (reaches(record, actor)) records.push(record);
      }
    }
    return records.sort(byId);
  }

  countTurn(turn: Turn, at: 'turnStart' | 'turnEnd'): void {
    if (turn.actor.dependentEffects?.size) this.end(this.durations.countTurn(turn, at), 'expired');
  }

  /** Ends the effects that were to last for this turn only. */
  endWithTurn(turn: Turn): void {
    if (this.any) this.end(this.durations.endingWith(turn), 'expired');
  }

  /** Runs the `roundEnd` hooks, and then counts that end. */
  endRound(): void {
    const runHooks = () => this.m.hooks.fire('roundEnd');
    this.durations.forgetTurns();
    if (this.any) this.end(this.durations.countEnd('round', runHooks), 'expired');
    else runHooks();
  }

  endStage(runHook: () => void): void {
    this.end(this.durations.countEnd('stage', runHook), 'expired');
  }

  /** Ends what an actor bore or upheld. What only counted its turns counts round ends from now on. */
  release(actor: Actor): void {
    if (!actor.effects && !actor.dependentEffects) return;
    this.byKind?.delete(actor);
    const ending = new Set(actor.effects);
    for (const record of actor.dependentEffects ?? []) {
      const { endsWithSource, source } = record.effect;
      if (endsWithSource && source === actor.id) ending.add(record);
      else if (!ending.has(record)) this.durations.countRoundsFor(record);
    }
    this.end([...ending].sort(byId), 'left');
  }

  private file(record: EffectRecord): void {
    const { rules, effect } = record;
    const owner: Bearer = record.bearer;
    if (rules.triggers || rules.modify) {
      const bearer = isWide(record) ? undefined : record.bearer;
      const byKind = (this.byKind ??= new Map<Actor | undefined, Groups<EffectRules>>());
      if (!byKind.has(bearer)) byKind.set(bearer, new Map());
      fileUnder(record, byKind.get(bearer)!, rules);
    }
    for (const name of HOOKS) {
      if (!rules[name]) continue;
      const isOwn = !isWide(record) && !isRoundHook(name);
      const byHook = isOwn
        ? (owner.hearers ??= new Map() as Hearers)
        : (this.hearingOthers ??= new Map() as Hearers);
      fileUnder(record, byHook, name);
    }
    if (effect.endsWithSource) fileAsDependent(record, this.m.roster.find(effect.source!)!);
    this.durations.file(record);
  }

  private tell(
    type: 'effectAdded' | 'effectChanged' | 'effectEnded',
    effect: Effect,
    reason?: EndReason,
  ): void {
    const { journal } = this.m;
    if (!journal.wanted[type]) return journal.emit(type);
    const copy = { ...effect };
    if (effect.until) copy.until = { ...effect.until };
    if (effect.data !== undefined) copy.data = copyLoosely(effect.data);
    journal.emit(type, reason ? { effect: copy, reason } : { effect: copy });
  }

  private end(records: EffectRecord[], reason: EndReason): void {
    this.revision++;
    if (!records.length) return;
    // An `expire` may end more effects. Only the outermost call runs them, so the stack stays flat.
    const outermost = !this.expiring;
    const due = (this.expiring ??= []);
    for (const record of records) {
      this.byId.delete(record.id);
      for (const set of record.filedIn) set.delete(record);
      this.tell('effectEnded', record.effect, reason);
    }
    const expiring = records.filter(({ rules }) => rules.expire);
    for (const record of this.m.hooks.inOrder(expiring, 'expire')) due.push(record);
    if (!outermost) return;
    this.expire(due);
    this.expiring = undefined;
  }

  /** `due` grows while this runs, and would for ever if effects renewed themselves as they end. */
  private expire(due: EffectRecord[]): void {
    const { m, lastId } = this;
    const mostAdded = m.corrects('heavyLoops') ? stepsOrDefault(m.rules) + 1 : Infinity;
    let renewals = 0;
    for (const { id, effect, rules, bearer } of due) {
      const name = `effects.${effect.kind}.expire`;
      // Each renewal may add many, which would fill the memory before the count is up.
      const isTooHeavy = renewals > SAFE_DEPTH && this.lastId - lastId > mostAdded;
      if (id > lastId && (++renewals > m.rules.steps || isTooHeavy)) {
        return m.journal.report(new LimitError(m.round.number, [], [name], m.rules.steps));
      }
      m.hooks.run(name, bearer, () => rules.expire!(m.ctx, effect));
    }
  }
}

const isWide = ({ rules: { scope } }: EffectRecord) => scope === 'all' || scope === 'side';

const reaches = ({ rules, bearer }: EffectRecord, actor: Actor) =>
  rules.scope === 'all' || bearer.side === actor.side;
