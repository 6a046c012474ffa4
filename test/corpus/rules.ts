// Frozen: the corpus was played under these rules, and corpus.test.ts holds their hash.
import { byCharge, byInitiative, bySides, defineRules, makeSeededRng } from 'roundkeeper';

export const IDS = ['a', 'b', 0, '', 7, '7', '__proto__'];
export const SIDES = ['red', 'blue', 0];
const HOOKS = ['roundStart', 'turnStart', 'beforeAction', 'afterAction', 'turnEnd', 'roundEnd'];

/** Each order with each planning mode that it serves. */
export const SETUPS = ['initiative', 'sides', 'alternate', 'charge'].flatMap((order) =>
  ['free', 'onTurn', ...(order === 'charge' ? [] : ['ahead', 'simultaneous'])].map((planning) => ({
    order,
    planning,
  })),
);

/** Seeded choices, apart from any battle's own dice. */
export function chooser(seed) {
  const float = makeSeededRng(seed);
  const int = (min, max) => min + Math.floor(float() * (max - min + 1));
  return { int, pick: (list) => list[int(0, list.length - 1)], chance: (p) => float() < p };
}

// `dice` is a chooser or `ctx.random`, so rules and inputs share these.
export function anAction(dice, actors) {
  const feat = dice.pick(['hit', 'hit', 'dance', 'dance', 'trick', 'trick', 'walk']);
  if (feat === 'walk') return { feat, target: { x: dice.int(0, 3) } };
  return feat === 'hit' ? { feat, target: dice.pick(actors.length ? actors : IDS) } : { feat };
}

export function anEntrant(dice, id) {
  const deck = [0, 1, 2, 3].map((card) => (card ? { id: card } : { id: card, feat: 'dance' }));
  return { id, side: dice.pick(SIDES), ...(dice.int(0, 1) ? { deck } : {}) };
}

function fail(rule) {
  throw Object.assign(new Error('A rule that throws on purpose'), { rule });
}

/** Folds what a rule saw into the state, where checksums hold it. */
function mix(ctx, seen) {
  for (const letter of JSON.stringify([seen]))
    ctx.state.sum = (ctx.state.sum * 31 + letter.charCodeAt(0)) % 9973;
}

/** Reading `ctx.actor` in a round hook throws. */
const actorIn = (ctx, rule) => (rule.startsWith('round') ? undefined : ctx.actor);
const someone = (ctx) => ctx.random.pick(ctx.actors());
const deed = (ctx) => anAction(ctx.random, ctx.actors());
const remember = (ctx, id) => (ctx.state.ids = [...ctx.state.ids.slice(-3), id]);
const known = (ctx, who) =>
  ctx.random.pick([...ctx.state.ids, ...ctx.queued(who).map(({ id }) => id)]);

