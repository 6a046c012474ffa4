import { Battle, defineRules } from 'roundkeeper';
import { watchFilm } from 'roundkeeper/seat';
import { openTable, reopenTable } from 'roundkeeper/table';
import { expect } from 'vitest';
import { chooser } from '../support/random-rules.js';
import { flush, property } from '../support/table/net.js';

const KEYS = [
  '-',
  '~',
  'length',
  '__proto__',
  'constructor',
  'toJSON',
  'id',
  '',
  '0',
  '10',
  'a,b',
  'a',
  'b',
];
const PLAIN = [0, 1, -1, 0.5, '', '0', '~', '\ud800', true, false, null];

const text = JSON.stringify;
const isNested = (value) => typeof value === 'object' && value !== null;

function someData(dice, depth) {
  const { pick, int } = dice;
  const some = (make) => Array.from({ length: int(0, 4) }, make);
  const inner = () => someData(dice, depth - 1);
  const kind = depth > 0 ? int(0, 5) : 0;
  if (kind === 0) return pick(PLAIN);
  if (kind === 1) return some(inner);
  if (kind === 2) return some(() => ({ id: pick([0, 1, 2, '1', 'a']), data: inner() }));
  return Object.fromEntries(some(() => [pick(KEYS), inner()]));
}

function changed(dice, value) {
  const { pick, int, chance } = dice;
  if (!isNested(value) || chance(0.05)) return someData(dice, 3);
  const entries = Object.entries(value);
  const anywhere = () => int(0, entries.length);
  const entry = pick(entries);
  if (entry && chance(0.6)) entry[1] = changed(dice, entry[1]);
  if (chance(0.2)) entries.splice(anywhere(), 0, [pick(KEYS), someData(dice, 2)]);
  if (chance(0.15)) entries.splice(anywhere(), 1);
  if (chance(0.2)) entries.splice(anywhere(), 0, ...entries.splice(anywhere(), 1));
  return Array.isArray(value) ? entries.map(([, item]) => item) : Object.fromEntries(entries);
}

/** Items of a list may have moved, so they are only followed where all keep their places. */
function checkShared(old, now, note) {
  if (!isNested(old) || !isNested(now) || Array.isArray(old) !== Array.isArray(now)) return;
  expect(Object.isFrozen(now)).toBe(true);
  if (text(old) === text(now)) return (note('shared'), expect(now).toBe(old));
  const ids = (list) => text(list.map((item) => item?.id));
  if (Array.isArray(now) && ids(old) !== ids(now)) return;
  for (const key of Object.keys(now))
    if (Object.hasOwn(old, key)) checkShared(old[key], now[key], note);
}

property(
  'any JSON data reaches a seat, a film and a reopened table as it is, and shares what has not changed',
  20,
  ['shared'],
  async (seed, note) => {
    const dice = chooser(`data ${seed}`);
    let data = someData(dice, 4);
    const rules = defineRules({
      planning: 'onTurn',
      feats: { set: { run: (ctx) => void (ctx.state.data = JSON.parse(text(data))) } },
    });
    const stored = { head: undefined, frames: [] };
    function save(head, frames) {
      stored.head = text(head);
      stored.frames.push(...frames.map((frame) => text(frame)));
    }
    const battle = new Battle(rules, { state: { data }, actors: ['imp'] });
    const seat = openTable(battle, { store: { save } }).seat('imp');
    await flush();
    for (let step = 0; step < 25; step++) {
      const old = seat.view.state.data;
      data = changed(dice, data);
      const input = { type: 'declare', actor: 'imp', action: { feat: 'set' } };
      expect(await seat.send(input)).toEqual({ ok: true });
      await flush();
      expect(text(seat.view.state.data)).toBe(text(data));
      checkShared(old, seat.view.state.data, note);
    }
    const film = watchFilm(text(seat.film()));
    film.seek(Infinity);
    expect(text(film.view.state.data)).toBe(text(data));
    const again = reopenTable(rules, stored);
    const late = again.seat('imp');
    await flush();
    expect(text(again.battle.state.data)).toBe(text(data));
    expect(text(late.view.state.data)).toBe(text(data));
  },
);
