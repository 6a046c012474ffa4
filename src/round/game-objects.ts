import type { Action, Id } from '../model/game.js';
import type { AllParts } from './all-parts.js';

/** A place where the battle holds data of the game's. */
export interface Holding {
  readonly group:
    'state' | 'decks' | 'effects' | 'result' | 'actions' | 'causes' | 'choices' | 'events';
  /** The actor, the kind of effect, the feat or the type of event. */
  readonly key?: Id;
  /** Whose action it is. */
  readonly actor?: Id;
  readonly value: unknown;
}

/** All of them. An object that stands in several is named by the first, so the state leads. */
export function holdingsOf(m: AllParts): Holding[] {
  const { roster, effects, queue, frames, waits, journal, round } = m;
  const all: Holding[] = [{ group: 'state', value: m.state }];
  const addAction = (group: 'actions' | 'causes', actor: Id, value: Action) =>
    all.push({ group, key: value.feat, actor, value });

  for (const { id, deck } of roster.list.toArray())
    if (deck) all.push({ group: 'decks', key: id, value: deck });
  for (const { effect } of effects.byId.values())
    all.push({ group: 'effects', key: effect.kind, value: effect });
  if (round.result !== undefined) all.push({ group: 'result', value: round.result });
  for (const pending of [...frames.all().map(({ task }) => task), ...queue.all()]) {
    const { actor, cause } = pending;
    for (const action of pending.kind === 'action' ? [pending.action] : pending.options)
      addAction('actions', actor.id, action);
    if (cause) addAction('causes', cause.actor, cause.action);
  }
  for (const { frame, askers } of waits.suspensions()) {
    for (const { options } of askers)
      all.push({ group: 'choices', key: frame.task.feat.name, value: options });
  }
  for (const event of journal.events) all.push({ group: 'events', key: event.type, value: event });
  return all;
}

/** The objects that an action may name. Recordings hold paths into this, so its shape never changes. */
export const belongings = ({ state, roster, effects }: AllParts) => ({
  state,
  decks: roster.list.toArray().map(({ deck }) => deck),
  effects: [...effects.byId.values()].map(({ effect }) => effect),
});
