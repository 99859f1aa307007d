// Browsers throw on any use of localStorage when it is blocked or full, and the page has to work without it.

export function readStored(key: string): string | null {
  try {
    return localStorage.getItem(`tension-engine:${key}`);
  } catch {
    return null;
  }
}

/** Returns false when the browser would not keep it. */
export function writeStored(key: string, text: string): boolean {
  try {
    localStorage.setItem(`tension-engine:${key}`, text);
    return true;
  } catch {
    return false;
  }
}
