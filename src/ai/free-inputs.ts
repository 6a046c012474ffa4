import type { Battle } from '../battle.js';
import { INTERNALS } from '../data/internals.js';
import type { AnyInput } from '../model/any-game.js';
import { LimitError, RuleError } from '../model/errors.js';
import type { Id } from '../model/game.js';
import { forgoVerdicts } from '../round/port.js';
import { InputKeys, type Key } from './input-keys.js';
import { situationOf } from './situation.js';
import type { Work } from './slices.js';
import { textOf } from './text.js';

/** An input that still comes round after this many is taken to do so for ever. */
const ENDLESS = 100;
/** Once one is found, this many will do for the others, of which there may be hundreds. */
const ALSO_ENDLESS = 10;
/** How many inputs are tried for one that makes another legal again. */
const MOST_DETOURS = 32;
/** Bounds on the requests that one input leads to, and on the answers that are tried for them. */
const MOST_REQUESTS = 8;
const MOST_ANSWERS = 8;

type Sent = Extract<AnyInput, { type: 'declare' | 'retract' }>;

const mayBeFree = (input: AnyInput | undefined): input is Sent =>
  input?.type === 'declare' || input?.type === 'retract';

/** Finds the inputs that a side could send again and again while the battle stands still. */
export class FreeInputs {
  private readonly verdicts = new Map<Key, boolean>();
  /** Inputs at which a rule has failed. A loop in the rules is slow to find twice. */
  private readonly faulty = new Set<Key>();
  /** A battle that has been listed is never played on: only its copies are. */
  private readonly legal = new WeakMap<Battle, Map<Key, AnyInput>>();
  private enough = ENDLESS;

  constructor(
    private readonly side: Id,
    private readonly empty: Key,
  ) {}

  /** Some inputs of a battle, by default all that are legal, each under its key. */
  byKey(battle: Battle, inputs?: readonly AnyInput[]): Map<Key, AnyInput> {
    if (!inputs) {
      if (!this.legal.has(battle))
        this.legal.set(battle, this.byKey(battle, battle.legalInputs(this.side)));
      return this.legal.get(battle)!;
    }
    const keys = new InputKeys(battle[INTERNALS].session.core, this.empty);
    return new Map(inputs.map((input) => [keys.of(input), input]));
  }

  /** Text that is the same where the side has the same decision to make. */
  placeOf(battle: Battle): string {
    const { core } = battle[INTERNALS].session;
    // The side's view has only its own actors' resources.
    const resources =
      core.rules.resources && core.roster.list.toArray().map((actor) => core.resourcesOf(actor));
    return textOf([core.state, resources], core.rules.frozen) + situationOf(core, this.side);
  }

  /** Whether the input can come round without end, alone or by way of others. */
  *isEndless(battle: Battle, key: Key): Work<boolean> {
    if (!this.verdicts.has(key)) this.verdicts.set(key, yield* this.recurs(battle, key));
    return this.verdicts.get(key)!;
  }

  /** Copies in which the input has been played and its actor is asked as before, one for each way to answer it. */
  after(battle: Battle, key: Key, seed = 0): Battle[] {
    if (this.faulty.has(key)) return [];
    const listed = this.byKey(battle).get(key);
    if (!mayBeFree(listed)) return [];
    const copy = battle.fork({ seed });
    const { core } = copy[INTERNALS].session;
    forgoVerdicts(core);
    const input = new InputKeys(core, this.empty).twinOf(listed, key);
    if (!input) return [];
    const { round } = copy;
    const kind = copy.requests.find(({ actor }) => actor === input.actor)?.kind;
    const ends: Battle[] = [];
    let answers = MOST_ANSWERS;
    const follow = (at: Battle, sent: AnyInput | undefined, depth: number): void => {
      if (!at.apply(sent).ok || at.runRound() !== 'waiting' || at.round !== round) return;
      const { requests } = at;
      if (requests.some((each) => each.actor === input.actor && each.kind === kind))
        return void ends.push(at);
      const prompt = requests.find((each) => each.kind !== 'declare' || each.cause);
      if (!prompt || depth === MOST_REQUESTS) return;
      // The last answer is the one that passes.
      const count = prompt.side === this.side ? at.legalInputs(this.side).length : 1;
      for (let back = 1; back <= count && (back === 1 || --answers > 0); back++) {
        const branch = at.fork();
        follow(branch, branch.legalInputs(prompt.side).at(-back), depth + 1);
      }
    };
    try {
      follow(copy, input, 0);
    } catch (error) {
      // `consider` may keep the search itself away from this input.
      if (!(error instanceof RuleError || error instanceof LimitError)) throw error;
      this.faulty.add(key);
    }
    return ends;
  }

