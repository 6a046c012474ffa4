/**
 * The turn rules on plain arrays, sharing no code with the library. It plays one turn at a time,
 * each with one feat, and at every chance to edit takes the next batch of a script.
 */
export class TurnModel {
  /** Turn events, as `'turnStart A'`. */
  played = [];
  /** Each edit with its answer. */
  answers = [];

  actors = [];
  sides = [];
  /** Turns that have begun and are not delayed, and turns to come. */
  open = [];
  coming = [];
  hadTurn = [];
  /** The places of those who left before their turns, each just ahead of a turn or else last. */
  gaps = [];
  /** Edits that wait for the order. */
  early = [];
  turnCount = 0;
  dealt = false;

  /** Without `rescore`, the order is by sides. */
  constructor({ rescore, planning }, { actors, scores, script }) {
    Object.assign(this, { mode: rescore, planning, scores: { ...scores }, script: [...script] });
    this.joins = 0;
    for (const actor of actors) this.join(actor);
  }

  playRound() {
    this.turnCount++;
    this.playPass('roundStart', 'roundEnd');
    this.host({ idle: true });
  }

  /** One pass over the actors, between two hooks. */
  playPass(opening, closing) {
    this.rule(opening);
    if (this.planning !== 'simultaneous') this.deal();
    this.host();
    this.deal();
    this.playTurns();
    this.closing = true;
    this.rule(closing);
    this.playTurns();
    this.closing = this.dealt = false;
    this.hadTurn = [];
    this.gaps = [];
  }

  deal() {
    if (this.dealt) return;
    this.dealt = true;
    this.reached = undefined;
    this.coming = this.lineUp().map((actor) => ({ actor }));
    this.readScores(this.actors.filter(({ score }) => this.mode !== 'once' || score === undefined));
    for (const edit of this.early.splice(0)) this[edit.type](edit);
  }

  lineUp() {
    return this.actors.filter((actor) => this.takesPart(actor));
  }

  takesPart() {
    return true;
  }

  /** Whether the actor's plan must last for a later turn too. */
  sharesPlan() {
    return false;
  }

  dropFeats(turn) {
    if (turn.used) return;
    turn.actor.feats = this.sharesPlan(turn) ? Math.max(0, turn.actor.feats - 1) : 0;
  }

  /** Keeps an edit until the order is there, if those whom it names are. */
  postpone(edit, ...ids) {
    const named = ids.filter((id) => id !== undefined);
    if (new Set(named).size < named.length || !named.every(this.find)) return false;
    this.early.push(edit);
    return true;
  }

  playTurns() {
    while (this.open.length || this.coming.length) {
      const turn = (this.active = this.open[0]);
      if (!turn) this.begin(this.coming.shift());
      else if (this.waits(turn) && this.open.length > 1) this.open.push(this.open.shift());
      else if (turn.cut || turn.used || !turn.actor.feats) this.end(turn);
      else {
        turn.actor.feats--;
        turn.used = this.sharesPlan(turn);
        this.rule('feat');
        this.host();
      }
    }
    this.active = undefined;
  }

  /** While a turn waits for its player, the delayed turns of actors that have left are closed. */
  waits = (turn) => this.planning === 'onTurn' && !turn.cut && !turn.actor.feats;

  begin(turn) {
    const { actor } = turn;
    this.gaps = this.gaps.filter((gap) => gap.before !== turn);
    if (turn.begun) {
      this.open.push(turn);
      return this.note('turnResumed', turn);
    }
    turn.begun = true;
    this.turnCount++;
    if (!turn.extra) this.hadTurn.push(actor.id);
    if (!turn.placed) this.reached = { ...actor };
    if (actor.skip) {
      actor.skip = false;
      this.dropFeats(turn);
      this.note('turnSkipped', turn);
      return this.afterTurn();
    }
    this.open.push((this.active = turn));
    this.note('turnStart', turn);
    this.greet(turn);
  }

  greet(turn) {
    turn.actor.feats++;
    this.rule('turnStart');
  }

  end(turn) {
    this.lastHook(turn);
    this.close(turn);
  }

