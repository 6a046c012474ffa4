import { termsOf } from './words.js';

/** The stretch of the text that holds the most of the terms, as pieces that are marked or not. */
export function excerptOf(text, terms) {
  const words = text.trim().split(/\s+/);
  const matches = words.map((word) => termsOf(word).filter((term) => terms.includes(term)));
  const length = 18;
  const worth = (at) => new Set(matches.slice(at, at + length).flat()).size;
  let start = 0;
  for (let at = 0; at < words.length; at++) {
    if (matches[at + 3]?.length && worth(at) > worth(start)) start = at;
  }
  const pieces = words.map((word, at) => ({ text: word, marked: matches[at].length > 0 }));
  return [
    ...(start > 0 ? [{ text: '…' }] : []),
    ...pieces.slice(start, start + length),
    ...(start + length < words.length ? [{ text: '…' }] : []),
  ];
}
