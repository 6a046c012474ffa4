// The shapes of the actions that a client may send. Other fields are dropped.
import { z } from 'zod';

const id = z.string().max(64);

export const noTarget = z.object({});
export const atCell = z.object({ target: z.object({ x: z.int(), y: z.int() }) });
export const atUnit = z.object({ target: id });
export const withPartner = z.object({ target: id, partner: id });
