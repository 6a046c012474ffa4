import lunr from 'lunr';

/** Words that shape a question, and say nothing of its subject. */
const FILLERS = new Set(
  `a about am an and any are as at be been but by can cannot could did do does doesn don for from get
  gets had happen happens has have how i if in into is isn it its just let lets like make me my need
  not of on or s should so some t than that the their them then there these they this to want was way
  we were what when where which who will with would you your`.split(/\s+/),
);

export const isFiller = (word) => FILLERS.has(word);

export const wordsOf = (text = '') => text.match(/[\p{L}\p{N}]+/gu) ?? [];

/** `delayTurn` is found as itself, and by "delay" and "turn". */
export const partsOf = (text) =>
  wordsOf(text)
    .flatMap((word) => [...new Set([word, ...word.split(/(?<=\p{Ll})(?=\p{Lu})/u)])])
    .map((word) => word.toLowerCase())
    .filter((word) => !isFiller(word));

const stems = new Map();

export function stem(word) {
  if (!stems.has(word)) stems.set(word, lunr.stemmer(new lunr.Token(word)).toString());
  return stems.get(word);
}

export const termsOf = (text) => partsOf(text).map(stem);
