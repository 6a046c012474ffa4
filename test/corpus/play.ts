import { Battle } from 'roundkeeper';
import { SIDES } from './rules.js';

export const DATA = new URL('corpus.json.br', import.meta.url);

export const EVENTS = [
  ...['roundStart', 'request', 'declared', 'committed', 'timeout', 'turnStart', 'actionStart'],
  ...['cue', 'actionEnd', 'actionDropped', 'turnEnd', 'turnSkipped', 'turnDelayed', 'turnResumed'],
  ...['orderChanged', 'joined', 'left', 'effectAdded', 'effectEnded', 'roundEnd', 'battleEnd'],
];

export const viaJson = (value) => JSON.parse(JSON.stringify(value));

// Reads may gain fields, so each is cut down to those that it had. One that was absent must stay so.
const only = (names) => (value) =>
  value && Object.fromEntries(names.split(' ').map((name) => [name, value[name]]));
const request = only('id kind side actor options ticksLeft cause');
const queued = only('id action');
const current = only('id actor action');
const coming = only('actor round time action');
const effect = only('id kind on source data until endsWithSource');
const actor = (info) => ({
  ...only('id side initiative charge committed hasActed willSkip timedOut budget deck')(info),
  effects: info.effects.map(effect),
  queued: info.queued?.map(queued),
  cards: only('draw held hand reserved discard removed')(info.cards),
});
const status = (battle) => ({
  ...only('round phase active result')(battle),
  currentAction: current(battle.currentAction),
  requests: battle.requests.map(request),
});

/** What a line of a script can call. */
const CALLS = {
  step: (battle) => battle.step(),
  runRound: (battle) => battle.runRound(),
  send(battle, { type, actor, action, id, index, count, late }) {
    const second = { retract: id, react: index, join: { late } }[type];
    return type === 'tick' ? battle.tick(count) : battle[type](actor, action ?? second);
  },
  apply: (battle, input, sender) => only('ok code')(battle.apply(input, sender)),
  canUndo: (battle) => [battle.canUndo(), ...SIDES.map((side) => battle.canUndo(side))],
  undo: (battle, side) => battle.undo(side),
  checksum: (battle) => battle.checksum(),
  reseed: (battle, seed) => battle.fork({ seed }).checksum(),
  status: (battle) => ({ ...status(battle), actors: battle.actors() }),
  forecast: (battle, count) => battle.forecast(count).map(coming),
  actorInfo: (battle, id) => actor(battle.actorInfo(id)),
  queued: (battle, id) => battle.queued(id).map(queued),
  legalActions: (battle, id) => battle.legalActions(id),
  viewEvent: (battle, event, side) => battle.viewEvent(event, side),
  view(battle, side) {
    const view = battle.view(side);
    return {
      ...status(view),
      ...only('side state time order')(view),
      actors: view.actors.map(actor),
    };
  },
};

/** What a call gave or threw, as data. Messages are left out, since they may change. */
export function outcome(battle, [name, ...values]) {
  try {
    return viaJson({ gives: CALLS[name](battle, ...viaJson(values)) });
  } catch (error) {
    const fields = only('name code round actor action feats')(error);
    return viaJson({ throws: { ...fields, rule: error.cause?.rule } });
  }
}

/** Gives a function that makes a call and adds to its outcome what listeners `heard` meanwhile. */
export function watch(battle) {
  const heard = [];
  for (const type of EVENTS) battle.on(type, (event) => heard.push(viaJson(event)));
  return (call) => ({ ...outcome(battle, call), heard: heard.splice(0) });
}

/** The outcome of every call of a driver to the end of a recording, and then the checksum. */
export function replay(rules, recording, driver) {
  const battle = Battle.replay(rules, viaJson(recording));
  const outcomes = [];
  // The bound turns a replay that never ends into a failure.
  while (battle.replaying && outcomes.length < 5000) outcomes.push(outcome(battle, [driver]));
  return [...outcomes, outcome(battle, ['checksum'])];
}

export const COPIES = {
  reload: (rules, battle) => Battle.load(rules, JSON.stringify(battle.save())),
  fork: (_, battle) => battle.fork(),
};
