/** One state of a document. */
export interface Version {
  id: string;
  /** The document's key. */
  document: string;
  /** The version that Undo leads to. */
  parent: string | null;
  /** In milliseconds since 1970. */
  time: number;
  /** What was done, such as `Changed Tempo`. */
  label: string;
  /** Set when it took the place of the whole document, as an import or a reset does. */
  replaces?: true;
  /** The document as JSON. */
  text: string;
}

export const MOST_RECENT_VERSIONS = 200;
export const MOST_OLDER_VERSIONS = 100;
const BREAK_MILLISECONDS = 30 * 60_000;

/** Not `crypto.randomUUID`, which a page on plain http does not have. */
export function newId(): string {
  return crypto.getRandomValues(new BigUint64Array(1))[0]!.toString(36);
}

/**
 * The versions to forget, given all of them with the newest first. Behind the recent ones, only finished work stays:
 * what was replaced as a whole, what came from elsewhere, and the last version before a break.
 */
export function expiredVersions(versions: readonly Version[]): Version[] {
  const replaced = new Set(versions.filter(({ replaces }) => replaces).map(({ parent }) => parent));
  let kept = 0;
  return versions.filter(({ id, parent, time }, i) => {
    if (i < MOST_RECENT_VERSIONS) return false;
    const finished = replaced.has(id) || parent === null || versions[i - 1]!.time - time > BREAK_MILLISECONDS;
    return !finished || ++kept > MOST_OLDER_VERSIONS;
  });
}
