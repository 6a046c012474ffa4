import fc from 'fast-check';
import { byBeats } from 'roundkeeper';
import { expect, test } from 'vitest';
import { finishRound, ofType, smallBattle } from '../support/battles.js';

const IDS = ['A', 'B', 'C', 'D', 'E'];

const isAimed = (ctx, { target }) => ctx.has(target) || 'The target is gone';

/** Each feat changes what the others' `canRun` reads, so playing them in turn would favour the first. */
const feats = {
  move: {
    canRun: (ctx, { cell }) =>
      !Object.values(ctx.state.cells).includes(cell) &&
      ctx.beat.filter(({ action }) => action.cell === cell).length === 1,
    *run(ctx, { cell }) {
      yield 'sets off';
      ctx.state.cells[ctx.actor] = cell;
    },
  },
  shoot: { targeted: true, canRun: isAimed, run: (ctx, { target }) => ctx.leave(target) },
  lob: {
    targeted: true,
    canRun: isAimed,
    *run(ctx, { target }) {
      yield 'flies';
      ctx.leave(target);
    },
  },
  ram: {
    targeted: true,
    waits: true,
    canRun: isAimed,
    *run(ctx, { target }) {
      yield 'charges';
      ctx.leave(target);
    },
  },
  loot: { canRun: (ctx) => !ctx.state.looted, run: (ctx) => void (ctx.state.looted = true) },
  // Its reaction comes before the beat starts, and so stops actions that had passed `canRun`.
  ambush: { targeted: true, run() {} },
  snare: { internal: true, outlivesActor: true, run: (ctx, { prey }) => ctx.leave(prey) },
};

const hooks = {
  beforeAction(ctx, { feat, target }) {
    if (feat === 'ambush') ctx.followUp({ feat: 'snare', prey: target });
  },
};

/** For each beat, who started what. */
function startedIn(actors, plans, planning) {
  const beats = new Map();
  const { battle, events } = smallBattle(
    { order: byBeats(), planning, feats, hooks },
    { actors, state: { cells: {}, looted: false } },
  );
  if (planning !== 'free') battle.runRound();
  for (const actor of actors) {
    plans[IDS.indexOf(actor)].forEach((action, beat) => battle.declare(actor, { ...action, beat }));
    if (planning !== 'free') battle.commit(actor);
  }
  finishRound(battle);
  for (const { actor, action } of ofType(events, 'actionStart'))
    if (action.feat !== 'snare')
      beats.set(action.beat, [...(beats.get(action.beat) ?? []), actor].sort());
  return { beats: [...beats], left: battle.actors().sort(), state: battle.state };
}

test("a beat's set of started actions does not depend on the order of the actors", () => {
  const action = fc.oneof(
    fc.record({ feat: fc.constant('move'), cell: fc.nat(2) }),
    fc.record({
      feat: fc.constantFrom('shoot', 'lob', 'ram', 'ambush'),
      target: fc.constantFrom(...IDS),
    }),
    fc.constant({ feat: 'loot' }),
  );
  const plans = fc.tuple(...IDS.map(() => fc.array(action, { maxLength: 3 })));
  const order = fc.shuffledSubarray(IDS, { minLength: IDS.length });
  let stopped = 0;
  const property = fc.property(
    plans,
    order,
    fc.constantFrom('free', 'simultaneous'),
    (plans, order, planning) => {
      const outcome = startedIn(IDS, plans, planning);
      expect(startedIn(order, plans, planning)).toEqual(outcome);
      stopped += +(outcome.beats.flatMap(([, actors]) => actors).length < plans.flat().length);
    },
  );
  fc.assert(property, { seed: 14, numRuns: 300 });
  expect(stopped).toBeGreaterThan(100);
});