  lastHook(turn) {
    if (turn.cut) this.dropFeats(turn);
    turn.cut = turn.ending = true;
    this.rule('turnEnd');
  }

  close(turn) {
    this.take(turn);
    this.active = undefined;
    this.note('turnEnd', turn);
    this.afterTurn();
    this.host();
  }

  afterTurn() {
    if (this.mode === 'turn' && this.coming.length) this.readScores(this.actors);
  }

  rule(from) {
    for (const edit of this.script.shift() ?? []) this.apply(from, edit);
  }

  /** The host joins and removes actors itself, and has an actor perform any other edit. */
  host({ idle = false } = {}) {
    const [edit] = this.script.shift() ?? [];
    if (edit?.type === 'join' || edit?.type === 'leave') this.apply('host', edit);
    else if (edit && !idle && this.actors.length) this.apply('perform', edit);
  }

  apply(from, edit) {
    this.answers.push(`${from} ${edit.type} ${edit.id}: ${this[edit.type](edit)}`);
  }

  note = (type, turn) => void this.played.push(`${type} ${turn.actor.id}`);

  find = (id) => this.actors.find((actor) => actor.id === id);

  /** Negative when `x` goes first. */
  compare = (x, y) =>
    this.mode
      ? y.score - x.score || x.joined - y.joined
      : this.sides.indexOf(x.side) - this.sides.indexOf(y.side);

  readScores(actors) {
    for (const actor of actors) actor.score = this.scores[actor.id];
    this.sort();
  }

  /** A turn placed by an edit stays behind the turn before it, or at the front. */
  sort() {
    const groups = [[]];
    for (const turn of this.coming) {
      if (turn.placed) groups.at(-1).push(turn);
      else groups.push([turn]);
    }
    const front = groups.shift();
    this.coming = [front, ...groups.sort(([x], [y]) => this.compare(x.actor, y.actor))].flat();
  }

  take(turn) {
    const behind = this.coming[this.coming.indexOf(turn) + 1];
    for (const gap of this.gaps) if (gap.before === turn) gap.before = behind;
    this.open = this.open.filter((each) => each !== turn);
    this.coming = this.coming.filter((each) => each !== turn);
  }

  /** Puts a turn behind `mark`; at the front if that is no coming turn. */
  put(turn, mark) {
    if (this.open.includes(turn)) this.note('turnDelayed', turn);
    this.take(turn);
    turn.placed = true;
    this.coming.splice(this.coming.indexOf(mark) + 1, 0, turn);
    return true;
  }

  comingOf(id) {
    const turns = this.coming.filter((turn) => turn.actor.id === id);
    return turns.find((turn) => !turn.extra) ?? turns[0];
  }

  turnOf = (id) => this.open.find((turn) => turn.actor.id === id && !turn.cut) ?? this.comingOf(id);

  join({ id, side, late }) {
    if (this.find(id)) return false;
    const actor = { id, side, joined: this.joins++, feats: 0 };
    this.actors.push(actor);
    if (!this.sides.includes(side)) this.sides.push(side);
    if (!this.dealt || !this.takesPart(actor)) return true;
    actor.score = this.scores[id];
    const gap = this.gaps.find((each) => each.id === id);
    this.gaps = this.gaps.filter((each) => each !== gap);
    if (gap) this.hadTurn = this.hadTurn.filter((each) => each !== id);
    if (this.closing || this.hadTurn.includes(id)) return true;
    const turn = { actor, joinedIn: this.turnCount };
    const fill = (filler) => {
      filler.placed = true;
      this.coming.splice(gap.before ? this.coming.indexOf(gap.before) : Infinity, 0, filler);
    };
    if (gap && this.open.includes(gap.turn) && !gap.turn.ending) {
      this.take(gap.turn);
      this.hadTurn.push(id);
      fill(Object.assign(gap.turn, { actor, cut: false }));
    } else if (!gap?.turn.placed && (!this.reached || this.compare(actor, this.reached) >= 0)) {
      const at = this.coming.findIndex((x) => !x.placed && this.compare(x.actor, actor) > 0);
      this.coming.splice(at < 0 ? this.coming.length : at, 0, turn);
    } else if (late === 'next') {
      let mark;
      for (const each of this.coming) {
        if (!each.placed || each.begun || each.joinedIn !== this.turnCount) break;
        mark = each;
      }
      this.put(turn, mark);
    } else if (gap) fill(turn);
    return true;
  }

