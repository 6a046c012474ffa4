import { matchMaker } from '@colyseus/core';
import { RedisPresence } from '@colyseus/redis-presence';
import { Redis, type RedisOptions } from 'ioredis';
import { Listings } from './listings.js';
import { admitOnlyAfter, faultLog, keepAsking, limitShutdown, patience } from './outages.js';
import { redisStore } from './redis-store.js';

const COUNT = `
  local count = redis.call('hincrby', KEYS[1], ARGV[1], ARGV[2])
  redis.call('expire', KEYS[1], ARGV[3])
  return count`;

class Presence extends RedisPresence {
  constructor(options: RedisOptions, log: (error: Error) => void) {
    super(options);
    for (const client of [this.pub, this.sub]) keepAsking(client.on('error', log));
  }

  /** Colyseus uses a transaction, which cannot be sent again after Redis refuses it. */
  override async hincrbyex(key: string, field: string, step: number, seconds: number) {
    return (await this.pub.eval(COUNT, 1, key, field, step, seconds)) as number;
  }
}

/** Every match has an expiry, so the `volatile` policies evict them too. */
async function warnOfEviction(redis: Redis) {
  // Hosted Redis often forbids CONFIG. One that forbids INFO too gets no warning.
  const memory = await redis.info('memory').catch(() => '');
  const policy = /^maxmemory_policy:(\S+)/m.exec(memory)?.[1] ?? 'noeviction';
  if (policy === 'noeviction') return;
  console.warn(
    `Warning: Redis's maxmemory-policy is ${policy}, so once it is full it will delete matches in play. Set it to noeviction.`,
  );
}

/** What server processes share: the matches, and Colyseus's matchmaking. */
export async function connectRedis(url: string) {
  const log = faultLog();
  const redis = new Redis(url, { lazyConnect: true, ...patience(log) }).on('error', log);
  await redis.connect().catch(() => {
    throw new Error('The server at REDIS_URL cannot be used. Start it, or unset REDIS_URL.');
  });
  await warnOfEviction(redis);
  const driver = new Listings(redis, () => matchMaker.processId);
  admitOnlyAfter(() => driver.renew());
  limitShutdown();
  return { store: redisStore(redis), presence: new Presence(redis.options, log), driver };
}
