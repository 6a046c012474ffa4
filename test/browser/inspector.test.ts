import { fileURLToPath } from 'node:url';
import { createServer } from 'vite';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { libraryIn } from '../../vitest.config.js';
import { useBrowser } from './browser.js';

// The page's globals, for the functions that run in it.
declare const kit, battle, unmount, table, seat, heard;

let server, page;

beforeAll(async () => {
  server = await createServer({
    root: fileURLToPath(new URL('inspector', import.meta.url)),
    cacheDir: fileURLToPath(new URL('../../.cache/inspector', import.meta.url)),
    resolve: libraryIn('src', 'ts'),
    logLevel: 'error',
    server: { port: 0, hmr: false, watch: null },
  });
  await server.listen();
});
afterAll(() => server?.close());
const { newContext, watch, problems } = useBrowser();

async function open(setUp, viewport = { width: 900, height: 700 }) {
  const [url] = server.resolvedUrls.local;
  page = await (await newContext({ viewport })).newPage();
  watch(page, url);
  await page.goto(url);
  return page.evaluate(setUp);
}

const TABS = ['Round', 'Order', 'Effects', 'Decks', 'State', 'Log', 'Views'];
const road = () => kit.show(kit.road()).runRound();
const tab = (name) => page.getByRole('tab', { name }).click();
const part = (name) => page.locator(`section[aria-label="${name}"]`);
const button = (name) => page.getByRole('button', { name, exact: typeof name === 'string' });
const rows = (name, selector = 'tbody tr') =>
  expect.poll(async () =>
    (await part(name).locator(selector).allInnerTexts()).map((row) =>
      row.replace(/\s+/g, ' ').trim(),
    ),
  );
const text = (name) => expect.poll(() => part(name).innerText());
async function click(...names) {
  for (const name of names) await button(name).click();
}

test('shows the three lists live, and why each turn stands where it does', async () => {
  await open(road);
  await rows('Initiative list').toEqual([
    'wolf wild 19 open',
    'knight party 14 coming',
    'archer party 14 coming',
    'mule party 2 coming',
  ]);
  await rows('Turn list').toEqual([
    'wolf open scores 19',
    'knight scores 14, below wolf’s 19',
    'archer ties at 14; knight joined first',
    'mule scores 2, below archer’s 14',
  ]);
  await page.evaluate(() => battle.declare('wolf', { feat: 'whistle' }));
  await rows('Action lists').toEqual(['wolf whistle #1 from an input']);
  await page.evaluate(() => battle.runRound());
  await rows('Turn list').toContain('mule actNext("mule") by feats.whistle.run for wolf (#1)');
});

test('names the edit and the rule behind each change, also of one that waited for the order', async () => {
  await open(road);
  await click('whistle', 'Run', 'howl', 'Run');
  for (let turn = 0; turn < 4; turn++) await click('Commit', 'Run');
  await click('Run');
  await tab('Order');
  await rows('Changes of order', 'li').toEqual([
    'Round 2 delayTurn("knight") by effects.dazed.roundStart for knight Before wolf, knight, archer, mule After wolf, archer, mule, knight',
    'Round 2 delayTurn("knight") by effects.dazed.roundStart for knight Kept until the order is worked out.',
    'Round 1 actNext("mule") by feats.whistle.run for wolf (#1) Before wolf, knight, archer, mule After wolf, mule, knight, archer',
  ]);
  await tab('Effects');
  await rows('Effects', '.rows > li').toEqual([
    'dazed #1 on knight Hooks roundStart Lasts until a rule removes it, or knight leaves Data {depth: 2} Code',
  ]);
});

