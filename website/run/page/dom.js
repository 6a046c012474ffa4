/* global document */
const script = document.currentScript.src;

/** The address of one of the runner's files, in whatever folder the site is. */
export const asset = (name) => new URL(name, script).href;

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** A button that calls the snippet's method of that name: see main.js. */
export function button(action, label) {
  const made = element('button', { type: 'button' }, label);
  made.dataset.action = action;
  return made;
}
