import { isList } from '../../../data/checks.js';
import { show } from '../../../random/show.js';
import type { Asker } from '../records.js';

/** The answer of someone who gave none. */
export const firstPicks = ({ min }: Asker): number[] => [...Array<never>(min).keys()];

/** What is wrong with an answer, if anything. */
export function answerFault(
  { options, min, max }: Pick<Asker, 'options' | 'min' | 'max'>,
  indices: unknown,
): string | undefined {
  if (!isList(indices)) return `indices must be an array, such as [0], but got ${show(indices)}.`;
  if (indices.length < min || indices.length > max) {
    return `Pick ${min === max ? min : `from ${min} to ${max}`} of the options, not ${indices.length}.`;
  }
  const seen = new Set();
  for (const index of indices) {
    if (!Number.isInteger(index) || (index as number) < 0 || (index as number) >= options.length) {
      return `An index must be from 0 to ${options.length - 1}, but got ${show(index)}.`;
    }
    if (seen.has(index)) return `Index ${show(index)} is picked twice.`;
    seen.add(index);
  }
}
