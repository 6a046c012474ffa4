import type { Battle } from '../battle.js';
import { copyLoosely } from '../data/deep-copy.js';
import { INTERNALS } from '../data/internals.js';
import { PathFinder } from '../data/paths.js';
import type { AnyEvent, AnyInput } from '../model/any-game.js';
import { messageOf, RefusedError } from '../model/errors.js';
import type { Id } from '../model/game.js';
import type { Rules } from '../model/rules.js';
import { makeRandom, type Random } from '../random/random.js';
import { seedGenerator } from '../random/rng.js';
import { show } from '../random/show.js';
import { secretPiles } from '../round/port.js';
import { send } from '../session/send.js';
import { CheckError } from './errors.js';
import { inputsOf } from './inputs-of.js';
import { describeCall, type Referee } from './referee.js';
import { refereeOf } from './strict.js';
import { findStray, picture, recordingUpTo, type Move } from './twin.js';

/** Each move holds a save, so the twin takes them in batches of this many. */
const BATCH = 200;

/** A round that takes more inputs than this for each actor is taken to have no end. */
const MOST_INPUTS = 200;

/** What games have come to, added up. */
export interface Tally {
  rounds: number;
  inputs: number;
  played: Set<string>;
  /** Who was still asked in a round that did not end. */
  endless: string | undefined;
}

/** One game with random inputs, under `strict`, each move of which a twin makes again. */
export class RandomGame {
  private moves: Move[] = [];
  private readonly dice: Random;
  private referee!: Referee;
  private inputsThisRound = 0;

  constructor(
    private readonly rules: Rules,
    private readonly battle: Battle,
    private readonly seed: string,
    private readonly tally: Tally,
  ) {
    const generator = seedGenerator(`inputs ${seed}`);
    this.dice = makeRandom(() => generator);
  }

  /** Plays to the end of the battle, or for so many rounds. Throws `CheckError`. */
  play(rounds: number): void {
    try {
      this.referee = refereeOf(this.battle);
      this.referee.onRule = (call) => {
        if (call.rule === 'run') this.tally.played.add(call.action!.feat);
        if (!['fog', 'view'].includes(call.rule)) this.moves.at(-1)?.rules.add(describeCall(call));
      };
      this.begin(picture(this.battle));
      for (let played = 0; played < rounds && this.playRound(); played++);
    } catch (cause) {
      if (cause instanceof CheckError) throw cause;
      throw this.failure(this.moves.length - 1, messageOf(cause), { cause });
    }
    this.checkTwin();
  }

  /** Returns whether there is another to play. */
  private playRound(): boolean {
    const { battle, tally } = this;
    if (battle.phase === 'over') return false;
    this.inputsThisRound = 0;
    tally.rounds++;
    if (battle.phase === 'idle') this.declareAhead();
    for (;;) {
      this.moves.at(-1)!.rules.clear();
      const event = battle.step();
      this.finish(event);
      if (event?.type === 'roundEnd') return true;
      if (event) continue;
      if (!battle.requests.length) return false;
      if (this.inputsThisRound > MOST_INPUTS * battle.actors().length) {
        tally.endless ??= this.whoIsAsked();
        return false;
      }
      this.answer();
    }
  }

  /** Under `'free'` planning nobody is asked, and actions come between rounds. */
  private declareAhead(): void {
    this.look();
    for (const actor of this.battle.actors()) {
      for (let left = this.dice.pick([0, 1, 1, 1, 2, 3]); left > 0 && this.sendFor(actor); left--);
    }
  }

  private answer(): void {
    const { battle, dice } = this;
    const { requests } = battle;
    const { actor, kind, ticksLeft, bankLeft = 0 } = dice.pick(requests);
    if (dice.chance(0.2)) this.look();
    const tick = (count: number) => this.trySend({ type: 'tick', count });
    if (ticksLeft !== undefined && dice.chance(0.1) && tick(dice.pick([1, ticksLeft + bankLeft])))
      return;
    if (kind === 'declare' && dice.chance(0.03) && this.trySend({ type: 'retract', actor })) return;
    if (this.sendFor(actor) || requests.some((other) => this.sendFor(other.actor))) return;
    if (ticksLeft !== undefined && tick(ticksLeft + bankLeft)) return;
    if (kind === 'declare' && this.trySend({ type: 'retract', actor })) return;
    throw new Error(
      `The battle is stuck: ${this.whoIsAsked()}, and no input is accepted. See to canCommit, and give each targeted feat its options.`,
    );
  }

