import { isDeepStrictEqual } from 'node:util';
import { expect, test } from 'vitest';
import { distance, inSight, stepsTo } from '../../examples/squad/grid.js';
import { best } from '../../examples/squad/tactics.js';
import { PROFILES } from '../../examples/squad/units.js';
import { startServer } from './processes.js';
import { game } from './seeded-squad.js';
import { commit, duel, forTest, give, until, wire } from './support.js';

const SIDES = ['squad', 'enemy'];
const SEEDED = '../../test/online/seeded-squad.ts';
const START_OF = { turnEnd: 'turnStart', actionEnd: 'actionStart' };

/** The server's clock runs, and that of the battle beside it does not. */
const timeless = (value) =>
  JSON.parse(JSON.stringify(value, (key, each) => (key === 'ticksLeft' ? undefined : each)));
const declare = (actor, action) => ({ type: 'declare', actor, action });

/** The foes in a side's sight, worked out from the whole state and not by the game's fog, which lifts at the end. */
function spotted({ state, phase }, side) {
  const eyes = Object.values(state.units).filter((unit) => unit.side === side && unit.at);
  return Object.entries({ ...state.fallen, ...state.units }).filter(([, foe]) => {
    const range = PROFILES[foe.kind].concealed ? 3 : Infinity;
    const sees = ({ at }) => distance(at, foe.at) <= range && inSight(state, at, foe.at);
    return foe.side !== side && foe.at && (phase === 'over' || eyes.some(sees));
  });
}

/** Holds what one client is sent against the true battle. */
class Audit {
  /** The foes that were on the board and out of sight, and those of them that then appeared. */
  hidden = new Set();
  appeared = new Set();
  events = [];
  #due = 0;
  #read = 0;
  /** The steps that have been checked. One may come again, after a second hello. */
  #steps = [];
  /** Each foe that was in sight since the last check, with the cells where it was. */
  #glimpsed = new Map();
  #seenToFall = new Set();
  #started = new Set();
  #views = [];

