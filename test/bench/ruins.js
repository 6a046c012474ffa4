// A game of the kind that people ship: two armies in a ruined town, whose walls block sight and fire.
import { Battle, bySides, defineRules } from './library.js';

const KINDS = {
  rifle: { health: 9, vision: 6, reach: 5, accuracy: 0.75, damage: '1d6' },
  gunner: { health: 12, vision: 5, reach: 5, accuracy: 0.6, damage: '1d6+2' },
  spotter: { health: 6, vision: 8, reach: 4, accuracy: 0.7, damage: '1d4' },
};
const PACE = 3;

const cellAt = ({ town }, x, y) => town.cells[y * town.width + x];
const range = (from, to) => Math.max(Math.abs(from.x - to.x), Math.abs(from.y - to.y));

/** Whether `to` is within so many cells of `from`, with no wall on the line between them. */
function inLine(state, from, to, most) {
  const length = range(from, to);
  if (length > most) return false;
  for (let step = 1; step < length; step++) {
    const x = Math.round(from.x + ((to.x - from.x) * step) / length);
    const y = Math.round(from.y + ((to.y - from.y) * step) / length);
    if (cellAt(state, x, y).ground === 'wall') return false;
  }
  return true;
}

const isSpotted = (state, soldier, army) =>
  soldier.army === army ||
  state.soldiers.some(
    (other) =>
      other.army === army &&
      other.health > 0 &&
      inLine(state, other, soldier, state.kinds[other.kind].vision),
  );

const canHit = (state, from, to) =>
  to.army !== from.army && to.health > 0 && inLine(state, from, to, state.kinds[from.kind].reach);

const isOpen = (state, { x, y }) =>
  Math.min(x, y) >= 0 &&
  Math.max(x, y) < state.town.width &&
  cellAt(state, x, y).ground !== 'wall' &&
  !state.soldiers.some((other) => other.x === x && other.y === y && other.health > 0);

/** The straight paths of a full pace that are open to a soldier, towards the enemy first. */
export function walksOf(state, id) {
  const { x, y, army } = state.soldiers[id];
  const forward = army === 'north' ? 1 : -1;
  const line = (dx, dy) =>
    Array.from({ length: PACE }, (_, at) => ({ x: x + dx * (at + 1), y: y + dy * (at + 1) }));
  return [forward, -forward]
    .flatMap((dy) => [0, 1, -1].map((dx) => line(dx, dy)))
    .filter((path) => path.every((cell) => isOpen(state, cell)));
}

export const marksOf = (state, id) =>
  state.soldiers.filter((other) => canHit(state, state.soldiers[id], other)).map(({ id }) => id);

const feats = {
  // It waits for each stride, so that a reaction could stop it on any cell.
  walk: {
    targeted: true,
    waits: true,
    options: (ctx) => walksOf(ctx.state, ctx.actor),
    *run(ctx, { target: path }) {
      for (const cell of path) {
        const outcome = yield* ctx.play({ feat: 'stride', target: cell });
        if (outcome !== 'done') break;
      }
    },
  },
  stride: {
    targeted: true,
    internal: true,
    canRun: (ctx, action) => isOpen(ctx.state, action.target),
    run(ctx, { target: { x, y } }) {
      const soldier = ctx.state.soldiers[ctx.actor];
      soldier.x = x;
      soldier.y = y;
      ctx.cue({ type: 'entered', x, y });
    },
  },
  fire: {
    targeted: true,
    options: (ctx) => marksOf(ctx.state, ctx.actor),
    canRun: ({ state, actor }, { target }) =>
      canHit(state, state.soldiers[actor], state.soldiers[target]),
    run(ctx, { target }) {
      const { soldiers, kinds } = ctx.state;
      const { accuracy, damage } = kinds[soldiers[ctx.actor].kind];
      const mark = soldiers[target];
      const isHit = ctx.random.chance(accuracy - cellAt(ctx.state, mark.x, mark.y).shelter);
      if (isHit) mark.health -= ctx.random.roll(damage);
      ctx.cue({ type: isHit ? 'hit' : 'missed', target });
      if (mark.health <= 0) ctx.leave(target);
    },
  },
};

/** `settings` is for what only one of two libraries knows. */
export const makeRules = (settings) =>
  defineRules({
    ...settings,
    order: bySides(),
    planning: 'onTurn',
    budget: 1,
    autoCommit: true,
    feats,
    fog: { actor: ({ state }, id, army) => isSpotted(state, state.soldiers[id], army) },
    view: (state, army) => ({
      ...state,
      soldiers: state.soldiers.filter((soldier) => isSpotted(state, soldier, army)),
    }),
  });

/** The armies face each other in lines, of which only the first are in sight. */
function makeState(width, count) {
  const cells = Array.from({ length: width * width }, (_, at) => {
    const lot = ((at * at) % 1009) % 12;
    if (lot === 0) return { ground: 'wall', shelter: 0 };
    return lot < 4 ? { ground: 'rubble', shelter: 0.25 } : { ground: 'street', shelter: 0 };
  });
  const files = Math.floor(width / 4);
  const soldiers = Array.from({ length: count }, (_, id) => {
    const place = id >> 1;
    const depth = 2 + 5 * Math.floor(place / files);
    const [army, y] = id % 2 ? ['south', width / 2 + depth] : ['north', width / 2 - depth];
    const x = 4 + 3 * (place % files);
    const kind = Object.keys(KINDS)[place % 3];
    cells[y * width + x] = { ground: 'street', shelter: 0 };
    return { id, army, kind, health: KINDS[kind].health, x, y };
  });
  return { town: { width, cells }, kinds: globalThis.structuredClone(KINDS), soldiers };
}

/** A battle with undo on, which waits for the north's first input. */
export function begin(rules, width, count) {
  const state = makeState(width, count);
  const actors = state.soldiers.map(({ id, army }) => ({ id, side: army }));
  const battle = new Battle(rules, { seed: 'ruins', state, actors, undo: true });
  battle.runRound();
  return battle;
}
