import { Battle, bySides, defineRules } from 'roundkeeper';
import { takeSeat } from 'roundkeeper/seat';
import { openTable, reopenTable } from 'roundkeeper/table';

/** Lets all that is under way in the page finish. */
export const settle = () => new Promise((resolve) => setImmediate(resolve));

export const act = (actor, feat = 'hit', more = {}) => ({
  type: 'declare',
  actor,
  action: { feat, ...more },
});
export const commit = (actor) => ({ type: 'commit', actor });
export const types = (events) => events.map(({ type }) => type);
export const cues = (events) => events.filter(({ type }) => type === 'cue').map(({ cue }) => cue);

export const FEATS = {
  hit: {
    *run(ctx) {
      ctx.state.hits++;
      yield `${ctx.actor} hits`;
    },
  },
  fly: { canDeclare: () => 'No wings.', run() {} },
  win: { run: (ctx) => ctx.endBattle('won') },
};

/** Red's A and B act together, with two points each, and then blue's C. */
export const smallRules = (rules = {}) =>
  defineRules({
    planning: 'onTurn',
    order: bySides({ activation: 'all' }),
    budget: 2,
    ...rules,
    feats: { ...FEATS, ...rules.feats },
  });

export const twoSides = (rules, options = {}) =>
  new Battle(smallRules(rules), {
    seed: 1,
    state: { hits: 0, map: [[1], [2]] },
    actors: [
      { id: 'A', side: 'red' },
      { id: 'B', side: 'red' },
      { id: 'C', side: 'blue' },
    ],
    ...options,
  });

/** A table with a seat for red that has caught up, and the table's errors. */
export async function smallTable({ rules, battle: given, seat: seatOptions, ...options } = {}) {
  const battle = twoSides(rules, given);
  const table = openTable(battle, options);
  const errors = [];
  table.on('error', (error) => errors.push(error));
  const seat = table.seat('red', seatOptions);
  await settle();
  return { battle, table, seat, errors };
}

export async function endRedTurn(seat) {
  await seat.send(commit('A'));
  await seat.send(commit('B'));
  await settle();
}

/** Keeps text, as a file would. A test may set `before` to hold a save up or to fail it. */
export function memoryStore() {
  const store = {
    head: undefined,
    frames: [],
    saves: 0,
    before: undefined,
    async save(head, frames) {
      store.saves++;
      await store.before?.();
      store.frames.push(...frames.map((frame) => JSON.stringify(frame)));
      store.head = JSON.stringify(head);
    },
    reopen: (rules, options) =>
      reopenTable(smallRules(rules), { head: store.head, frames: store.frames }, options),
  };
  return store;
}

/** Two ends of a channel. Each keeps what it has `sent`, and loses that while it is `down`. */
export function wire() {
  const ends = [0, 1].map((at) =>
    Object.assign(new EventTarget(), {
      sent: [],
      down: false,
      send(data) {
        this.sent.push(data);
        if (!this.down)
          queueMicrotask(() => ends[1 - at].dispatchEvent(new MessageEvent('message', { data })));
      },
    }),
  );
  return ends;
}

export async function remoteSeat(table, side, options = {}) {
  const [near, far] = wire();
  const disconnect = table.connect(side, near);
  const seat = takeSeat(far, { heartbeat: Infinity, ...options });
  await settle();
  return { seat, near, far, disconnect };
}

/** A presenter that holds each cue until `next` is called. */
export function slowScreen() {
  const [shown, waiting] = [[], []];
  return {
    shown,
    present(event, step) {
      if (event.type !== 'cue') return;
      shown.push({ cue: event.cue, ...step });
      return new Promise((resolve) => waiting.push(resolve));
    },
    async next() {
      waiting.shift()();
      await settle();
    },
  };
}
