// The published build shortens internal names. Other builds must read what is sent and stored.
import { takeSeat } from 'roundkeeper/seat';
import { expect, test } from 'vitest';
import { act, memoryStore, remoteSeat, settle, smallTable, wire } from './small.js';

const keysOf = (objects) =>
  [...new Set(objects.flatMap((each) => Object.keys(each ?? {})))].sort().join(' ');
const under = (objects, key) => objects.flatMap((each) => each?.[key] ?? []);
const parsed = (texts) => texts.map((text) => JSON.parse(text));

function allKeys(value) {
  if (typeof value !== 'object' || !value) return [];
  return [...Object.keys(value), ...Object.values(value).flatMap(allKeys)];
}

test('messages, films, heads and frames have these keys', async () => {
  const store = memoryStore();
  const rules = { deadline: { ticks: 9, bank: { ticks: 5 } } };
  const made = await smallTable({
    rules,
    battle: { undo: true, record: true },
    store,
    note: () => 1,
  });
  const [near, far] = wire();
  made.table.connect('red', near, { actors: ['A', 'B'] });
  const seat = takeSeat(far, { heartbeat: Infinity });
  await remoteSeat(made.table, 'blue');
  await seat.look(act('A'));
  await seat.send(act('A', 'fly'));
  await seat.send(act('A'));
  for (const way of ['undo', 'redo', 'undo']) expect(await seat[way]()).toEqual({ ok: true });
  // A socket that opens again makes the seat repeat its place.
  far.dispatchEvent(new Event('open'));
  const film = seat.film();
  await made.table.close();
  const next = store.reopen({ ...rules, version: 2, migrate: (saved) => saved }, { store });
  next.connect('red', near);
  await settle();
  (await smallTable()).table.connect('red', near);
  await next.close();
  await settle();
  seat.close();

  const [news, asks, frames] = [near.sent, far.sent, store.frames].map(parsed);
  const [standings, entries] = [under(news, 'standing'), under(frames, 'entries')];
  expect({
    fromTable: keysOf(news),
    welcome: keysOf(under(news, 'welcome')),
    standing: keysOf(standings),
    clocks: keysOf(under(standings, 'clocks')),
    others: keysOf(under(standings, 'others')),
    menu: keysOf(under(news, 'menu').filter((group) => !Array.isArray(group))),
    answer: keysOf(under(news, 'answers')),
    step: keysOf(under(news, 'steps')),
    fromSeat: keysOf(asks),
    film: keysOf([film]),
    filmStep: keysOf(film.steps),
    head: keysOf(parsed([store.head])),
    frame: keysOf(frames),
    entry: keysOf(entries),
    recording: keysOf(under(frames, 'recording')),
  }).toEqual({
    fromTable: 'answers from menu opened roundkeeper since stamp standing steps tag type welcome',
    welcome: 'actors replaces start version',
    standing: 'clocks others redo undo',
    clocks: 'bankLeft ticksLeft',
    others: 'connected side',
    menu: 'actor feat items refusals type',
    answer: 'id note refusal',
    step: 'drop events patch restore',
    fromSeat: 'count have id input opened roundkeeper seat shown stamp tag twin type',
    film: 'format steps version',
    filmStep: 'events patch undone',
    head: 'format last opened record sat undo',
    frame: 'after entries format recording save tag',
    entry: 'actor after at back by restoredAt side step',
    recording: 'inputs rounds start',
  });
  const short = allKeys([news, asks, frames, film]).filter((key) => /^\D.?$/.test(key));
  expect([...new Set(short)].sort()).toEqual(['at', 'by', 'id', '~']);
});
