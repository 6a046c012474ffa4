import lunr from 'lunr';

const fillers = new Set(
  'a an and are can do does for how i in is it my of the to what with'.split(' '),
);

/** What readers type, and the manual's word for it. */
const synonyms = [
  [/\baction points?\b|\bap\b/g, 'budget'],
  [/\b(atb|ctb)\b/g, 'charge'],
  [/\b(de)?buffs?\b|\bstatus effects?\b/g, 'effects'],
  [/\binfinite\b/g, 'endless'],
  [/\b(multiplayer|netcode)\b/g, 'online'],
  [/\brng\b/g, 'random'],
  [/\b(skills?|abilit(y|ies))\b/g, 'feats'],
];

const wordsOf = (text = '') => text.match(/[\p{L}\p{N}]+/gu) ?? [];
const stem = (word) => lunr.stemmer(new lunr.Token(word.toLowerCase())).toString();

/** `delayTurn` is found as itself, and by "delay" and "turn". */
const termsOf = (text) =>
  wordsOf(text)
    .flatMap((word) => [...new Set([word, ...word.split(/(?<=\p{Ll})(?=\p{Lu})/u)])])
    .filter((word) => !fillers.has(word.toLowerCase()))
    .map(stem);

/** Gives a function that finds the best entries for what a reader has typed. */
export function finderOf(entries) {
  const index = lunr((builder) => {
    builder.pipeline.reset();
    builder.searchPipeline.reset();
    // A long section is no worse an answer than a comment of one line.
    builder.b(0.3);
    builder.field('title', { boost: 3 });
    builder.field('parent');
    builder.field('text', { boost: 2 });
    builder.field('code', { boost: 0.5 });
    entries.forEach((entry, id) => {
      const fields = ['title', 'parent', 'text', 'code'].map((key) => [key, termsOf(entry[key])]);
      builder.add({ id, ...Object.fromEntries(fields) });
    });
  });

  /** The score of each entry that has the word, or else a word that it begins or misspells. */
  function scoresOf(word) {
    const term = stem(word);
    const { TRAILING } = lunr.Query.wildcard;
    const find = (...clause) => index.query((query) => query.term(...clause));
    let hits = find(term);
    if (hits.length === 0) hits = find([term, word], { wildcard: TRAILING });
    if (hits.length === 0 && term.length > 3) hits = find(term, { editDistance: 1 });
    return hits;
  }

  return (typed) => {
    const text = synonyms.reduce((text, pair) => text.replace(...pair), typed.toLowerCase());
    const words = wordsOf(text).filter((word) => !fillers.has(word));
    const found = new Map();
    for (const { ref, score, matchData } of words.flatMap(scoresOf)) {
      const hit = found.get(ref) ?? { entry: entries[ref], score: 0, words: 0, terms: [] };
      hit.score += score;
      hit.words++;
      hit.terms.push(...Object.keys(matchData.metadata));
      found.set(ref, hit);
    }
    const rank = (hit) => hit.score * hit.words ** 2 * weightOf(hit.entry, typed, words);
    return [...found.values()]
      .sort((a, b) => rank(b) - rank(a))
      .slice(0, 10)
      .map(({ entry, terms }) => ({ ...entry, excerpt: excerptOf(entry.text, terms) }));
  };
}

/** A name that is typed as code leads to the API, and anything else to the guides first. */
function weightOf({ api, title, parent, url }, typed, words) {
  const [, owner, name] = /^(?:(\w+)\.)?(\w+)(?:\(\)?)?$/.exec(typed) ?? [];
  if (api && name && (owner || /[A-Z]/.test(name)) && title.startsWith(name)) {
    return title === name ? 40 : 10;
  }
  const inTitle = termsOf(title);
  const titled = words.every((word) => inTitle.includes(stem(word)));
  // Many members share a name of one word, such as `undo`, and would crowd out its guide.
  if (api) return titled && words.length > 1 ? 1 : 0.6;
  if (/^guides\/(architecture|contributing|changelog)\./.test(url) && parent) return 0.5;
  return (titled ? 1.5 : 1) * (parent ? 1 : 1.3);
}

/** The stretch of the text that holds the most of the terms, as pieces that are marked or not. */
function excerptOf(text, terms) {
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
