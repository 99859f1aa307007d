// Browsers throw on any use of localStorage when it is blocked or full, and the page has to work without it.

const PREFIX = 'tension-engine:';

export function readStored(key: string): string | null {
  try {
    return localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

/** Returns false when the browser would not keep it. */
export function writeStored(key: string, text: string): boolean {
  try {
    localStorage.setItem(PREFIX + key, text);
    return true;
  } catch {
    return false;
  }
}

/** Calls back whenever another tab may have written to the key. */
export function watchStored(key: () => string, listener: () => void): void {
  addEventListener('storage', (event) => event.key === PREFIX + key() && listener());
  // A page that comes back through the Back button got no events while it was away.
  addEventListener('pageshow', listener);
}