test('explains a skip, a rescore after a turn and an edit that was ignored', async () => {
  await open(() => {
    const rules = kit.defineRules({
      order: kit.byInitiative({ score: (ctx) => ctx.state[ctx.actor], rescore: 'turn' }),
      hooks: {
        turnStart(ctx) {
          if (ctx.actor !== 'a') return;
          ctx.state.c = 5;
          ctx.skipTurn('b');
          ctx.swap('b', 'nobody');
        },
      },
      feats: { wait: { run() {} } },
    });
    kit
      .show(new kit.Battle(rules, { state: { a: 3, b: 2, c: 1 }, actors: ['a', 'b', 'c'] }))
      .runRound();
  });
  await tab('Order');
  await rows('Changes of order', 'li').toEqual([
    "Round 1 rescore after a turn by byInitiative, with rescore: 'turn' Now: c, b",
    'Round 1 swap("b", "nobody") by hooks.turnStart for a Ignored: there was no such turn or actor.',
    'Round 1 skipTurn("b") by hooks.turnStart for a Its next turn will be skipped.',
  ]);
});

test('shows charge, speed and a forecast on a timeline', async () => {
  await open(() => kit.show(kit.charge(1)).runRound());
  await rows('Initiative list').toContain('Cinderhound kilnborn 108, speed 12 open');
  await rows('Turn list').toEqual(['Cinderhound open charged at time 9']);
  await rows('Forecast').toContain('10 Quill');
});

test('shows what is pending and what queued it, and answers an offer and a choice', async () => {
  await open(road);
  await click('howl', 'Run', 'strike → knight', 'Run');
  await rows('Pending').toEqual([
    'next knight is offered duck wolf’s strike #3',
    'next wolf wound → knight #5 wolf’s strike #3',
    'time 3 wolf wound → archer #2 wolf’s howl #1',
  ]);
  await click('duck', 'Run', 'strike → mule', 'Run', 'Pass', 'Run', 'loot', 'Run', 'key');
  await rows('Pending').toContainEqual(expect.stringMatching(/^waiting wolf loot/));
  expect(await button('Choose').isDisabled()).toBe(true);
  await click('rope', 'Choose', 'Run');
  expect(await page.evaluate(() => battle.state)).toMatchObject({
    bag: ['key', 'rope'],
    units: { knight: { hp: 9 }, mule: { hp: 8 } },
  });
});

test('activates, ticks, sends JSON, and says why an input is refused', async () => {
  await open(() => {
    const rules = kit.defineRules({
      order: kit.bySides({ activation: 'alternate' }),
      planning: 'onTurn',
      deadline: { ticks: 5 },
      feats: { wait: { run() {} } },
    });
    const actors = ['a', 'b', 'c'].map((id) => ({ id, side: id === 'c' ? 'blue' : 'red' }));
    kit.show(new kit.Battle(rules, { state: {}, actors })).runRound();
  });
  await click('b', 'Run', 'Other inputs', 'Tick');
  await text('Requests').toContain('4 ticks left');
  await rows('Turn list').toContain('b open activate("b") by the side’s pick');
  const box = page.getByLabel('An input as JSON');
  await box.fill('{"type":"leave","actor":"zed"}');
  await box.press('Enter');
  expect(await page.getByRole('alert').innerText()).toContain('"zed"');
  await box.fill('{"type":"leave","actor":"a"}');
  await box.press('Enter');
  expect(await page.evaluate(() => battle.actors())).toEqual(['b', 'c']);
});

test('seeks both ways, with a log that follows, and still traces edits afterwards', async () => {
  await open(road);
  await click('whistle', 'Run', 'march', 'Run');
  await tab('Log');
  const whole = await part('Events').innerText();
  const checksum = await page.evaluate(() => battle.checksum());
  const bar = page.getByRole('slider');
  await bar.press('ArrowLeft');
  expect(await page.evaluate(() => [battle.replaying, battle.state.steps])).toEqual([true, 0]);
  await text('Events').not.toContain('cue');
  await bar.press('Home');
  await text('Events').toContain('No event');
  await bar.press('End');
  await text('Events').toBe(whole);
  expect(await page.evaluate(() => battle.checksum())).toBe(checksum);

  await bar.press('Home');
  await click('Play from here', 'Drop it', 'Run');
  await tab('Round');
  await click('whistle', 'Undo', 'whistle', 'Run');
  await tab('Order');
  await rows('Changes of order', 'li').toEqual([expect.stringContaining('feats.whistle.run')]);
});

