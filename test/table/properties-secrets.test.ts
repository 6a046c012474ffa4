import { Battle } from 'roundkeeper';
import { takeSeat } from 'roundkeeper/seat';
import { openTable } from 'roundkeeper/table';
import { expect, vi } from 'vitest';
import { chooser, isPlanned } from '../support/random-rules.js';
import { somePicks } from '../support/random/pieces.js';
import { anEnd, flush, property, useFakeTimers, viaJson } from '../support/table/net.js';
import { brisk, secretRules } from '../support/table/storm.js';

useFakeTimers();

/** Under fog ids count hidden things too, and the hashes of a history or an ask hold them. */
const withoutIds = (text) => text.replace(/"(id|cause|tag)":(\d+|\[\d+\]|"\w+")/g, '"$1":0');

/** Rules that keep planning secret: they do not show purses, nor commit whoever has spent all. */
function discreetGame(seed) {
  const game = secretRules(seed, ['waits']);
  return { ...game, rules: { ...brisk(game.rules), view: undefined, autoCommit: false } };
}

class World {
  sent = [];

  /** The cards of the `sly` side bear this world's mark. */
  constructor({ rules, options }, sly, mark) {
    const { actors, ...rest } = options();
    const marked = actors.map((actor) =>
      actor.side === sly && actor.deck && mark
        ? { ...actor, deck: actor.deck.map((card) => ({ ...card, mark })) }
        : actor,
    );
    this.battle = new Battle(rules, { ...rest, actors: marked, undo: true, record: true });
    this.table = openTable(this.battle, { store: { save() {} } });
    this.table.on('error', (error) => expect(isPlanned(error)).toBe(true));
    this.sly = this.table.seat(sly);
  }

  sit(side) {
    const later = (to, text) => void Promise.resolve().then(() => to.hear(text));
    const near = anEnd((text) => later(far, (this.sent.push(text), text)));
    const far = anEnd((text) => later(near, text));
    this.table.connect(side, near);
    this.seat = takeSeat(far, { heartbeat: 1000 });
  }
}

async function playPair(game, seed, pair, note) {
  const dice = chooser(`secrets ${seed} ${pair}`);
  const sides = [...new Set(game.options().actors.map(({ side }) => side))];
  const sly = dice.pick(sides);
  const side = dice.pick(sides.filter((each) => each !== sly)) ?? 'audience';
  const hasMarks = pair === 0;
  const both = ['x', 'y'].map((mark) => new World(game, sly, hasMarks && mark));
  const [one, other] = both;
  const inBoth = async (act) => (both.forEach(act), flush());
  await inBoth((world) => world.sit(side));
  // Once the battle itself tells the side of a difference, it is a secret no longer.
  let differs = hasMarks;
  const seen = both.map(({ battle }) => {
    const list = [];
    battle.on('event', (event) => {
      const visible = battle.viewEvent(event, side);
      if (visible) list.push(JSON.stringify([visible, battle.view(side)]));
    });
    return list;
  });
  const read = game.rules.fog ? withoutIds : (text) => text;

  async function whisper(world) {
    const { battle, sly: seat } = world;
    const choice = battle.requests.find((each) => each.side === sly && each.kind === 'choose');
    if (battle.phase !== 'planning' || choice) return;
    const plans = seat.menu.filter(({ input, refusal }) => !refusal && input.type === 'declare');
    const last = battle
      .recording()
      .inputs.findLast(({ input }) => battle.actors(sly).includes(input.actor));
    const way = dice.pick(['undo', 'redo', 'send', 'send']);
    if (way === 'undo' && last?.input.type !== 'declare') return;
    if (way === 'send' && !plans.length) return;
    if ((await seat[way](dice.pick(plans)?.input)).ok) {
      note(way);
      differs = true;
    }
    await flush();
  }

  for (let turn = 0; turn < 40 && one.battle.phase !== 'over'; turn++) {
    const { requests, phase } = one.battle;
    const isSecret = phase === 'planning';
    const choice = requests.find((each) => each.side === sly && each.kind === 'choose');
    const own = one.seat.menu.filter(({ refusal }) => !refusal);
    const whispers = isSecret && !hasMarks && dice.chance(0.5);
    if (whispers) {
      await whisper(dice.pick(both));
    } else if (choice && requests.length > 1) {
      const answer = () => ({
        type: 'choose',
        actor: choice.actor,
        indices: somePicks(dice, choice),
      });
      await inBoth((world) => void world.sly.send(answer()));
      note('answer');
      differs = true;
    } else if (dice.chance(0.15)) await inBoth(({ table }) => void table.apply({ type: 'tick' }));
    else if (dice.chance(0.16)) {
      const way = dice.pick(['undo', 'redo']);
      await inBoth(({ seat }) => void seat[way]());
    } else if (own.length && dice.chance(0.5)) {
      const [way, { input }] = [dice.pick(['send', 'send', 'look']), dice.pick(own)];
      await inBoth(({ seat }) => void seat[way](input));
    } else {
      const input = dice.pick(one.battle.legalInputs());
      if (input && !other.battle.fork().apply(viaJson(input)).ok) continue;
      await inBoth(({ table }) => void (input ? table.apply(viaJson(input)) : table.playRound()));
    }
    vi.advanceTimersByTime(400);
    await flush();
    const told = both.map(({ battle }, at) =>
      read(
        JSON.stringify([
          battle.view(side),
          battle.legalInputs(side),
          battle.canUndo(side),
          battle.canRedo(side),
        ]) + seen[at].splice(0),
      ),
    );
    // A secret input is public only where the game's own rules write to the state.
    const isSecretStill = whispers && one.battle.state.sum === other.battle.state.sum;
    if (told[0] !== told[1] && !isSecretStill) break;
    const [these, those] = both.map(({ sent }) => sent.splice(0).map(read));
    expect(these, `Pair ${pair}, turn ${turn}`).toEqual(those);
    if (differs) note(hasMarks ? 'hands' : 'compared', these.length);
  }
  await inBoth(({ seat, table }) => (seat.close(), void table.close()));
}

property(
  'two worlds that differ only in a secret send a side the same messages',
  4,
  ['send', 'undo', 'redo', 'hands', 'compared'],
  async (seed, note) => {
    const game = discreetGame(seed);
    for (let pair = 0; pair < 4; pair++) await playPair(game, seed, pair, note);
  },
);
