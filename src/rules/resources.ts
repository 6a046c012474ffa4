import { isObject, need, needAmount, needKeys, needOneOf, needRule } from '../data/checks.js';
import type { Resource } from '../model/resources.js';

/** Amounts by the name of their resource. */
export type Amounts = ReadonlyMap<string, number>;

/** A cost that names resources. */
export interface Bill {
  readonly budget: number;
  readonly resources: Amounts;
}

export type Cost = number | Bill;

export const budgetOf = (cost: Cost): number => (typeof cost === 'number' ? cost : cost.budget);

export function needFinite(name: string, value: unknown): number {
  need(Number.isFinite(value) && (value as number) >= 0, name, 'a finite number, 0 or more', value);
  return value as number;
}

export function compileResource(resource: Resource, path: string, name: string): Resource {
  need(name !== 'budget', 'The name of a resource', 'other than "budget"', name);
  needKeys(path, resource, ['size', 'refill', 'gain', 'start']);
  const { refill } = resource;
  needOneOf(`${path}.refill`, refill, ['turnStart', 'turnEnd', 'roundStart', 'roundEnd', 'never']);
  if (refill === 'never')
    need(resource.gain === undefined, `With no refill, ${path}.gain`, 'left out', resource.gain);
  const compiled = { ...resource };
  for (const key of ['size', 'gain', 'start'] as const) {
    const amount = resource[key];
    if (typeof amount === 'function') {
      needRule(`${path}.${key}`, amount);
      compiled[key] = amount.bind(resource);
    } else if (amount !== undefined || key === 'size') needFinite(`${path}.${key}`, amount);
  }
  return compiled;
}

/** Checks a cost as a game gives it. Only rules with resources may give an object. */
export function readCost(
  path: string,
  cost: unknown,
  known: ReadonlyMap<string, Resource> | undefined,
): Cost {
  if (!isObject(cost)) return needAmount(path, cost);
  need(known, `Without resources in the rules, ${path}`, 'a number, 0 or more', cost);
  needKeys(path, cost, ['budget', ...known.keys()]);
  const resources = new Map<string, number>();
  // In the rules' order, so that a refusal names the same resource however the cost is written.
  for (const name of known.keys()) {
    const amount = Object.hasOwn(cost, name) ? cost[name] : undefined;
    if (amount !== undefined && needFinite(`${path}.${name}`, amount))
      resources.set(name, amount as number);
  }
  return { budget: needAmount(`${path}.budget`, cost.budget ?? 0), resources };
}