test('filters the log by words, type and side, and shows views and decks', async () => {
  await open(() => kit.show(kit.cards(1)).runRound());
  await tab('Decks');
  const [card] = await page.evaluate(() => battle.actorInfo(battle.active).deck.hand);
  expect(await button(/^hand/).innerText()).toContain(card.id);

  await page.evaluate(() => {
    unmount();
    const rules = kit.defineRules({
      planning: 'simultaneous',
      view: (state, side) => ({ mine: state[side] }),
      feats: { hide: { run() {} } },
    });
    kit.show(
      new kit.Battle(rules, { state: { red: 'ruby', blue: 'opal' }, actors: ['red', 'blue'] }),
    );
    battle.runRound();
    for (const id of ['red', 'blue']) battle.declare(id, { feat: 'hide' });
  });
  await tab('Log');
  await page.getByLabel('Filter events').fill('hide -blue');
  await rows('Events', 'li').toEqual([expect.stringMatching(/declared red · hide/)]);
  await page.getByLabel('Filter events').fill('');
  await page.getByLabel('Type').selectOption('declared');
  await rows('Events', 'li').toHaveLength(2);
  await page.getByLabel('Seen by').selectOption('blue');
  await rows('Events', 'li').toEqual([expect.stringMatching(/declared blue · hide/)]);
  await tab('Views');
  await page.getByLabel('Side', { exact: true }).selectOption('blue');
  await text('View').toContain('opal');
  await text('View').not.toContain('ruby');
});

test('works under strict, whichever comes first', async () => {
  await open(() => {});
  for (const isStrictFirst of [true, false]) {
    await page.evaluate((isStrictFirst) => {
      const game = isStrictFirst
        ? kit.show(kit.strict(kit.road()))
        : kit.strict(kit.show(kit.road()));
      game.runRound();
    }, isStrictFirst);
    await click('march', 'Undo', 'whistle', 'Run');
    await text('Turn list').toContain('actNext("mule") by feats.whistle.run for wolf');
    for (const name of TABS) {
      await tab(name);
      expect(await page.locator('.error').allInnerTexts()).toEqual([]);
    }
    await page.evaluate(() => unmount());
  }
});

test('does not swallow a breach that strict reports to it', async () => {
  await open(() => {
    kit.show(kit.strict(kit.road())).runRound();
    battle.state.steps = 7;
  });
  await tab('State');
  await expect.poll(() => problems).toEqual([expect.stringContaining('changed state.steps')]);
  problems.length = 0;
});

test('follows an async driver, wakes it with inputs, and turns off what the driver bars', async () => {
  await open(() => void kit.show(kit.road()).playRound());
  await click('march');
  await expect.poll(() => page.evaluate(() => battle.state.steps)).toBe(3);
  for (const control of [button('Step'), button('Run'), page.getByRole('slider')])
    expect(await control.isDisabled()).toBe(true);
  expect(await page.locator('header').innerText()).toContain(
    'Step, Run, Seek and Play from here: playRound',
  );
  expect(await page.getByRole('slider').getAttribute('aria-valuetext')).toBe('The present');
});

function atTable() {
  const table = kit.openTable(kit.show(kit.road()));
  const heard = [];
  const seat = table.seat('wild', { present: (event) => void heard.push(event.type) });
  Object.assign(window, { table, seat, heard });
}
const stepsSeen = () => expect.poll(() => page.evaluate(() => seat.view.state.steps));

