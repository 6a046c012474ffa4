import { Battle, defineRules } from 'roundkeeper';

export const viaJson = (value) => JSON.parse(JSON.stringify(value));

export function deepFreeze(value) {
  if (value && typeof value === 'object') Object.values(Object.freeze(value)).forEach(deepFreeze);
  return value;
}

/** A feat that writes `text` in the log. */
export const says = (text, more = {}) => ({
  run: (ctx) => void ctx.state.log.push(text),
  ...more,
});

export const start = (rules, options = {}) =>
  new Battle(defineRules(rules), { seed: 1, state: { log: [] }, actors: ['A', 'B'], ...options });

/** Loads a battle's save under version 1 of some rules. The save is frozen, so it cannot be changed. */
export const patch = (battle, rules, renames, options = {}) =>
  Battle.load(
    defineRules({ ...rules, version: 1, renamed: { 1: renames } }),
    deepFreeze(viaJson(battle.save())),
    options,
  );

/** Steps until an event of that type. */
export function stepTo(battle, type) {
  for (let event; (event = battle.step());) if (event.type === type) return event;
  throw new Error(`No ${type} came.`);
}

export const featsOf = (battle, actor) =>
  battle.query('A', (ctx) => ctx.queued(actor).map(({ action }) => action.feat));