  leave({ id }) {
    const actor = this.find(id);
    if (!actor) return false;
    this.actors = this.actors.filter((each) => each !== actor);
    for (const turn of this.coming.filter((each) => each.actor === actor)) {
      if (!turn.extra && !turn.cut) this.gaps.push({ id, turn, before: turn });
      this.take(turn);
      if (turn.begun) this.open.push(turn);
    }
    for (const turn of this.open) if (turn.actor === actor) turn.cut = true;
    return true;
  }

  setInitiative({ id, score }) {
    if (!this.dealt) return this.postpone({ type: 'setInitiative', id, score }, id);
    if (!this.find(id)) return false;
    this.find(id).score = score;
    this.sort();
    return true;
  }

  /** Changes what the `score` rule gives, and tells nobody. */
  drift({ id, score }) {
    this.scores[id] = score;
    return true;
  }

  rescore({ id, score, other }) {
    this.drift({ id, score });
    const only = other && id;
    if (this.early.length) return this.postpone({ type: 'reread', only }, only);
    return this.reread({ only });
  }

  reread({ only }) {
    if (only && !this.find(only)) return false;
    this.readScores(only ? [this.find(only)] : this.actors);
    return true;
  }

  actNext({ id }) {
    if (!this.dealt) return this.postpone({ type: 'actNext', id }, id);
    const turn = this.comingOf(id);
    return !!turn && this.put(turn);
  }

  delayTurn({ id, other }) {
    if (!this.dealt)
      return this.actors.length > 1 && this.postpone({ type: 'delayTurn', id, other }, id, other);
    const turn = this.turnOf(id);
    const mark = other ? this.turnOf(other) : this.coming.at(-1);
    return !!turn && !!mark && mark.actor !== turn.actor && this.put(turn, mark);
  }

  swap({ id, other = 'A' }) {
    if (!this.dealt) return this.postpone({ type: 'swap', id, other }, id, other);
    const pair = [this.turnOf(id), this.turnOf(other)];
    if (id === other || pair.includes(undefined)) return false;
    const [x, y] = this.open.includes(pair[1]) ? pair.reverse() : pair;
    if (this.open.includes(x)) return this.put(x, y) && this.put(y);
    const exchanged = (turn) => (turn === x ? y : turn === y ? x : turn);
    this.coming = this.coming.map(exchanged);
    for (const gap of this.gaps) gap.before = exchanged(gap.before);
    return (x.placed = y.placed = true);
  }

  skipTurn({ id }) {
    return !!this.find(id) && (this.find(id).skip = true);
  }

  extraTurn({ id }) {
    if (!this.dealt) return this.postpone({ type: 'extraTurn', id }, id);
    const actor = this.find(id);
    return !!actor && this.takesPart(actor) && this.put({ actor, extra: true });
  }

  endTurn() {
    return !!this.active && !this.active.cut && (this.active.cut = true);
  }
}

/** A pass for each stage, with its own scores. */
export class StageModel extends TurnModel {
  constructor(setup, game) {
    super(setup, game);
    this.stages = setup.stages;
  }

  playRound(round) {
    this.rule('roundStart');
    this.host();
    for (const stage of this.stages) {
      if (stage.when && !stage.when({ round })) continue;
      this.turnCount++;
      this.stage = stage;
      for (const actor of this.actors) actor.score = actor[stage.name];
      this.playPass('stageStart', 'stageEnd');
      for (const actor of this.actors) actor[stage.name] = actor.score;
      this.stage = undefined;
      this.host();
    }
    this.isOver = true;
    this.rule('roundEnd');
    this.isOver = false;
    this.host({ idle: true });
  }

