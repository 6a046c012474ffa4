// A match under random rules, in which all goes wrong that may.
import { Battle } from 'roundkeeper';
import { openTable, reopenTable } from 'roundkeeper/table';
import { expect, vi } from 'vitest';
import { chooser, isPlanned, randomRules } from '../random-rules.js';
import { anEntrant, IDS, SIDES } from '../random/pieces.js';
import { guard } from '../soak/rules.js';
import { anEnd, Disk, flush, Net } from './net.js';
import { Player } from './player.js';

export const WATCHED = [...SIDES, 'audience'];

/** A table plays 100 rounds at a time if nobody is asked, which takes long and shows little. */
export const brisk = (rules) => ({
  ...rules,
  ai: (ctx, offered) => (ctx.round % 2 ? undefined : rules.ai(ctx, offered)),
  hooks: {
    ...rules.hooks,
    roundStart: (ctx) => (ctx.round > 10 ? ctx.endBattle({}) : rules.hooks.roundStart(ctx)),
  },
});

/** The first of a seed's rules in which all plan at once and in secret. */
export function secretRules(seed, needs) {
  for (let draw = 0; ; draw++) {
    const game = randomRules(seed * 1000 + draw, { long: true, needs });
    if (game.passes.length === 1 && game.passes[0].planning === 'simultaneous') return game;
  }
}

/** Most seeds roll dice that the battle does not see, so that there is something to undo. */
export function aGame(seed) {
  const { rules: base, options } =
    seed % 4 === 1 ? secretRules(seed) : randomRules(seed, { long: true });
  const { rules, lap } = guard(brisk(base), { quiet: seed % 3 > 0 });
  return { rules, lap, options };
}

export class Storm {
  /** The asks and host's inputs that have counted, in this table and in those that it carries on from. */
  counted = [];
  /** What each was answered, and whether it was stored by then. */
  answers = new Map();
  links = [];
  errors = [];
  serial = 0;
  hasTurned = false;

  constructor(seed, note) {
    const dice = chooser(`storm ${seed}`);
    Object.assign(this, aGame(seed), { dice, note, net: new Net(dice), disk: new Disk(dice) });
    this.roughness = dice.pick([0.05, 0.2, 0.4]);
    const battle = new Battle(this.rules, { ...this.options(), record: true, undo: true });
    this.open((options) => openTable(battle, options));
    const sides = [...new Set(battle.actors().map((id) => battle.actorInfo(id).side))];
    // These lose nothing, and never fall behind or leave.
    this.straight = WATCHED.map((side) => this.link(side, true));
    for (const side of [...SIDES, dice.pick(sides) ?? 'red', 'audience']) this.link(side, false);
  }

  open(start) {
    const life = (this.life = {});
    const store = this.disk.storeFor(() => ({ counted: [...this.counted] }));
    const save = (...parts) => {
      if (this.life !== life) return new Promise(() => {});
      const saved = store.save(...parts);
      this.disk.saving.seen.checksum = life.table?.battle.checksum();
      return saved;
    };
    this.table = life.table = start({ store: { save }, sides: WATCHED });
    this.table.on('error', (error) => {
      if (!isPlanned(error) && error.message !== 'The disk is full.') this.errors.push(error);
    });
    for (const link of this.links) this.connect(link);
  }

  link(side, isSafe) {
    const link = { side, isSafe };
    this.links.push(link);
    this.connect(link);
    this.sit(link);
    return link;
  }

  connect(link) {
    const { life } = this;
    link.near = anEnd((text) => {
      if (this.life === life) this.net.post(() => link.far.hear(text), link.isSafe);
    });
    link.disconnect = this.table.connect(link.side, link.near);
  }

  /** A new seat on the same channel, as after a reload. */
  sit(link) {
    const name = this.serial++;
    link.far = anEnd((text) => this.net.post(() => this.arrive(link, name, text), link.isSafe));
    link.player = Object.assign(new Player(link.far, !link.isSafe && this.dice.chance(0.6)), {
      name,
    });
  }

  arrive(link, name, text) {
    const { battle } = this.table;
    const { revision } = battle;
    // The save may start before the table returns.
    const { saving } = this.disk;
    link.near.hear(text);
    if (battle.revision === revision) return;
    const { type, count } = JSON.parse(text);
    if (!['send', 'undo', 'redo'].includes(type)) this.errors.push(`A ${type} moved the battle.`);
    this.count(`${name}:${count}`, saving);
    this.hasTurned ||= type !== 'send';
    this.note(type);
  }

  count(key, savingBefore) {
    this.counted.push(key);
    if (this.disk.saving !== savingBefore) this.disk.saving.seen.counted.push(key);
  }

