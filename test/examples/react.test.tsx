// @vitest-environment happy-dom
import { act, StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { Battle, defineRules } from 'roundkeeper';
import { openTable } from 'roundkeeper/table';
import { expect, test } from 'vitest';
import { Fight } from '../../examples/react/fight.js';
import { rules } from '../../examples/react/rules.js';

globalThis.IS_REACT_ACT_ENVIRONMENT = true;

const start = (given = rules) =>
  openTable(new Battle(given, { state: { hp: 10 }, actors: ['knight'] }));

async function mount(table) {
  const app = document.createElement('div');
  const root = createRoot(app);
  await act(async () =>
    root.render(
      <StrictMode>
        <Fight table={table} />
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
  const table = start();
  const page = await mount(table);
  await page.strike();
  expect(await page.watch()).toEqual(['swing HP 10', 'hit HP 7']);
  expect(table.battle.state.hp).toBe(7);
});

test('mounting on a battle that was loaded in mid-round skips no cue', async () => {
  const battle = new Battle(rules, { state: { hp: 10 }, actors: ['knight'] });
  battle.runRound();
  battle.declare('knight', { feat: 'strike' });
  battle.step();
  const page = await mount(openTable(Battle.load(rules, battle.save())));
  expect(await page.watch()).toEqual(['swing HP 10', 'hit HP 7']);
});

test('the next mount after an unmount presents from the last input', async () => {
  const table = start();
  const first = await mount(table);
  await first.strike();
  await first.unmount();
  expect(await (await mount(table)).watch()).toEqual(['swing HP 10', 'hit HP 7']);
  expect(table.battle.state.hp).toBe(7);
});

test('the same cue twice gets a new element, so that its animation starts again', async () => {
  const run = (ctx) => ['hit', 'hit'].forEach((cue) => ctx.cue(cue));
  const page = await mount(start(defineRules({ planning: 'onTurn', feats: { strike: { run } } })));
  await page.strike();
  const first = page.line();
  await page.endAnimation();
  expect(page.line()).not.toBe(first);
  expect(await page.watch()).toEqual(['hit HP 10']);
});
