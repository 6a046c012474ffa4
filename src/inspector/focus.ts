/** The keys that press a button, move between controls or scroll a panel. */
const OWN_KEYS = /^(Enter| |Tab|Escape|Home|End|Arrow.+|Page.+)$/;

const takesText = (element: Element | null) => !!element?.matches('select, [type=text]');

/** Shares the keyboard with the game, and knows where the focus is to go back to. */
export class Focus {
  /** What had the focus before the inspector. */
  private before: Element | null = null;

  constructor(
    private readonly shadow: ShadowRoot,
    onEscape: () => void,
  ) {
    const { host } = shadow;
    host.addEventListener('pointerdown', () => this.remember());
    host.addEventListener('focusin', (event) => {
      const from = (event as FocusEvent).relatedTarget as Element | null;
      // Of another shadow root the event names only the host, and `before` may know better.
      if (from && !(from.shadowRoot && this.before?.isConnected)) this.before = from;
    });
    // Never `keyup`, or a key that was held on the way in would stick.
    for (const type of ['keydown', 'keypress'])
      host.addEventListener(type, (event) => {
        const { key, isComposing, repeat } = event as KeyboardEvent;
        if (takesText(shadow.activeElement) || OWN_KEYS.test(key)) event.stopPropagation();
        if (key === 'Escape' && !isComposing && !repeat) onEscape();
      });
  }

  /** For a panel that is always there: only typing keeps the focus after a click. */
  returnAfterClicks(): void {
    const { shadow } = this;
    let isByPointer = false;
    shadow.host.addEventListener('pointerdown', () => (isByPointer = true));
    shadow.host.addEventListener('keydown', () => (isByPointer = false));
    // A tap moves the focus after its `pointerup`, and a disabled button has no `mouseup`.
    for (const type of ['pointerup', 'mouseup'])
      shadow.addEventListener(type, ({ target }) => {
        if (!takesText(shadow.activeElement) || (target as Element).matches(':disabled'))
          this.giveBack();
      });
    shadow.addEventListener('change', ({ target }) => {
      if (isByPointer && (target as Element).matches('select')) this.giveBack();
    });
  }

  moveIn(): void {
    this.remember();
    this.shadow.ownerDocument.addEventListener('pointerdown', this.onPress, true);
    this.shadow.querySelector<HTMLElement>('[role=tab][aria-selected=true]')!.focus();
  }

  moveOut(): void {
    this.shadow.ownerDocument.removeEventListener('pointerdown', this.onPress, true);
    this.giveBack();
  }

  /** A game's board often takes no focus when it is clicked, and would be left without its keys. */
  private readonly onPress = (event: Event): void => {
    const { activeElement, host } = this.shadow;
    if (activeElement && !event.composedPath().includes(host)) this.giveBack();
  };

  /** Leaves it alone if the user has since put it somewhere else in the page. */
  giveBack(): void {
    const { activeElement, host } = this.shadow;
    const page = host.ownerDocument;
    if (!activeElement && page.activeElement !== page.body) return;
    (activeElement as HTMLElement | null)?.blur();
    (this.before as HTMLElement | null)?.focus({ preventScroll: true });
  }

  private remember(): void {
    if (this.shadow.activeElement) return;
    let focused = this.shadow.ownerDocument.activeElement;
    while (focused?.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
    this.before = focused;
  }
}
