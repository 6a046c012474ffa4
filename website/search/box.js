// Runs in the browser, and fills TypeDoc's search dialog. TypeDoc opens it and moves through it.
/* global document, window */
import { finderOf } from './finder.js';

const { base } = document.documentElement.dataset;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const loadFinder = () =>
  new Promise((onload, onerror) => {
    const src = `${base}assets/search-entries.js`;
    document.head.append(element('script', { src, onload, onerror }));
  }).then(() => finderOf(window.searchEntries));

function resultOf({ url, parent, title, api, excerpt }, index) {
  const words = excerpt.flatMap(({ text, marked }) => [
    marked ? element('mark', {}, text) : text,
    ' ',
  ]);
  const kind = api ? 'API' : url.startsWith('examples/') ? 'Example' : 'Guide';
  const link = element(
    'a',
    { href: base + url, tabIndex: -1 },
    element('span', { className: 'place' }, [kind, parent].filter(Boolean).join(' · ')),
    element('b', {}, title),
    element('span', { className: 'excerpt' }, ...words),
  );
  return element('li', { id: `result-${index}`, role: 'option', ariaSelected: 'false' }, link);
}

function start() {
  const [dialog, input, results, status] = ['', '-input', '-results', '-status'].map((part) =>
    document.getElementById(`tsd-search${part}`),
  );
  const say = (text) => status.replaceChildren(...(text ? [element('div', {}, text)] : []));
  let loading;

  async function update() {
    try {
      const find = await (loading ??= loadFinder());
      const typed = input.value.trim();
      results.replaceChildren(...find(typed).map(resultOf));
      input.setAttribute('aria-activedescendant', '');
      say(typed && !results.firstChild ? `Nothing was found for "${typed}".` : '');
    } catch (error) {
      loading = undefined;
      say('The search could not be loaded.');
      throw error;
    }
  }

  input.addEventListener('focus', update, { once: true });
  input.addEventListener('input', update);
  input.addEventListener('keydown', ({ key }) => {
    const picked = input.getAttribute('aria-activedescendant');
    if (key === 'Enter' && !picked) results.querySelector('a')?.click();
  });
  // A result on the present page loads nothing, so the dialog would stay over it.
  results.addEventListener('click', () => dialog.dispatchEvent(new window.Event('cancel')));
}

if (document.readyState === 'loading') document.addEventListener('DOMContentLoaded', start);
else start();