  /** Runs the rules that only a display or a look ahead would. */
  private look(): void {
    const { battle } = this;
    const { roster, rules } = battle[INTERNALS].session.core;
    // A forecast refills resources, and cannot say which rule was at fault. So play goes first.
    if (battle.round || !rules.resources) battle.forecast(Math.min(roster.list.size + 1, 20));
    if (roster.list.size) battle.view(this.dice.pick(roster.list.toArray()).side);
    this.checkDecks();
  }

  /** To shuffle a copy of a deck would leave the state's own in its true order, and nothing would say so. */
  private checkDecks(): void {
    const { core } = this.battle[INTERNALS].session;
    const { decks, codec, frozen } = core.rules;
    if (!decks) return;
    const piles = this.referee.enter('checkRules', true, () => secretPiles(core));
    // A state with a codec may keep a deck where no search can find it.
    if (codec || !piles.length) return;
    const finder = new PathFinder(core.state as object, frozen);
    if (!piles.every((pile) => finder.find(pile)))
      throw new Error(
        "decks listed a deck whose draw pile is not in the state. Return the state's own decks, not copies.",
      );
  }

  /** Sends one of an actor's possible inputs. Returns whether it had any that was accepted. */
  private sendFor(actor: Id | undefined): boolean {
    const all = inputsOf(this.battle, actor);
    const text = JSON.stringify(all);
    for (let left = all; left.length;) {
      const input = this.pickFrom(left);
      const listed = input.type === 'declare' ? { text, index: all.indexOf(input) } : undefined;
      if (this.trySend(input, listed)) return true;
      left = left.filter((each) => each !== input);
    }
    return false;
  }

  /** First a feat, so that one with many targets does not crowd out the rest. */
  private pickFrom(inputs: AnyInput[]): AnyInput {
    const { dice } = this;
    const featOf = (input: AnyInput) => (input.type === 'declare' ? input.action.feat : undefined);
    const feats = [...new Set(inputs.map(featOf))].filter((feat) => feat !== undefined);
    const mayStop = inputs.some(({ type }) => type !== 'declare');
    const feat = !feats.length || (mayStop && dice.chance(0.2)) ? undefined : dice.pick(feats);
    return dice.pick(inputs.filter((input) => featOf(input) === feat));
  }

  private trySend(input: AnyInput, listed?: Move['listed']): boolean {
    const { referee } = this;
    const move = this.moves.at(-1)!;
    Object.assign(move, { input: copyLoosely(input), listed });
    move.rules.clear();
    try {
      referee.enter(`battle.${input.type}`, false, () =>
        referee.admit('action' in input && input.action, () =>
          send(this.battle[INTERNALS].session, input),
        ),
      );
    } catch (error) {
      if (!(error instanceof RefusedError)) throw error;
      if (input.type === 'declare') {
        throw new Error(
          `legalActions listed feat ${show(input.action.feat)}, which was then refused: ${error.message} A query must give the same answer each time.`,
          { cause: error },
        );
      }
      move.input = move.listed = undefined;
      return false;
    }
    this.inputsThisRound++;
    this.tally.inputs++;
    this.finish(undefined);
    return true;
  }

  /** Opens the next move, which is a step until it is given an input. */
  private begin(before: string): void {
    const { battle } = this;
    const round = battle.round + (battle.phase === 'idle' ? 1 : 0);
    const save = JSON.stringify(battle.save());
    this.moves.push({ save, before, round, input: undefined, listed: undefined, rules: new Set() });
  }

  private finish(event: AnyEvent | undefined): void {
    const after = picture(this.battle);
    this.moves.at(-1)!.outcome = { event: JSON.stringify(event ?? null), after };
    this.begin(after);
    if (this.moves.length > BATCH) this.checkTwin();
  }

  private checkTwin(): void {
    const stray = findStray(this.rules, this.moves.slice(0, -1));
    if (stray) throw this.failure(stray.at, stray.fault);
    this.moves = this.moves.slice(-1);
  }

  private whoIsAsked(): string {
    const { actor, side, kind } = this.battle.requests[0]!;
    return `${actor === undefined ? `side ${show(side)}` : `actor ${show(actor)}`} is asked to ${kind}`;
  }

  private failure(at: number, fault: string, options?: { cause: unknown }): CheckError {
    const { rules, moves, seed } = this;
    const move = moves[at];
    const where = `Seed ${show(seed)}${move ? `, round ${move.round}` : ''}`;
    const recording = recordingUpTo(rules, moves, at);
    return new CheckError(`${where}: ${fault}`, seed, recording, move?.input as never, options);
  }
}
