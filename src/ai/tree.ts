import type { AnyInput } from '../model/any-game.js';
import type { RandomFn } from '../random/rng.js';
import type { Key } from './input-keys.js';

/** How much an input's uncertainty counts against its mean, with scores spread from 0 to 1. */
const EXPLORATION = 0.6;

/** The inputs to pick from at a decision. */
export interface Menu {
  inputs: readonly AnyInput[];
  keys: readonly Key[];
}

/** One input at one decision, and how it has done for the side that decides. */
export class Edge {
  visits = 0;
  total = 0;
  /** How often it could have been picked, which is not always when cards and dice vary. */
  available = 0;
  /** The side's next decisions, by the inputs that it sees on the way. */
  private next: Map<Key, Node> | undefined = undefined;

  nodeAfter(seen: Key): Node {
    return entry((this.next ??= new Map<Key, Node>()), seen, Node);
  }
}

/** One decision of one side, in all the futures that it cannot tell apart by their inputs. */
export class Node {
  visits = 0;
  /** Its inputs, if nothing on the way to it is left to chance or hidden. */
  menu: Menu | undefined = undefined;
  /** The first inputs that it was given. Most nodes never get others, and need no map. */
  private first: { keys: readonly Key[]; edges: Edge[] } | undefined = undefined;
  private all: Map<Key, Edge> | undefined = undefined;
  /** The same decision, split by what the side sees: its cards, the dice, a secret come to light. */
  private situations: Map<number, Node> | undefined = undefined;

  edgesFor(keys: readonly Key[]): Edge[] {
    const first = (this.first ??= { keys, edges: keys.map(() => new Edge()) });
    if (isSameList(keys, first.keys)) return first.edges;
    const all = (this.all ??= new Map(first.keys.map((key, at) => [key, first.edges[at]!])));
    return keys.map((key) => entry(all, key, Edge));
  }

  inSituation(hash: number): Node {
    return entry((this.situations ??= new Map<number, Node>()), hash, Node);
  }
}

function isSameList(a: readonly Key[], b: readonly Key[]): boolean {
  if (a === b) return true;
  let at = a.length;
  if (at !== b.length) return false;
  while (at--) if (a[at] !== b[at]) return false;
  return true;
}

function entry<K, V>(map: Map<K, V>, key: K, Made: new () => V): V {
  let value = map.get(key);
  if (!value) map.set(key, (value = new Made()));
  return value;
}

/**
 * The index of the edge to try: an untried one, or else the best by UCB1 with availability counts.
 * `spread` is the range of the side's scores. Ties go by `random`, or without it to the first.
 */
export function select(edges: readonly Edge[], spread: number, random?: RandomFn): number {
  let best = 0;
  let highest = -Infinity;
  let ties = 0;
  // Mostly all have been available equally often, and a logarithm is slow.
  let counted = 0;
  let doubt = 0;
  for (let at = 0; at < edges.length; at++) {
    const { visits, total, available } = edges[at]!;
    if (visits && available !== counted) doubt = Math.log((counted = available));
    const bound = visits
      ? total / visits + EXPLORATION * spread * Math.sqrt(doubt / visits)
      : Infinity;
    if (bound > highest) {
      best = at;
      highest = bound;
      ties = 1;
    } else if (bound === highest && random && random() * ++ties < 1) best = at;
  }
  return best;
}

/** The indices of the edges: the most tried first, and of those the one that did best. */
export const byTrials = (edges: readonly Edge[]): number[] =>
  [...edges.keys()].sort(
    (a, b) => edges[b]!.visits - edges[a]!.visits || edges[b]!.total - edges[a]!.total,
  );
