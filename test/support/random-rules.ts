import {
  Battle,
  byCharge,
  byInitiative,
  bySides,
  defineRules,
  makeSeededRng,
  RefusedError,
} from 'roundkeeper';
import { PLANNINGS } from './battles.js';

const IDS = ['a', 'b', 0, '', 7, '7', '__proto__'];
const SIDES = ['red', 'blue', 0];
const FEATS = ['hit', 'dance', 'trick'];

/** Seeded choices for a test, apart from any battle's own dice. */
export function chooser(seed) {
  const float = makeSeededRng(seed);
  const int = (min, max) => min + Math.floor(float() * (max - min + 1));
  return { float, int, pick: (list) => list[int(0, list.length - 1)], chance: (p) => float() < p };
}

// `dice` is a chooser or `ctx.random`, so rules and inputs share these.
function anAction(dice, actors) {
  const feat = dice.pick(FEATS);
  return feat === 'hit' ? { feat, target: dice.pick(actors.length ? actors : IDS) } : { feat };
}

function anEntrant(dice, id) {
  const deck = [0, 1, 2, 3].map((card) => (card ? { id: card } : { id: card, feat: 'dance' }));
  return { id, side: dice.pick(SIDES), ...(dice.int(0, 1) ? { deck } : {}) };
}

/**
 * Each unit stands in several places of the state, and gets into actions, cards, effects and the
 * result. Rules write to it through one place, so a copy that splits it has another checksum.
 */
function newState() {
  const units = [0, 1].map((name) => ({ name, wear: 0 }));
  return { fuel: 8, sum: 0, ids: [0], units, grid: [[units[1]], units] };
}

/** An action may have no unit, and one from a damaged save anything in its place. */
function wear(ctx, unit) {
  if (Number.isInteger(unit?.wear)) ctx.state.sum += ++unit.wear;
}

const someone = (ctx) => ctx.random.pick(ctx.actors());
const aUnit = (ctx) => ctx.random.pick(ctx.state.units);
const deed = (ctx) => ({ ...anAction(ctx.random, ctx.actors()), unit: aUnit(ctx) });
const remember = (ctx, id) => (ctx.state.ids = [...ctx.state.ids.slice(-3), id]);
const known = (ctx, who) =>
  ctx.random.pick([...ctx.state.ids, ...ctx.queued(who).map(({ id }) => id)]);

/** What any rule may do, given an actor that is in the battle. */
const MOVES = {
  followUp: (ctx, who) => remember(ctx, ctx.followUp(deed(ctx), who)),
  internal: (ctx, who) => remember(ctx, ctx.followUp({ feat: 'echo' }, who)),
  enqueue: (ctx, who) => remember(ctx, ctx.enqueue(deed(ctx), who)),
  schedule: (ctx, actor) =>
    remember(ctx, ctx.schedule(deed(ctx), { after: ctx.random.int(0, 3), actor })),
  cancel: (ctx, who) => ctx.cancelAction(known(ctx, who)),
  amend: (ctx, who) =>
    ctx.amend(known(ctx, who), { power: ctx.random.int(1, 9), unit: aUnit(ctx) }),
  offer: (ctx, who) => ctx.offer(who, [deed(ctx), deed(ctx)]),
  ask: (ctx, who) => ctx.ask(who),
  cue: (ctx) => ctx.cue({ time: ctx.time }),
  addEffect(ctx, on) {
    const { random } = ctx;
    const until = {
      at: random.pick(['turnStart', 'turnEnd', 'roundEnd']),
      count: random.int(1, 2),
    };
    ctx.addEffect({
      kind: random.pick(['burn', 'watch']),
      on,
      source: someone(ctx),
      data: { heat: 0 },
      endsWithSource: random.int(0, 1) === 1,
      ...random.pick([{}, { until }, { until: { ...until, of: someone(ctx) } }]),
    });
  },
  removeEffect: (ctx, who) =>
    ctx.effects(who).length > 0 && ctx.removeEffect(ctx.effects(who)[0].id),
  join(ctx) {
    const id = ctx.random.pick(IDS);
    const late = ctx.random.pick(['next', 'nextRound']);
    if (!ctx.has(id)) ctx.join(anEntrant(ctx.random, id), { late });
  },
  leave: (ctx, who) => ctx.leave(who),
  actNext: (ctx, who) => ctx.actNext(who),
  skipTurn: (ctx, who) => ctx.skipTurn(who),
  extraTurn: (ctx, who) => ctx.extraTurn(who),
  endTurn: (ctx) => ctx.endTurn(),
  replaceUnit(ctx) {
    // The old one lives on wherever else it stands.
    const name = ctx.random.int(0, 1);
    ctx.state.units[name] = { name, wear: 0 };
  },
  markCard(ctx, who) {
    const card = ctx.deck(who)?.draw[0];
    if (card) wear(ctx, (card.unit ??= aUnit(ctx)));
  },
  irreversible: (ctx) => ctx.irreversible(),
  fail() {
    throw new Error(PLANNED_FAILURE);
  },
  endBattle: (ctx, who) =>
    ctx.random.int(0, 2) === 0 && ctx.endBattle({ winner: who, unit: aUnit(ctx) }),
};
const PLANNED_FAILURE = 'A rule that throws on purpose';

