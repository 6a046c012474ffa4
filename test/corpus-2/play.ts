// What a script can call, and how much of each answer is pinned.
import { Battle } from 'roundkeeper';
import { chainRules } from './rules/chain.js';
import { randomRules } from './rules/random.js';
import { sceneRules } from './rules/scenes.js';

export const DATA = new URL('corpus.json.br', import.meta.url);

export const VIEWERS = ['red', 'blue', 'audience', 'stranger'];

export const viaJson = (value) => JSON.parse(JSON.stringify(value));

/** A game's `rules`, the `options()` that it began with, and the order and planning of its `passes`. */
export const setUp = (game) =>
  game.kind === 'random'
    ? randomRules(game.seed, game)
    : (game.kind === 'chain' ? chainRules : sceneRules)(game);

export const load = (rules, { save, undo, earlier }) =>
  Battle.load(rules, viaJson(save), { undo, record: earlier ? viaJson(earlier) : true });

// Reads may gain fields, so each is cut down to those that it had. One that was absent must stay so.
const only = (names) => (value) =>
  value && Object.fromEntries(names.split(' ').map((name) => [name, value[name]]));
const request = only('id kind side actor prompt options min max ticksLeft bankLeft cause');
const queued = only('id action');
const effect = only('id kind on source data until endsWithSource');
const actor = (info) => ({
  ...only('id side initiative charge takesTurns committed hasActed turn')(info),
  ...only('willSkip timedOut budget deck')(info),
  effects: info.effects.map(effect),
  queued: info.queued?.map(queued),
  cards: only('draw held hand reserved discard removed')(info.cards),
});

// Who sees what is pinned only in the games of kind 'fog'.
const isSighting = (event) => event?.type === 'appeared' || event?.type === 'vanished';
const whole = (event) => event && { ...event, seenBy: undefined };

/** Sends an input by its method. `unit` and a smite's `target` are indices of the state's own objects. */
function send(battle, { type, actor, action, id, index, indices, count, late }) {
  const { units } = battle.state;
  if (action?.unit !== undefined) action.unit = units[action.unit];
  if (action?.feat === 'smite') action.target = units[action.target];
  const second = { retract: id, react: index, choose: indices, join: { late } }[type];
  return type === 'tick' ? battle.tick(count) : battle[type](actor, action ?? second);
}

const CALLS = {
  step(battle) {
    let event = battle.step();
    while (isSighting(event)) event = battle.step();
    return whole(event);
  },
  runRound: (battle) => battle.runRound(),
  send,
  apply: (battle, input, sender) => only('ok code')(battle.apply(input, sender)),
  applyListed: (battle, index) => only('ok code')(battle.apply(battle.legalInputs()[index])),
  canUndo: (battle, ...side) => battle.canUndo(...side),
  undo: (battle, ...side) => battle.undo(...side),
  canRedo: (battle, ...side) => battle.canRedo(...side),
  redo: (battle, ...side) => battle.redo(...side),
  marks: (battle) => battle.marks().slice(-8).map(only('at round kind input actor action')),
  seek: (battle, at) => battle.seek(at ?? Infinity),
  rewind: (battle, at) => battle.rewind(at),
  checksum: (battle) => battle.checksum(),
  reseed: (battle, seed) => battle.fork({ seed }).checksum(),
  status: (battle) => ({
    ...only('round stage phase active result position')(battle),
    currentAction: only('id actor action')(battle.currentAction),
    requests: battle.requests.map(request),
    actors: battle.actors(),
    sum: battle.state.sum,
  }),
  forecast: (battle, count) => battle.forecast(count).map(only('actor round time stage action')),
  actorInfo: (battle, id) => actor(battle.actorInfo(id)),
  queued: (battle, id) => battle.queued(id).map(queued),
  legalActions: (battle, id) => battle.legalActions(id),
  legalInputs: (battle) => battle.legalInputs(),
  stat: (battle, id) => battle.query(id, (ctx) => ctx.stat('might', id, 3, { by: id })),
  viewEvent: (battle, event, side) => battle.viewEvent(event, side),
  view(battle, side) {
    const view = battle.view(side);
    return {
      ...only('side round stage time phase result order')(view),
      actors: view.actors.map(actor),
      requests: view.requests.map((each) =>
        request(each.side === side ? each : { ...each, id: undefined }),
      ),
    };
  },
};

function attempt(run) {
  try {
    return viaJson({ gives: run() });
  } catch (error) {
    // Messages are left out, since they may change.
    const fields = only('name code round actor action feats')(error);
    return viaJson({ throws: { ...fields, rule: error.cause?.rule } });
  }
}

/** What a call gave or threw, as data. */
export const outcome = (battle, [name, ...values]) =>
  attempt(() => CALLS[name](battle, ...viaJson(values)));

/** An event as each viewer sees it: 1 for as it is, 0 for not at all. */
function sights(battle, event) {
  return VIEWERS.map((side) => {
    if (event.type === 'request' && event.side !== side) return 'not pinned';
    const seen = battle.viewEvent(event, side);
    return !seen ? 0 : JSON.stringify(seen) === JSON.stringify(whole(event)) ? 1 : seen;
  });
}

/** Gives a function that makes a call and adds to its outcome what listeners `heard` meanwhile. */
export function watch(battle, { kind }) {
  const heard = [];
  battle.on('event', (event) => {
    if (kind === 'fog') heard.push(viaJson({ ...whole(event), sights: sights(battle, event) }));
    else if (!isSighting(event)) heard.push(viaJson(whole(event)));
  });
  return (call) => ({ ...outcome(battle, call), heard: heard.splice(0) });
}

/** Every event and error to the end of a recording, and then the checksum. */
export function replay(rules, recording) {
  const battle = Battle.replay(rules, viaJson(recording));
  const outcomes = [];
  // The bound turns a replay that never ends into a failure.
  while (battle.replaying && outcomes.length < 5000)
    outcomes.push(attempt(() => whole(battle.step())));
  return [...outcomes.filter(({ gives }) => !isSighting(gives)), outcome(battle, ['checksum'])];
}

export const COPIES = {
  reload: (rules, battle) => Battle.load(rules, JSON.stringify(battle.save())),
  fork: (_, battle) => battle.fork(),
};
