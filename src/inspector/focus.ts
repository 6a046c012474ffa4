/** The keys that press a button, move between controls or scroll a panel. */
const OWN_KEYS = /^(Enter| |Tab|Escape|Home|End|Arrow.+|Page.+)$/;

const takesText = (element: Element | null) => !!element?.matches('select, [type=text]');

/** Shares the keyboard with the game: the inspector has it only for typing, or when it is tabbed into. */
export function shareKeys(shadow: ShadowRoot): void {
  const { host } = shadow;
  /** What had the focus before the inspector. */
  let before: Element | null = null;
  let isByPointer = false;

  function giveBack(): void {
    (shadow.activeElement as HTMLElement | null)?.blur();
    (before as HTMLElement | null)?.focus({ preventScroll: true });
  }

  host.addEventListener('pointerdown', () => {
    isByPointer = true;
    if (shadow.activeElement) return;
    before = host.ownerDocument.activeElement;
    while (before?.shadowRoot?.activeElement) before = before.shadowRoot.activeElement;
  });
  host.addEventListener('focusin', (event) => {
    before = ((event as FocusEvent).relatedTarget as Element | null) ?? before;
  });
  // A tap moves the focus after its `pointerup`, and a disabled button has no `mouseup`.
  for (const type of ['pointerup', 'mouseup'])
    shadow.addEventListener(type, ({ target }) => {
      if (!takesText(shadow.activeElement) || (target as Element).matches(':disabled')) giveBack();
    });
  shadow.addEventListener('change', ({ target }) => {
    if (isByPointer && (target as Element).matches('select')) giveBack();
  });
  // Never `keyup`, or a key that was held on the way in would stick.
  for (const type of ['keydown', 'keypress'])
    host.addEventListener(type, (event) => {
      const { key, isComposing } = event as KeyboardEvent;
      isByPointer = false;
      if (takesText(shadow.activeElement) || OWN_KEYS.test(key)) event.stopPropagation();
      if (key === 'Escape' && !isComposing) giveBack();
    });
}
