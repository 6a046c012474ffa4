import { makeRandom, type Random } from '../random/random.js';
import type { Generator128 } from '../random/rng.js';
import type { Barriers } from './barriers.js';

/** The battle's seeded generator. */
export class Dice {
  private made: Random | undefined = undefined;

  constructor(
    public generator: Generator128,
    private readonly barriers: Barriers,
  ) {}

  /** Made on first use, since many forks never roll. */
  get random(): Random {
    return (this.made ??= makeRandom(() => this.draw()));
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
