import { Battle } from '../battle.js';
import { isId, isList, need } from '../data/checks.js';
import { INTERNALS } from '../data/internals.js';
import type { AnyInput } from '../model/any-game.js';
import { refuse, SaveError } from '../model/errors.js';
import type { Id } from '../model/game.js';
import { seedGenerator, type RandomFn } from '../random/rng.js';
import { show } from '../random/show.js';
import { forgoCheckpoints, forgoVerdicts, type Core } from '../round/port.js';
import { noteListed } from '../session/send.js';
import { Session } from '../session/session.js';
import { Future } from './future.js';
import { InputKeys, type Key } from './input-keys.js';
import { findSharedInstance } from './shared-instances.js';
import { needInputOf } from './side-input.js';
import { situationOf } from './situation.js';
import type { Work } from './slices.js';
import { hashOf } from './text.js';
import { byTrials, Edge, Node, select, type Menu } from './tree.js';

export interface Settings {
  score: (battle: Battle, side: Id) => unknown;
  iterations: number;
  seed: number | string;
  depth: number;
  consider: ((battle: Battle, side: Id, inputs: AnyInput[]) => unknown) | undefined;
  playout: ((battle: Battle, side: Id) => unknown) | undefined;
}

/** What each input takes off a score's distance from a draw, so that a bot that has won gets on with it. */
const IMPATIENCE = 1e-6;

/** Each side has a tree of its own, which branches only on what that side knows. */
class Tree {
  readonly trunk = new Edge();
  lowest = Infinity;
  highest = -Infinity;
}

/** One side's way down its tree, in one iteration. */
class Descent {
  readonly steps: { node: Node; edges: Edge[]; taken: Edge }[] = [];
  /** Its last decision, or nothing once it has left the tree. */
  edge: Edge | undefined;

  constructor(
    readonly tree: Tree,
    /** The inputs that it has seen since its last decision. */
    public seen: Key,
  ) {
    this.edge = tree.trunk;
  }
}

/** Monte Carlo tree search over information sets, for one decision. */
export class Search {
  private left: number;
  /** The real battle's inputs. */
  private readonly answers: AnyInput[];
  private readonly answerKeys: Key[];
  private readonly realKeys: Set<Key>;
  /** Gives a new copy of the battle as it was, since the real one may move on. */
  private readonly copyStart: () => Core;
  private readonly random: RandomFn;
  private readonly trees = new Map<Id, Tree>();
  private readonly root = new Node();
  /** The root's inputs, if every future has the same. */
  private opening: Menu | undefined = undefined;
  /** Thrown at a user's function that copies a future in mid-wait. Checkpoints are then taken. */
  private noCheckpoint: Error | undefined = new Error('The search has taken no checkpoint.');

  /** Keys grow from `empty`. With `allowed`, only those inputs are tried first. */
  constructor(
    battle: Battle,
    private readonly side: Id,
    private readonly settings: Settings,
    private readonly empty: Key,
    private readonly allowed?: Set<Key>,
  ) {
    need(battle instanceof Battle, 'The first argument', 'a Battle', battle);
    need(isId(side), 'side', 'a string or a number', side);
    this.copyStart = battle.fork()[INTERNALS].session.core.bookmark();
    const { session } = battle[INTERNALS];
    const core = session.core;
    const shared = findSharedInstance(core);
    if (shared) {
      throw new SaveError(
        shared,
        'is an instance of a class, which a copy would share with the real battle. Use plain data or an id.',
      );
    }
    if (core.round.phase === 'over') refuse('over', 'The battle is over.');
    this.answers = noteListed(session, new Future(battle, side, 0).inputs());
    if (!this.answers.length) {
      needActors(core, side);
      refuse(
        'notYourTurn',
        `Side ${show(side)} has no legal input. Requests open when a driver, such as runRound(), runs; see battle.requests.`,
      );
    }
    const keys = new InputKeys(core, this.empty);
    this.answerKeys = this.answers.map((input) => keys.of(input));
    this.realKeys = allowed ?? new Set(this.answerKeys);
    this.left = allowed || this.answers.length > 1 ? settings.iterations : 0;
    // The round is in it, or a game that repeats itself would get the same move each time.
    const generator = seedGenerator(`${settings.seed} ${core.round.number}`);
    this.random = () => (generator.next() >>> 0) / 2 ** 32;
  }

  /** Plays all the futures. */
  *run(): Work<void> {
    while (this.left) yield this.iterate();
  }

