import lunr from 'lunr';
import { excerptOf } from './excerpt.js';
import { readerOf } from './question.js';
import { isFiller, partsOf, stem, termsOf, wordsOf } from './words.js';

/** What a word is worth in each part of an entry. */
const FIELDS = { title: 2, parent: 0.7, text: 2, code: 0.8, cited: 0.7 };

const pageOf = ({ url, api }) => (api ? url : url.split('#')[0]);
const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);
const byScore = (a, b) => b.score - a.score;

/** Gives a function that finds the best entries for what a reader has typed. */
export function finderOf(entries) {
  const { index, counts } = indexOf(entries);
  const read = readerOf(counts);
  const rarityOf = (count) => Math.log(1 + entries.length / (1 + count));

  /** How well each entry and each page has a word, by the best of its readings, and how rare it is. */
  function lookUp(readings) {
    const scores = new Map();
    let ceiling = Infinity;
    for (const [term, trust] of readings) {
      const hits = index.query((query) => query.term(term));
      // The word itself comes first. "Match" is rarer than "battle", but says no more in its place.
      if (trust === 1) ceiling = rarityOf(hits.length);
      const worth = trust * Math.min(1, ceiling / rarityOf(hits.length));
      for (const { ref, score } of hits) {
        scores.set(entries[ref], Math.max(score * worth, scores.get(entries[ref]) ?? 0));
      }
    }
    const pages = new Map();
    for (const [entry, score] of scores) {
      pages.set(pageOf(entry), Math.hypot(score, pages.get(pageOf(entry)) ?? 0));
    }
    return { readings, scores, pages, rarity: rarityOf(scores.size) };
  }

  return (typed) => {
    const words = read(typed).map(lookUp);
    const hits = [...new Set(words.flatMap(({ scores }) => [...scores.keys()]))].map((entry) => ({
      entry,
      score: scoreOf(entry, words) * weightOf(entry, typed),
    }));
    const found = new Set([...quoted(entries, typed), ...spread(hits)]);
    const terms = words.flatMap(({ readings }) => [...readings.keys()]);
    return [...found]
      .slice(0, 10)
      .map((entry) => ({ ...entry, excerpt: excerptOf(entry.text, terms) }));
  };
}

/** An index of the entries' terms, and how often each word comes in them. */
function indexOf(entries) {
  const counts = new Map();
  const index = lunr((builder) => {
    builder.pipeline.reset();
    builder.searchPipeline.reset();
    // A long section is little worse an answer than a comment of one line.
    builder.b(0.5);
    for (const [field, boost] of Object.entries(FIELDS)) builder.field(field, { boost });
    entries.forEach((entry, id) => {
      const fields = Object.keys(FIELDS).map((field) => {
        const words = partsOf(entry[field]);
        for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
        return [field, words.map(stem)];
      });
      builder.add({ id, ...Object.fromEntries(fields) });
    });
  });
  return { index, counts };
}

/**
 * No section has every word of a long question. So one gains by being on a page about them, and by
 * the share of them that it and its title have, where a rare word counts for more.
 */
function scoreOf(entry, words) {
  const shareOf = (has) =>
    sum(words.map((word) => word.rarity * has(word))) / sum(words.map(({ rarity }) => rarity));
  const title = termsOf(entry.title);
  const inTitle = shareOf(({ readings }) =>
    Math.max(0, ...title.map((term) => readings.get(term) ?? 0)),
  );
  const inEntry = shareOf(({ scores }) => (scores.has(entry) ? 1 : 0));
  const own = sum(words.map(({ scores }) => scores.get(entry) ?? 0));
  const around = sum(words.map(({ pages }) => pages.get(pageOf(entry)) ?? 0));
  return (own + around / 2) * Math.sqrt(inEntry) * (1 + 0.7 * inTitle ** 2);
}

/** A name that is typed as code leads to the API, and anything else to the guides first. */
function weightOf({ api, title, parent, url }, typed) {
  const [, owner, name] = /^(?:(\w+)\.)?(\w+)(?:\(\)?)?$/.exec(typed) ?? [];
  if (api && name && (owner || /[A-Z]/.test(name)) && title.startsWith(name)) {
    return title === name ? 40 : 10;
  }
  if (api) return 0.8;
  // These mention every feature, and teach none.
  const isAside = /^(examples\/|guides\/(architecture|contributing|changelog|save-format)\.)/.test(
    url,
  );
  if (isAside) return parent ? 0.5 : 0.8;
  return parent ? 1 : 1.2;
}

/** The entries from best to worst, where a page's further sections give way to other pages. */
function spread(hits) {
  const seen = new Map();
  for (const hit of hits.sort(byScore)) {
    const earlier = seen.get(pageOf(hit.entry)) ?? 0;
    hit.score *= 0.7 ** earlier;
    seen.set(pageOf(hit.entry), earlier + 1);
  }
  return hits.sort(byScore).map(({ entry }) => entry);
}

/** Pages such as "Which to use" and "How do I…" are named in words that the index leaves out. */
function quoted(entries, typed) {
  const phraseOf = (text) => wordsOf(text.toLowerCase()).join(' ');
  const phrase = phraseOf(typed);
  if (!isFiller(phrase.split(' ')[0])) return [];
  return entries.filter(
    ({ api, parent, title }) => !api && !parent && phraseOf(title).startsWith(phrase),
  );
}
