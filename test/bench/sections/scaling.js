import assert from 'node:assert/strict';
import { Battle, byCharge, byInitiative, bySides, defineRules } from '../library.js';
import { interleave, median, QUICK, ratio } from '../measure.js';
import { figure, heading, table, times, verdict, whole } from '../report.js';

const TARGET = 2;
const SIZES = QUICK ? [100, 1000] : [1000, 10_000];
const MODES = ['free', 'ahead', 'simultaneous', 'onTurn'];
const ORDERS = [
  ['`byInitiative`', byInitiative({ score: (ctx) => ctx.random.int(1, 1_000_000) }), MODES],
  ["`bySides`, `'all'`", bySides(), MODES],
  ["`bySides`, `'alternate'`", bySides({ activation: 'alternate' }), MODES],
  [
    '`byCharge`',
    byCharge({ speed: () => 10, start: (ctx) => ctx.actor % 100 }),
    ['free', 'onTurn'],
  ],
];

const specOf = (id) => ({ id, side: id % 3 ? 'many' : 'few' });
const plan = (id) => [{ feat: 'strike', target: id ^ 1 }, { feat: 'curse' }, { feat: 'feint' }];

const feats = {
  strike: {
    targeted: true,
    run(ctx, { target }) {
      ctx.state.actions++;
      ctx.followUp({ feat: 'recover' });
      if (ctx.actor % 10 === 0 && ctx.leave(target)) ctx.state.fallen.push(target);
    },
  },
  curse: {
    run(ctx) {
      ctx.state.actions++;
      ctx.addEffect({ kind: 'poison', on: ctx.actor, until: { at: 'turnEnd' } });
    },
  },
  feint: {
    run(ctx) {
      ctx.state.actions++;
      if (ctx.cancelAction(ctx.enqueue({ feat: 'recover' }))) ctx.state.cancels++;
    },
  },
  recover: {
    internal: true,
    run(ctx) {
      ctx.state.actions++;
    },
  },
};
const effects = {
  poison: {
    turnStart(ctx) {
      ctx.state.stings++;
    },
  },
};

/** A task that plays one round, after the last round's fallen have joined again. */
function taskOf(order, planning, size) {
  const ai = planning === 'free' ? undefined : (ctx) => plan(ctx.actor);
  const battle = new Battle(defineRules({ order, planning, feats, effects, ai }), {
    seed: 1,
    state: { actions: 0, cancels: 0, stings: 0, fallen: [] },
    actors: Array.from({ length: size }, (_, id) => specOf(id)),
  });
  const { state } = battle;
  return {
    run() {
      for (const id of state.fallen.splice(0)) battle.join(specOf(id));
      if (planning === 'free') {
        for (let id = 0; id < size; id++) for (const action of plan(id)) battle.declare(id, action);
      }
      while (battle.runRound() === 'waiting') {
        const [request] = battle.requests;
        assert.equal(request.kind, 'activate');
        battle.activate(request.options[0]);
      }
    },
    actionsPerRound() {
      assert.ok(
        state.cancels && state.stings && state.fallen.length,
        'Part of the workload never ran.',
      );
      return state.actions / battle.round;
    },
  };
}

const rows = [];
for (const [label, order, modes] of ORDERS) {
  for (const planning of modes) {
    const tasks = SIZES.map((size) => taskOf(order, planning, size));
    // From the second round on, there are effects to run and actors to rejoin.
    for (const task of tasks) task.run();
    const [small, large] = (await interleave(tasks)).map((samples, at) =>
      samples.map((ms) => (ms * 1e6) / tasks[at].actionsPerRound()),
    );
    const growth = ratio(large, small);
    const nanos = [small, large].map((samples) => figure(median(samples)));
    rows.push([label, `\`'${planning}'\``, ...nanos, times(growth), verdict(growth <= TARGET)]);
  }
}

heading(
  'Scaling',
  'Nanoseconds per action played. In a round each actor declares three actions, gets a follow-up, starts an effect and cancels an action; one in ten leaves and joins again.',
);
table(
  [
    'order',
    'planning',
    ...SIZES.map((size) => `${whole(size)} actors`),
    'median ratio',
    `at most ${TARGET}×`,
  ],
  rows,
);