  takesPart({ side }) {
    return this.stage.sides?.includes(side) ?? true;
  }

  postpone(edit, ...ids) {
    return !this.isOver && super.postpone(edit, ...ids);
  }

  rescore(edit) {
    if (this.stage) return super.rescore(edit);
    const only = edit.other && edit.id;
    return this.drift(edit) && this.postpone({ type: 'reread', only }, only);
  }
}

/** The turns are those of a list, in which an actor may come several times. */
export class LineupModel extends TurnModel {
  constructor(setup, game) {
    super(setup, game);
    this.lineup = game.lineup;
  }

  compare = () => -1;

  sort() {}

  lineUp() {
    // A newcomer has no place in the list, as if its place had passed.
    this.reached = {};
    return this.lineup.flatMap((id) => this.find(id) ?? []);
  }

  sharesPlan(turn) {
    const isLater = (other) => other !== turn && other.actor === turn.actor && !other.extra;
    return this.planning !== 'onTurn' && this.coming.some(isLater);
  }

  comingOf(id) {
    const turns = this.coming.filter((turn) => turn.actor.id === id);
    const regular = turns.filter((turn) => !turn.extra);
    return regular.length === 1 ? regular[0] : turns[0];
  }

  /** Gaps in front of one turn are kept in the order in which they stand. */
  take(turn) {
    const isAhead = (gap) => gap.before === turn;
    this.gaps.sort((x, y) => isAhead(y) - isAhead(x));
    super.take(turn);
  }

  /** One that rejoins gets each of its places back. */
  join(edit) {
    const { id } = edit;
    const { gaps } = this;
    const own = gaps.filter((gap) => gap.id === id);
    if (!own.length || this.closing || this.find(id)) return super.join(edit);
    this.rejoinedInTurn ||= this.open.some((turn) => turn.actor.id === id && !turn.ending);
    this.gaps = [];
    this.hadTurn.push(id);
    super.join(edit);
    this.gaps = gaps;
    for (const gap of own) this.fill(gap);
    return true;
  }

  fill(gap) {
    const turn = { actor: this.find(gap.id), joinedIn: this.turnCount, placed: true };
    this.coming.splice(gap.before ? this.coming.indexOf(gap.before) : Infinity, 0, turn);
    const ahead = this.gaps.slice(0, this.gaps.indexOf(gap));
    for (const each of ahead) if (each.before === gap.before) each.before = turn;
    this.gaps = this.gaps.filter((each) => each !== gap);
  }
}

/** Every turn opens, everyone's feat runs as one beat, and then every turn ends. */
export class BeatModel extends TurnModel {
  /** Open turns that are not waiting for the beat, in the order in which they are seen to. */
  awake = [];

  compare = () => -1;

  sort() {}

  playTurns() {
    while (this.coming.length || this.open.length) {
      const acting = this.open.filter(({ actor }) => actor.feats);
      if (this.coming.length) this.begin(this.coming.shift());
      else if (this.awake.length) {
        const [turn] = this.awake;
        if (turn.ending) this.close(this.awake.shift());
        else if (turn.cut) this.lastHook(turn);
        else this.awake.shift();
      } else if (acting.length) {
        for (const { actor } of acting) actor.feats--;
        acting.forEach(() => this.rule('feat'));
        this.host();
      } else for (const turn of this.open) this.cut(turn);
    }
  }

  /** A turn that opens beside others passes nobody's place. */
  begin(turn) {
    for (const gap of this.open.length ? this.gaps : [])
      if (gap.before === turn) gap.before = this.coming[0];
    super.begin(turn);
  }

  greet(turn) {
    this.awake.push(turn);
    super.greet(turn);
  }

  cut(turn) {
    if (!this.awake.includes(turn)) this.awake.push(turn);
    return (turn.cut = true);
  }

  leave(edit) {
    this.endTurnOf(edit);
    return super.leave(edit);
  }

  endTurnOf({ id }) {
    const turn = this.open.find((each) => each.actor === this.find(id) && !each.cut);
    return !!turn && this.cut(turn);
  }
}
