import { randomInt } from 'node:crypto';
import { matchMaker } from '@colyseus/core';
import { RedisPresence } from '@colyseus/redis-presence';
import { Redis, type RedisOptions } from 'ioredis';
import { Listings } from './listings.js';
import { admitOnlyAfter, faultLog, limitShutdown, patience } from './outages.js';
import { KEEP_SECONDS, type Seats, type Store } from './store.js';

// Scripts, so that no other process can come between the check and the write.
const CREATE = `
  redis.call('hset', KEYS[1], 'seats', ARGV[1], 'save', ARGV[2])
  redis.call('expire', KEYS[1], ${KEEP_SECONDS})`;
const CLAIM = `
  local save = redis.call('hget', KEYS[1], 'save')
  if save then redis.call('hset', KEYS[1], 'claim', ARGV[1]) end
  return save`;
const SAVE = `
  if redis.call('hget', KEYS[1], 'claim') ~= ARGV[1] then return 0 end
  redis.call('hset', KEYS[1], 'save', ARGV[2])
  return redis.call('expire', KEYS[1], ${KEEP_SECONDS})`;
const COUNT = `
  local count = redis.call('hincrby', KEYS[1], ARGV[1], ARGV[2])
  redis.call('expire', KEYS[1], ARGV[3])
  return count`;

function redisStore(redis: Redis): Store {
  const run = (script: string, duel: string, ...values: (string | number)[]) =>
    redis.eval(script, 1, `duel:${duel}`, ...values);
  return {
    async create(duel, seats, save) {
      await run(CREATE, duel, JSON.stringify(seats), save);
    },
    async seats(duel) {
      const text = await redis.hget(`duel:${duel}`, 'seats');
      return text === null ? undefined : (JSON.parse(text) as Seats);
    },
    async claim(duel) {
      // A counter would give the same number twice once Redis has gone back to a snapshot.
      const claim = randomInt(2 ** 47);
      const save = (await run(CLAIM, duel, claim)) as string | null;
      return save === null ? undefined : { claim, save };
    },
    save: async (duel, claim, save) => (await run(SAVE, duel, claim, save)) === 1,
  };
}

class Presence extends RedisPresence {
  constructor(options: RedisOptions, log: (error: Error) => void) {
    super(options);
    for (const client of [this.pub, this.sub]) client.on('error', log);
  }

  /** Colyseus uses a transaction, which cannot be sent again after Redis refuses it. */
  override async hincrbyex(key: string, field: string, step: number, seconds: number) {
    return (await this.pub.eval(COUNT, 1, key, field, step, seconds)) as number;
  }
}

/** What server processes share: the duels, and Colyseus's matchmaking. */
export async function connectRedis(url: string) {
  const log = faultLog();
  const redis = new Redis(url, { lazyConnect: true, ...patience(log) }).on('error', log);
  await redis.connect().catch(() => {
    throw new Error('The server at REDIS_URL cannot be used. Start it, or unset REDIS_URL.');
  });
  const driver = new Listings(redis, () => matchMaker.processId);
  admitOnlyAfter(() => driver.renew());
  limitShutdown();
  return { store: redisStore(redis), presence: new Presence(redis.options, log), driver };
}
