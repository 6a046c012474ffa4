import fc from 'fast-check';
import { byBeats, byCharge, byInitiative, byLineup, bySides } from 'roundkeeper';
import { describe, expect, it } from 'vitest';
import { ofType, PLANNINGS, smallBattle, turnsOf } from '../support/battles.js';
import { BeatModel, LineupModel, StageModel, TurnModel } from '../support/turn-model.js';

const IDS = ['A', 'B', 'C', 'D', 'E'];
const ROUNDS = 3;

const EDITS = {
  join: (ctx, { id, side, late }) => !ctx.has(id) && (ctx.join({ id, side }, { late }), true),
  leave: (ctx, { id }) => ctx.leave(id),
  setInitiative: (ctx, { id, score }) => ctx.setInitiative(id, score),
  drift: (ctx, { id, score }) => ((ctx.state.scores[id] = score), true),
  rescore: (ctx, edit) => EDITS.drift(ctx, edit) && ctx.rescore(edit.other && edit.id),
  actNext: (ctx, { id }) => ctx.actNext(id),
  delayTurn: (ctx, { id, other }) => ctx.delayTurn(id, { after: other }),
  swap: (ctx, { id, other = 'A' }) => ctx.swap(id, other),
  skipTurn: (ctx, { id }) => ctx.skipTurn(id),
  extraTurn: (ctx, { id }) => ctx.extraTurn(id),
  endTurn: (ctx) => ctx.endTurn(),
  endTurnOf: (ctx, { id }) => ctx.endTurn(id),
  reverseSides: (ctx) => ctx.reverseSides(),
};

// Joins count double, or the battles would soon be empty.
const ANYWHERE = ['join', 'join', 'leave', 'actNext', 'skipTurn', 'extraTurn', 'endTurn'];
const PLACED = [...ANYWHERE, 'delayTurn', 'swap'];
const scoreOf = (ctx) => ctx.state.scores[ctx.actor] ?? 0;

const SETUPS = PLANNINGS.flatMap((planning) =>
  [
    ...['round', 'once', 'turn'].map((rescore) => ({
      name: `byInitiative, rescore ${rescore}`,
      order: byInitiative({ score: scoreOf, rescore }),
      types: [...PLACED, 'setInitiative', 'rescore', 'drift'],
      rescore,
      modelled: true,
    })),
    { name: 'bySides', order: bySides(), types: PLACED, modelled: planning !== 'onTurn' },
    ...['all', 'alternate'].map((activation) => ({
      name: `bySides ${activation}, reversing`,
      order: bySides({ activation }),
      types: [...PLACED, 'reverseSides'],
    })),
    ...(planning === 'free' || planning === 'onTurn' ? ['byCharge'] : []).map((name) => ({
      name,
      order: byCharge({ speed: (ctx) => 10 + 3 * scoreOf(ctx) }),
      types: [...ANYWHERE, 'rescore', 'drift'],
      timeline: true,
    })),
  ].map((setup) => ({ ...setup, planning, name: `${setup.name}, ${planning}` })),
);

const STAGES = [
  { name: 'move' },
  { name: 'rally', when: (ctx) => ctx.round !== 2, sides: ['x', 'y'] },
  { name: 'fire' },
];

// In these an actor may have any number of turns in a round, so only the model judges them.
const PASSES = [
  ...SETUPS.filter((setup) => setup.modelled).map((setup) => ({
    ...setup,
    name: `stages, ${setup.name}`,
    stages: STAGES,
    Model: StageModel,
  })),
  ...PLANNINGS.map((planning) => ({
    name: `byLineup, ${planning}`,
    planning,
    order: byLineup({ lineup: (ctx) => ctx.state.lineup }),
    types: PLACED,
    Model: LineupModel,
  })),
  ...PLANNINGS.filter((planning) => planning !== 'onTurn').map((planning) => ({
    name: `byBeats, ${planning}`,
    planning,
    order: byBeats(),
    types: ['join', 'join', 'leave', 'skipTurn', 'endTurnOf'],
    Model: BeatModel,
  })),
];

function games(types) {
  const id = fc.constantFrom(...IDS);
  const side = fc.constantFrom('x', 'y', 'z');
  const score = fc.nat(4);
  const edit = fc.record({
    type: fc.constantFrom(...types),
    id,
    other: fc.option(id, { nil: undefined, freq: 3 }),
    side,
    score,
    late: fc.constantFrom('next', 'nextRound'),
  });
  return fc.record({
    actors: fc
      .array(side, { minLength: 1, maxLength: IDS.length })
      .map((sides) => sides.map((each, at) => ({ id: IDS[at], side: each }))),
    scores: fc.record(Object.fromEntries(IDS.map((each) => [each, score]))),
    script: fc.array(fc.array(edit, { maxLength: 3 }), { maxLength: 40, size: 'max' }),
    lineup: fc.array(id, { minLength: 1, maxLength: 8 }),
  });
}

