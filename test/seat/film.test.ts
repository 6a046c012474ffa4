import { SaveError } from 'roundkeeper';
import { watchFilm } from 'roundkeeper/seat';
import { beforeAll, expect, test, vi } from 'vitest';
import { act, cues, settle, slowScreen, smallTable } from '../table/small.js';

let seat, film;
beforeAll(async () => {
  ({ seat } = await smallTable({ rules: { version: 3 }, battle: { undo: true } }));
  await seat.send(act('B'));
  await seat.undo();
  for (const input of [act('A'), act('B'), act('A', 'win')]) await seat.send(input);
  film = seat.film();
});

test.each([
  ['data', () => film],
  ['text', () => JSON.stringify(film)],
  ['text with a BOM', () => `\uFEFF${JSON.stringify(film, null, 2)}\r\n`],
])('a film as %s starts paused, and shows what its seat was shown', (_, given) => {
  const shown = [];
  const watcher = watchFilm(given(), { present: (event) => shown.push(event) });
  expect([watcher.status, watcher.view.state.hits, shown]).toEqual(['waiting', 0, []]);
  watcher.play();
  expect([watcher.status, watcher.view]).toEqual(['over', seat.view]);
  expect([shown, watcher.log, watcher.film()]).toEqual([seat.log, seat.log, film]);
  expect(film).toMatchObject({ format: 1, version: 3 });
});

test('pause lets the present animation finish', async () => {
  const screen = slowScreen();
  const watcher = watchFilm(film, { present: screen.present });
  watcher.play();
  watcher.pause();
  await screen.next();
  expect([watcher.status, cues(watcher.log), screen.shown.length]).toEqual([
    'waiting',
    ['A hits'],
    1,
  ]);
  watcher.play();
  watcher.skip();
  expect(watcher.status).toBe('over');
});

test('seek goes to any stop, either way, and presents nothing', () => {
  const present = vi.fn();
  const watcher = watchFilm(film, { present });
  const { stops } = watcher;
  expect(stops.map((stop) => seat.log[stop].type).join(' ')).toBe(
    'roundStart actionStart actionStart actionStart',
  );
  for (const [at, hits] of [
    [3, 2],
    [1, 0],
    [2, 1],
    [0, 0],
  ]) {
    watcher.seek(stops[at]);
    expect([watcher.log, watcher.view.state.hits]).toEqual([seat.log.slice(0, stops[at]), hits]);
  }
  watcher.seek(Infinity);
  expect([watcher.status, present.mock.calls]).toEqual(['over', []]);
  expect(() => watcher.seek(-1)).toThrow(/stop/);
});

test('seek aborts the animation under way, and a film that plays goes on from there', async () => {
  const screen = slowScreen();
  const watcher = watchFilm(film, { present: screen.present });
  watcher.play();
  watcher.seek(watcher.stops[2]);
  await settle();
  expect(screen.shown.map(({ cue, signal }) => [cue, signal.aborted])).toEqual([
    ['A hits', true],
    ['B hits', false],
  ]);
});

test('a film takes no input', async () => {
  expect(await watchFilm(film).send(act('A'))).toMatchObject({ code: 'forbidden' });
});

test.each([
  ['nothing', () => undefined, /film/],
  ['torn', () => JSON.stringify(film).slice(0, 99), /JSON/],
  ['newer', () => ({ ...film, format: 2 }), /newer/],
  ['empty', () => ({ ...film, steps: [] }), /empty/],
  ['without its start', () => ({ ...film, steps: film.steps.slice(1) }), /steps\[0\].*damaged/],
  ['damaged', () => ({ ...film, steps: [film.steps[0], { events: [7] }] }), /steps\[1\]/],
])('a film that is %s gets an error that names the cause', (_, given, message) => {
  expect(() => watchFilm(given())).toThrow(SaveError);
  expect(() => watchFilm(given())).toThrow(message);
});
