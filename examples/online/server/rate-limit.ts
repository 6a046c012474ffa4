import { RATE_LIMIT } from '../protocol.js';

const { burst, perSecond, refusals, forgivenPerSecond, banSeconds } = RATE_LIMIT;
/** By then a player has their whole allowance back. */
const FORGET_MS = 1000 * Math.max(burst / perSecond, refusals / forgivenPerSecond);

interface Allowance {
  messages: number;
  refusals: number;
  at: number;
  bannedUntil: number;
}

/** Counts by player and outlives rooms, so that neither a new connection nor a new room resets it. */
export class RateLimit {
  /** In the order of their last messages. */
  readonly #players = new Map<string, Allowance>();

  /** Counts one message that came at `now`, in milliseconds, and says what to do with it. */
  judge(player: string, now: number): 'take' | 'refuse' | 'cutOff' {
    for (const [each, { at }] of this.#players) {
      if (now - at < FORGET_MS) break;
      this.#players.delete(each);
    }
    const last = this.#players.get(player) ?? {
      messages: burst,
      refusals,
      at: now,
      bannedUntil: 0,
    };
    const seconds = (now - last.at) / 1000;
    const left = {
      messages: Math.min(burst, last.messages + seconds * perSecond),
      refusals: Math.min(refusals, last.refusals + seconds * forgivenPerSecond),
      at: now,
      bannedUntil: last.bannedUntil,
    };
    this.#players.delete(player);
    this.#players.set(player, left);
    if (now < left.bannedUntil) return 'cutOff';
    if (left.messages >= 1) {
      left.messages--;
      return 'take';
    }
    if (left.refusals >= 1) {
      left.refusals--;
      return 'refuse';
    }
    left.bannedUntil = now + 1000 * banSeconds;
    return 'cutOff';
  }
}
