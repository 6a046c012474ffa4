// @vitest-environment happy-dom
import { act, StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { Battle, defineRules } from 'roundkeeper';
import { expect, test } from 'vitest';
import { Fight } from '../../examples/react/fight.js';
import { rules } from '../../examples/react/rules.js';

globalThis.IS_REACT_ACT_ENVIRONMENT = true;

const start = (given = rules) => new Battle(given, { state: { hp: 10 }, actors: ['knight'] });

async function mount(battle) {
  const app = document.createElement('div');
  const root = createRoot(app);
  await act(async () =>
    root.render(
      <StrictMode>
        <Fight battle={battle} />
      </StrictMode>,
    ),
  );
  const line = () => app.querySelector('p');
  const endAnimation = () =>
    act(async () => line().dispatchEvent(new Event('animationend', { bubbles: true })));
  return {
    line,
    endAnimation,
    strike: () => act(async () => app.querySelector('button').click()),
    unmount: () => act(async () => root.unmount()),
    /** Ends each animation in turn, and gives what was on screen during each. */
    async watch() {
      const seen = [];
      while (line().className && seen.length < 10) {
        seen.push(`${line().className} ${line().textContent}`);
        await endAnimation();
      }
      return seen;
    },
  };
}

test('a click shows each cue with the state as it then is', async () => {
  const battle = start();
  const page = await mount(battle);
  await page.strike();
  expect(await page.watch()).toEqual(['swing HP 10', 'hit HP 7']);
  expect(battle.phase).toBe('idle');
});

test('mounting on a battle that was loaded in mid-round skips no cue', async () => {
  const battle = start();
  battle.declare('knight', { feat: 'strike' });
  battle.step();
  const page = await mount(Battle.load(rules, battle.save()));
  expect(await page.watch()).toEqual(['swing HP 10', 'hit HP 7']);
});

test('an unmount pauses the round, and the next mount goes on with the next cue', async () => {
  const battle = start();
  const first = await mount(battle);
  await first.strike();
  await first.unmount();
  expect(battle.state.hp).toBe(10);
  expect(await (await mount(battle)).watch()).toEqual(['hit HP 7']);
  expect(battle.phase).toBe('idle');
});

test('the same cue twice gets a new element, so that its animation starts again', async () => {
  const run = (ctx) => ['hit', 'hit'].forEach((cue) => ctx.cue(cue));
  const page = await mount(start(defineRules({ feats: { strike: { run } } })));
  await page.strike();
  const first = page.line();
  await page.endAnimation();
  expect(page.line()).not.toBe(first);
  expect(await page.watch()).toEqual(['hit HP 10']);
});
