/** Checks on JSON values, shared by levels and saves. Each names the place of a fault. */
import { LevelError } from './level-text.js';

const MAX_NAME = 60;

export function wrong(path: string, wanted: string, value: unknown): never {
  const text = JSON.stringify(value) ?? 'missing';
  const found = text.length > 40 ? `${text.slice(0, 40)}…` : text;
  throw new LevelError(`${path} must be ${wanted}, but is ${found}.`);
}

export function record(value: unknown, path: string, keys: string[]): Record<string, unknown> {
  const known = keys.join(', ');
  if (typeof value !== 'object' || value === null || Array.isArray(value)) {
    wrong(path, `an object with the keys ${known}`, value);
  }
  const stray = Object.keys(value).find((key) => !keys.includes(key));
  if (stray !== undefined) {
    throw new LevelError(`${path} has the unknown key "${stray}". The keys are ${known}.`);
  }
  return value as Record<string, unknown>;
}

export function whole(value: unknown, path: string, min: number, max: number): number {
  if (typeof value !== 'number' || !Number.isInteger(value) || value < min || value > max) {
    wrong(path, `a whole number from ${min} to ${max}`, value);
  }
  // JSON has no -0, so a save would not keep it.
  return value + 0;
}

export function name(value: unknown, path: string): string {
  if (typeof value !== 'string' || value.trim() === '' || value.length > MAX_NAME) {
    wrong(path, `text of 1 to ${MAX_NAME} characters`, value);
  }
  return value;
}

/** What stands for a rescuer in a diagram, and is its actor id. */
export const isSymbol = (value: unknown): value is string =>
  typeof value === 'string' && /^[A-Za-z\d]$/.test(value);
