import { matchMaker, ServerError } from '@colyseus/core';
import type { Redis, RedisOptions } from 'ioredis';

const RETRY_MS = 250;
const SILENCE_MS = 2000;
const PING_MS = 500;
const QUIET_MS = 30_000;
const ADMIT_MS = 2000;
const STOP_MS = 3000;

/** Refusals that are about the state of Redis, and not about the command. */
const PASSING = /\b(READONLY|MASTERDOWN|NOREPLICAS|LOADING|MISCONF|OOM|BUSY)\b/;

/** Logs a fault once, though every connection meets it at every try. */
export function faultLog() {
  const recent = new Set<string>();
  return ({ message }: Error) => {
    const fault = PASSING.exec(message)?.[0] ?? message;
    if (recent.has(fault)) return;
    recent.add(fault);
    setTimeout(() => recent.delete(fault), QUIET_MS).unref();
    console.error(`Redis: ${message}`);
  };
}

/** Commands wait out an outage, as Colyseus does not recover from one that fails. */
export const patience = (log: (error: Error) => void) =>
  ({
    maxRetriesPerRequest: null,
    // When a host vanishes, nothing closes its connections.
    socketTimeout: SILENCE_MS,
    connectTimeout: SILENCE_MS,
    retryStrategy: () => RETRY_MS,
    reconnectOnError(error) {
      if (!PASSING.test(error.message)) return false;
      log(error);
      // Sends it again on a new connection, which after a failover leads to the new primary.
      return 2;
    },
  }) satisfies RedisOptions;

/** `socketTimeout` runs only while a reply is due, and a subscriber asks for none. */
export function keepAsking(redis: Pick<Redis, 'ping'>) {
  const later = () => void setTimeout(() => void redis.ping().then(later, later), PING_MS).unref();
  later();
}

/**
 * Turns players away, to try again, unless `write` gets through. A request that waited out the
 * outage would take a seat for a client that had given up, and a rival would be paired with nobody.
 */
export function admitOnlyAfter(write: () => Promise<unknown>) {
  const { controller } = matchMaker;
  const invoke = controller.invokeMethod.bind(controller);
  controller.invokeMethod = async (...request): Promise<unknown> => {
    await new Promise((resolve, reject) => {
      const refuse = () => reject(new ServerError(503, 'The server cannot reach its store.'));
      const timer = setTimeout(refuse, ADMIT_MS);
      write()
        .then(resolve, reject)
        .finally(() => clearTimeout(timer));
    });
    return invoke(...request);
  };
}

/** Colyseus's shutdown waits for Redis. Cutting it short loses nothing that was acknowledged. */
export function limitShutdown() {
  const exitSoon = (code: number) => () => {
    setTimeout(() => {
      console.error('Stopping without waiting any longer for Redis.');
      process.exit(code);
    }, STOP_MS);
  };
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGUSR2']) process.once(signal, exitSoon(0));
  process.once('uncaughtException', exitSoon(1));
}
