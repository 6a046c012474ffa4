import { pathTo } from '../data/json.js';
import type { Id } from '../model/game.js';
import type { PendingList } from '../round/actions/queue.js';
import type { Machine } from '../round/machine.js';
import type { Task } from '../round/records.js';

/** A place where the battle holds data of the game's. */
export interface Root {
  readonly group: 'state' | 'decks' | 'effects' | 'result' | 'actions' | 'choices' | 'events';
  /** The actor, the kind of effect, the feat or the type of event. */
  readonly key?: Id;
  readonly value: unknown;
}

export const nameOf = ({ group, key }: Root): string =>
  key === undefined ? group : pathTo(group, key);

/** All of them. An object that stands in several is named by the first, so the state leads. */
export function rootsOf(m: Machine): Root[] {
  const { roster, effects, queue, actions, waits, beats, journal, round } = m;
  const roots: Root[] = [{ group: 'state', value: m.state }];
  const add = (group: Root['group'], key: Id, value: unknown) => roots.push({ group, key, value });
  const addTask = ({ action }: Task) => add('actions', action.feat, action);
  function addList(list: PendingList) {
    for (let each = list.first; each; each = each.next) {
      if (each.kind === 'action') addTask(each);
      else {
        for (const option of each.options) add('actions', option.feat, option);
        addList(each.actions);
      }
    }
  }

  const actors = roster.list.toArray();
  for (const { id, deck } of actors) if (deck) add('decks', id, deck);
  for (const { effect } of effects.byId.values()) add('effects', effect.kind, effect);
  if (round.result !== undefined) roots.push({ group: 'result', value: round.result });
  if (actions.frame) addTask(actions.frame.task);
  for (const { task } of beats?.frames ?? []) addTask(task);
  if (beats) addList(beats.pending);
  for (const actor of actors) addList(actor.actions);
  for (const { agenda, followUps } of waits.stack.length ? [queue, ...queue.levels] : [queue]) {
    addList(agenda);
    addList(followUps);
  }
  addList(queue.performed);
  addList(queue.scheduled);
  for (const { frame, askers } of waits.stack) {
    addTask(frame.task);
    for (const { options } of askers) add('choices', frame.task.feat.name, options);
  }
  for (const event of journal.events) add('events', event.type, event);
  return roots;
}
