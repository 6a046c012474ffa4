import type { IRoomCache, MatchMakerDriver, RoomCache } from '@colyseus/core';
import type { Redis } from 'ioredis';

const RENEW_MS = 1000;
const LEASE_SECONDS = 4;

// Replaces one process's listings, and drops those of any process that has stopped renewing.
const RENEW = `
  local now = tonumber(redis.call('time')[1])
  redis.call('hset', KEYS[1], ARGV[1], ARGV[2])
  redis.call('zadd', KEYS[2], now + ${LEASE_SECONDS}, ARGV[1])
  for _, process in ipairs(redis.call('zrangebyscore', KEYS[2], '-inf', now)) do
    redis.call('hdel', KEYS[1], process)
    redis.call('zrem', KEYS[2], process)
  end`;

interface Change {
  $set?: Partial<IRoomCache>;
  $inc?: Record<string, number>;
}

/**
 * The list of rooms that Colyseus matches players by. Colyseus's own Redis driver writes each
 * change once, so a write that is lost or rolled back leaves the list wrong for good. Here a process
 * keeps its listings in memory and copies all of them to Redis, at each change and every second.
 */
export class Listings implements MatchMakerDriver {
  readonly #redis: Redis;
  readonly #processId: () => string;
  readonly #own = new Set<RoomCache>();
  readonly #timer = setInterval(() => void this.renew(), RENEW_MS).unref();
  #writing: Promise<unknown> = Promise.resolve();
  #next?: Promise<unknown>;

  constructor(redis: Redis, processId: () => string) {
    this.#redis = redis;
    this.#processId = processId;
  }

  /** Ends when Redis has the listings as they are now. Writes do not pile up in an outage. */
  renew(): Promise<unknown> {
    return (this.#next ??= this.#writing.then(() => {
      this.#next = undefined;
      return (this.#writing = this.#redis
        .eval(RENEW, 2, 'listings', 'leases', this.#processId(), JSON.stringify([...this.#own]))
        .catch((error: Error) => console.error(`The rooms were not listed. ${error.message}`)));
    }));
  }

  createInstance(values: Partial<IRoomCache>): RoomCache {
    let removed = false;
    const listing = {
      clients: 0,
      locked: false,
      private: false,
      ...values,
      save: async () => {
        if (removed) return;
        this.#own.add(listing);
        await this.renew();
      },
      updateOne: ({ $set, $inc = {} }: Change): unknown => {
        Object.assign(listing, $set);
        for (const [field, step] of Object.entries($inc)) listing[field] += step;
        return listing.save();
      },
      remove: () => {
        removed = true;
        if (this.#own.delete(listing)) void this.renew();
      },
    } as RoomCache;
    return listing;
  }

  /** In an order that all processes share, so that they send players to the same room. */
  async query(conditions: Partial<IRoomCache>): Promise<IRoomCache[]> {
    const others = await this.#redis.hgetall('listings');
    delete others[this.#processId()];
    const wanted = Object.entries(conditions);
    return Object.values(others)
      .flatMap((text) => JSON.parse(text) as IRoomCache[])
      .concat([...this.#own])
      .filter((listing) => wanted.every(([field, value]) => listing[field] === value))
      .sort((one, other) => (one.roomId < other.roomId ? -1 : 1));
  }

  async findOne(conditions: Partial<IRoomCache>): Promise<RoomCache> {
    // Colyseus only reads what it finds, and expects nothing when no room fits.
    return (await this.query(conditions))[0] as RoomCache;
  }

  async has(roomId: string): Promise<boolean> {
    return (await this.query({ roomId })).length > 0;
  }

  /** If the process was only slow, its listings come back when it next renews them. */
  async cleanup(processId: string): Promise<void> {
    if (processId === this.#processId()) this.shutdown();
    await this.#redis.hdel('listings', processId);
  }

  clear(): void {
    this.#own.clear();
    void this.renew();
  }

  shutdown(): void {
    clearInterval(this.#timer);
  }
}