  /** The keys of the real battle's inputs, best first. */
  ranked(): Key[] {
    const keys = this.answerKeys.filter((key) => this.realKeys.has(key));
    return byTrials(this.root.edgesFor(keys)).map((at) => keys[at]!);
  }

  answerFor(key: Key): AnyInput {
    return this.answers[this.answerKeys.indexOf(key)]!;
  }

  /** The mean of the futures that began with an input. */
  meanOf(key: Key): number {
    const { total, visits } = this.root.edgesFor([key])[0]!;
    return visits ? total / visits : -Infinity;
  }

  /** A copy of the battle as the side knows it. */
  asKnown(seed = 0, isFuture = false): Battle {
    const copy = this.copyStart();
    if (isFuture) forgoVerdicts(copy);
    copy.reseed(seed, this.side);
    return new Battle(new Session(copy), {});
  }

  private iterate(): void {
    const copy = this.asKnown(Math.floor(this.random() * 2 ** 30), true);
    const future = new Future(copy, this.side, this.settings.depth);
    if (this.noCheckpoint) forgoCheckpoints(future.core, this.noCheckpoint);
    try {
      const descents = new Map<Id, Descent>();
      let goesOn = this.descend(future, descents);
      while (goesOn) {
        const input = this.playoutInput(future);
        goesOn = input ? future.play(input) : future.skip();
      }
      for (const [side, descent] of descents) this.learn(future, side, descent);
      this.left--;
    } catch (error) {
      if (!this.noCheckpoint || error !== this.noCheckpoint) throw error;
      this.noCheckpoint = undefined;
    }
  }

  /** Plays until all are below their trees. Returns whether the future goes on from there. */
  private descend(future: Future, descents: Map<Id, Descent>): boolean {
    const { core } = future;
    let seenByAll = this.empty;
    for (let goesOn = true; goesOn;) {
      const { side } = future;
      let descent = descents.get(side);
      if (!descent) {
        if (!this.trees.has(side)) this.trees.set(side, new Tree());
        descents.set(side, (descent = new Descent(this.trees.get(side)!, seenByAll)));
      }
      const keys = new InputKeys(core, this.empty);
      const input = future.length
        ? this.treeInput(future, descent, keys)
        : this.firstInput(future, descent, keys);
      if (!input) {
        // Or its next decision would be taken for this one.
        descent.seen = descent.seen.and('nothing to send');
        goesOn = future.length > 0 && future.skip();
        continue;
      }
      if (!future.isSecret(input)) {
        // Nobody has a decision after an input that no tree has.
        if (!descent.edge) return future.play(input);
        const key = keys.of(input);
        seenByAll = seenByAll.and(key);
        for (const each of descents.values()) each.seen = each.seen.and(key);
      }
      goesOn = future.play(input);
    }
    return false;
  }

  /** Only what the real battle would take is worth trying. */
  private firstInput(future: Future, descent: Descent, keys: InputKeys): AnyInput | undefined {
    const { root } = this;
    if (root.menu) return this.pick(descent, root, root.menu);
    if (this.opening) {
      const input = this.pick(descent, root, this.opening);
      return keys.twinOf(input, this.opening.keys[this.opening.inputs.indexOf(input)]!);
    }
    const isReal = (input: AnyInput) => this.realKeys.has(keys.of(input));
    const legal = future.inputs().filter(isReal);
    if (!legal.length) return;
    const kept = this.considered(future.battle, future.side, legal);
    // What is allowed has been considered already, among all the inputs.
    const usable = this.allowed && !kept.some(isReal) ? legal : kept;
    const inputs = (usable.length ? usable : [this.playoutInput(future)!]).filter(isReal);
    if (!inputs.length) {
      throw new TypeError(
        `consider must keep one of the inputs that it is given for side ${show(future.side)}, or playout give one.`,
      );
    }
    const menu = menuAt(root, inputs, keys, future.isCertain() && !!kept.length);
    // `consider` has to be given each future's own objects.
    if (!future.isGuessed && !this.settings.consider) this.opening = menu;
    return this.pick(descent, root, menu);
  }

