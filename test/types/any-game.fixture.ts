// Helpers that are written once for every game.
import type { Battle, BattleEvent, BattleRequest, GameTypes, Id } from 'roundkeeper';
import type { Input, ListenerArguments } from 'roundkeeper';

export function whoStarts<G extends GameTypes>(event: BattleEvent<G>): Id | undefined {
  if (event.type === 'turnStart') return event.actor;
  if (event.type === 'actionStart') return event.action.feat;
  return event.round;
}

export function answer<G extends GameTypes>(battle: Battle<G>, request: BattleRequest<G>) {
  if (request.kind === 'declare') battle.commit(request.actor);
  else if (request.kind === 'react') battle.react(request.actor, request.options.length - 1);
  else if (request.kind === 'activate') battle.activate(request.options[0]!);
  return request.side;
}

export function ticksOf<G extends GameTypes>(input: Input<G>) {
  return input.type === 'tick' ? input.count : 0;
}

export function collect<G extends GameTypes>(battle: Battle<G>, side: Id): BattleEvent<G>[] {
  const events: BattleEvent<G>[] = [];
  battle.on('turnStart', (event) => events.push(event));
  battle.on('request', (event) => events.push(event));
  battle.on('actionEnd', (event) => events.push(battle.viewEvent(event, side) ?? event));
  return events.flatMap((event) => battle.viewEvent(event, side) ?? []);
}

export function hear<G extends GameTypes, T extends keyof ListenerArguments>(
  battle: Battle<G>,
  type: T,
  listener: (event: ListenerArguments<G>[T]) => void,
) {
  battle.on(type, listener);
  return () => battle.off(type, listener);
}

export type OnCue<G extends GameTypes> = (event: ListenerArguments<G>['cue']) => void;

export function nameOf<T extends BattleEvent['type']>(
  event: BattleEvent<GameTypes, T>,
): [T, number] {
  return [event.type, event.round];
}

export function cueOf<G extends GameTypes>(event: ListenerArguments<G>['cue']): BattleEvent<G> {
  return event;
}
