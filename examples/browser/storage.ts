/** `localStorage`, which may be blocked or full. Other games on the site share it, hence the prefix. */
type Key = 'save' | 'damaged-save' | 'hint-seen';

export function read(key: Key): string | null {
  try {
    return localStorage.getItem(`rescue:${key}`);
  } catch {
    return null;
  }
}

/** Gives whether the text was stored. */
export function write(key: Key, text: string): boolean {
  try {
    localStorage.setItem(`rescue:${key}`, text);
    return true;
  } catch {
    return false;
  }
}

/** The one saved game, which every tab shares. A tab replaces only the save that it last saw. */
export class SaveSlot {
  #seen: string | null = null;

  load(): string | null {
    return (this.#seen = read('save'));
  }

  /** Whether another tab has saved since this one loaded or saved. */
  get isOvertaken(): boolean {
    const stored = read('save');
    return stored !== null && stored !== this.#seen;
  }

  store(text: string): 'stored' | 'overtaken' | 'failed' {
    if (this.isOvertaken) return 'overtaken';
    if (!write('save', text)) return 'failed';
    this.#seen = text;
    return 'stored';
  }
}
