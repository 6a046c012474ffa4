/* global document, location, navigator, Worker */
import { asset, button, element } from './dom.js';
import { Inspection } from './inspection.js';
import { Output } from './output.js';

const FROM_DISK =
  'A page that is opened from the disk cannot run code. Serve the site with "npm run docs:serve", ' +
  'or with any web server, and open the address that it gives. Copy works here.';
const notLoaded = (what) => `The ${what} could not be loaded. Check your connection, and reload.`;

const snippets = new WeakMap();

export function snippetOf(root) {
  if (!snippets.has(root)) snippets.set(root, new Snippet(root));
  return snippets.get(root);
}

const byId = (id) => snippetOf(document.getElementById(id));

/** One block of code on the page, and what its buttons do. */
class Snippet {
  constructor(root) {
    this.root = root;
    this.status = root.querySelector('.snippet-status');
    this.runButton = root.querySelector('[data-action=run], [data-action=stop]');
  }

  get code() {
    return this.editor?.code() ?? this.root.dataset.code;
  }

  /** The blocks that this one continues, and then itself, as the reader has them now. */
  get parts() {
    const { id, dataset } = this.root;
    const earlier = dataset.previous ? byId(dataset.previous).parts : [];
    return [...earlier, { id, code: this.code }];
  }

  get script() {
    const { name, extension } = this.root.dataset;
    return { name, extension, parts: this.parts };
  }

  run() {
    if (location.protocol === 'file:') return this.say(FROM_DISK);
    this.clear();
    const files = this.root.dataset.files?.split(' ') ?? [];
    const program = { main: this.script, files: files.map((id) => byId(id).script) };
    const output = (this.output = new Output(this.root));
    const worker = (this.worker = new Worker(asset('worker.js'), { type: 'module' }));
    worker.onerror = () => this.end(notLoaded('runner'));
    worker.onmessage = ({ data }) => {
      // Messages that were on their way when it was stopped.
      if (worker !== this.worker) return;
      if (data.type === 'print') return output.print(data);
      if (data.type === 'full') return output.cutShort();
      if (data.error) output.fail(data.error);
      this.end(data.error ? 'Failed.' : output.isEmpty ? 'Finished, with no output.' : 'Finished.');
      // Only a program that is known to end may run again outside a worker.
      if (data.battles.length > 0)
        this.inspection = new Inspection(this.root, program, data.battles);
    };
    worker.postMessage(program);
    this.showRunning(true);
    this.say('Running…');
  }

  stop() {
    this.end('Stopped.');
  }

  async edit() {
    if (location.protocol === 'file:') return this.say(FROM_DISK);
    const { root } = this;
    const loaded = await import(asset('editor.js')).catch(() => this.say(notLoaded('editor')));
    if (!loaded || this.editor) return;
    const parent = element('div', { className: 'snippet-editor' });
    root.querySelector('pre').replaceWith(parent);
    const { code, extension } = root.dataset;
    this.editor = loaded.openEditor({ parent, code, extension, run: () => this.run() });
    root.querySelector('[data-action=edit]').replaceWith(button('reset', 'Reset'));
    if (!this.worker) this.say('Ctrl+Enter or ⌘+Enter runs it.');
  }

  reset() {
    this.clear();
    this.editor.replace(this.root.dataset.code);
    this.say('The code is as it was.');
  }

  async copy() {
    const { parts } = this;
    try {
      await navigator.clipboard.writeText(
        parts.map(({ code }) => `${code.trimEnd()}\n`).join('\n'),
      );
      this.say(parts.length > 1 ? 'Copied, with the blocks that it continues.' : 'Copied.');
    } catch {
      this.say('The browser did not allow copying. Select the code, and copy it by hand.');
    }
  }

  inspect() {
    this.inspection.toggle();
  }

  say(text) {
    this.status.textContent = text;
  }

  end(text) {
    this.worker?.terminate();
    this.worker = undefined;
    this.showRunning(false);
    this.say(text);
  }

  clear() {
    this.end('');
    this.output?.remove();
    this.inspection?.remove();
  }

  /** One button does both, so that it keeps the focus. */
  showRunning(isRunning) {
    this.runButton.dataset.action = isRunning ? 'stop' : 'run';
    this.runButton.textContent = isRunning ? 'Stop' : 'Run';
  }
}
