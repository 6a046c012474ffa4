import { checkScore, compareScores } from '../../../order/score.js';
import { isRoundHook, type HookName } from '../../../rules/rulebook.js';
import { FAILED } from '../calls.js';
import type { Parts } from '../parts.js';
import type { Actor, EffectRecord, Task } from '../records.js';

/** Runs the rules' hooks, and those of the effects in force. */
export class HookRunner {
  constructor(private readonly m: Parts) {}

  /** Runs one hook. If it throws, what it queued is dropped. Returns whether it went well. */
  run(
    name: string,
    actor: Actor | undefined,
    run: () => unknown,
    task?: Task,
    kind: 'change' | 'roundHook' = 'change',
  ): boolean {
    const { calls, queue, notices } = this.m;
    const { lastId } = queue;
    const outcome = calls.attempt(kind, name, actor, task?.action, run);
    notices?.look();
    if (outcome !== FAILED) return true;
    if (queue.lastId > lastId) queue.dropQueuedByRules((pending) => pending.id > lastId);
    return false;
  }

  /** Runs the rules' hook of this name, then those of the effects that apply. */
  fire(name: HookName, actor?: Actor, task?: Task): 'none' | 'done' | 'failed' {
    const { rules, effects } = this.m;
    // The rest stands apart, since V8 would set its closures up even where there is no hook.
    return effects.any || rules.hooks[name] ? this.fireAll(name, actor, task) : 'none';
  }

  private fireAll(name: HookName, actor?: Actor, task?: Task): 'none' | 'done' | 'failed' {
    const { m } = this;
    const hook = m.rules.hooks[name];
    // Listed first, so that an effect does not hear the moment in which it was added.
    const hearers = m.effects.any ? m.effects.hearing(name, actor) : undefined;
    if (!hook && !hearers?.length) return 'none';
    if (hearers) m.guard.weigh(hearers.length);
    const kind = isRoundHook(name) ? 'roundHook' : 'change';
    let ok = !hook || this.run(name, actor, () => hook(m.ctx, task?.action as never), task, kind);
    for (const { id, effect, rules, bearer } of hearers ? this.inOrder(hearers, name) : []) {
      if (name === 'beforeAction' && !(ok && m.frames.isPlaying(task!))) break;
      if (!m.effects.byId.has(id)) continue;
      const run = () => rules[name]!(m.ctx, effect, task?.action as never);
      ok = this.run(`effects.${effect.kind}.${name}`, actor ?? bearer, run, task, kind) && ok;
    }
    return ok ? 'done' : 'failed';
  }

  /** Sorts effects, which come oldest first, by the `effectOrder` rule. One whose score fails goes last. */
  inOrder(records: EffectRecord[], moment: string): EffectRecord[] {
    const { rules, calls, scoreCtx } = this.m;
    const { effectOrder } = rules;
    if (!effectOrder || records.length < 2) return records;
    const scored = records.map((record) => {
      const read = () => checkScore(effectOrder(scoreCtx, record.effect, moment));
      const score = calls.attempt('query', 'effectOrder', record.bearer, undefined, read);
      return { record, score: score === FAILED ? [] : score };
    });
    return scored.sort((x, y) => compareScores(x.score, y.score)).map(({ record }) => record);
  }
}
