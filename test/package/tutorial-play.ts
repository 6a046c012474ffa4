// What each section of the tutorial says that its page does, tried in a browser.
import assert from 'node:assert/strict';

const words = (text) => text.trim().split(/\s+/);
const units = async (page) => (await page.locator('b').allInnerTexts()).join(', ');
const status = (page, text) => page.locator('#status', { hasText: text });
const press = (page, name) => page.getByRole('button', { name }).click();

/** Notes each animation as it starts: whose it is, what the unit reads, and how many others run. */
const SPY = `{
  const animate = Element.prototype.animate;
  window.animated = [];
  Element.prototype.animate = function (frames, ms) {
    animated.push(this.textContent + ' beside ' + document.getAnimations().length);
    return animate.call(this, frames, window.hurry ? 0 : ms);
  };
}`;

/** Gives a check a way to open pages, and fails it if one of them reports an error. */
const inBrowser = (check) => async (game) => {
  const context = await game.browser.newContext();
  context.setDefaultTimeout(120_000);
  const errors = [];
  await context.addInitScript(SPY);
  context.on('weberror', (each) => errors.push(each.error().message));
  // The table's errors are logged. A refused socket, or a module that Vite is rebuilding, is no fault.
  context.on('console', (each) => {
    if (each.type() === 'error' && each.args().length > 0) errors.push(each.text());
  });
  async function open(search = '') {
    const page = await context.newPage();
    await page.goto(game.address + search);
    await page.getByText('knight 14').waitFor();
    return page;
  }
  await check(open, game);
  await context.close();
  assert.deepEqual(errors, []);
};

/** Presses the first button whenever there is one, and gives the result. */
async function finish(page) {
  await page.evaluate('window.hurry = true');
  for (;;) {
    await status(page, /^Your turn|win$/).waitFor();
    const text = await page.innerText('#status');
    if (text.endsWith('win')) return text;
    await page.locator('button:enabled').first().click();
  }
}

export const promises = {
  '4. Animate it': inBrowser(async (open, { shown }) => {
    const page = await open();
    await status(page, 'Your turn').waitFor();
    assert.deepEqual(
      words((await page.locator('b, #status, button').allInnerTexts()).join(' ')),
      words(shown),
    );
    await press(page, 'smash wolf');
    await status(page, 'Your turn: archer').waitFor();
    const animated = await page.evaluate('animated');
    assert.deepEqual(animated.slice(0, 2), ['knight 14 beside 0', 'wolf 10 beside 0']);
    assert.notEqual(await page.innerText('#wolf'), 'wolf 10');
    await finish(page);
  }),

  '5. Add a bot that thinks': inBrowser(async (open) => {
    const page = await open();
    await page.evaluate('window.hurry = true');
    while (!(await status(page, /win$/).count())) {
      await press(page, 'pass');
      await status(page, /^Your turn|win$/).waitFor();
    }
    assert.equal(await page.innerText('#status'), 'The monsters win');
  }),

  '6. Save it': inBrowser(async (open) => {
    const page = await open();
    await press(page, 'strike ogre');
    await page.locator('#ogre', { hasNotText: 'ogre 14' }).waitFor();
    const ogre = await page.innerText('#ogre');
    await page.reload();
    await status(page, 'Your turn: archer').waitFor();
    assert.equal(await page.innerText('#ogre'), ogre);
    assert.equal((await page.evaluate('animated'))[0], 'knight 14 beside 0');

    await finish(page);
    await page.reload();
    await status(page, 'Your turn: knight').waitFor();
    assert.equal(await units(page), 'wolf 10, ogre 14, knight 14, archer 10');
  }),

  '7. Play a friend online': inBrowser(async (open, game) => {
    const [heroes, monsters] = [await open(), await open('?monsters')];
    assert.equal(await monsters.locator('button').count(), 0);
    await press(heroes, 'strike ogre');
    await status(monsters, 'Your turn: wolf').waitFor();
    await heroes.reload();
    await status(heroes, 'waiting').waitFor();
    assert.equal(await units(heroes), await units(monsters));
    assert.doesNotMatch(await units(heroes), /ogre 14/);

    const results = await Promise.all([finish(heroes), finish(monsters)]);
    assert.equal(results[0], results[1]);
    assert.equal(await units(heroes), await units(monsters));

    await game.restartServer();
    await status(heroes, 'Your turn: knight').waitFor();
    await monsters.getByText('ogre 14').waitFor();
  }),
};
