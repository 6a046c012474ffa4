// The authoritative game, with no networking in it.
import { Battle, RuleError, type ApplyResult, type BattleEvent } from 'roundkeeper';
import { z } from 'zod';
import { SIDES, type Game, type Reply, type Side, type Update } from '../protocol.js';
import { newBattle, rules } from '../rules.js';

// `apply` checks the input itself. Insisting on its request or round is what makes a late one stale.
const envelope = z.object({
  seq: z.int().min(1),
  input: z.union([
    z.looseObject({ type: z.literal('uncommit'), round: z.int() }),
    z.looseObject({ request: z.int() }),
  ]),
});

type Seqs = Record<Side, number>;
type Past = Record<Side, BattleEvent<Game>[]>;

export class Duel {
  readonly #battle: Battle<Game>;
  readonly #seqs: Seqs;
  readonly #past: Past;

  private constructor(battle: Battle<Game>, seqs: Seqs, past: Past = { red: [], blue: [] }) {
    this.#battle = battle;
    this.#seqs = seqs;
    this.#past = past;
  }

  static start(seed: string): Duel {
    return new Duel(newBattle(seed), { red: 0, blue: 0 });
  }

  static load(text: string): Duel {
    const { battle, seqs, past } = JSON.parse(text) as { battle: unknown; seqs: Seqs; past?: Past };
    return new Duel(Battle.load(rules, battle), seqs, past);
  }

  get isOver(): boolean {
    return this.#battle.phase === 'over';
  }

  save(): string {
    return JSON.stringify({ battle: this.#battle.save(), seqs: this.#seqs, past: this.#past });
  }

  receive(side: Side, message: unknown): Reply {
    const { data } = envelope.safeParse(message);
    if (!data) {
      return {
        ok: false,
        code: 'malformed',
        message: 'Send { seq, input }, with input.request, or input.round to uncommit.',
      };
    }
    const { seq, input } = data;
    if (seq <= this.#seqs[side]) {
      return { seq, ok: false, code: 'repeated', message: `Seq ${seq} is used up.` };
    }
    const result = this.#apply(side, input);
    if (result.ok) this.#seqs[side] = seq;
    return { seq, ...result };
  }

  #apply(side: Side, { round, ...input }: Record<string, unknown>): ApplyResult {
    if (round !== undefined && round !== this.#battle.round && !this.isOver) {
      return { ok: false, code: 'stale', message: 'That round is not the one in progress.' };
    }
    return this.#battle.apply(input, { side });
  }

  tick(): void {
    this.#battle.tick();
  }

  /** Plays on until the battle waits for input or is over. */
  play(): BattleEvent<Game>[] {
    const events = [];
    for (;;) {
      try {
        const event = this.#battle.step();
        if (!event) return events;
        events.push(event);
        for (const side of SIDES) this.#past[side].push(...this.#shown(side, [event]));
      } catch (error) {
        // The battle drops the action that threw, and can go on.
        if (!(error instanceof RuleError)) throw error;
        console.error(error);
      }
    }
  }

  update(side: Side, events: BattleEvent<Game>[]): Update {
    return {
      view: this.#battle.view(side),
      events: this.#shown(side, events),
      seq: this.#seqs[side],
    };
  }

  /** The first update of a connection. */
  welcome(side: Side): Update {
    return { ...this.update(side, []), past: [...this.#past[side]] };
  }

  #shown(side: Side, events: BattleEvent<Game>[]): BattleEvent<Game>[] {
    return events.flatMap((event) => this.#battle.viewEvent(event, side) ?? []);
  }
}
