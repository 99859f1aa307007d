import { expectThat } from '../../core/errors.js';

/** Files that are at hand already, such as those dropped on a page. */
export type ScoreFiles = Iterable<File> | Record<string, Blob>;

export interface FileOptions {
  /** What paths are relative to. Default: the score's URL, or the page's for a score given as an object. */
  baseUrl?: string | URL;
  /** Used in place of the network. A path finds the file whose name and folders match the most of its end. */
  files?: ScoreFiles;
}

interface GivenFile {
  readonly name: string;
  readonly parts: readonly string[];
  readonly blob: Blob;
  /** The path of the score that has been given this file. */
  takenBy?: string;
}

/** A path's parts, from the file's name back. macOS and Windows store accents and slashes in their own ways. */
function partsOf(path: string): string[] {
  return path
    .normalize()
    .split(/[/\\]/)
    .filter((part) => part && part !== '.')
    .reverse();
}

/** Finds a score's paths among the files that the game has given. It refuses to guess between two. */
export class GivenFiles {
  readonly #files: GivenFile[];

  constructor(files: ScoreFiles) {
    expectThat(typeof files === 'object' && files, 'files', 'a list or a table of files', files);
    const entries: [string, Blob][] =
      Symbol.iterator in files
        ? Array.from(new Set(files), (file) => [file?.webkitRelativePath || file?.name, file])
        : Object.entries(files);
    this.#files = entries.map(([name, blob]) => {
      expectThat(typeof name === 'string', 'files', 'a list of Files, or a table of Blobs by name', blob);
      return { name, parts: partsOf(name), blob };
    });
  }

  find(path: string): Blob {
    const wanted = partsOf(path);
    // More matching parts come first, and then fewer that do not match.
    const rank = ({ parts }: GivenFile): number => {
      let same = 0;
      while (same < wanted.length && parts[same] === wanted[same]) same++;
      return same && same + 1 / (2 + parts.length - same);
    };
    const best = this.#files.reduce((most, file) => Math.max(most, rank(file)), 0);
    if (best === 0) throw new Error('not among the files given');
    const [file, ...others] = this.#files.filter((each) => rank(each) === best) as [
      GivenFile,
      ...GivenFile[],
    ];
    const advice = 'Give them by path, as in { "calm/bass.wav": file }';
    if (others.some(({ blob }) => blob !== file.blob)) {
      throw new Error(`${others.length + 1} of the files given are named ${wanted[0]}. ${advice}`);
    }
    if (partsOf((file.takenBy ??= path)).join('/') !== wanted.join('/')) {
      throw new Error(
        `${file.takenBy} has the same name, and only ${file.name} was given for both. ${advice}`,
      );
    }
    expectThat(typeof file.blob?.arrayBuffer === 'function', 'files', 'a File or a Blob', file.blob);
    return file.blob;
  }
}
