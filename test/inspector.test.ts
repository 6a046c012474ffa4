import { Window } from 'happy-dom';
import { Battle, defineRules } from 'roundkeeper';
import { mountInspector } from 'roundkeeper/inspector';
import { expect, test } from 'vitest';

// The rest of the inspector is tested in a browser.
test('a mounted inspector does not keep Node running', () => {
  const { body } = new Window().document;
  const rules = defineRules({ feats: { wait: { run() {} } } });
  const timers = () => process.getActiveResourcesInfo().filter((kind) => kind === 'Timeout');
  const before = timers();
  const unmount = mountInspector(new Battle(rules, { state: {}, actors: ['imp'] }), body);
  expect(timers()).toEqual(before);
  unmount();
});