const rescore = (ctx, who) => (ctx.random.int(0, 1) ? ctx.rescore(who) : ctx.rescore());

const PLACE_EDITS = [
  (ctx, who) => ctx.delayTurn(who, ctx.random.pick([{}, { after: someone(ctx) }])),
  (ctx, who) => ctx.swap(who, someone(ctx)),
];

/** Each order, with the edits that have a meaning only under some. */
const ORDERS = {
  initiative: ({ pick }) => ({
    order: byInitiative({
      score: pick([(ctx) => ctx.random.roll('1d4'), (ctx) => [ctx.state.sum % 2, 1], () => 1]),
      ties: pick(['joined', 'random']),
      rescore: pick(['round', 'once', 'turn']),
    }),
    edits: [...PLACE_EDITS, rescore, (ctx, who) => ctx.setInitiative(who, ctx.random.int(0, 5))],
  }),
  sides: ({ pick }) => ({
    order: bySides({ activation: pick(['all', 'alternate']) }),
    edits: [
      ...PLACE_EDITS,
      (ctx) => ctx.reverseSides(),
      (ctx, who) => ctx.passLead(ctx.sideOf(who)),
    ],
  }),
  charge: ({ pick, int }) => ({
    order: byCharge({
      speed: (ctx) => ctx.random.int(2, 6),
      start: (ctx) => ctx.random.int(0, 9),
      threshold: 12,
      roundLength: int(2, 5),
      ...pick([{}, { spend: (_, { actions }) => (actions.length ? 0 : 4) }]),
    }),
    edits: [rescore],
    plannings: ['free', 'onTurn'],
  }),
};

