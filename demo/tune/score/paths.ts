// Which file a path of the score means, and which path a file gets.
import type { Draft } from '../../state/score-draft.js';

/** Windows writes paths with backslashes and ignores case, and a Mac stores accents apart from their letters. */
function partsOf(path: string): string[] {
  return path.normalize().toLowerCase().split(/[/\\]/).reverse();
}

/** The one path that ends most like the wanted one. Undefined if no name matches, or two match equally well. */
function closestPath(wanted: string, paths: readonly string[]): string | undefined {
  const parts = partsOf(wanted);
  const shared = paths.map((path) => {
    const differs = partsOf(path).findIndex((part, i) => part !== parts[i]);
    const same = differs < 0 ? partsOf(path).length : differs;
    // Of two that end alike, the one with nothing left over fits better.
    return same > 0 && differs < 0 ? same + 0.5 : same;
  });
  const best = Math.max(0, ...shared);
  return best > 0 && shared.indexOf(best) === shared.lastIndexOf(best)
    ? paths[shared.indexOf(best)]
    : undefined;
}

/**
 * Finds a file for each of the wanted paths. A file that fits one path better than another goes to that one only, so
 * `fight/drums.ogg` never stands in for `boss/drums.ogg`.
 */
export function matchPaths(
  wanted: readonly string[],
  paths: readonly string[],
): [wanted: string, found: string][] {
  const distinct = [...new Set(wanted)];
  return distinct.flatMap((path): [string, string][] => {
    const found = paths.includes(path) ? path : closestPath(path, paths);
    return found !== undefined && (found === path || closestPath(found, distinct) === path)
      ? [[path, found]]
      : [];
  });
}

export function unusedName(name: string, taken: readonly string[]): string {
  let free = name;
  for (let n = 2; taken.includes(free); n++) free = `${name} ${n}`;
  return free;
}

/**
 * The folder for files that are added on purpose, with its slash. They keep their names, and never take the place of
 * others. So if one of the names is taken they get a folder, as they must have on the disk too.
 */
export function freeFolder(added: readonly File[], files: Draft['files'], wanted: string): string {
  const isTaken = (folder: string): boolean =>
    added.some(({ name, size, lastModified }) => {
      const other = Object.hasOwn(files, folder + name) && files[folder + name]!;
      return other && !other.id.endsWith(`:${size}:${lastModified}`);
    });
  const name = wanted.replace(/[/\\:*?"<>|]|^\.+/g, '_');
  let folder = '';
  for (let n = 1; isTaken(folder); n++) folder = n > 1 ? `${name} ${n}/` : `${name}/`;
  return folder;
}
