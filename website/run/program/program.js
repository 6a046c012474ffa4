/* global Blob, PACKAGES */
import { fileFor, readScript, stripTypes } from '../syntax.js';
import { applyEdits, guardLoops, HOOKS, noteBattles } from './instrument.js';

/** A place that makes battles in a loop offers only this many. */
const MOST_PER_SITE = 20;

/** A fault that is found before the program runs. */
class Fault extends Error {
  constructor(text, place) {
    super(text);
    this.place = place;
  }
}

/**
 * A reader's program, made into modules that the browser runs. It is a `main` script and the `files`
 * that it may import. A script has `parts`, which are blocks of the page, each with `id` and `code`.
 */
export class Program {
  /** The script behind each module's address. */
  #scripts = new Map();
  #modules = new Map();
  #sites = [];
  #seen = new WeakSet();

  /**
   * `base` is the address of the runner's folder. `onOwnPart` is told when the earlier parts have run,
   * `onBattle` of each battle that is made, and `onLoop`, if given, of each pass of a loop.
   */
  constructor({ main, files }, { base, onOwnPart, onBattle, onLoop }) {
    Object.assign(this, { main, files, base, onBattle, onLoop });
    globalThis[HOOKS] = {
      ownPart: () => onOwnPart?.(),
      made: (site, value) => (this.#note(site, value), value),
      loop: onLoop,
    };
    // The reader's own line may lie far below the library's.
    Error.stackTraceLimit = 100;
  }

  /** Fetches all that the program imports. Gives a function that runs it. */
  async load() {
    const address = await this.#moduleOf(this.main, []);
    return () => import(address);
  }

  importPackage(name) {
    return import(this.#addressOf(name));
  }

  /** An error's `text`, and its `place` in the reader's code if it has one. */
  explain(error, format = String) {
    if (error instanceof Fault) return { text: error.message, place: error.place };
    const chain = [error];
    while (chain.at(-1)?.cause !== undefined && chain.length < 5) chain.push(chain.at(-1).cause);
    const textOf = (each) =>
      each instanceof Error ? `${each.name}: ${each.message}` : `Uncaught ${format(each)}`;
    const places = chain.map((each) => this.#placeIn(String(each?.stack)));
    return { text: chain.map(textOf).join('\nCaused by '), place: places.findLast(Boolean) };
  }

  #placeIn(stack) {
    for (const [, address, line] of stack.matchAll(/(blob:\S+?):(\d+):\d+\)?$/gm))
      if (this.#scripts.has(address)) return placeOf(this.#scripts.get(address), Number(line));
  }

  #addressOf(name) {
    return new URL(`packages/${name}.js`, this.base).href;
  }

  #note(index, value) {
    const battle = [value, value?.battle].find((each) => each?.[Symbol.toStringTag] === 'Battle');
    const site = this.#sites[index];
    if (!battle || this.#seen.has(battle) || site.count === MOST_PER_SITE) return;
    this.#seen.add(battle);
    this.onBattle(battle, { site: index, nth: ++site.count, name: site.name, place: site.place });
  }

  async #moduleOf(script, importers) {
    if (this.#modules.has(script)) return this.#modules.get(script);
    const { text, tree, imports } = read(script, script === this.main);
    const siteOf = (line, name) =>
      this.#sites.push({ name, place: placeOf(script, line), count: 0 }) - 1;
    const edits = [...noteBattles(tree, siteOf), ...(this.onLoop ? guardLoops(tree) : [])];
    for (const node of imports) {
      const address = await this.#resolve(node, script, [...importers, script]);
      edits.push({ start: node.source.start, end: node.source.end, text: JSON.stringify(address) });
    }
    const blob = new Blob([applyEdits(text, edits)], { type: 'text/javascript' });
    const address = URL.createObjectURL(blob);
    this.#scripts.set(address, script);
    this.#modules.set(script, address);
    return address;
  }

  async #resolve({ source, specifiers = [] }, script, importers) {
    const fail = (text, node = source) => {
      throw new Fault(text, placeOf(script, node.loc.start.line));
    };
    const name = source.value;
    const names = this.files.map((each) => each.name);
    const file = this.files[names.indexOf(fileFor(name, script.name, names))];
    if (importers.includes(file))
      fail(`Files that import each other, as '${name}' does, cannot run here.`);
    if (file) return this.#moduleOf(file, importers);
    if (!PACKAGES.includes(name))
      fail(`'${name}' cannot be imported here. These can: ${[...names, ...PACKAGES].join(', ')}.`);

    const exported = await this.importPackage(name).catch(() =>
      fail(`'${name}' could not be loaded. Check your connection, and run it again.`),
    );
    for (const node of specifiers) {
      const wanted = node.type === 'ImportDefaultSpecifier' ? 'default' : node.imported?.name;
      if (wanted && !(wanted in exported)) fail(`'${name}' has no export named '${wanted}'.`, node);
    }
    return this.#addressOf(name);
  }
}

/** Joins a script's parts, with one line between each and the next, and reads them. */
function read(script, isMain) {
  const { parts, extension } = script;
  const attempt = (where, work) => {
    try {
      return work();
    } catch (error) {
      const text = `SyntaxError: ${error.message.replace(/ \(\d+:\d+\)$/, '')}`;
      throw new Fault(text, error.loc && placeOf(where, error.loc.line));
    }
  };
  // Each alone first, or a bracket that one leaves open would be blamed on the next.
  for (const part of parts)
    attempt({ ...script, parts: [part] }, () => stripTypes(part.code.trimEnd(), extension));
  const between = (at) => (isMain && at === parts.length - 1 ? `;${HOOKS}.ownPart();` : '');
  const code = parts.map(({ code }, at) => (at ? `\n${between(at)}\n` : '') + code).join('');
  return attempt(script, () => readScript(code, extension));
}

/** Finds a line of a joined script in the block that the reader sees. */
function placeOf({ name, parts }, line) {
  for (const { id, code } of parts) {
    const lines = code.split('\n');
    if (line <= lines.length)
      return { id, name, line, text: lines[line - 1]?.trim().slice(0, 200) };
    line -= lines.length + 1;
  }
}
