import { format, inspect } from 'node-inspect-extracted';

/** More than this would only slow the page. */
const MOST_LINES = 1000;
const MOST_CHARACTERS = 100_000;

/** Only V8 puts the message in a stack, and any stack here names modules that the reader cannot see. */
function withoutStack() {
  return Object.create(Object.getPrototypeOf(this), {
    ...Object.getOwnPropertyDescriptors(this),
    name: { value: this.name },
    message: { value: this.message },
    stack: { value: `${this.name}: ${this.message}` },
    [inspect.custom]: { value: undefined },
  });
}

/** Makes the console format as Node's does, and `send` the text while `isShown()`, up to a limit. */
export function captureConsole(send, isShown) {
  let [lines, characters, isFull] = [MOST_LINES, MOST_CHARACTERS, false];

  function print(values, isWarning) {
    if (isFull || !isShown()) return;
    const whole = `${format(...values)}\n`;
    const kept =
      whole
        .slice(0, characters)
        .match(/[^\n]*\n|[^\n]+/g)
        ?.slice(0, lines) ?? [];
    const text = kept.join('');
    lines -= kept.length;
    characters -= text.length;
    if (text) send({ type: 'print', text: text.endsWith('\n') ? text : `${text}\n`, isWarning });
    isFull = text !== whole;
    if (isFull) send({ type: 'full' });
  }

  Error.prototype[inspect.custom] = withoutStack;
  const log = (...values) => print(values, false);
  const warn = (...values) => print(values, true);
  Object.assign(console, {
    log,
    info: log,
    debug: log,
    group: log,
    table: (value) => log(value),
    dir: (value, options) => log(inspect(value, options)),
    warn,
    error: warn,
    trace: warn,
    assert: (isTrue, ...values) =>
      isTrue
        ? undefined
        : warn(values.length ? `Assertion failed: ${format(...values)}` : 'Assertion failed'),
  });
}