/** Rules drawn from a seed, and `options()` for a battle under them. */
export function randomRules(seed) {
  const dice = chooser(`rules ${seed}`);
  const { pick, int, chance } = dice;
  const orderName = pick(Object.keys(ORDERS));
  const { order, edits, plannings = PLANNINGS } = ORDERS[orderName](dice);
  const planning = pick(plannings);
  // A few moves at a time, so that rare pairs meet often.
  const all = [...Object.values(MOVES), ...edits, ...edits];
  const moves = Array.from({ length: int(3, 12) }, () => pick(all));

  // The fuel keeps every round finite. What a move answers goes into the state, to be compared.
  function move(ctx) {
    if (ctx.state.fuel <= 0 || !ctx.actors().length) return;
    ctx.state.fuel--;
    const answer = ctx.random.pick(moves)(ctx, someone(ctx));
    const seen = (answer === true ? 1 : 0) + (ctx.cause?.id ?? 0) + ctx.time;
    ctx.state.sum = (ctx.state.sum * 31 + seen) % 9973;
  }
  const sometimes = (ctx) => void (ctx.random.int(0, 2) === 0 && move(ctx));
  const someHooks = (hook) =>
    Object.fromEntries(
      ['roundStart', 'turnStart', 'beforeAction', 'afterAction', 'turnEnd', 'roundEnd']
        .filter(() => chance(0.4))
        .map((name) => [name, hook]),
    );
  const heat = (ctx, effect) => {
    ctx.state.sum += effect.data.heat++;
    wear(ctx, (effect.data.unit ??= aUnit(ctx)));
    sometimes(ctx);
  };
  const hooks = someHooks(sometimes);
  const budget = pick([undefined, 1, 2, (ctx) => 1 + (ctx.round % 3)]);
  const cost = int(1, 2);
  const played = pick([[], [], ['red'], ['red', 0], SIDES]);

  const rules = defineRules({
    order,
    planning,
    budget,
    autoCommit: budget !== undefined && chance(0.4),
    deck: { handSize: 2, refill: pick(['roundStart', 'never']) },
    deadline: chance(0.5) ? { ticks: int(1, 4), onTimeout: sometimes } : undefined,
    ai(ctx, offered) {
      if (!played.includes(ctx.sideOf(ctx.actor))) return undefined;
      if (ctx.random.int(0, 3) === 0) return [];
      if (offered) return ctx.random.pick(offered);
      return [deed(ctx)].filter(
        ({ feat }) => ctx.budget(ctx.actor) >= (feat === 'trick' ? cost : 1),
      );
    },
    hooks: {
      ...hooks,
      roundStart(ctx) {
        ctx.state.fuel = 8;
        hooks.roundStart?.(ctx);
      },
    },
    effects: {
      burn: { ...someHooks(heat), expire: heat },
      watch: { ...someHooks(heat), scope: 'all' },
    },
    feats: {
      hit: {
        targeted: true,
        options: (ctx) => ctx.actors(),
        canRun: (ctx, { target }) => ctx.has(target) || 'The target is gone',
        retarget: (ctx) => (ctx.random.int(0, 1) ? ctx.actors()[0] : undefined),
        run(ctx, { power = 1, unit }) {
          wear(ctx, unit);
          ctx.state.sum += power * ctx.random.roll('2d6');
          sometimes(ctx);
        },
      },
      dance: {
        *run(ctx, { unit }) {
          for (let steps = ctx.random.int(0, 3); steps > 0; steps--) {
            yield { steps };
            wear(ctx, unit);
            ctx.state.sum += ctx.random.int(1, 6);
            sometimes(ctx);
          }
        },
      },
      trick: {
        cost,
        run(ctx, { unit }) {
          wear(ctx, unit);
          move(ctx);
        },
      },
      echo: { internal: true, run: sometimes },
    },
  });
  const actors = IDS.filter((_, index) => index < 2 || chance(0.35)).map((id) =>
    anEntrant(dice, id),
  );
  const options = () => ({ seed, actors, state: newState() });
  return { rules, options, orderName, planning };
}

/** A new battle under random rules. `extra` adds options, such as `record`. */
export function randomBattle(seed, extra = {}) {
  const { rules, options } = randomRules(seed);
  return { rules, battle: new Battle(rules, { ...options(), ...extra }) };
}

/** An answer to an open request or, with none open, a declaration. It suits any rules. */
export function playerInput(battle, { pick, int, chance }) {
  const request = pick(battle.requests);
  if (request?.kind === 'activate') return { type: 'activate', actor: pick(request.options) };
  const actor = request ? request.actor : pick(battle.actors());
  if (actor === undefined) return { type: 'tick' };
  if (request?.kind === 'react')
    return { type: 'react', actor, index: chance(0.3) ? null : int(1, request.options.length) - 1 };
  if (chance(0.1)) return { type: pick(['retract', 'activate']), actor };
  const action = request && chance(0.4) ? undefined : pick(battle.legalActions(actor));
  return action ? { type: 'declare', actor, action } : { type: 'commit', actor };
}

