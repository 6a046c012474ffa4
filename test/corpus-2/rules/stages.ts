// Rounds of several stages, each with its own order and planning.
import { aPass } from './orders.js';
import { note, SIDES, someone } from './pieces.js';

const WHENS = [(ctx) => ctx.round === 1, (ctx) => ctx.round > 1, (ctx) => ctx.state.sum % 3 > 0];

/** The passes of a round with stages. Some take the rules' own. */
export function somePasses(dice, own) {
  return Array.from({ length: dice.int(1, 4) }, (_, at) => ({
    ...(dice.chance(0.2) ? { ...own, inherits: true } : aPass(dice, { staged: true })),
    name: `stage ${at}`,
  }));
}

/** The rules' `stages`, given the feats that may be declared. */
export function stagesOf({ pick, chance }, passes, declarable) {
  const some = (list) => [...new Set(list)].filter(() => chance(0.7));
  const stages = passes.map(({ name, order, planning, inherits }, at) => {
    const onlyPlans = at < passes.length - 1 && planning !== 'onTurn' && chance(0.35);
    const feats = pick([undefined, undefined, some(declarable), some(declarable), []]);
    const plays = onlyPlans ? [] : pick([undefined, undefined, ['hit', ...some(declarable)]]);
    return {
      name,
      ...(!inherits && { order, planning }),
      when: chance(0.25) ? pick(WHENS) : undefined,
      sides: chance(0.25) ? some(SIDES) : undefined,
      budget: pick([undefined, undefined, 1, (ctx) => 1 + (ctx.round % 2)]),
      feats,
      plays,
    };
  });
  // Whatever is declared needs a stage that plays it.
  const last = stages.at(-1);
  if (last.plays ?? last.feats) last.plays = [...new Set(declarable)];
  return stages;
}

export function stages({ dice: { chance }, sometimes, passes, edit }) {
  function addEffect(ctx, on) {
    const { random } = ctx;
    const until = {
      at: random.pick(['stageEnd', 'stageEnd', 'turnStart', 'turnEnd']),
      count: random.int(1, 2),
      ...random.pick([{}, { stage: random.pick(passes).name }]),
    };
    ctx.addEffect({ kind: 'burn', on, source: someone(ctx), data: { heat: 0 }, until });
  }
  function hook(ctx) {
    note(ctx, ctx.stage);
    sometimes(ctx);
  }
  return {
    moves: [addEffect],
    hooks: {
      ...(chance(0.3) && {
        roundStart: (ctx) => void (ctx.actors().length && edit(ctx, someone(ctx))),
      }),
      ...(chance(0.6) && { stageStart: hook }),
      ...(chance(0.6) && { stageEnd: hook }),
    },
  };
}
