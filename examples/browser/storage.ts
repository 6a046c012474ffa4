/** `localStorage`, which may be blocked or full. */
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
