import { Battle } from 'roundkeeper';
import { watchFilm } from 'roundkeeper/seat';
import { expect } from 'vitest';
import { persist } from '../support/random-rules.js';
import { flush, property, useFakeTimers, viaJson } from '../support/table/net.js';
import { Storm } from '../support/table/storm.js';

useFakeTimers();

const text = JSON.stringify;

/** As text first, which is quick and minds the order of keys. */
function same(what, actual, expected) {
  if (text(actual) !== text(expected)) expect(viaJson(actual), what).toEqual(viaJson(expected));
}

function checkSeats({ table: { battle }, links, straight }) {
  for (const { side, player } of links) {
    const { seat } = player;
    expect(['asked', 'waiting', 'over']).toContain(seat.status);
    expect(seat.pending).toBeUndefined();
    same(`The view of ${side}`, seat.view, battle.view(side));
    same(`The log of ${side}`, seat.log, straight.find((it) => it.side === side).player.seat.log);
    const legal = seat.menu.flatMap(({ input, refusal }) => (refusal ? [] : input));
    if (battle.phase !== 'idle')
      expect(legal.map(text).sort(), 'The menu').toEqual(battle.legalInputs(side).map(text).sort());
    expect([seat.canUndo, seat.canRedo]).toEqual([battle.canUndo(side), battle.canRedo(side)]);
  }
}

function checkReplay({ table: { battle }, rules, straight, hasTurned }) {
  const replay = Battle.replay(rules, battle.recording());
  const logs = straight.map(() => []);
  replay.on('event', (event) =>
    straight.forEach(({ side }, at) => logs[at].push(viaJson(replay.viewEvent(event, side)))),
  );
  while (replay.replaying) persist(() => replay.replaying && replay.step());
  // An undo or a redo moves inputs past ticks, and a logged request keeps the countdown that it showed.
  const isUntimed = (key) => hasTurned && (key === 'ticksLeft' || key === 'bankLeft');
  const read = (log) => JSON.parse(text(log, (key, value) => (isUntimed(key) ? 0 : value)));
  straight.forEach(({ side, player }, at) =>
    same(`The replayed log of ${side}`, read(player.seat.log), read(logs[at].filter(Boolean))),
  );
}

async function checkFilm({ seat, shown }) {
  if (!seat.view) return;
  const presented = [];
  const film = watchFilm(text(seat.film()), {
    present: (event, { after }) => void presented.push({ event, after }),
  });
  film.play();
  await flush();
  expect(film.status).toBe('over');
  const events = presented.map(({ event }) => event);
  same("The film's log", film.log, events);
  // A film ends with the last step that was shown whole.
  same(
    "The film's events",
    events,
    seat.log.slice(0, seat.status === 'showing' ? events.length : undefined),
  );
  presented.forEach(({ after }, at) => {
    const seen = shown.get(seat.log[at]);
    if (seen && after !== presented[at + 1]?.after) same('A view in the film', after, seen);
  });
  // Countdowns are not filmed.
  const still = (view) => ({ ...view, requests: view.requests.map(({ id }) => id) });
  same("The film's last view", still(film.view), still(seat.view));
}

property(
  'in a storm each input counts once, seats catch up with the battle, and films show what they did',
  8,
  ['accepted', 'stale', 'undo', 'redo', 'rewind', 'reopened', 'lostWithTable', 'reloaded'],
  async (seed, note) => {
    const storm = new Storm(seed, note);
    for (let leg = 0; leg < 2; leg++) {
      await storm.rage(60);
      await checkFilm(storm.dice.pick(storm.links).player);
      await storm.calm();
      storm.checkInputs();
      checkSeats(storm);
    }
    checkReplay(storm);
    for (const { player, isSafe } of storm.links) if (!isSafe) await checkFilm(player);
  },
);
