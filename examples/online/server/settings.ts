import { z } from 'zod';

const whole = (least: number, most: number) => {
  const error = `must be a whole number from ${least} to ${most}`;
  return z.coerce.number({ error }).int({ error }).min(least, { error }).max(most, { error });
};
const list = (text: string) => text.split(',').map((each) => each.trim());

const settings = z.object({
  GAME: z.string().optional(),
  HOST: z.string().default('127.0.0.1'),
  PORT: whole(1, 65_535).default(2567),
  TICK_MS: whole(10, 5000).default(1000),
  GRACE_SECONDS: whole(1, 3000).default(60),
  REDIS_URL: z.url({ protocol: /^rediss?$/, error: 'must be a redis:// URL' }).optional(),
  PUBLIC_ADDRESS: z
    .string()
    .regex(/^(?!.*:\/\/)\S+$/, 'must be a host and port, with no scheme')
    .optional(),
  OTHER_SERVERS: z
    .string()
    .transform(list)
    .pipe(z.array(z.url({ protocol: /^https?$/, error: 'must be http:// URLs, with commas' })))
    .default([]),
});

/** An empty variable counts as unset. */
export function readSettings(env: NodeJS.ProcessEnv): z.infer<typeof settings> {
  const given = Object.entries(env).filter(([, value]) => value);
  const { data, error } = settings.safeParse(Object.fromEntries(given));
  if (data) return data;
  const { path, message } = error.issues[0]!;
  throw new Error(`${String(path[0])} ${message}.`);
}
