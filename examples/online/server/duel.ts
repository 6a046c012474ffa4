// The authoritative game, with no networking in it.
import { RuleError, type ApplyResult } from 'roundkeeper';
import { z } from 'zod';
import { SIDES, type Reply, type Side, type Update } from '../protocol.js';
import { mages, type HostedBattle, type HostedGame } from './game.js';

// `apply` checks the input itself. Insisting on its request or round is what makes a late one stale.
const envelope = z.object({
  seq: z.int().min(1),
  input: z.union([
    z.looseObject({ type: z.literal('uncommit'), round: z.int() }),
    z.looseObject({ request: z.int() }),
  ]),
});

/** An `Update` of any game. */
type AnyUpdate = Pick<Update, 'seq'> & { view: object; events: object[]; past?: object[] };

interface Saved {
  game: string;
  battle: unknown;
  seqs: Record<Side, number>;
  past: Record<Side, object[]>;
}

/** What a new duel starts with, and what an older save may lack. */
const blank = () => ({ game: mages.name, seqs: { red: 0, blue: 0 }, past: { red: [], blue: [] } });

/** One match of a game for two. A `Side` here is a seat, which the game maps to a side of its own. */
export class Duel {
  readonly #game: HostedGame;
  readonly #battle: HostedBattle;
  readonly #seqs: Saved['seqs'];
  readonly #past: Saved['past'];

  private constructor(game: HostedGame, battle: HostedBattle, kept: Pick<Saved, 'seqs' | 'past'>) {
    this.#game = game;
    this.#battle = battle;
    this.#seqs = kept.seqs;
    this.#past = kept.past;
  }

  static start(seed: string, game = mages): Duel {
    return new Duel(game, game.start(seed), blank());
  }

  static load(text: string, game = mages): Duel {
    const saved = { ...blank(), ...JSON.parse(text) } as Saved;
    if (saved.game !== game.name) {
      throw new Error(`This match is of "${saved.game}", but the server hosts "${game.name}".`);
    }
    return new Duel(game, game.load(saved.battle), saved);
  }

  get isOver(): boolean {
    return this.#battle.phase === 'over';
  }

  save(): string {
    return JSON.stringify({
      game: this.#game.name,
      battle: this.#battle.save(),
      seqs: this.#seqs,
      past: this.#past,
    });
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
    return this.#battle.apply(input, { side: this.#game.sides[side] });
  }

  tick(): void {
    this.#battle.tick();
  }

  /** Plays on until the battle waits for input or is over. */
  play(): object[] {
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

  update(side: Side, events: object[]): AnyUpdate {
    return {
      view: this.#battle.view(this.#game.sides[side]),
      events: this.#shown(side, events),
      seq: this.#seqs[side],
    };
  }

  /** The first update of a connection. */
  welcome(side: Side): AnyUpdate {
    return { ...this.update(side, []), past: [...this.#past[side]] };
  }

  #shown(side: Side, events: object[]): object[] {
    return events.flatMap((event) => this.#battle.viewEvent(event, this.#game.sides[side]) ?? []);
  }
}