  record(key, answer) {
    void answer.then(({ ok, code, message }) => {
      // A seat that closes does not know.
      if (message?.startsWith('The seat closed')) return;
      this.answers.set(key, { ok, isStored: this.disk.witnessed?.counted.includes(key) });
      this.note(ok ? 'accepted' : code);
    });
  }

  play() {
    const { pick, chance } = this.dice;
    const players = this.links.flatMap((link) => (link.isSafe ? [] : link.player));
    for (const player of players) {
      const { seat } = player;
      if (seat.menu.length) player.lastMenu = seat.menu;
      if (seat.pending || chance(0.4)) continue;
      const way = ['redo', 'undo'].find(
        (way) => (way === 'undo' ? seat.canUndo : seat.canRedo) && chance(0.3),
      );
      const menu = seat.menu.length || chance(0.9) ? seat.menu : (player.lastMenu ?? []);
      const legal = menu.filter(({ refusal }) => !refusal || chance(0.1));
      const others = legal.filter(({ input }) => input.type !== 'declare');
      const { input } = pick(others.length && chance(0.3) ? others : legal) ?? {};
      if (!way && !input) continue;
      const key = `${player.name}:${++player.asked}`;
      if (!way && chance(0.1)) void seat.look(input);
      else this.record(key, way ? seat[way]() : seat.send(input));
    }
  }

  host() {
    const { dice, table, disk } = this;
    const { battle } = table;
    const { saving } = disk;
    const key = `host:${this.serial++}`;
    if (dice.chance(battle.phase === 'over' ? 0.3 : 0.02) && battle.marks().length) {
      void table.rewind(dice.pick(battle.marks().slice(-15)).at);
      this.note('rewind');
    } else if (battle.phase === 'idle' && dice.chance(0.25)) void table.playRound();
    else if (dice.chance(0.12)) void table.apply({ type: 'tick' });
    else if (dice.chance(0.05)) {
      const { revision } = battle;
      const answer = table.apply(
        dice.chance(0.3) && battle.actors().length > 2
          ? { type: 'leave', actor: dice.pick(battle.actors()) }
          : { type: 'join', actor: anEntrant(dice, battle.state, dice.pick(IDS)) },
      );
      if (battle.revision !== revision) this.count(key, saving);
      this.record(key, answer);
    }
  }

  /** The table dies without a word, perhaps in the middle of a save. */
  kill() {
    const { disk, dice } = this;
    if (!disk.head) return;
    disk.finish(0.8, false);
    const { counted, checksum } = disk.witnessed;
    if (counted.length < this.counted.length) this.note('lostWithTable');
    this.counted = [...counted];
    const frames = dice.chance(0.5) ? disk.frames : disk.frames.toReversed();
    this.open((options) => reopenTable(this.rules, { head: disk.head, frames }, options));
    if (checksum) expect(this.table.battle.checksum(), 'The reopened battle').toBe(checksum);
    this.note('reopened');
  }

  async turn(share) {
    const { chance } = this.dice;
    await this.net.carry(share);
    if (!chance(share)) this.disk.finish(share / 2);
    await flush();
    for (const { player } of this.links) {
      player.check();
      if (share && chance(0.03)) player.seat.skip();
      for (
        let left = share ? this.dice.int(0, 12) : Infinity;
        left-- && player.animations.length;
      ) {
        player.endAnimations();
        for (let hops = 0; hops < 6; hops++) await undefined;
        player.check();
      }
    }
    vi.advanceTimersByTime(260);
    this.lap();
    expect(this.errors).toEqual([]);
  }

  async rage(turns) {
    const { chance, pick } = this.dice;
    for (let turn = 0; turn < turns; turn++) {
      this.play();
      this.host();
      if (chance(0.02)) this.kill();
      await this.turn(this.roughness);
      if (chance(0.02)) this.kill();
      const link = pick(this.links.filter(({ isSafe }) => !isSafe));
      if (chance(0.04)) {
        // A page that is reloaded may not get to say that it leaves.
        if (chance(0.5)) link.far.send = () => {};
        link.player.seat.close();
        this.sit(link);
        this.note('reloaded');
      } else if (chance(0.03)) {
        link.disconnect();
        this.connect(link);
      }
    }
  }

  /** All works again for a few heartbeats. Messages that are `late` arrive first. */
  async calm() {
    this.net.underWay.push(...this.net.late.splice(0));
    for (let turn = 0; turn < 14; turn++) await this.turn(0);
  }

  checkInputs() {
    const { counted } = this;
    const twice = counted.filter((key, at) => counted.indexOf(key) < at);
    expect(twice, 'Inputs that counted twice').toEqual([]);
    for (const [key, { ok, isStored }] of this.answers) {
      expect(counted.includes(key), `Whether ${key} counts`).toBe(ok);
      if (ok) expect(isStored, `Whether ${key} was stored before its answer`).toBe(true);
    }
  }
}
