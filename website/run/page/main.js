// The only script of the runner that every page loads. The rest comes on first use.
/* global document */
import { snippetOf } from './snippet.js';

document.addEventListener('click', ({ target }) => {
  const button = target.closest('.snippet [data-action]');
  if (button) snippetOf(button.closest('.snippet'))[button.dataset.action]();
});
