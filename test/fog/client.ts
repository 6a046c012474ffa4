// A client that knows only its first view and the events that it is sent.
import { deepStrictEqual, ok } from 'node:assert/strict';

/** The actors that the library's own fields name in an event, a request or an effect. */
function named({ actor, cause, effect, kind, options, on, source, until }) {
  const names = [actor, cause?.actor, on, source, until?.of];
  if (kind === 'activate') names.push(...options);
  if (effect) names.push(...named(effect));
  return names.filter((name) => name !== undefined);
}

export function newClient(first) {
  const present = new Map(first.actors.map(({ id, side }) => [id, side]));
  const departed = new Set();
  const turns = [];
  const actions = new Set();
  const effects = new Map();
  const unended = new Set();
  const knows = (id) => present.has(id) || departed.has(id);

  /** Whether the event ends something whose start this client saw. It then forgets that start. */
  function closes({ type, actor, id, effect }) {
    if (type === 'actionEnd' || type === 'actionDropped') return actions.delete(id);
    if (type === 'effectEnded') return effects.delete(effect.id);
    const at = type === 'turnEnd' ? turns.indexOf(actor) : -1;
    return at >= 0 && !!turns.splice(at, 1);
  }

  /** `seen` is what the client is sent of the host's `whole` event, if anything. */
  function hear(whole, seen) {
    const need = (holds, fault) => ok(holds, holds || `${fault}: ${JSON.stringify(seen ?? whole)}`);
    const isEnd = closes(whole);
    // The bearer may be about to vanish, which ends its effects for this side.
    if (!seen && isEnd && whole.effect) return void unended.add(whole.effect.on);
    if (!seen) return need(!isEnd, 'It saw a start, and is not sent the end');
    const { type, actor, side } = seen;
    need(!('seenBy' in seen), 'It is sent the verdicts');
    if (type === 'appeared' || type === 'joined') {
      need(!present.has(actor), 'An actor comes twice');
      present.set(actor, side);
    }
    for (const id of named(seen))
      need(knows(id) || (isEnd && id === actor), `It was not told of "${id}"`);
    if (type === 'vanished' || type === 'left')
      need(present.delete(actor), 'An actor goes that is not there');
    if (type === 'left') departed.add(actor);
    else if (type === 'vanished') {
      departed.delete(actor);
      unended.delete(actor);
      for (const [id, on] of effects) if (on === actor) effects.delete(id);
    } else if (type === 'actorChanged' && present.has(actor)) present.set(actor, side);
    else if (type === 'turnStart') turns.push(actor);
    else if (type === 'actionStart') actions.add(seen.id);
    else if (type === 'effectAdded') effects.set(seen.effect.id, seen.effect.on);
  }

  /** Once it has had every event, a view holds the actors that it knows, and names no others. */
  function compare({ actors, active, currentAction, order, requests }) {
    deepStrictEqual(new Map(actors.map(({ id, side }) => [id, side])), present);
    deepStrictEqual([...unended], [], 'It saw an effect start, and is not sent the end');
    const parts = [{ actor: active, cause: currentAction }, ...requests];
    const names = [...parts, ...actors.flatMap((actor) => actor.effects)].flatMap(named);
    for (const id of [...order, ...names]) ok(knows(id), `A view names "${id}"`);
  }

  return { hear, compare };
}