  private treeInput(future: Future, descent: Descent, keys: InputKeys): AnyInput | undefined {
    if (!descent.edge) return this.playoutInput(future);
    const node = descent.edge.nodeAfter(descent.seen);
    const isCertain = future.isCertain();
    if (isCertain && node.menu) return this.pick(descent, node, node.menu);
    const legal = future.inputs();
    if (legal.length < 2) return legal[0];
    if (!node.visits) {
      node.visits++;
      descent.edge = undefined;
      return this.playoutInput(future);
    }
    const inputs = this.considered(future.battle, future.side, legal);
    if (!inputs.length) return this.playoutInput(future);
    // A view is costly, and a decision that is seldom reached has too few visits to share out.
    const splits = !isCertain && inputs.length > 1 && node.visits > 4 * inputs.length;
    const situation = splits && node.inSituation(hashOf(situationOf(future.core, future.side)));
    const menu = menuAt(node, inputs, keys, isCertain && node.visits > 2);
    return this.pick(descent, node, menu, situation || undefined);
  }

  /** Goes by the situation's own record once that is long enough, and until then by the node's. */
  private pick(descent: Descent, node: Node, menu: Menu, situation?: Node): AnyInput {
    const isRanked = !!this.settings.consider;
    // Ranked inputs are let in by degrees, so that the best few are searched in depth.
    const names = isRanked ? menu.keys.slice(0, 2 + Math.sqrt(2 * node.visits)) : menu.keys;
    const edges = node.edgesFor(names);
    const finer = situation?.edgesFor(names);
    const { highest, lowest } = descent.tree;
    const at = select(
      finer && situation!.visits >= names.length ? finer : edges,
      // With no spread yet, the least tried comes next.
      highest > lowest ? highest - lowest : 1,
      isRanked ? undefined : this.random,
    );
    descent.steps.push({ node, edges, taken: edges[at]! });
    if (finer) descent.steps.push({ node: situation!, edges: finer, taken: finer[at]! });
    descent.edge = edges[at];
    descent.seen = this.empty;
    return menu.inputs[at]!;
  }

  /** The inputs that `consider` keeps. */
  considered(battle: Battle, side: Id, legal: AnyInput[]): readonly AnyInput[] {
    const { consider } = this.settings;
    if (!consider) return legal;
    const core = battle[INTERNALS].session.core;
    const kept = consider(battle, side, [...legal]);
    need(isList(kept), 'What consider gives', 'an array of inputs', kept);
    return kept.map((input) => needInputOf(core, side, 'consider', input));
  }

  private playoutInput(future: Future): AnyInput | undefined {
    const { battle, side, core } = future;
    const given = this.settings.playout?.(battle, side);
    return given === undefined
      ? future.anyInput(this.random)
      : needInputOf(core, side, 'playout', given);
  }

  private learn(future: Future, side: Id, { tree, steps }: Descent): void {
    if (!steps.length) return;
    const score = this.settings.score(future.battle, side);
    if (!(typeof score === 'number' && score >= 0 && score <= 1))
      throw new RangeError(
        `score must give a number from 0 to 1, but gave ${show(score)} for side ${show(side)}.`,
      );
    const value = 0.5 + (score - 0.5) / (1 + IMPATIENCE * future.length);
    tree.lowest = Math.min(tree.lowest, value);
    tree.highest = Math.max(tree.highest, value);
    for (const { node, edges, taken } of steps) {
      node.visits++;
      for (const edge of edges) edge.available++;
      taken.visits++;
      taken.total += value;
    }
  }
}

/** A misspelt side, or an actor's id in its place, would pass for a side that has to wait. */
function needActors({ roster }: Core, side: Id): void {
  const sides = new Set(roster.list.toArray().map((actor) => actor.side));
  if (sides.has(side)) return;
  const namesake = roster.find(side);
  const hint = namesake
    ? `That is an actor, whose side is ${show(namesake.side)}.`
    : 'See battle.requests for the sides that are asked.';
  refuse('notYourTurn', `Side ${show(side)} has no actors in the battle. ${hint}`);
}

/** One that is sure to come again is kept, unless it holds objects of this one copy. */
function menuAt(node: Node, inputs: readonly AnyInput[], keys: InputKeys, recurs: boolean): Menu {
  // Inputs that mean the same, such as either of two like cards, would share out their visits.
  const byKey = new Map<Key, AnyInput>();
  for (const input of inputs) {
    const key = keys.of(input);
    if (!byKey.has(key)) byKey.set(key, input);
  }
  const menu = { inputs: [...byKey.values()], keys: [...byKey.keys()] };
  if (recurs && !keys.metObjects) node.menu = menu;
  return menu;
}