test('at a table, sends inputs, undoes and redoes, and says why Step and Run are off', async () => {
  await open(atTable, { width: 390, height: 700 });
  await click('march');
  await stepsSeen().toBe(3);
  await click('Undo');
  await stepsSeen().toBe(0);
  await click('Redo');
  await stepsSeen().toBe(3);
  for (const name of ['Step', 'Run']) expect(await button(name).isDisabled()).toBe(true);
  expect(await page.locator('header').innerText()).toContain(
    'Step and Run: A table plays this battle',
  );
  for (const name of TABS) {
    await tab(name);
    expect(await page.locator('.error').allInnerTexts()).toEqual([]);
  }
  // No event tells of a driver that goes or comes.
  await page.evaluate(() => table.close());
  await expect.poll(() => page.locator('header').innerText()).not.toContain('A table plays');
  await page.evaluate(() => void kit.openTable(battle));
  await expect.poll(() => page.locator('header').innerText()).toContain('A table plays');
});

test('at a table, the seek bar picks a place to show again or to play from', async () => {
  await open(atTable, { width: 390, height: 700 });
  await click('march');
  await stepsSeen().toBe(3);
  await tab('Log');
  const whole = await part('Events').innerText();
  const cues = () => page.evaluate(() => heard.filter((type) => type === 'cue').length);
  const bar = page.getByRole('slider');
  await bar.press('Home');
  expect(await bar.getAttribute('aria-valuetext')).toBe('Before round 1');
  expect(await cues()).toBe(3);
  await click('Show again');
  await expect.poll(cues).toBe(6);
  await text('Events').toBe(whole);
  await bar.press('Home');
  await click('Play from here', 'Drop it');
  await stepsSeen().toBe(0);
  await text('Events').not.toContain('cue');
  expect(await bar.getAttribute('aria-valuetext')).toBe('The present');
});

test('Step stays under the pointer, takes every quick click, and says when it cannot go on', async () => {
  await open(
    () => {
      const rules = kit.defineRules({ planning: 'onTurn', feats: { wait: { run() {} } } });
      const actors = ['Wilhelmina, keeper of the long and winding north road'];
      const heard = (window.heard = []);
      kit.show(new kit.Battle(rules, { state: {}, actors }));
      battle.on('event', ({ type }) => heard.push(type));
    },
    { width: 390, height: 700 },
  );
  const box = await button('Step').boundingBox();
  const clicks = (clickCount) => page.mouse.click(box.x + 9, box.y + 9, { clickCount });
  await clicks(3);
  expect(await page.evaluate(() => heard)).toEqual(['roundStart', 'turnStart', 'request']);
  expect(await button('Step').boundingBox()).toEqual(box);
  for (const name of ['Step', 'Run']) expect(await button(name).isDisabled()).toBe(true);
  expect(await page.locator('header').innerText()).toContain('waits for an input');
  const devTools = await page.context().newCDPSession(page);
  const { nodes } = await devTools.send('Accessibility.getFullAXTree');
  const undo = nodes.find(({ role, name }) => role?.value === 'button' && name.value === 'Undo');
  expect(undo.description.value).toBe('Undo and Redo: The battle needs undo: true.');
});

test('leaves the game its keys after a click, and keeps only those that it uses', async () => {
  await open(road);
  await page.evaluate(() => {
    const heard = (window.heard = []);
    const board = document.body.appendChild(document.createElement('canvas'));
    board.tabIndex = 0;
    board.focus();
    addEventListener('keydown', ({ key, target }) => heard.push(`${target.localName} ${key}`));
  });
  async function gets(...keys) {
    for (const key of keys) await page.keyboard.press(key);
    return page.evaluate(() => heard.splice(0));
  }
  const clicked = [
    button('Play from here'),
    button('march'),
    button('Step'),
    page.getByRole('slider'),
    page.locator('h1'),
    part('Turn list').locator('h2'),
    page.getByRole('tab', { name: 'Log' }),
  ];
  for (const each of clicked) {
    await each.click({ force: true });
    expect(await gets('Enter', 'ArrowLeft'), `${each}`).toEqual([
      'canvas Enter',
      'canvas ArrowLeft',
    ]);
  }
  await page.locator('h1').dblclick({ position: { x: 9, y: 9 } });
  expect(await page.evaluate(() => String(getSelection()))).toMatch(/Round|Not/);

  const filter = page.getByLabel('Filter events');
  await filter.click();
  expect(await gets('a', 'Escape', 'b')).toEqual(['canvas b']);
  await filter.click();
  await tab('Log');
  expect([await gets('c'), await filter.inputValue()]).toEqual([['canvas c'], 'a']);
  await page.getByLabel('Type').click();
  await page.getByLabel('Type').selectOption({ index: 0 });
  expect(await gets('d')).toEqual(['canvas d']);

  await page.getByRole('tab', { name: 'Log' }).focus();
  expect(await gets('Enter', 'Space', 'i')).toEqual(['roundkeeper-inspector i']);
});

