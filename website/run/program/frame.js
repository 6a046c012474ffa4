// Runs a program again in a frame of the page, with the inspector on one of its battles.
/* global document, performance, setTimeout, window */
import { Program } from './program.js';

const LONGEST_MS = 5000;

let busySince;

/**
 * The program has ended once in a worker. But its dice may fall otherwise now, and the inspector's
 * controls can reach rules that it never ran.
 */
function onLoop() {
  if (busySince === undefined) {
    busySince = performance.now();
    setTimeout(() => (busySince = undefined));
  } else if (performance.now() - busySince > LONGEST_MS) {
    throw new Error(`A loop held the page for ${LONGEST_MS / 1000} seconds, and was stopped.`);
  }
}

window.inspect = async ({ program: given, battle: wanted, onOpen, onClose, fail }) => {
  let mountInspector, isMounted;
  // As soon as the battle exists, so that the log has all of its events.
  function onBattle(battle, { site, nth }) {
    if (site !== wanted.site || nth !== wanted.nth) return;
    isMounted = true;
    document.body.replaceChildren();
    mountInspector(battle, document.body, { closable: true, onClose });
    onOpen?.();
  }
  const program = new Program(given, { base: import.meta.url, onBattle, onLoop });
  const report = (event, error) => (event.preventDefault(), fail(program.explain(error)));
  window.addEventListener('error', (event) => report(event, event.error));
  window.addEventListener('unhandledrejection', (event) => report(event, event.reason));
  // The page shows the output already.
  for (const method of Object.keys(console)) console[method] = () => {};

  try {
    ({ mountInspector } = await program.importPackage('roundkeeper/inspector'));
    const start = await program.load();
    await start();
    if (!isMounted) document.body.append('The program has not made this battle yet.');
  } catch (error) {
    fail(program.explain(error));
  }
};
