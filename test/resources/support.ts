import { Battle, byBeats, byCharge, byInitiative, byLineup, bySides } from 'roundkeeper';
import { PLANNINGS, smallBattle } from '../support/battles.js';

const ORDERS = {
  byInitiative: [() => byInitiative({ score: () => 1, ties: 'joined' }), PLANNINGS],
  bySides: [() => bySides(), PLANNINGS],
  alternating: [() => bySides({ activation: 'alternate' }), PLANNINGS],
  byLineup: [
    () => byLineup({ lineup: () => ['A', { pick: ['B', 'C'] }, { pick: ['B', 'C'] }] }),
    PLANNINGS,
  ],
  byBeats: [() => byBeats(), ['free', 'ahead', 'simultaneous']],
  byCharge: [() => byCharge({ speed: () => 1, threshold: 1, roundLength: 1 }), ['free', 'onTurn']],
};

/** Every order with each planning mode that it serves, as the rules' own and as a stage's. */
export const PASSES = Object.entries(ORDERS).flatMap(([name, [make, plannings]]) =>
  plannings.flatMap((planning) => {
    const pass = { order: make(), planning };
    const own = { name: `${name}, ${planning}`, planning, pass };
    const staged = {
      name: `${own.name}, in a stage`,
      planning,
      pass: { stages: [{ name: 'main', ...pass }] },
    };
    return name === 'byCharge' ? [own] : [own, staged];
  }),
);

const actors = [
  { id: 'A', side: 'red' },
  { id: 'B', side: 'blue' },
  { id: 'C', side: 'blue' },
];

/** A small battle of A against B and C, with `state.log`. */
export const skirmish = (rules, options = {}) => smallBattle(rules, { actors, ...options });

export const log = (ctx, line) => void ctx.state.log.push(line);

/** A feat that logs its actor and its name. */
export const logged = (more = {}) => ({
  run: (ctx, { feat }) => log(ctx, `${ctx.actor} ${feat}`),
  ...more,
});

export const left = (battle, id, name = 'mana') => battle.actorInfo(id).resources[name].left;

export const reloaded = (rules, battle) => Battle.load(rules, JSON.stringify(battle.save()));

/** The error's message, with those of its causes. */
export function faultOf(run) {
  try {
    run();
  } catch (error) {
    return [error.code, error.message, error.cause?.message].filter(Boolean).join(': ');
  }
}

/** Plays a round in which each actor declares these feats at its first chance, and then commits. */
export function playRound(battle, plans, atRest = () => {}) {
  const due = new Map(Object.entries(plans).map(([id, feats]) => [id, [...feats]]));
  for (const [id, feats] of due)
    while (feats.length && battle.legalActions(id).length)
      battle.declare(id, { feat: feats.shift() });
  for (;;) {
    const outcome = battle.runRound();
    atRest();
    if (outcome !== 'waiting') return outcome;
    const [{ kind, actor, options }] = battle.requests;
    const feat = kind === 'declare' && due.get(actor)?.shift();
    if (kind === 'activate') battle.activate(options[0]);
    else if (feat) battle.declare(actor, { feat });
    else battle.commit(actor);
  }
}