  /** For the client's seat. It notes the view after each step. */
  options = { present: (_event, { after }) => void this.#views.push(after) };

  constructor(truth, side) {
    Object.assign(this, { truth, side });
    const { units, arrivals } = truth.state;
    const foes = Object.keys(units).filter((id) => units[id].side !== side);
    this.foes = side === 'squad' ? [...foes, ...arrivals.map(({ id }) => id)] : foes;
    this.look();
  }

  /** Called after each step of the true battle. */
  look(event) {
    const { truth, side } = this;
    if (event && truth.viewEvent(event, side)) this.#due++;
    for (const [id, { at }] of spotted(truth, side)) {
      if (truth.state.units[id] || this.#glimpsed.has(id)) {
        this.#glimpsed.set(id, [...(this.#glimpsed.get(id) ?? []), { ...at }]);
      }
    }
    for (const id of this.#glimpsed.keys()) if (!truth.state.units[id]) this.#seenToFall.add(id);
  }

  /** Waits until the client has caught up, and checks each message that is new. */
  async check() {
    const { truth, side, client } = this;
    const { units } = truth.state;
    const inSight = spotted(truth, side).flatMap(([id]) => (units[id] ? [id] : []));
    const view = timeless(truth.view(side));
    const { seat } = client;
    await until(() => seat.log.length >= this.#due && isDeepStrictEqual(timeless(seat.view), view));

    const glimpsed = (id) => this.#glimpsed.has(id);
    for (const { body } of client.messages.slice(this.#read)) {
      const { from, steps = [], ...envelope } = body;
      const known = this.#steps.slice(from, from + steps.length);
      expect(steps.slice(0, known.length)).toEqual(known);
      const fresh = steps.slice(known.length);
      this.#steps.push(...fresh);
      // Events are checked one by one, from the log.
      const rest = [envelope, ...fresh.map((step) => ({ ...step, events: undefined }))];
      expect(this.#named(rest).filter((id) => !glimpsed(id))).toEqual([]);
    }
    for (const { state } of this.#views.splice(0)) {
      expect(state.mines.filter((mine) => mine.side !== side)).toEqual([]);
      for (const id of this.foes.filter((id) => state.units[id])) {
        expect(this.#glimpsed.get(id), id).toContainEqual(state.units[id].at);
      }
    }
    for (const event of seat.log.slice(this.events.length)) this.#checkEvent(event);
    this.#checkView(seat.view, inSight);
    this.#read = client.messages.length;
    for (const id of this.foes) if (units[id]?.at && !inSight.includes(id)) this.hidden.add(id);
    this.#glimpsed.clear();
    this.look();
  }

  /** Joins anew, and expects to be told again just what has been checked. */
  async rejoin(server) {
    const { ticket, seat } = this.client;
    this.client = await wire(server, ticket, this.options);
    expect(this.client.news()[0].steps).toEqual(this.#steps);
    expect(this.client.seat.log).toEqual(this.events);
    expect(timeless(this.client.view)).toEqual(timeless(seat.view));
    this.#read = 0;
    this.#views = [];
  }

  #named(value) {
    const text = JSON.stringify(value);
    return this.foes.filter((id) => text.includes(id) && !this.#seenToFall.has(id));
  }

  #checkView(view, inSight) {
    const sorted = (ids) => ids.filter((id) => this.foes.includes(id)).sort();
    expect(this.#named(view).filter((id) => !inSight.includes(id))).toEqual([]);
    expect(sorted(Object.keys(view.state.units))).toEqual(sorted(inSight));
    expect(sorted(view.actors.map(({ id }) => id))).toEqual(sorted(inSight));
    expect(view.state.mines.filter(({ side }) => side !== this.side)).toEqual([]);
  }

  #checkEvent(event) {
    const { type, actor, cue } = event;
    const label = `${this.side} was sent ${JSON.stringify(event)}`;
    // One who saw a start is told of its end, in sight or not. Starts are matched rather than
    // counted, since a unit that appears in mid-turn gives an end without one.
    const subject = `${actor} ${event.id}`;
    if (Object.values(START_OF).includes(type)) this.#started.add(`${type} ${subject}`);
    const isOwed = type in START_OF && this.#started.delete(`${START_OF[type]} ${subject}`);
    const unseen = this.#named(event).filter((id) => !this.#glimpsed.has(id));
    expect(unseen, label).toEqual(isOwed && unseen.length ? [actor] : []);
    expect(event, label).not.toHaveProperty('seenBy');
    if (cue?.at && this.foes.includes(cue.unit)) {
      expect(this.#glimpsed.get(cue.unit), label).toContainEqual(cue.from ?? cue.at);
    }
    if (cue?.type === 'mined') expect(this.truth.state.units[actor]?.side, label).toBe(this.side);
    if (this.foes.includes(actor) && ['deploy', 'walk', 'mine'].includes(event.action?.feat)) {
      expect(event.action, label).not.toHaveProperty('target');
    }
    const isOn = this.truth.phase !== 'over';
    if (type === 'appeared' && isOn && this.hidden.has(actor)) this.appeared.add(actor);
    this.events.push(event);
  }
}

/** Lays a mine if it can, shoots if it can, and else runs at the nearest foe, seen or not. */
function nextMove(truth, { kind, actor, side, options }) {
  if (kind === 'choose') return { type: 'choose', actor, indices: [options.indexOf('pressOn')] };
  const { state, stage } = truth;
  const legal = (feat) => truth.legalActions(actor).filter((action) => action.feat === feat);
  const foes = Object.values(state.units).filter((unit) => unit.side !== side);
  const steps = stepsTo(
    state,
    foes.map(({ at }) => at),
  );
  const action =
    stage === 'deploy'
      ? !state.units[actor].at && legal('deploy')[0]
      : (legal('mine')[0] ??
        legal('shoot')[0] ??
        best(legal('walk'), ({ target }) => -steps(target)));
  return action ? declare(actor, action) : { ...commit, actor };
}

test('no message of a fogged squad match tells of a unit that is out of sight', async () => {
  const server = await forTest(startServer({ GAME: SEEDED, TICK_MS: '5000' }));
  const truth = game.start();
  const [squad, enemy] = SIDES.map((side) => new Audit(truth, side));
  const audits = { squad, enemy };
  for (const [side, { ticket }] of Object.entries(await duel(server))) {
    audits[side].client = await wire(server, ticket, audits[side].options);
  }
  const playOn = async () => {
    for (let event; (event = truth.step());) for (const each of [squad, enemy]) each.look(event);
    await Promise.all([squad.check(), enemy.check()]);
  };

  await playOn();
  for (let moves = 1; truth.phase !== 'over'; moves++) {
    const [request] = truth.requests;
    const move = { ...nextMove(truth, request), request: request.id };
    await give(audits[request.side].client, move);
    expect(truth.apply(move, { side: request.side })).toEqual({ ok: true });
    await playOn();
    if (moves % 25 === 0) await Promise.all([squad.rejoin(server), enemy.rejoin(server)]);
  }

  for (const { client, hidden, appeared, events } of [squad, enemy]) {
    expect(SIDES).toContain(client.view.result);
    expect(hidden.size).toBeGreaterThan(1);
    expect(appeared.size).toBeGreaterThan(1);
    expect(events.map(({ cue }) => cue?.type)).toContain('mined');
  }
  expect([...squad.events, ...enemy.events].map(({ type }) => type)).toContain('vanished');
  expect(squad.events.map(({ cue }) => cue?.type)).toContain('sniped');
});

test('to a player, a hidden unit is refused just like one that does not exist', async () => {
  const server = await forTest(startServer({ GAME: 'games/squad.ts', TICK_MS: '5000' }));
  const { squad, enemy } = await duel(server);
  expect(enemy.view.state.units).toHaveProperty('sniper-1');
  for (const [index, { actor }] of squad.view.requests.entries()) {
    const landing = declare(actor, { feat: 'deploy', target: { x: 0, y: index + 1 } });
    await give(squad, landing, { ...commit, actor });
  }
  expect(squad.view.stage).toBe('player');

  const [{ actor }] = squad.view.requests;
  const shoot = (target) => declare(actor, { feat: 'shoot', target });
  for (const move of [shoot, (id) => ({ ...commit, actor: id })]) {
    const answer = async (id) => {
      const { ok, code, message } = await squad.send(move(id));
      return { ok, code, message: message.replaceAll(id, '?') };
    };
    expect(await answer('sniper-1')).toEqual({ ...(await answer('sniper-9')), ok: false });
  }

  // A waiting player hears that the server is there.
  const heard = enemy.messages.length;
  await until(() => enemy.messages.length > heard + 2);
});
