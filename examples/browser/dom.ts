export const byId = <T extends HTMLElement = HTMLButtonElement>(id: string): T =>
  document.getElementById(id) as T;

/** Strings become text nodes, so a name from a level file can never be markup. */
export function el<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  className = '',
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

export function showError(message: string): void {
  byId('error-text').textContent = message;
  byId('error').hidden = false;
}

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);