function withOpener(options) {
  const opener = document.body.appendChild(document.createElement('button'));
  opener.textContent = 'Inspect';
  opener.focus();
  const heard = (window.heard = []);
  const battle = (window.battle = kit.road());
  battle.runRound();
  const onClose = () => heard.push('closed');
  const box = document.querySelector('#box');
  const inspector = kit.mountInspector(battle, box, options && { ...options, onClose });
  opener.onclick = () => inspector.open();
  addEventListener('keydown', ({ key }) => key === 'Escape' && heard.push(key));
}
const focused = () => page.locator('button:focus').allInnerTexts();
const isShown = () => page.getByRole('tablist').isVisible();

test('a closable one takes the focus, and Escape or its button closes it and gives that back', async () => {
  await open(() => {});
  await page.evaluate(withOpener, { closable: true, open: false });
  expect([await isShown(), await focused()]).toEqual([false, ['Inspect']]);
  await page.keyboard.press('Enter');
  expect([await isShown(), await focused()]).toEqual([true, ['Round']]);
  const ways = [
    () => {},
    () => click('march'),
    () => page.locator('h1').click(),
    () => button('Redo').click({ force: true }),
    () => page.getByLabel('Filter by actor or side').click(),
  ];
  for (const use of ways) {
    await use();
    await page.keyboard.press('Escape');
    expect([await isShown(), await focused()], `${use}`).toEqual([false, ['Inspect']]);
    await page.keyboard.press('Enter');
  }

  await page.getByRole('slider').press('Home');
  await click('Play from here');
  expect(await focused()).toEqual(['Keep it']);
  await page.keyboard.press('Escape');
  expect([await button('Drop it').count(), await focused()]).toEqual([0, ['Play from here']]);
  await click('Close the inspector');
  expect([await isShown(), await focused()]).toEqual([false, ['Inspect']]);
  expect(await page.evaluate(() => heard)).toEqual(Array(6).fill('closed'));
});

test('a permanent one leaves the focus where it is, and Escape does not close it', async () => {
  await open(withOpener);
  expect([await focused(), await button('Close the inspector').count()]).toEqual([['Inspect'], 0]);
  await page.getByRole('tab', { name: 'Round' }).focus();
  await page.keyboard.press('Escape');
  expect([await isShown(), await focused()]).toEqual([true, ['Inspect']]);
});

test('leaves a running feat where it is', async () => {
  await open(() => {
    kit.show(kit.road()).runRound();
    battle.declare('wolf', { feat: 'march' });
    while (battle.step().type !== 'cue');
  });
  const revision = await page.evaluate(() => battle.revision);
  await rows('Pending').toEqual(['now wolf march #1 an input']);
  for (const name of TABS) await tab(name);
  expect(await page.evaluate(() => [battle.state.steps, battle.revision])).toEqual([1, revision]);
});