/** A battle in which each turn has one feat, and each hook, feat and host pause takes a batch. */
function start({ order, planning, stages }, game) {
  const script = [...game.script];
  const answers = [];
  const queued = [];
  const extras = [];
  let running = 0;
  const note = (from, { type, id }, answer) => answers.push(`${from} ${type} ${id}: ${answer}`);
  const apply = (from, ctx, edit) => {
    const answer = EDITS[edit.type](ctx, edit);
    if (answer && edit.type === 'extraTurn') extras.push({ actor: edit.id, round: ctx.round });
    note(from, edit, answer);
  };
  const rule = (from) => (ctx) => {
    if (from === 'turnStart' && ctx.has(ctx.actor)) queued.push(ctx.enqueue({ feat: 'act' }));
    for (const edit of script.shift() ?? []) apply(from, ctx, edit);
  };
  const moments = ['roundStart', 'stageStart', 'turnStart', 'turnEnd', 'stageEnd', 'roundEnd'];
  const hooks = moments.map((at) => [at, rule(at)]);
  const { battle, events } = smallBattle(
    {
      order,
      planning,
      stages,
      hooks: Object.fromEntries(hooks),
      feats: {
        act: { run: rule('feat') },
        edit: { run: (ctx, { edit }) => void apply('perform', ctx, edit) },
        stop: { run: (ctx) => ctx.endBattle() },
      },
    },
    { actors: game.actors, state: { scores: { ...game.scores }, lineup: game.lineup } },
  );

  function host(idle) {
    const [edit] = script.shift() ?? [];
    const actors = battle.actors();
    const there = actors.includes(edit?.id);
    if (edit?.type === 'join') {
      if (!there) battle.join({ id: edit.id, side: edit.side }, { late: edit.late });
      note('host', edit, !there);
    } else if (edit?.type === 'leave') {
      if (there) battle.leave(edit.id);
      note('host', edit, there);
    } else if (edit && !idle && actors.length) {
      queued.push(battle.perform(actors[0], { feat: 'edit', edit }));
    }
  }

  function step({ editAtRequests = false } = {}) {
    const event = battle.step();
    const type = event?.type;
    if (!event) {
      if (editAtRequests && script.length % 2) return host(false);
      const [{ kind, actor, options }] = battle.requests;
      if (kind === 'declare') battle.commit(actor);
      else battle.activate(options[script.length % options.length]);
    } else if (moments.includes(type) && type !== 'turnStart') {
      host(type === 'roundEnd');
    } else if (event.action?.feat === 'act') {
      // The actions of a beat end together, and the host pauses after the last.
      if (type === 'actionStart') running++;
      if (type === 'actionEnd' && !--running) host(false);
    }
    return event;
  }

  function playUntil(done, options) {
    for (let steps = 0; steps < 5000; steps++) if (done(step(options))) return;
    throw new Error('The battle is stuck.');
  }

  return { battle, events, script, answers, queued, extras, step, playUntil };
}

const lastRoundEnds = (event) => event?.type === 'roundEnd' && event.round === ROUNDS;

const check = (numRuns, ...property) => fc.assert(fc.property(...property), { seed: 4, numRuns });

describe('random edits play as in the array model', () => {
  it.each([...SETUPS.filter((setup) => setup.modelled), ...PASSES])('$name', (setup) => {
    const { Model = TurnModel } = setup;
    check(setup.stages ? 60 : 200, games(setup.types), (game) => {
      const { events, answers, playUntil } = start(setup, game);
      playUntil(lastRoundEnds);
      const model = new Model(setup, game);
      for (let round = 1; round <= ROUNDS; round++) model.playRound(round);
      // See the cases of a lineup below.
      fc.pre(!model.rejoinedInTurn);
      const played = events
        .filter(({ type }) => type.startsWith('turn'))
        .map(({ type, actor }) => `${type} ${actor}`);
      expect({ played, answers }).toEqual({ played: model.played, answers: model.answers });
    });
  });
});

describe('cases too rare for the random runs', () => {
  it('moves the nearest of two extra turns', () => {
    const roundEnd = (ctx) => {
      for (const id of ['A', 'B', 'A']) ctx.extraTurn(id);
      ctx.delayTurn('A', { after: 'B' });
    };
    const { battle, events } = smallBattle({ hooks: { roundEnd } });
    battle.runRound();
    expect(turnsOf(events).join('')).toBe('ABCBAA');
  });

  it('does not delay a turn behind an actor that has left', () => {
    const turnStart = (ctx) => {
      if (ctx.actor === 'B') ctx.leave('A');
      ctx.state.log.push(ctx.delayTurn(ctx.actor));
    };
    const { battle } = smallBattle({ hooks: { turnStart } }, { actors: ['A', 'B'] });
    battle.runRound();
    expect(battle.state.log).toEqual([true, false]);
  });
});