  private *recurs(battle: Battle, key: Key): Work<boolean> {
    const input = this.byKey(battle).get(key);
    if (!mayBeFree(input)) return false;
    const budgetIn = (at: Battle) => at.query(input.actor, (ctx) => ctx.budget(input.actor));
    const places = new Set<string>();
    let detours: Key[] = [];
    // What has fallen each time round will run out, however much of it there is.
    let falling = [...(battle[INTERNALS].session.core.rules.resources?.keys() ?? [])];
    const leftIn = (at: Battle, name: string) =>
      at.query(input.actor, (ctx) => ctx.resource(input.actor, name));
    for (let at = battle, sent = 0; sent < this.enough; sent += 1 + detours.length) {
      yield;
      const [next] = this.after(at, key);
      if (!next) return false;
      const isSpent = budgetIn(next) < budgetIn(at);
      if (isSpent && !this.mayRetract(next)) return false;
      const found = yield* this.wayBack(next, key, detours);
      if (!found) return false;
      falling = falling.filter((name) => leftIn(found[0], name) < leftIn(at, name));
      [at, detours] = found;
      if (places.size === places.add(this.placeOf(at)).size) break;
    }
    if (falling.length) return false;
    this.enough = ALSO_ENDLESS;
    return true;
  }

  private mayRetract(battle: Battle): boolean {
    const { requests, planning } = battle[INTERNALS].session.core;
    // Listing is dear, and mostly nothing is planned.
    if (![...requests.open].some(({ actor }) => planning.openPlan(actor)?.actions.size))
      return false;
    return [...this.byKey(battle).values()].some(({ type }) => type === 'retract');
  }

  /** The nearest situation in which the input is legal again, and the inputs that lead there. */
  private *wayBack(from: Battle, key: Key, last: Key[]): Work<[Battle, Key[]] | undefined> {
    if (this.byKey(from).has(key)) return [from, []];
    const reached: [Battle, Key[]][] = [[from, []]];
    const tried = new Set<Key>();
    for (const [at, path] of reached) {
      for (const other of likeliestFirst(this.byKey(at), last)) {
        if (tried.has(other)) continue;
        if (tried.add(other).size > MOST_DETOURS) return;
        yield;
        const [next] = this.after(at, other);
        if (!next) continue;
        if (this.byKey(next).has(key)) return [next, [...path, other]];
        reached.push([next, [...path, other]]);
      }
    }
  }
}

/** Those that worked before, and then one of each feat in turn, so that many targets crowd none out. */
function likeliestFirst(inputs: Map<Key, AnyInput>, worked: Key[]): Key[] {
  const counts = new Map<unknown, number>();
  const ranked = [...inputs].flatMap(([key, input]) => {
    if (!mayBeFree(input)) return [];
    const feat = input.type === 'declare' && input.action.feat;
    counts.set(feat, (counts.get(feat) ?? 0) + 1);
    return { key, rank: worked.includes(key) ? 0 : counts.get(feat)! };
  });
  return ranked.sort((a, b) => a.rank - b.rank).map(({ key }) => key);
}
