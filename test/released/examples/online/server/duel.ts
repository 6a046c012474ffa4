// The authoritative game, with no networking in it.
import { Battle, RuleError, type BattleEvent } from 'roundkeeper';
import { z } from 'zod';
import type { Game, Reply, Side, Update } from '../protocol.js';
import { newBattle, rules } from '../rules.js';

// `apply` checks the input itself. Insisting on its request is what makes a late one stale.
const envelope = z.object({ seq: z.int().min(1), input: z.looseObject({ request: z.int() }) });

type Seqs = Record<Side, number>;

export class Duel {
  readonly #battle: Battle<Game>;
  readonly #seqs: Seqs;

  private constructor(battle: Battle<Game>, seqs: Seqs) {
    this.#battle = battle;
    this.#seqs = seqs;
  }

  static start(seed: string): Duel {
    return new Duel(newBattle(seed), { red: 0, blue: 0 });
  }

  static load(text: string): Duel {
    const { battle, seqs } = JSON.parse(text) as { battle: unknown; seqs: Seqs };
    return new Duel(Battle.load(rules, battle), seqs);
  }

  get isOver(): boolean {
    return this.#battle.phase === 'over';
  }

  save(): string {
    return JSON.stringify({ battle: this.#battle.save(), seqs: this.#seqs });
  }

  receive(side: Side, message: unknown): Reply {
    const { data } = envelope.safeParse(message);
    if (!data) {
      return { ok: false, code: 'malformed', message: 'Send { seq, input }, with input.request.' };
    }
    const { seq, input } = data;
    if (seq <= this.#seqs[side]) {
      return { seq, ok: false, code: 'repeated', message: `Seq ${seq} is used up.` };
    }
    const result = this.#battle.apply(input, { side });
    if (result.ok) this.#seqs[side] = seq;
    return { seq, ...result };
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
      events: events.flatMap((event) => this.#battle.viewEvent(event, side) ?? []),
      seq: this.#seqs[side],
    };
  }
}
