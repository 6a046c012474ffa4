// Under Jest, what structuredClone gives is of another realm than the library. So is an iframe's data.
import { runInNewContext } from 'node:vm';
import { Battle, defineRules } from 'roundkeeper';
import { boardFromDiagram } from 'roundkeeper/board';
import { battleStore } from 'roundkeeper/store';
import { strict } from 'roundkeeper/testing';
import { expect, onTestFinished, test, vi } from 'vitest';

const foreign = (code) => runInNewContext(`(${code})`);
const rules = defineRules({
  feats: { hit: { targeted: true, run: (ctx, { target }) => target.hp-- } },
  codec: { save: (units) => JSON.stringify([...units]), load: (data) => new Map(JSON.parse(data)) },
});
const start = (state) => new Battle(rules, { state, actors: ['imp'] });
const units = () => foreign(`new Map([['imp', { hp: 4 }]])`);
const snapshotOf = (state) => battleStore(start(state)).getSnapshot().state;

test.each([
  ['a snapshot', snapshotOf],
  ['a board', (piece) => boardFromDiagram(['a'], { a: piece })[0][0][0]],
])("%s copies another realm's maps and sets", (_, copy) => {
  const given = { units: units(), seen: foreign('new Set([1])') };
  const copied = copy(given);
  given.units.get('imp').hp = 0;
  given.seen.clear();
  expect([copied.units.get('imp').hp, [...copied.seen]]).toEqual([4, [1]]);
});

test("a board still refuses a subclass of another realm's Map", () => {
  const a = foreign('new (class Bag extends Map {})()');
  expect(() => boardFromDiagram(['a'], { a })).toThrow('holds a class instance');
});

test("a fork finds a target again in another realm's map", () => {
  const battle = start(units());
  battle.declare('imp', { feat: 'hit', target: battle.state.get('imp') });
  const fork = battle.fork();
  fork.runRound();
  expect([fork.state.get('imp').hp, battle.state.get('imp').hp]).toEqual([3, 4]);
});

test("strict names a change inside another realm's map", () => {
  const battle = strict(start(units()));
  battle.state.get('imp').hp = 0;
  expect(() => battle.runRound()).toThrow('state.imp.hp');
});

test.each([
  ['this realm', (code) => (0, eval)(`(${code})`)],
  ['another realm', foreign],
])('a snapshot copies the built-in objects of %s without structuredClone', (_, make) => {
  vi.stubGlobal('structuredClone', undefined);
  onTestFinished(() => vi.unstubAllGlobals());
  const state = make(`{
    since: new Date(5),
    name: /imp/i,
    buffer: Uint8Array.of(7).buffer,
    tiles: Int16Array.of(1, 2, 3, 4).subarray(1, 3),
    view: new DataView(Uint8Array.of(8, 9).buffer, 1),
  }`);
  const { since, name, buffer, tiles, view } = snapshotOf(state);
  state.since.setTime(0);
  for (const bytes of [state.buffer, state.tiles.buffer, state.view.buffer])
    new Uint8Array(bytes).fill(0);
  expect([since.getTime(), name.test('IMP'), view.getUint8(0)]).toEqual([5, true, 9]);
  expect([...new Uint8Array(buffer), ...tiles]).toEqual([7, 2, 3]);
});
