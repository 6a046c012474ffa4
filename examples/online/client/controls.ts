/** How long a button ignores presses once its meaning has changed. */
export const REST_MS = 400;

export const byId = <T extends HTMLElement = HTMLButtonElement>(id: string) =>
  document.getElementById(id) as T;

/** Leaves the same text alone, or a screen reader would repeat it at every tick. */
export function write(id: string, text: string): void {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** Uses `aria-disabled`, because a button that is `disabled` loses the focus. */
export function enable(button: HTMLElement, isEnabled: boolean): void {
  button.setAttribute('aria-disabled', String(!isEnabled));
}

/**
 * Makes one gesture one press. The server answers between the clicks of a double click, so the
 * second would land on another chip, or in the next round. A button of the class `order` stays as it
 * is, so it takes every click, and says why if it can give no order.
 */
export function guardGestures(): void {
  const onClick = (event: MouseEvent) => {
    const button = (event.target as Element).closest('button');
    if (!button || button.classList.contains('order')) return;
    if (event.detail < 2 && button.getAttribute('aria-disabled') !== 'true') return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener('click', onClick, { capture: true });
  addEventListener('keydown', (event) => {
    if (event.repeat && event.key === 'Enter') event.preventDefault();
  });
}
