import { Battle, byInitiative, defineRules } from 'roundkeeper';

export const PLANNINGS = ['free', 'ahead', 'simultaneous', 'onTurn'];

export const EVENT_TYPES = `roundStart request declared committed timeout turnStart actionStart cue
  actionEnd actionDropped turnEnd turnSkipped turnDelayed turnResumed orderChanged joined left
  effectAdded effectEnded roundEnd battleEnd chosen effectChanged actorChanged cardsMoved
  stageStart stageEnd uncommitted appeared vanished`.split(/\s+/);

/** An order from a table of scores, which a test may change as it goes. */
export const byTable = (scores, options = {}) =>
  byInitiative({ score: (ctx) => scores[ctx.actor] ?? 0, ...options });

/** Collects every event that listeners hear. */
export function listen(battle) {
  const events = [];
  for (const type of EVENT_TYPES) battle.on(type, (event) => events.push(event));
  return events;
}

/** A battle of A, B and C with a `wait` feat, an empty `state.log`, and its events. */
export function smallBattle(rules = {}, options = {}) {
  const defined = defineRules({ ...rules, feats: { wait: { run() {} }, ...rules.feats } });
  const battle = new Battle(defined, {
    seed: 1,
    state: { log: [] },
    actors: ['A', 'B', 'C'],
    ...options,
  });
  return { battle, rules: defined, events: listen(battle) };
}

export const ofType = (events, type) => events.filter((event) => event.type === type);

/** Who started a turn, in order. */
export const turnsOf = (events) => ofType(events, 'turnStart').map((event) => event.actor);

/** Plays a round to its end, committing, passing or picking what comes first at each request. */
export function finishRound(battle) {
  for (;;) {
    const outcome = battle.runRound();
    if (outcome !== 'waiting') return outcome;
    for (const request of battle.requests) {
      if (request.kind === 'declare') battle.commit(request.actor);
      else if (request.kind === 'react') battle.react(request.actor, null);
      else if (request.kind === 'choose')
        battle.choose(request.actor, [...Array(request.min).keys()]);
      else battle.activate(request.options[0]);
    }
  }
}
