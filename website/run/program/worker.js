// Runs one program. It sends 'print' and 'full' as it goes, and 'end' once.
/* global self */
import { inspect } from 'node-inspect-extracted';
import { captureConsole } from './console.js';
import { trackHandles } from './handles.js';
import { Program } from './program.js';

const LOOK_MS = 20;
/** A rejection is reported a task late, so one quiet look is not enough. */
const LOOKS_TO_END = 2;
/** The browser may still be at work on something that has no handle, such as a digest. */
const LOOKS_TO_GIVE_UP = 50;
const NEVER_SETTLES = 'The program awaits a promise that nothing is left to settle.';

const send = self.postMessage.bind(self);
const repeat = self.setInterval.bind(self);

async function run({ data }) {
  const battles = [];
  let isShown = data.main.parts.length === 1;
  const program = new Program(data, {
    base: import.meta.url,
    onOwnPart: () => (isShown = true),
    onBattle: (_, description) => battles.push(description),
  });
  const end = (error) => send({ type: 'end', error, battles });
  const fail = (error) => end(program.explain(error, inspect));
  // As in Node, either ends the program.
  self.addEventListener('error', (event) => (event.preventDefault(), fail(event.error)));
  self.addEventListener(
    'unhandledrejection',
    (event) => (event.preventDefault(), fail(event.reason)),
  );
  captureConsole(send, () => isShown);
  const handles = trackHandles();

  try {
    const start = await program.load();
    let [looks, isSettled] = [0, false];
    repeat(() => {
      looks = handles.size > 0 ? 0 : looks + 1;
      if (isSettled && looks >= LOOKS_TO_END) end();
      else if (looks >= LOOKS_TO_GIVE_UP) end({ text: NEVER_SETTLES });
    }, LOOK_MS);
    await start();
    [looks, isSettled] = [0, true];
  } catch (error) {
    fail(error);
  }
}

self.addEventListener('message', run, { once: true });
