import { RedisDriver } from '@colyseus/redis-driver';
import { RedisPresence } from '@colyseus/redis-presence';
import { Redis } from 'ioredis';
import { KEEP_SECONDS, type Seats, type Store } from './store.js';

// Scripts, so that no other process can come between the check and the write.
const CREATE = `
  redis.call('hset', KEYS[1], 'seats', ARGV[1], 'save', ARGV[2])
  redis.call('expire', KEYS[1], ${KEEP_SECONDS})`;
const CLAIM = `
  local save = redis.call('hget', KEYS[1], 'save')
  return save and { redis.call('hincrby', KEYS[1], 'claim', 1), save }`;
const SAVE = `
  if redis.call('hget', KEYS[1], 'claim') ~= ARGV[1] then return 0 end
  redis.call('hset', KEYS[1], 'save', ARGV[2])
  return redis.call('expire', KEYS[1], ${KEEP_SECONDS})`;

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
      const found = (await run(CLAIM, duel)) as [number, string] | null;
      return found ? { claim: found[0], save: found[1] } : undefined;
    },
    save: async (duel, claim, save) => (await run(SAVE, duel, claim, save)) === 1,
  };
}

/** What server processes share: the duels, and Colyseus's matchmaking. */
export async function connectRedis(url: string) {
  // Commands wait out an outage, as Colyseus does not recover from one that fails.
  const redis = new Redis(url, { lazyConnect: true, maxRetriesPerRequest: null });
  redis.on('error', (error: Error) => console.error(`Redis: ${error.message}`));
  await redis.connect().catch(() => {
    throw new Error('The server at REDIS_URL cannot be used. Start it, or unset REDIS_URL.');
  });
  return {
    store: redisStore(redis),
    presence: new RedisPresence(redis.options),
    driver: new RedisDriver(redis.options),
  };
}