describe('an actor that leaves a lineup and rejoins', () => {
  function turnsAfter(run, actor) {
    const order = byLineup({ lineup: () => ['A', 'B', 'C', 'A'] });
    const { battle, events } = smallBattle({ order, feats: { blink: { run } } });
    battle.declare(actor, { feat: 'blink' });
    battle.runRound();
    return turnsOf(events).join('');
  }

  it('within its first turn still starts its second', () => {
    expect(turnsAfter((ctx) => ctx.leave('A') && ctx.join('A'), 'A')).toBe('ABCA');
  });

  it("keeps a place that is still to come, even with late: 'next'", () => {
    const run = (ctx) => ctx.leave('C') && ctx.join('C', { late: 'next' });
    expect(turnsAfter(run, 'A')).toBe('ABCA');
  });
});

/** Guarantee 1: whatever starts ends, once. */
function expectClosed({ events, queued }) {
  for (const id of IDS) {
    let open = 0;
    for (const { type } of events.filter(({ actor }) => actor === id)) {
      if (type === 'turnStart') open++;
      if (type === 'turnEnd' && --open < 0) break;
    }
    expect(open, `open turns of ${id}`).toBe(0);
  }
  const closed = [...ofType(events, 'actionEnd'), ...ofType(events, 'actionDropped')];
  expect(closed.map(({ id }) => id).sort()).toEqual([...queued].sort());
}

/** Guarantee 2: one turn a round and those granted; fewer only by coming or going. */
function expectFairShares({ events, extras }, game) {
  const present = new Set(game.actors.map(({ id }) => id));
  for (let round = 1; round <= ROUNDS; round++) {
    const during = events.filter((event) => event.round === round);
    for (const id of IDS) {
      const own = during.filter(({ actor }) => actor === id);
      const had = own.filter(({ type }) => type === 'turnStart' || type === 'turnSkipped').length;
      const due = 1 + extras.filter((each) => each.actor === id && each.round === round).length;
      const move = own.findLast(({ type }) => type === 'joined' || type === 'left');
      // A delayed turn that was closed as its actor left starts anew if the actor is back in time.
      const count = (type) => ofType(own, type).length;
      const again = Math.min(count('joined'), count('turnDelayed') - count('turnResumed'));
      if (move) expect(had, `${id} in round ${round}`).toBeLessThanOrEqual(due + again);
      else expect(had, `${id} in round ${round}`).toBe(present.has(id) ? due : 0);
      if (move) present[move.type === 'joined' ? 'add' : 'delete'](id);
    }
  }
}

/** Guarantee 3: an actor that has left starts nothing, and a running feat finishes. */
function expectLeaversStop({ events }, game) {
  const present = new Set(game.actors.map(({ id }) => id));
  const starts = ['turnStart', 'turnResumed', 'actionStart'];
  const ghosts = events.filter(({ type, actor }) => {
    if (type === 'joined') present.add(actor);
    if (type === 'left') present.delete(actor);
    return starts.includes(type) && !present.has(actor);
  });
  expect(ghosts).toEqual([]);
  const ids = (type) => ofType(events, type).map(({ id }) => id);
  expect(ids('actionEnd')).toEqual(ids('actionStart'));
}

describe('random edits keep the guarantees', () => {
  it.each(SETUPS)('$name', (setup) => {
    check(setup.modelled ? 20 : 80, games(setup.types), (game) => {
      const run = start(setup, game);
      run.playUntil(lastRoundEnds, { editAtRequests: true });
      if (!setup.timeline) expectFairShares(run, game);

      // A timeline has no shares by the round, but nobody may have fallen off it.
      run.script.length = 0;
      const known = run.events.length;
      run.playUntil((event) => event?.type === 'roundEnd' && event.round === ROUNDS + 3);
      const starters = ofType(run.events.slice(known), 'turnStart').map(({ actor }) => actor);
      expect(new Set(starters)).toEqual(new Set(run.battle.actors()));

      run.battle.join('referee');
      run.queued.push(run.battle.perform('referee', { feat: 'stop' }));
      run.battle.runRound();
      expectClosed(run);
      expectLeaversStop(run, game);
    });
  });
});

describe('without edits, the turns played are those forecast', () => {
  const COUNT = 12;

  it.each(SETUPS)('$name', (setup) => {
    check(40, games(setup.types), fc.nat(60), (game, steps) => {
      const { battle, events, step, playUntil } = start(setup, { ...game, script: [] });
      for (let taken = 0; taken < steps; taken++) step();
      const forecast = battle.forecast(COUNT).map(({ actor, round }) => ({ actor, round }));
      const ended = ofType(events, 'turnEnd').length;
      const open = ofType(events, 'turnStart').length - ended;
      playUntil(() => ofType(events, 'turnStart').length >= ended + COUNT);
      const played = ofType(events, 'turnStart')
        .slice(ended, ended + COUNT)
        .map(({ actor, round }) => ({ actor, round }));
      // Turns that are open together are played in whatever order the player likes.
      expect(new Set(forecast.slice(0, open))).toEqual(new Set(played.slice(0, open)));
      expect(forecast.slice(open)).toEqual(played.slice(open));
    });
  });
});