/** Any input for a battle under random rules. Some are refused, as a real player's are. */
export function randomInput(battle, dice) {
  const { pick, int, chance } = dice;
  const actors = battle.actors();
  if (!actors.length || chance(0.05))
    return { type: 'join', actor: anEntrant(dice, pick(IDS)), late: pick(['next', 'nextRound']) };
  if (chance(0.03)) return { type: 'leave', actor: pick(actors) };
  const unit = int(0, 1);
  if (chance(0.07))
    return { type: 'perform', actor: pick(actors), action: anAction(dice, actors), unit };
  if (chance(0.15)) return { type: 'tick', count: int(1, 3) };
  const input = playerInput(battle, dice);
  if (input.type !== 'declare' || chance(0.3)) return input;
  const card = chance(0.3) ? { card: int(0, 3) } : {};
  return { ...input, action: { ...anAction(dice, actors), ...card }, unit };
}

/**
 * Sends an input by the method that it names. Gives what that returns, or why it was refused.
 * `unit` is an index, so that the input is JSON and each battle's action gets that battle's object.
 */
export function send(battle, { type, actor, action, unit, index, count, late }) {
  if (unit !== undefined) action = { ...action, unit: battle.state.units[unit] };
  const second = { react: index, join: { late } }[type];
  try {
    return type === 'tick' ? battle.tick(count) : battle[type](actor, action ?? second);
  } catch (error) {
    if (error instanceof RefusedError) return error.code;
    throw error;
  }
}

/** Whether an error is that of a random rule that throws on purpose. */
export const isPlanned = (error) => error?.cause?.message === PLANNED_FAILURE;

/** Calls a driver until it gets past the rules that throw on purpose. */
export function persist(drive, expected = isPlanned) {
  for (;;) {
    try {
      return drive();
    } catch (error) {
      if (!expected(error)) throw error;
    }
  }
}

/**
 * Takes up to `steps` steps with random inputs, stopping wherever that leads. Returns the events
 * that the driver gave. `expected(error)` says which errors of the driver to play on after.
 */
export function playAtRandom(battle, seed, options = {}) {
  const { steps = 80, input = randomInput, expected = isPlanned } = options;
  const dice = chooser(`play ${seed}`);
  const events = [];
  for (let step = 0; step < steps; step++) {
    const event = persist(() => battle.step(), expected);
    if (event) events.push(event);
    else if (battle.phase === 'over') break;
    const inputs = !event ? 1 : event.type === 'roundEnd' ? 4 : Number(dice.chance(0.05));
    for (let sent = 0; sent < inputs; sent++) send(battle, input(battle, dice));
  }
  return events;
}

/**
 * How events break the guarantee that each turn and action ends once; empty if they keep it.
 * Say `midway` if the events start from a save, where turns may be running already.
 */
export function unpaired(events, { midway = false } = {}) {
  const faults = [];
  const turns = new Map();
  const actions = new Map();
  for (const { type, actor, id } of events) {
    const running = turns.get(actor) ?? 0;
    if (type === 'turnStart') turns.set(actor, running + 1);
    else if (type === 'turnEnd') {
      if (running) turns.set(actor, running - 1);
      else if (!midway) faults.push(`turnEnd of ${actor} has no turnStart`);
    } else if (['declared', 'actionStart', 'actionEnd', 'actionDropped'].includes(type)) {
      const last = actions.get(id);
      if (last === 'actionEnd' || last === 'actionDropped' || last === type)
        faults.push(`${type} of action ${id} follows its ${last}`);
      else if (type === 'actionEnd' && last !== 'actionStart' && !midway)
        faults.push(`actionEnd of action ${id} has no actionStart`);
      actions.set(id, type);
    } else if (type === 'roundEnd' || type === 'battleEnd') {
      for (const [who, count] of turns) if (count) faults.push(`${who}'s turn outlives ${type}`);
      for (const [each, last] of actions)
        if (last === 'actionStart' || (last === 'declared' && type === 'battleEnd'))
          faults.push(`action ${each} outlives ${type}`);
    }
  }
  return faults;
}
