import { checkScore, compareScores } from '../../order/score.js';
import { isRoundHook, type HookName } from '../../rules/rulebook.js';
import { FAILED } from '../calls.js';
import type { Machine } from '../machine.js';
import type { Actor, EffectRecord, Task } from '../records.js';

/** Runs one hook. If it throws, what it queued is dropped. Returns whether it went well. */
export function runHook(
  { calls, queue, notices }: Machine,
  name: string,
  actor: Actor | undefined,
  run: () => unknown,
  task?: Task,
  ofRound = false,
): boolean {
  const { lastId } = queue;
  const outcome = calls.attempt(name, actor, task?.action, run, ofRound);
  notices?.look();
  if (outcome !== FAILED) return true;
  if (queue.lastId > lastId) queue.dropQueuedByRules((pending) => pending.id > lastId);
  return false;
}

/** Runs the rules' hook of this name, then those of the effects that apply. */
export function fire(
  m: Machine,
  name: HookName,
  actor?: Actor,
  task?: Task,
): 'none' | 'done' | 'failed' {
  const hook = m.rules.hooks[name];
  // Listed first, so that an effect does not hear the moment in which it was added.
  const hearers = m.effects.any ? m.effects.hearing(name, actor) : undefined;
  if (!hook && !hearers?.length) return 'none';
  if (hearers) m.guard.weigh(hearers.length);
  const ofRound = isRoundHook(name);
  let ok =
    !hook || runHook(m, name, actor, () => hook(m.ctx, task?.action as never), task, ofRound);
  for (const { id, effect, rules, bearer } of hearers ? inEffectOrder(m, hearers, name) : []) {
    if (name === 'beforeAction' && !(ok && m.actions.isPlaying(task!))) break;
    if (!m.effects.byId.has(id)) continue;
    const run = () => rules[name]!(m.ctx, effect, task?.action as never);
    ok = runHook(m, `effects.${effect.kind}.${name}`, actor ?? bearer, run, task, ofRound) && ok;
  }
  return ok ? 'done' : 'failed';
}

/** Sorts effects, which come oldest first, by the `effectOrder` rule. One whose score fails goes last. */
export function inEffectOrder(m: Machine, records: EffectRecord[], moment: string): EffectRecord[] {
  const { effectOrder } = m.rules;
  if (!effectOrder || records.length < 2) return records;
  const scored = records.map((record) => {
    const read = () => checkScore(effectOrder(m.scoreCtx, record.effect, moment));
    const score = m.calls.attempt('effectOrder', record.bearer, undefined, read);
    return { record, score: score === FAILED ? [] : score };
  });
  return scored.sort((x, y) => compareScores(x.score, y.score)).map(({ record }) => record);
}
