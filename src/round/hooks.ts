import { attempt, FAILED } from '../model/calls.js';
import type { HookName } from '../model/define-rules.js';
import {
  byId,
  type Actor,
  type BattleRecord,
  type EffectRecord,
  type Task,
} from '../model/record.js';
import { dropQueued } from './queue.js';

/** Runs one hook. If it throws, what it queued is dropped. Returns whether it went well. */
export function runHook(
  b: BattleRecord,
  name: string,
  actor: Actor | undefined,
  run: () => unknown,
  task?: Task,
): boolean {
  const mark = b.lastAction;
  if (attempt(b, name, actor, task?.action, run) !== FAILED) return true;
  if (b.lastAction > mark) dropQueued(b, (pending) => pending.id > mark);
  return false;
}

/** Runs the rules' hook of this name, then those of the effects that apply, oldest first. */
export function fire(
  b: BattleRecord,
  name: HookName,
  actor?: Actor,
  task?: Task,
): 'none' | 'done' | 'failed' {
  const hook = b.rules.hooks[name];
  // Listed first, so that an effect does not hear the moment in which it was added.
  const effects = b.effects.size ? applying(b, name, actor) : undefined;
  if (!hook && !effects?.length) return 'none';
  let ok = !hook || runHook(b, name, actor, () => hook(b.ctx, task?.action as never), task);
  for (const { id, effect, rules, bearer } of effects ?? []) {
    if (name === 'beforeAction' && (!ok || b.current !== task)) break;
    if (!b.effects.has(id)) continue;
    const run = () => rules[name]!(b.ctx, effect, task?.action as never);
    ok = runHook(b, `effects.${effect.kind}.${name}`, actor ?? bearer, run, task) && ok;
  }
  return ok ? 'done' : 'failed';
}

function applying(b: BattleRecord, name: HookName, actor?: Actor): EffectRecord[] {
  const effects = [...(b.hooked?.get(name) ?? [])];
  for (const record of actor?.effects ?? []) {
    if (record.rules[name] && record.rules.scope !== 'all') effects.push(record);
  }
  return effects.sort(byId);
}
