// A match that was stored in format 1, with an undo, a redo, a tick and a reopening behind it. It stands in mid-choice.
import { Battle } from 'roundkeeper';
import { watchFilm } from 'roundkeeper/seat';
import { reopenTable } from 'roundkeeper/table';
import { expect, test, vi } from 'vitest';
import film from '../fixtures/film-format-1.json' with { type: 'json' };
import shown from '../fixtures/table-format-1-shown.json' with { type: 'json' };
import stored from '../fixtures/table-format-1.json' with { type: 'json' };
import { rules } from './fixture-rules.js';

async function seated(table, side) {
  const seat = table.seat(side);
  await vi.waitFor(() => expect(seat.status).not.toBe('connecting'));
  return seat;
}

test.each(['red', 'blue'])(
  'a stored table of format 1 shows %s what it had been shown',
  async (side) => {
    const table = reopenTable(rules, stored);
    const { view, log } = await seated(table, side);
    expect(table.battle.checksum()).toBe(shown.checksum);
    expect(log).toMatchObject(shown[side].log);
    expect(view).toMatchObject(shown[side].view);
  },
);

test('it plays on, with its undo and its recording', async () => {
  const table = reopenTable(rules, stored);
  const seat = await seated(table, 'red');
  expect(await seat.undo()).toEqual({ ok: true });
  expect(seat.log.at(-1)).toMatchObject({ type: 'request', kind: 'declare' });
  expect(Object.keys(seat.view.state.bag)).toEqual(['lamp', 'rope']);
  const action = { feat: 'strike', target: 'orc' };
  for (const actor of ['ann', 'bo']) await seat.send({ type: 'declare', actor, action });
  expect([seat.status, seat.view.result]).toEqual(['over', 'red']);

  const replay = Battle.replay(rules, table.battle.recording());
  replay.seek(Infinity);
  expect(replay.checksum()).toBe(table.battle.checksum());
});

test('a film of format 1 presents what its seat had been shown', () => {
  const presented = [];
  const seat = watchFilm(film, { present: (event) => void presented.push(event) });
  seat.play();
  expect(seat.status).toBe('over');
  expect(presented).toEqual(shown.red.log);
  expect(seat.view).toEqual(shown.red.view);
});
