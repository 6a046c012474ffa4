import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { Battle } from 'roundkeeper';
import { takeSeat } from 'roundkeeper/seat';
import { openTable } from 'roundkeeper/table';
import { expect, vi } from 'vitest';
import { chooser, isPlanned } from '../support/random-rules.js';
import { IDS, SIDES } from '../support/random/pieces.js';
import { anEnd, flush, property, useFakeTimers, viaJson } from '../support/table/net.js';
import { aGame } from '../support/table/storm.js';

useFakeTimers();

const ODD = [null, true, -1, 0, 1, 1.5, 1e300, 2 ** 53 - 1, [], {}, [[]], [0, 0], 'x'.repeat(200)];
const WORDS = [
  'send',
  'look',
  'undo',
  'redo',
  'hello',
  'leave',
  'tick',
  'join',
  'perform',
  'commit',
];
const KEYS = [
  'side',
  'actor',
  'actors',
  'type',
  '__proto__',
  'toString',
  'length',
  'twin',
  'asked',
];

function mutated(dice, value) {
  const { pick, chance } = dice;
  if (typeof value !== 'object' || !value || chance(0.1))
    return pick(pick([ODD, ODD, WORDS, IDS, SIDES, ['DEEP']]));
  const entries = Object.entries(value);
  const entry = (chance(0.4) && entries.find(([key]) => key === 'input')) || pick(entries);
  if (!entry || chance(0.15)) entries.push([pick(KEYS), mutated(dice, 0)]);
  else if (chance(0.16)) entries.splice(entries.indexOf(entry), 1);
  else entry[1] = mutated(dice, entry[1]);
  return Array.isArray(value) ? entries.map(([, item]) => item) : Object.fromEntries(entries);
}

function junkFrom(dice, message) {
  const text = JSON.stringify(mutated(dice, message));
  if (dice.chance(0.05)) return dice.pick([text.slice(0, -3), undefined, message, ' '.repeat(7e4)]);
  return text.replace('"DEEP"', '['.repeat(20_000) + ']'.repeat(20_000));
}

/** A seat whose messages are kept, in both directions. */
function tapped(table, side, options) {
  const [said, heard] = [[], []];
  const pass = (list, to) => (text) => {
    list.push(JSON.parse(text));
    void Promise.resolve().then(() => to().hear(text));
  };
  const [near, far] = [anEnd(pass(heard, () => far)), anEnd(pass(said, () => near))];
  table.connect(side, near, options);
  return { seat: takeSeat(far), said, heard, near, far };
}

function setUp(seed, more) {
  const { rules, options, lap } = aGame(seed);
  const battle = new Battle(rules, { ...options(), record: true, undo: true });
  const table = openTable(battle, more);
  const errors = [];
  table.on('error', (error) => isPlanned(error) || errors.push(error));
  const dice = chooser(`junk ${seed}`);
  async function playOn() {
    const input = dice.pick(battle.legalInputs());
    void (input ? table.apply(input) : table.playRound());
    await flush();
    lap();
  }
  const side = battle.requests[0]?.side ?? 'red';
  return { battle, table, errors, dice, playOn, side };
}

const anAsk = (type, input, count) => ({
  roundkeeper: 1,
  type,
  input,
  count,
  seat: 'forged',
  id: `${count}`,
  opened: 0,
  shown: 1e6,
});

property(
  'no message from a seat harms the table or moves an actor that the seat does not play',
  4,
  ['moved', 'forbidden', 'malformed', 'looked'],
  async (seed, note) => {
    const { battle, table, errors, dice, playOn, side } = setUp(seed, { note: () => 'noted' });
    const actors = seed % 2 ? battle.actors(side).slice(0, 1) : undefined;
    const { seat, said, heard, near } = tapped(table, side, { actors });
    await flush();
    for (let count = 1; count < 300; count++) {
      if (count % 10 === 0) await playOn();
      const input = dice.pick(battle.legalInputs()) ?? { type: 'commit', actor: dice.pick(IDS) };
      const type = dice.pick(['send', 'send', 'look', 'look', 'undo', 'redo']);
      const real = dice.chance(0.2) ? dice.pick(said) : anAsk(type, input, count);
      const message = { ...real, ...(real.seat && { seat: `${count}` }) };
      const own = battle.actors(side).filter((id) => actors?.includes(id) ?? true);
      const inputsOf = () => battle.recording().inputs.map(({ input }) => JSON.stringify(input));
      const [revision, before] = [battle.revision, inputsOf()];
      const text = dice.chance(0.2) ? JSON.stringify(message) : junkFrom(dice, message);
      near.hear(text);
      if (battle.revision !== revision) {
        expect(['send', 'undo', 'redo']).toContain(JSON.parse(text).type);
        const others = (inputs) => inputs.filter((each) => !own.includes(JSON.parse(each).actor));
        if (JSON.parse(text).type === 'send') {
          expect(others(inputsOf())).toEqual(others(before));
          expect(inputsOf().at(-1)).not.toMatch(/"type":"(tick|join|leave|perform)"/);
        } else if (actors) {
          const strangers = (inputs) =>
            inputs.filter((each) => !actors.includes(JSON.parse(each).actor));
          expect(strangers(inputsOf())).toEqual(strangers(before));
        }
        note('moved');
      }
      for (const { refusal, note: noted } of heard
        .splice(0)
        .flatMap(({ answers }) => answers ?? []))
        note(refusal?.code ?? (noted ? 'looked' : 'taken'));
    }
    vi.advanceTimersByTime(5000);
    await flush();
    expect(errors).toEqual([]);
    expect(seat.view).toEqual(viaJson(battle.view(side)));
  },
);