test('changes no event, save or recording of random games, and draws them all', async () => {
  await open(() => {});
  for (let seed = 0; seed < 25; seed++) {
    const [plain, watched] = await page.evaluate(
      (seed) =>
        [false, true].map((isWatched) => {
          const game = kit.randomBattle(seed, { record: true, undo: true }).battle;
          const events = [];
          const faults = new Set();
          if (isWatched) kit.show(game);
          const shadow = document.querySelector('#box > *')?.shadowRoot;
          game.on('event', (event) => {
            if (events.push(JSON.stringify(event)) % 7 || !shadow || events.length > 300) return;
            for (const each of shadow.querySelectorAll('[role=tab]')) {
              each.click();
              // The random rules throw on purpose, and those errors name their rule.
              for (const { textContent } of shadow.querySelectorAll('.error'))
                if (/Cannot read|not a function|not iterable/.test(textContent))
                  faults.add(textContent);
            }
          });
          kit.playAtRandom(game, seed);
          if (isWatched) unmount();
          return [[...faults], events, JSON.stringify([game.save(), game.recording()])];
        }),
      seed,
    );
    expect(watched, `seed ${seed}`).toEqual(plain);
  }
});

test('keeps names and data as text, and shows cycles, Maps and instances', async () => {
  await open(() => {
    const html = '<img src=x onerror="console.error(1)">';
    class Unit {
      hp = 3;
    }
    const state = {
      [html]: html,
      map: new Map([[{ x: 1 }, new Set([2n])]]),
      unit: new Unit(),
      bare: Object.create(null),
      get trap() {
        return console.error('A getter ran.');
      },
    };
    state.self = state;
    const rules = kit.defineRules({ feats: { [html]: { run: (ctx) => ctx.cue(state) } } });
    kit.show(new kit.Battle(rules, { state, actors: [html] })).declare(html, { feat: html });
    battle.runRound();
  });
  for (const name of ['Round', 'Log', 'State']) {
    await tab(name);
    expect(await page.getByRole('tabpanel').innerText()).toContain('<img src=x');
    expect(await page.locator('img').count()).toBe(0);
  }
  const shown = await part('State').innerText();
  for (const each of [
    'Map {{x: 1}: Set [2n]}',
    'Unit {hp: 3}',
    'self: (circular)',
    'trap: (getter)',
  ])
    expect(shown).toContain(each);
});

test('draws a bounded page for 1,000 actors and a long log, and not once an event', async () => {
  await open(() => {
    let listings = 0;
    const rules = kit.defineRules({
      order: kit.byInitiative({ score: (ctx) => ctx.random.int(1, 20) }),
      hooks: { turnEnd: (ctx) => ctx.round === 1 && ctx.actNext(ctx.random.pick(ctx.state)) },
      feats: { wait: { options: () => (listings++, [{}]), run() {} } },
    });
    const actors = Array.from({ length: 1000 }, (_, at) => `unit${at}`);
    kit.show(new kit.Battle(rules, { state: actors, actors, seed: 1, record: true }));
    listings = 0;
    for (let round = 0; round < 20; round++) battle.runRound();
    battle.step();
    if (listings) console.error('It drew while the battle played.');
  });
  for (const name of TABS) {
    await tab(name);
    expect(await page.locator('#panel *').count()).toBeLessThan(2500);
  }
  await tab('Log');
  await text('Events').toContain('the last');
  await click('Show older');
  expect(await part('Events').locator('li').count()).toBe(250);
  await tab('Round');
  await page.getByLabel('Filter by actor or side').fill('unit999');
  await rows('Initiative list').toEqual([expect.stringMatching(/^unit999/)]);
});

test('works by keyboard, and keeps focus, scroll and open nodes across redraws', async () => {
  await open(road, { width: 600, height: 500 });
  await page.locator('#box').evaluate((box) => (box.style.height = '260px'));
  await page.evaluate(() =>
    document.addEventListener('keydown', () => console.error('A key got out.')),
  );
  await page.getByRole('tab', { name: 'Round' }).focus();
  const keys = 'End ArrowLeft ArrowLeft Tab Tab Enter Tab Space';
  for (const key of keys.split(' ')) await page.keyboard.press(key);
  const panel = page.getByRole('tabpanel', { name: 'State' });
  await panel.evaluate((element) => (element.scrollTop = 40));
  await page.evaluate(() => (battle.declare('wolf', { feat: 'march' }), battle.runRound()));
  await text('State').toContain('steps: 3');
  await text('State').toContain('speed: 19');
  expect(await page.locator('button:focus').innerText()).toBe('wolf: 2 keys');
  await tab('Round');
  await tab('State');
  expect(await panel.evaluate((element) => element.scrollTop)).toBe(40);
});

