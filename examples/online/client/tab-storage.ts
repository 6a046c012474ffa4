// Kept for each tab, so that a reload resumes a match and a second tab is a second player.
// A browser may block storage. Play then goes on, but not across a reload.

export function recall<T>(key: string): T | null {
  try {
    return JSON.parse(sessionStorage.getItem(key) ?? 'null') as T | null;
  } catch {
    return null;
  }
}

/** Gives whether it was kept. `null` forgets it. */
export function keep(key: string, value: unknown): boolean {
  try {
    sessionStorage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
