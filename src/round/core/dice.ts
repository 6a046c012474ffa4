import { makeRandom, type Random } from '../../random/random.js';
import { seedGenerator, type Generator128 } from '../../random/rng.js';
import type { Barriers } from './barriers.js';

/** The battle's seeded generator. */
export class Dice {
  private made: Random | undefined = undefined;
  private standIn: Random | undefined = undefined;

  constructor(
    public generator: Generator128,
    private readonly barriers: Barriers,
  ) {}

  /** Made on first use, since many forks never roll. */
  get random(): Random {
    return (this.made ??= makeRandom(() => this.draw()));
  }

  /** What rules get as `ctx.random`. */
  get forRules(): Random {
    return this.standIn ?? this.random;
  }

  /** Has the rules roll with other dice, or with these again. */
  lendRules(standIn: Random | undefined): void {
    this.standIn = standIn;
  }

  reseed(seed: number | string): void {
    this.generator = seedGenerator(seed);
  }

  /** A number that breaks a tie, if one can be had. */
  drawLot(): number | undefined {
    return this.random.float();
  }

  protected draw(): Generator128 {
    this.barriers.bar();
    return this.generator;
  }
}

/** Stops a forecast where the order depends on something that is still to come. */
export class Unforeseeable extends Error {
  constructor(what: string) {
    super(`A forecast cannot know ${what}.`);
  }
}