test('keeps its styles in and the page’s out, fits a phone, and unmounts', async () => {
  await open(() => kit.show(kit.squad(1, { record: true })).runRound(), {
    width: 390,
    height: 800,
  });
  const looks = (locator) =>
    locator.evaluate((element) => {
      const { color, font, letterSpacing, textTransform, padding } = getComputedStyle(element);
      return { color, font, letterSpacing, textTransform, padding };
    });
  for (const name of TABS) {
    await tab(name);
    const spill = await page
      .getByRole('tabpanel')
      .evaluate((panel) =>
        [panel, document.documentElement].map((each) => each.scrollWidth - each.clientWidth),
      );
    expect(spill, name).toEqual([0, 0]);
  }
  const inside = await looks(button('Step'));
  await page.evaluate(() => document.body.append(document.createElement('button')));
  const outside = await looks(page.locator('body > button'));
  const style = await page.addStyleTag({
    content:
      '* { color: red !important; letter-spacing: 4px !important; font-size: 40px; padding: 9px }',
  });
  expect(await looks(button('Step'))).toEqual(inside);
  await style.evaluate((element) => element.remove());
  await page.evaluate(() => (unmount(), unmount(), battle.runRound()));
  expect(await looks(page.locator('body > button'))).toEqual(outside);
  expect(await page.locator('#box').innerHTML()).toBe('');
});

test('two inspectors share a battle, and bad arguments are named', async () => {
  const errors = await open(() => {
    const game = kit.road();
    const other = kit.mountInspector(game, document.body);
    kit.show(game).runRound();
    other();
    return [
      [game, null],
      [{}, document.body],
    ].map((given) => {
      try {
        kit.mountInspector(...given);
      } catch (error) {
        return error.message;
      }
    });
  });
  expect(errors).toEqual([expect.stringMatching(/^element /), expect.stringMatching(/^battle /)]);
  await click('whistle', 'Run');
  await text('Turn list').toContain('feats.whistle.run');
});

test('shows resources and refusals, and explains again and endRound', async () => {
  await open(() => {
    const rules = kit.defineRules({
      planning: 'onTurn',
      resources: { mana: { size: 3, refill: 'never' }, bonus: { size: 1, refill: 'turnStart' } },
      stages: [{ name: 'melee', again: (ctx) => ctx.state.bouts < 2 }],
      hooks: { stageEnd: (ctx) => ctx.state.bouts++ },
      feats: {
        bolt: { cost: { mana: 2, bonus: 1 }, run() {} },
        truce: {
          run(ctx) {
            ctx.endRound();
            ctx.offer('imp', [{ feat: 'bolt' }]);
          },
        },
      },
    });
    kit.show(new kit.Battle(rules, { state: { bouts: 0 }, actors: ['mage', 'imp'] })).runRound();
  });
  await click('bolt', 'Run', /Refused actions/);
  await rows('Resources').toEqual([
    'mage mana 1 of 3 bonus 0 of 1',
    'imp mana 3 of 3 bonus 1 of 1',
  ]);
  await text('Requests').toContain(
    'bolt Feat "bolt" takes 2 of "mana", and actor "mage" has 1 left.',
  );
  await click('Commit', 'Run', 'Commit', 'Run', 'truce', 'Run');
  await rows('Turn list').toEqual([
    'mage done melee side mage is up',
    'imp done melee side imp follows side mage',
    'mage open is to end: endRound() by feats.truce.run for mage (#2)',
    'imp will not be played: endRound() by feats.truce.run for mage (#2)',
  ]);
  await tab('Order');
  await rows('Changes of order', 'li').toEqual([
    'Round 1 endRound() by feats.truce.run for mage (#2) Open turns end, and later turns and stages are not played.',
    'Round 1 repeat of stage "melee" by stages.melee.again The stage is played once more.',
  ]);
});
