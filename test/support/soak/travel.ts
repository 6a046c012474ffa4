// A battle that undoes, redoes, rewinds and seeks, held to the game that went straight there.
import { ok, throws } from 'node:assert/strict';
import { Battle, RefusedError } from 'roundkeeper';
import { persist, playerInput, randomRules } from '../random-rules.js';
import { SIDES } from '../random/pieces.js';
import { checkRest, same, viewsOf } from './checks.js';
import { aHost, aStride, drive, isRefusal, sendCopy } from './host.js';
import { guard, settingsOf } from './rules.js';

const HOST_INPUTS = ['tick', 'join', 'leave', 'perform'];

/** Undoes or redoes if the battle says that it can. Either way, what it said must be true. */
function turn(battle, way, side) {
  const can = way === 'undo' ? battle.canUndo(side) : battle.canRedo(side);
  if (!can) throws(() => battle[way](side), RefusedError, `${way} was ruled out, and then worked.`);
  else
    try {
      battle[way](side);
    } catch (cause) {
      throw new Error(`${way} was promised, and then threw: ${cause.message}`, { cause });
    }
  return can;
}

/** How long each open request may still take. */
const countdowns = (battle) =>
  new Map(
    battle.requests.map(({ kind, side, actor, ticksLeft = 0, bankLeft = 0 }) => [
      JSON.stringify([kind, side, actor]),
      ticksLeft + bankLeft,
    ]),
  );

function playOut(battle, lap) {
  for (; battle.replaying; lap()) persist(() => battle.replaying && battle.step());
  return battle;
}

class Trip {
  /** The checksum from just before some of the inputs, by position. */
  seen = new Map();

  constructor({ seed, dice, tally }) {
    const game = randomRules(seed, settingsOf(seed));
    Object.assign(this, { dice, tally }, guard(game.rules, { quiet: dice.chance(0.75) }));
    const options = game.options();
    // A large battle is copied rarely, so its undo plays inputs again.
    if (dice.chance(0.04)) options.state.ballast = '.'.repeat(60_000);
    this.battle = new Battle(this.rules, { ...options, record: true, undo: true });
    this.host = aHost(dice);
    this.hasSecrets = game.passes.some(({ planning }) => planning === 'simultaneous');
  }

  drive(stride = aStride(this.dice, this.battle)) {
    const gave = drive(this.battle, stride);
    this.lap();
    checkRest(this.battle, gave);
  }

  send(input) {
    const isTaken = !isRefusal(sendCopy(this.battle, input));
    this.tally[isTaken ? 'inputs' : 'refused']++;
    return isTaken;
  }

  play(count) {
    while (count-- > 0 && this.battle.phase !== 'over') {
      this.drive();
      this.send(this.host(this.battle));
    }
  }

  /** Sends a few inputs, mostly players', and returns those taken, with the checksum before each. */
  playNoted() {
    const { battle, dice } = this;
    const notes = [];
    for (let count = dice.int(1, 5); count-- && battle.phase !== 'over';) {
      const checksum = battle.checksum();
      const at = battle.position;
      const other = () => (dice.chance(0.5) ? { type: 'tick' } : this.host(battle));
      const input = dice.chance(0.8) ? playerInput(battle, dice) : other();
      if (this.send(input) && battle.position > at) {
        notes.push({ type: input.type, checksum });
        if (input.type !== 'tick') this.seen.set(at, checksum);
      }
      if (battle.phase !== 'idle') this.drive();
    }
    return notes;
  }

  forgetFrom(position) {
    for (const at of this.seen.keys()) if (at >= position) this.seen.delete(at);
  }

