// What every contestant plays. Each exports `create(actors)`, which gives `{ round, reset? }`:
// `round` declares three actions for each actor, plays them, and gives the round's checksum.

/** Distinct initiatives, out of step with the ids: 7919 is prime, so this is a permutation. */
export const makeActors = (count) =>
  Array.from({ length: count }, (_, id) => ({ id, initiative: (id * 7919 + 3) % count }));

/** A small game's state, for forks to copy. */
export const makeState = (actors) => ({
  sum: 0,
  units: actors.map(({ id }) => ({
    name: `Unit ${id}`,
    hp: 20 + id,
    at: { x: id, y: 2 * id },
    stats: { attack: 5, defence: 3, speed: 7, range: 1 },
    items: [
      { kind: 'sword', uses: 30 },
      { kind: 'potion', uses: 2 },
    ],
  })),
  map: Array.from({ length: 20 }, (_, y) => Array.from({ length: 24 }, (_, x) => (x * y) % 4)),
});

export const inOrder = (actors) => actors.toSorted((a, b) => b.initiative - a.initiative);

/** Depends on the order of the calls, and stays a small integer, which allocates nothing. */
export const mix = (sum, actor, feat, target) =>
  (Math.imul(sum, 31) + actor * 7 + feat + target * 3) & 0x3fffffff;

export const STRIKE = 1;
export const REST = 2;
export const WALK = 3;

/** The feats, for contestants that dispatch by name. An action with no `feat` is a walk. */
export const feats = {
  strike(state, actor, action) {
    state.sum = mix(state.sum, actor, STRIKE, action.target);
  },
  rest(state, actor) {
    state.sum = mix(state.sum, actor, REST, 0);
  },
  walk(state, actor, action) {
    state.sum = mix(state.sum, actor, WALK, action.target);
  },
};

/** Hands each actor's three actions to a contestant that keeps `actions` arrays. */
export function declareAll(actors) {
  for (const { id, actions } of actors) {
    actions.push({ feat: 'strike', target: id ^ 1 }, { feat: 'rest' }, { target: id + 2 });
  }
}

/** The checksum of a round played in the right order. */
export function expectedSum(actors) {
  let sum = 0;
  for (const { id } of inOrder(actors)) {
    sum = mix(mix(mix(sum, id, STRIKE, id ^ 1), id, REST, 0), id, WALK, id + 2);
  }
  return sum;
}