property(
  'look answers as apply does, and changes nothing',
  4,
  ['ok', 'refused'],
  async (seed, note) => {
    const { battle, table, dice, playOn, side } = setUp(seed, { note: () => 'noted' });
    const { seat } = tapped(table, side);
    for (let count = 0; count < 50; count++) {
      if (count % 3 === 0) await playOn();
      const real = dice.pick(battle.legalInputs()) ?? { type: 'commit', actor: dice.pick(IDS) };
      const input = dice.chance(0.5) ? viaJson(real) : mutated(dice, viaJson(real));
      const before = [battle.checksum(), battle.revision];
      const looked = await seat.look(input);
      expect([battle.checksum(), battle.revision]).toEqual(before);
      const { ok, ...refusal } = await seat.send(input);
      expect(looked, JSON.stringify(input)).toEqual(ok ? { note: 'noted' } : { refusal });
      note(ok ? 'ok' : 'refused');
      await flush();
    }
  },
);

property(
  'a flood of refused messages leaves no memory behind',
  2,
  ['flooded'],
  async (seed, note) => {
    setFlagsFromString('--expose-gc');
    const collect = runInNewContext('gc');
    // With a store that hangs, answers cannot be handed out either.
    const store = { save: () => seed % 2 && new Promise(() => {}) };
    const { table, side } = setUp(seed, { store });
    const near = anEnd(() => {});
    table.connect(side, near);
    near.hear(JSON.stringify({ roundkeeper: 1, type: 'hello', have: 0, tag: '' }));
    async function flood(from) {
      for (let count = from; count < from + 5000; count++) {
        const name = `${count}`.padEnd(64, '.');
        const ask = anAsk(count % 9 ? 'send' : 'undo', { type: 'commit', actor: name }, count);
        near.hear(JSON.stringify({ ...ask, seat: name, id: name }));
      }
      await flush();
      collect();
      return process.memoryUsage().heapUsed;
    }
    const before = await flood(0);
    // Keeping no more than each message's name would take 400 KB.
    expect((await flood(5000)) - before).toBeLessThan(300_000);
    note('flooded');
  },
);

property('a seat ignores junk', 4, ['junk'], async (seed, note) => {
  const { battle, table, dice, playOn, side } = setUp(seed);
  const { seat, heard, far } = tapped(table, side);
  const straight = table.seat(side);
  for (let count = 0; count < 300; count++) {
    if (count % 20 === 0) await playOn();
    // A seat trusts its table's data, so this breaks a message's shape and not its contents.
    const real = dice.pick(heard);
    const key = dice.pick(Object.keys(real).filter((key) => key !== 'roundkeeper'));
    const wrong = [null, true, 'x', -1.5, [null], {}].filter(
      (odd) => typeof odd !== typeof real[key] || !odd || odd.length,
    );
    const junk = dice.chance(0.3) ? dice.pick(ODD) : { ...real, [key]: dice.pick(wrong) };
    const { view, log } = seat;
    far.hear(JSON.stringify(junk).slice(0, dice.chance(0.1) ? -1 : undefined));
    expect(seat.view === view && seat.log === log, JSON.stringify(junk)).toBe(true);
    note('junk');
  }
  await flush();
  vi.advanceTimersByTime(5000);
  await flush();
  expect(seat.view).toEqual(viaJson(battle.view(side)));
  expect([seat.log, seat.menu, seat.status]).toEqual([
    straight.log,
    straight.menu,
    straight.status,
  ]);
});
