// A match is one hash, so that it expires or is lost as a whole. Scripts keep other processes from
// coming between a check and its write. Each may run twice, or late, after a connection was given up.
import { randomInt } from 'node:crypto';
import type { Redis } from 'ioredis';
import { KEEP_SECONDS, type Outcome, type Seats, type Store } from './store.js';

const CREATE = `
  redis.call('hsetnx', KEYS[1], 'seats', ARGV[1])
  redis.call('hsetnx', KEYS[1], 'save', ARGV[2])
  redis.call('expire', KEYS[1], ${KEEP_SECONDS})`;
const OFFER_BLUE = `
  local text = redis.call('hget', KEYS[1], 'seats')
  if not text then return end
  local seats = cjson.decode(text)
  seats.blue = seats.blue or ARGV[1]
  redis.call('hset', KEYS[1], 'seats', cjson.encode(seats))`;
const CLAIM = `
  if redis.call('exists', KEYS[1]) == 0 then return {} end
  if redis.call('hget', KEYS[1], 'claim') ~= ARGV[1] then
    redis.call('hset', KEYS[1], 'claim', ARGV[1], 'saves', 0)
  end
  return redis.call('hgetall', KEYS[1])`;
const checked = (write: string) => `
  if redis.call('exists', KEYS[1]) == 0 then return 'gone' end
  if redis.call('hget', KEYS[1], 'claim') ~= ARGV[1] then return 'taken' end
  ${write}
  redis.call('expire', KEYS[1], ${KEEP_SECONDS})
  return 'kept'`;
const SAVE = checked(`
  if tonumber(ARGV[2]) > tonumber(redis.call('hget', KEYS[1], 'saves')) then
    for at = 4, #ARGV do
      redis.call('hset', KEYS[1], 'frame:' .. redis.call('hincrby', KEYS[1], 'frames', 1), ARGV[at])
    end
    redis.call('hset', KEYS[1], 'head', ARGV[3], 'saves', ARGV[2])
  end`);
// A full Redis still takes EXPIRE, and the clock must wait whenever a save would.
const RENEW = checked(`redis.call('hset', KEYS[1], 'claim', ARGV[1])`);

const keyOf = (match: string) => `duel:${match}`;

export function redisStore(redis: Redis): Store {
  const run = (script: string, match: string, ...values: (string | number)[]) =>
    redis.eval(script, 1, keyOf(match), ...values);
  return {
    async create(match, seats, start) {
      await run(CREATE, match, JSON.stringify(seats), start);
    },
    async find(match) {
      const [seats, start] = await redis.hmget(keyOf(match), 'seats', 'save');
      return seats && start ? { seats: JSON.parse(seats) as Seats, start } : undefined;
    },
    async offerBlue(match, hash) {
      await run(OFFER_BLUE, match, hash);
    },
    async claim(match) {
      // A counter would give the same number twice once Redis has gone back to a snapshot.
      const claim = randomInt(2 ** 47);
      const list = (await run(CLAIM, match, claim)) as string[];
      if (!list.length) return;
      const fields = new Map(list.flatMap((name, at) => (at % 2 ? [] : [[name, list[at + 1]!]])));
      let saves = 0;
      return {
        seats: JSON.parse(fields.get('seats')!) as Seats,
        start: fields.get('save')!,
        head: fields.get('head'),
        frames: [...fields].flatMap(([name, text]) => (name.startsWith('frame:') ? text : [])),
        save: (head, frames) =>
          run(SAVE, match, claim, ++saves, head, ...frames) as Promise<Outcome>,
        renew: () => run(RENEW, match, claim) as Promise<Outcome>,
      };
    },
  };
}
