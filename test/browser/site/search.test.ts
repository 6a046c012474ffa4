import { expect, test } from 'vitest';
import { QUESTIONS, UNTUNED_QUESTIONS } from './questions.js';
import { useSite } from './support.js';

const site = useSite();
const addressOf = (page) => page.url().slice(site.root().length);

async function openSearch(address) {
  const page = await site.open(address);
  await page.getByRole('button', { name: 'Search' }).click();
  const search = async (text) => {
    await page.fill('#tsd-search-input', '');
    await page.waitForSelector('#tsd-search-results a', { state: 'detached' });
    await page.fill('#tsd-search-input', text);
    await page.waitForSelector('#tsd-search-results a');
    return page.locator('#tsd-search-results a').evaluateAll((all) => all.map((a) => a.href));
  };
  return { page, search };
}

test('has what a reader is after among its first three results', async () => {
  const { search } = await openSearch('index.html');
  for (const [text, wanted] of Object.entries({
    'delay a turn': 'guides/edits.html',
    'skip a turn': 'guides/edits.html',
    'save and load': 'guides/history.html',
    undo: 'guides/rewind.html',
    'status effects': 'guides/effects.html',
    'fog of war': 'guides/fog.html',
    multiplayer: 'guides/online.html',
    'turn timer': 'guides/deadlines.html',
    'infinite loop': 'guides/rules.html',
    install: 'guides/tutorial.html',
    overBudget: 'RefusalCode.html',
    'How do I end the battle?': 'Context.html#endbattle',
    'ctx.delayTurn()': 'Context.html#delayturn',
    playR: 'Battle.html#playround',
    deadlnes: 'guides/deadlines.html',
  })) {
    expect.soft((await search(text)).slice(0, 3).join('\n'), text).toContain(wanted);
  }
});

const placeOf = (found, pages) =>
  found.findIndex((url) => pages.some((page) => url.includes(`/guides/${page}.html`))) + 1;
const isAnswered = (found, pages) => placeOf(found.slice(0, 3), pages) > 0;

test('answers each whole question among its first three results', async () => {
  const { search } = await openSearch('index.html');
  for (const [text, pages] of Object.entries(QUESTIONS)) {
    const found = await search(text);
    expect.soft(isAnswered(found, pages), `${text}: ${found.slice(0, 3)}`).toBe(true);
  }
});

test('answers most of the questions that it was not tuned on', async () => {
  const { search } = await openSearch('index.html');
  const missed = [];
  for (const [text, pages] of Object.entries(UNTUNED_QUESTIONS)) {
    if (!isAnswered(await search(text), pages)) missed.push(text);
  }
  console.log(`${missed.length} of the untuned questions were missed:`, missed);
  // The figure moves by one or two as pages are reworded, so this only catches a worse ranking.
  expect(missed.length).toBeLessThanOrEqual(8);
});

test('puts the right page first, also for a half-typed word or a slip', async () => {
  const { search } = await openSearch('index.html');
  for (const [pages, ...texts] of [
    [['resources', 'how-do-i'], 'a bonus action', 'a bonus act', 'a bonsu action'],
    [['previews'], 'the chance to hit', 'the chanse to hit', 'exact od'],
    [['patches'], 'an old save after the rules changed', 'an old save after the rules chan'],
    [['reactions'], 'opportuni', 'oportunity attack'],
    [['which'], 'which', 'Which to use'],
  ]) {
    for (const text of texts) expect.soft(placeOf(await search(text), pages), text).toBe(1);
  }
});

test('works by keyboard, and closes over a result on the same page', async () => {
  const { page, search } = await openSearch('guides/edits.html');
  await search('joining and leaving');
  await page.keyboard.press('Enter');
  await page.waitForSelector('#tsd-search', { state: 'hidden' });
  expect(addressOf(page)).toBe('guides/edits.html#joining-and-leaving');

  await page.keyboard.press('/');
  const [, second] = await search('undo');
  for (const key of ['ArrowDown', 'ArrowDown', 'Enter']) await page.keyboard.press(key);
  await page.waitForURL(second);
});

test('says when it finds nothing, and takes any text as text', async () => {
  const { page } = await openSearch('index.html');
  const text = '<qqq>zzzz:^~*</qqq>';
  await page.fill('#tsd-search-input', text);
  await expect
    .poll(() => page.textContent('#tsd-search-status'))
    .toBe(`Nothing was found for "${text}".`);
});
