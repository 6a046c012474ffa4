import { isList, need } from '../../data/checks.js';
import { copyIfPlain } from '../../data/deep-copy.js';
import { PathFinder, valueAt, type Path } from '../../data/paths.js';
import { isMap, isSet } from '../../data/realms.js';
import { sortedText } from '../../data/sorted-text.js';
import { makeSeededRng } from '../../random/rng.js';
import { shuffle } from '../../random/shuffle.js';
import type { AllParts } from '../all-parts.js';

/** The draw piles of the decks that `rules.decks` lists, each once. */
export function secretPiles({ rules: { decks }, calls, state }: AllParts): unknown[][] {
  if (!decks) return [];
  return calls.call('query', 'decks', undefined, undefined, () => {
    const listed = decks(state);
    need(isList(listed), 'What decks returns', 'an array of decks', listed);
    const piles = Array.from(listed, (deck, at) => {
      const draw = (deck as { draw?: unknown } | undefined)?.draw;
      need(isList(draw), `decks(state)[${at}]`, 'a deck, with a draw pile', deck);
      return draw as unknown[];
    });
    return [...new Set(piles)];
  });
}

/** Shuffles those piles in a copy. It sorts first, so that no trace of the true order is left. */
export function shuffleSecretPiles(m: AllParts, seed: number | string): void {
  secretPiles(m).forEach((pile, at) => {
    const cards = pile
      .map((card) => ({ card, text: sortedText(card) }))
      .sort((a, b) => Number(a.text > b.text) - Number(a.text < b.text))
      .map(({ card }) => card);
    shuffle(cards, makeSeededRng(`${seed} shuffles ${at}`));
    rewritePile(m, pile, (own) => Object.assign(own, cards));
  });
}

/** Writes to a pile of the state. A frozen one is shared with the real battle, so it is replaced. */
export function rewritePile(m: AllParts, pile: unknown[], write: (own: unknown[]) => void): void {
  if (!Object.isFrozen(pile)) return write(pile);
  const fresh = [...pile];
  write(fresh);
  replace(m, pile, Object.freeze(fresh));
}

/** Puts `fresh` wherever the state has `old`, and does the same for each frozen object on the way. */
function replace(m: AllParts, old: object, fresh: object): void {
  const state = m.state as object;
  const find = (): Path | undefined => new PathFinder(state, m.rules.frozen).find(old);
  let path = find();
  need(path?.length, 'A frozen deck that decks lists', 'in a state that is not frozen itself', old);
  for (; path; path = find()) {
    const key = path.pop()!;
    const owner = valueAt(state, path) as object;
    if (isMap(owner)) owner.set([...owner.keys()][key as number], fresh);
    else if (Object.isFrozen(owner))
      replace(m, owner, Object.freeze(Object.assign(copyIfPlain(owner), { [key]: fresh })));
    else {
      need(!isSet(owner), 'A frozen deck that decks lists', 'outside any Set', old);
      Object.assign(owner, { [key]: fresh });
    }
  }
}
