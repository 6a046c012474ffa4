import lunr from 'lunr';
import { SYNONYMS } from './synonyms.js';
import { isFiller, stem, wordsOf } from './words.js';

/** How far each reading of a word is trusted, where the word as it was typed has 1. */
const TRUST = { synonym: 0.7, completion: 0.9, longerWord: 0.3, correction: 0.8 };

/**
 * Gives a function that reads what has been typed. It gives a map for each word that matters, from
 * the terms that the word may stand for to the trust in each. `counts` has the manual's words.
 */
export function readerOf(counts) {
  const vocabulary = [...new Set([...counts.keys(), ...SYNONYMS.flat()])].sort();
  const known = new Set(vocabulary.map(stem));
  const spellings = lunr.TokenSet.fromArray(vocabulary);
  const synonyms = SYNONYMS.map((words) => words.map(stem));
  const commonest = (words, most) =>
    words.sort((a, b) => (counts.get(b) ?? 0) - (counts.get(a) ?? 0)).slice(0, most);

  function readingsOf(word, isOpen) {
    const readings = new Map();
    const note = (term, trust) => readings.set(term, Math.max(trust, readings.get(term) ?? 0));
    const add = (each, trust) => {
      const term = stem(each);
      note(term, trust);
      const others = synonyms.find((terms) => terms.includes(term)) ?? [];
      for (const other of others) note(other, trust * TRUST.synonym);
    };

    const isKnown = known.has(stem(word));
    if (isKnown) add(word, 1);
    if (isOpen) {
      const longer = vocabulary.filter((each) => each.startsWith(word));
      const trust = counts.has(word) ? TRUST.longerWord : TRUST.completion;
      for (const each of commonest(longer, 8)) add(each, trust);
    }
    if (readings.size === 0 && word.length > 3 && word.length < 30) {
      const near = spellings.intersect(lunr.TokenSet.fromFuzzyString(word, 1)).toArray();
      // A slip is seldom in the first letter, and "cost" is no correction of "lost".
      const likely = near.filter((each) => each[0] === word[0]);
      for (const each of commonest(likely, 3)) add(each, TRUST.correction);
    }
    return readings;
  }

  return (typed) => {
    const words = wordsOf(typed.toLowerCase());
    const telling = words.filter((word) => !isFiller(word));
    // The last word may be half typed. Alone, even "do" may be the start of one.
    const open = /[\p{L}\p{N}]$/u.test(typed) ? words.at(-1) : undefined;
    return [...new Set(telling.length > 0 ? telling : words.slice(-1))]
      .map((word) => readingsOf(word, word === open))
      .filter((readings) => readings.size > 0);
  };
}