  /** Takes some inputs back, and mostly brings them all back again. */
  undoAndRedo() {
    const { battle, dice, tally } = this;
    this.drive('round');
    const start = battle.position;
    const notes = this.playNoted();
    const side = dice.chance(0.3) ? dice.pick(SIDES) : undefined;
    const [top, before] = [battle.checksum(), countdowns(battle)];
    // In secret planning a side's undo passes others' inputs, and ticks are always kept.
    const isInOrder = side === undefined || !this.hasSecrets;
    let isExact = isInOrder;
    let undone = 0;
    for (const most = dice.int(1, 6); undone < most && turn(battle, 'undo', side); undone++) {
      const note = notes.pop();
      isExact &&= !!note && !HOST_INPUTS.includes(note.type);
      if (isExact) same('Undo led to another battle', battle.checksum(), note.checksum);
    }
    if (!undone) return same('A refused undo changed the battle', battle.checksum(), top);
    tally.undos += undone;
    this.forgetFrom(isInOrder ? Math.min(start, battle.position - 50) : 0);
    if (dice.chance(0.25)) return;
    for (let redone = 0; redone < undone; redone++) {
      if (turn(battle, 'redo', side)) continue;
      return ok(!isInOrder, `Redo is lost: ${undone} undone, and ${redone} redone.`);
    }
    if (isExact) same('Redo led to another battle', battle.checksum(), top);
    for (const [request, left] of countdowns(battle))
      if (left > before.get(request))
        throw new Error(`Undo and redo renewed ${request}: ${before.get(request)} to ${left}.`);
  }

  /** Any of the four calls, for any side, with some play between them. */
  fumble() {
    const { battle, dice } = this;
    for (let count = dice.int(2, 8); count--;) {
      const way = dice.pick(['undo', 'undo', 'redo', 'redo', 'play', 'drive']);
      if (way === 'play') this.send(playerInput(battle, dice));
      else if (way === 'drive') this.drive();
      else if (turn(battle, way, dice.pick([undefined, ...SIDES]))) this.seen.clear();
    }
  }

  /** Goes to a mark: often one whose checksum is known, and for a rewind a late one. */
  jump(way) {
    const { battle, dice, seen } = this;
    const reach = way === 'seek' ? Infinity : 20;
    const marks = battle.marks().slice(-dice.pick([5, reach]));
    const known = marks.filter(({ at, kind }) => kind === 'input' && seen.has(at));
    const mark = dice.pick(known.length && dice.chance(0.6) ? known : marks);
    if (!mark) return;
    battle[way](mark.at);
    this.tally.jumps++;
    same(`${way} missed its mark`, battle.position, mark.at);
    if (known.includes(mark))
      same(`${way} led to another battle`, battle.checksum(), seen.get(mark.at));
  }

  rewind() {
    this.playNoted();
    this.jump('rewind');
    this.forgetFrom(this.battle.position);
  }

  seek() {
    const { battle, dice } = this;
    const now = () => [battle.checksum(), battle.position, viewsOf(battle)];
    const end = structuredClone(now());
    for (let count = dice.int(1, 2); count--;) this.jump('seek');
    if (end[1] - battle.position > 200 || dice.chance(0.3)) battle.seek(Infinity);
    playOut(battle, this.lap);
    same('After a seek the end is another', now(), end);
  }

  /** Carries on from a save and its recording. */
  reload() {
    const [record, saved] = [this.battle.recording(), JSON.stringify(this.battle.save())];
    const couldUndo = this.battle.canUndo();
    this.battle = Battle.load(this.rules, saved, { record, undo: true });
    same('A load changed canUndo', this.battle.canUndo(), couldUndo);
  }

  compareWithStraightGame() {
    const { battle, rules, lap } = this;
    const straight = playOut(Battle.replay(rules, JSON.stringify(battle.recording())), lap);
    const [one, other] = [battle, straight].map((each) => [each.checksum(), viewsOf(each)]);
    same('The straight game is another', one, other);
    same('The straight game has other marks', battle.marks(), straight.marks());
  }
}

const MOVES = ['undoAndRedo', 'undoAndRedo', 'undoAndRedo', 'fumble', 'rewind', 'seek'];

/** Throws unless going back in any mix of ways gives nothing away and loses nothing. */
export function travel(trial) {
  const { dice, length, tally } = trial;
  const trip = new Trip(trial);
  while (tally.inputs < length && trip.battle.phase !== 'over') {
    trip.play(dice.int(0, 8));
    trip[dice.chance(0.01) ? 'reload' : dice.pick(MOVES)]();
  }
  trip.compareWithStraightGame();
}