/** What any rule may do, given an actor that is in the battle. `false` means that nothing changed. */
const MOVES = {
  followUp: (ctx, who) => remember(ctx, ctx.followUp(deed(ctx), who)),
  internal: (ctx, who) => remember(ctx, ctx.followUp({ feat: 'echo' }, who)),
  enqueue: (ctx, who) => remember(ctx, ctx.enqueue(deed(ctx), who)),
  schedule: (ctx, actor) =>
    remember(ctx, ctx.schedule(deed(ctx), { after: ctx.random.int(0, 3), actor })),
  cancelAction: (ctx, who) => ctx.cancelAction(known(ctx, who)),
  amend: (ctx, who) => ctx.amend(known(ctx, who), { power: ctx.random.int(1, 9) }),
  offer: (ctx, who) => ctx.offer(who, [deed(ctx), deed(ctx)]),
  ask: (ctx, who) => ctx.ask(who),
  cue: (ctx) => ctx.cue({ time: ctx.time }),
  addEffect(ctx, on) {
    const { random } = ctx;
    const until = {
      at: random.pick(['turnStart', 'turnEnd', 'roundEnd']),
      count: random.int(1, 2),
    };
    return ctx.addEffect({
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
    return !ctx.has(id) && ctx.join(anEntrant(ctx.random, id), { late });
  },
  leave: (ctx, who) => ctx.leave(who),
  rejoin(ctx, id) {
    const side = ctx.random.pick([ctx.sideOf(id), ...SIDES]);
    ctx.leave(id);
    return !ctx.has(id) && ctx.join({ id, side }, { late: ctx.random.pick(['next', 'nextRound']) });
  },
  wipeSide: (ctx, who) => ctx.actors(ctx.sideOf(who)).map((id) => ctx.leave(id)),
  endTurn: (ctx) => ctx.endTurn(),
  irreversible: (ctx) => ctx.irreversible(),
  fail: () => fail('move'),
  endBattle: (ctx, who) => ctx.random.int(0, 2) === 0 && ctx.endBattle({ winner: who }),
  actNext: (ctx, who) => ctx.actNext(who),
  skipTurn: (ctx, who) => ctx.skipTurn(who),
  extraTurn: (ctx, who) => ctx.extraTurn(who),
  delayTurn: (ctx, who) => ctx.delayTurn(who, ctx.random.pick([{}, { after: someone(ctx) }])),
  swap: (ctx, who) => ctx.swap(who, someone(ctx)),
  rescore: (ctx, who) => (ctx.random.int(0, 1) ? ctx.rescore(who) : ctx.rescore()),
  setInitiative: (ctx, who) => ctx.setInitiative(who, ctx.random.int(0, 5)),
  reverseSides: (ctx) => ctx.reverseSides(),
  passLead: (ctx, who) => ctx.passLead(ctx.sideOf(who)),
};

const ANY_ORDER = ['actNext', 'skipTurn', 'extraTurn'];
const SIDE_EDITS = [...ANY_ORDER, 'delayTurn', 'swap', 'reverseSides', 'passLead'];
const EDITS = {
  initiative: [...ANY_ORDER, 'delayTurn', 'swap', 'rescore', 'setInitiative'],
  sides: SIDE_EDITS,
  alternate: SIDE_EDITS,
  charge: [...ANY_ORDER, 'rescore'],
};
const ALL_EDITS = [...new Set(Object.values(EDITS).flat())];
const OTHER_MOVES = Object.keys(MOVES).filter((name) => !ALL_EDITS.includes(name));

const ORDERS = {
  initiative: ({ pick }, flaky) =>
    byInitiative({
      score: flaky(
        'score',
        pick([
          (ctx) => ctx.random.roll('1d4'),
          (ctx) => [(ctx.state.sum + IDS.indexOf(ctx.actor)) % 3, 1],
          (ctx) => ctx.queued(ctx.actor).length,
          () => 1,
        ]),
      ),
      ties: pick(['joined', 'random']),
      rescore: pick(['round', 'once', 'turn']),
    }),
  sides: () => bySides(),
  alternate: () => bySides({ activation: 'alternate' }),
  charge: ({ pick, int }, flaky, faults) =>
    byCharge({
      speed: flaky(
        'speed',
        pick([
          (ctx) => ctx.random.int(2, 6),
          (ctx) => 2 + ((ctx.state.sum + IDS.indexOf(ctx.actor)) % 5),
        ]),
      ),
      start: flaky('start', (ctx) => ctx.random.int(0, 9)),
      threshold: 12,
      roundLength: int(2, 5),
      ...((faults || int(0, 1) > 0) && {
        spend: flaky('spend', (_, { actions }) => (actions.length ? 0 : 4)),
      }),
    }),
};

/** The rules that a `faults` game makes throw now and then. */
export const FALLIBLE = [
  ...['score', 'speed', 'start', 'spend', 'budget', 'cost', 'canDeclare', 'canRun', 'retarget'],
  ...['options', 'run', 'generator', 'ai', 'onTimeout', 'view', 'expire'],
  ...HOOKS.flatMap((name) => [name, `effect ${name}`]),
];

const SELDOM_RUN = ['start', 'spend', 'retarget', 'options', 'onTimeout', 'view', 'expire'];

/** A schema for `walk` that drops the keys that it does not know. */
const walkSchema = {
  '~standard': {
    version: 1,
    vendor: 'corpus',
    validate: ({ target }) =>
      Number.isInteger(target?.x)
        ? { value: { target: { x: target.x } } }
        : { issues: [{ message: 'Not a cell' }] },
  },
};

/** Rules drawn from a seed. Each `kind` but `random` leans towards what chance seldom reaches. */
function drawnRules({ kind, order, planning, seed }, note) {
  const dice = chooser(`rules ${kind} ${order} ${planning} ${seed}`);
  const { pick, int, chance } = dice;
  const faults = kind === 'faults';
  const edits = EDITS[order];
  // A few moves at a time, so that rare pairs meet often.
  const all = [...OTHER_MOVES, ...edits, ...edits];
  const moves =
    {
      edits,
      roster: ['leave', 'rejoin', 'rejoin', 'wipeSide', 'join', 'join', 'addEffect', 'schedule'],
      prompts: ['offer', 'offer', 'ask', 'ask', 'followUp', 'endTurn', pick(all), pick(edits)],
      effects: ['addEffect', 'addEffect', 'addEffect', 'removeEffect', 'skipTurn', pick(all)],
      faults: ['addEffect', 'addEffect', 'followUp', 'offer', 'rejoin', pick(ALL_EDITS)],
    }[kind] ?? Array.from({ length: int(3, 12) }, () => pick(all));

  // By the state and not by dice, since queries have none. Work comes first, so that some is dropped.
  const isDue = (name, sum) =>
    faults && (sum + FALLIBLE.indexOf(name)) % (SELDOM_RUN.includes(name) ? 4 : 13) === 0;
  const flaky =
    (name, rule) =>
    (ctx, ...rest) => {
      const result = rule(ctx, ...rest);
      const sum = ctx.state.sum + ctx.round + IDS.indexOf(actorIn(ctx, name));
      return isDue(name, sum) ? fail(name) : result;
    };

  // The fuel keeps every round finite.
  function move(ctx, where) {
    if (ctx.state.fuel <= 0 || !ctx.actors().length) return;
    ctx.state.fuel--;
    const name = ctx.random.pick(moves);
    const who = someone(ctx);
    const answer = MOVES[name](ctx, who);
    if (answer !== false) note(name, where);
    mix(ctx, [answer, actorIn(ctx, where), ctx.actionId, ctx.cause?.id, ctx.time, ctx.round]);
    mix(ctx, [ctx.isComing(who), ctx.sideOf(who), ctx.actors(), ctx.deck(who)?.hand.length]);
  }
  const sometimes = (ctx, where) => void (ctx.random.int(0, 2) === 0 && move(ctx, where));
  const heat = (ctx, effect) => {
    mix(ctx, [effect.id, effect.data.heat++, ctx.actor]);
    sometimes(ctx, 'effect');
  };
  const someHooks = (make) =>
    Object.fromEntries(
      HOOKS.filter(() => chance(faults ? 0.7 : 0.4)).map((name) => [name, make(name)]),
    );
  const hooks = someHooks((name) => flaky(name, (ctx) => sometimes(ctx, name)));
  const effectHooks = () => someHooks((name) => flaky(`effect ${name}`, heat));
  const byRound = flaky('budget', (ctx) => 1 + (ctx.round % 3));
  const budget = faults ? byRound : pick([undefined, 1, 2, byRound]);
  const cost = int(1, 2);
  const played = pick([[], [], ['red'], ['red', 0], SIDES]);
  const onTimeout = flaky('onTimeout', (ctx) => move(ctx, 'onTimeout'));
  const timed = faults || kind === 'prompts' || chance(0.5);

  function ai(ctx, offered) {
    if (!played.includes(ctx.sideOf(ctx.actor))) return undefined;
    if (ctx.random.int(0, 3) === 0) return [];
    if (offered) return ctx.random.pick(offered);
    return [deed(ctx)].filter(({ feat }) => ctx.budget(ctx.actor) >= (feat === 'trick' ? cost : 1));
  }

  return defineRules({
    order: ORDERS[order](dice, flaky, faults),
    planning,
    budget,
    defaultFeat: 'hit',
    autoCommit: budget !== undefined && chance(0.4),
    deck: { handSize: 2, refill: pick(['roundStart', 'never']) },
    deadline: timed ? { ticks: int(1, 4), ...(chance(0.8) && { onTimeout }) } : undefined,
    limits: kind === 'tight' ? { steps: int(1, 3) } : {},
    ai: played.length || chance(0.5) ? flaky('ai', ai) : undefined,
    view: ({ sum }, side) => (isDue('view', sum) ? fail('view') : { sum, side }),
    hooks: {
      ...hooks,
      roundStart(ctx) {
        ctx.state.fuel = 8;
        if (kind === 'edits' || kind === 'effects') move(ctx, 'roundStart');
        hooks.roundStart?.(ctx);
      },
    },
    effects: {
      burn: { ...effectHooks(), expire: flaky('expire', heat) },
      watch: { ...effectHooks(), scope: 'all' },
    },
    feats: {
      hit: {
        targeted: true,
        options: flaky('options', (ctx) => ctx.actors()),
        canRun: flaky('canRun', (ctx, { target }) =>
          ctx.has(target) ? ctx.state.sum % 5 > 0 : 'The target is gone',
        ),
        retarget: flaky('retarget', (ctx) => (ctx.random.int(0, 1) ? ctx.actors()[0] : undefined)),
        run: flaky('run', (ctx, { power = 1 }) => {
          ctx.state.sum += power * ctx.random.roll('2d6');
          sometimes(ctx, 'feat');
        }),
      },
      dance: {
        *run(ctx) {
          for (let steps = ctx.random.int(0, 3); steps > 0; steps--) {
            yield { steps };
            ctx.state.sum += ctx.random.int(1, 6);
            sometimes(ctx, 'feat');
            if (isDue('generator', ctx.state.sum)) fail('generator');
          }
        },
      },
      // It rolls no dice, so it can be undone after it has played.
      walk: {
        targeted: true,
        schema: walkSchema,
        options: () => [{ x: 0 }, { x: 3 }],
        cost: flaky('cost', (_, { target }) => target.x / 4),
        canDeclare: flaky('canDeclare', (_, { target }) => target.x !== 2 || 'A wall'),
        run: (ctx, { target }) => mix(ctx, target.x),
      },
      trick: { cost: faults ? flaky('cost', () => cost) : cost, run: (ctx) => move(ctx, 'feat') },
      echo: { internal: true, run: (ctx) => sometimes(ctx, 'feat') },
    },
  });
}

const count = (ctx) => void ctx.state.sum++;
const trick = (run) => ({ feats: { trick: { run } } });

/** Each never ends by itself. The state counts the passes, so the limit is held to the step. */
export const LOOPS = {
  followUps: trick((ctx) => (count(ctx), ctx.followUp({ feat: 'trick' }))),
  enqueues: trick((ctx) => (count(ctx), ctx.enqueue({ feat: 'trick' }))),
  schedules: trick((ctx) => (count(ctx), ctx.schedule({ feat: 'trick' }, { after: 0 }))),
  cues: trick(function* (ctx) {
    try {
      for (;;) yield ctx.state.sum++;
    } finally {
      ctx.state.fuel++;
    }
  }),
  turns: { hooks: { turnEnd: (ctx) => (count(ctx), ctx.extraTurn(ctx.actor)) } },
  joins: {
    hooks: {
      turnStart(ctx) {
        ctx.join({ id: `n${ctx.state.sum++}`, side: ctx.sideOf(ctx.actor) }, { late: 'next' });
        ctx.leave(ctx.actor);
      },
    },
  },
  offers: {
    ...trick((ctx) => (count(ctx), ctx.offer(ctx.actor, [{ feat: 'trick' }]))),
    ai: (_, offered) => offered?.[0],
  },
  ai: { budget: 1, ai: () => ({ feat: 'trick' }), feats: { trick: { cost: 0, run: count } } },
  expires: {
    ...trick((ctx) => ctx.removeEffect(ctx.addEffect({ kind: 'ember', on: ctx.actor }))),
    effects: {
      ember: {
        expire(ctx) {
          count(ctx);
          ctx.removeEffect(ctx.addEffect({ kind: 'ember', on: ctx.actor }));
        },
      },
    },
  },
  spend: { order: byCharge({ speed: () => 4, threshold: 12, spend: (_, turn) => turn.charge }) },
};

/** A state that needs a codec, in saves of an older version. No rule rolls dice, so undo goes far. */
const CODEC = {
  version: 1,
  migrate: (saved, from) => ({ ...saved, state: { ...saved.state, fuel: 100 + from } }),
  codec: {
    save: (state) => ({ ...state, ids: [...state.ids] }),
    load: (data) => ({ ...data, ids: new Set(data.ids) }),
  },
  view: (state) => state.ids.size,
  deadline: { ticks: 6 },
  feats: {
    trick: { run: (ctx) => ctx.state.ids.add(ctx.actionId) },
    dance: { run: (ctx) => ctx.irreversible() },
  },
};

const askAgain = (ctx) => void (ctx.state.sum++ % 4 < 3 && ctx.ask(ctx.actor));
const delay = (ctx) => void (ctx.state.sum++ % 3 || ctx.delayTurn(ctx.actor));

/** What the drawn rules seldom do: asks inside asks, resumed turns, and scores that read declarations. */
export const SCENES = {
  asks: { limits: {}, budget: 2, hooks: { afterAction: askAgain } },
  delays: { limits: {}, budget: 2, autoCommit: true, hooks: { afterAction: delay } },
  aiDelays: { limits: {}, ai: () => [{ feat: 'trick' }], hooks: { afterAction: delay } },
  bids: { order: byInitiative({ score: (ctx) => ctx.queued(ctx.actor).length }) },
};

function scriptedRules({ order, planning }, script) {
  const place = (ctx) => IDS.indexOf(ctx.actor) + 2;
  const orders = {
    initiative: () => byInitiative({ score: (ctx) => place(ctx) % 3 }),
    charge: () => byCharge({ speed: place, threshold: 12, roundLength: 4 }),
  };
  return defineRules({
    order: (orders[order] ?? ORDERS[order])(),
    planning,
    deck: { handSize: 2 },
    limits: { steps: 5 },
    ...script,
    feats: {
      hit: { targeted: true, run: count },
      walk: { targeted: true, run: count },
      dance: { run: count },
      trick: { run: count },
      ...script.feats,
    },
  });
}

/** `note(move, where)` is told of each move of the drawn rules that took hold. */
export function rulesFor(game, note = () => {}) {
  const script = game.kind === 'codec' ? CODEC : (LOOPS[game.kind] ?? SCENES[game.kind]);
  return script ? scriptedRules(game, script) : drawnRules(game, note);
}
