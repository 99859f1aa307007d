import { expectThat } from '../../core/errors.js';

/** Files that are at hand already, such as those dropped on a page. */
export type ScoreFiles = Iterable<File> | Record<string, Blob>;

export interface FileOptions {
  /** What paths are relative to. Default: the score's URL, or the page's for a score given as an object. */
  baseUrl?: string | URL;
  /** Used in place of the network. A path finds the file of that name, or else of its last part. */
  files?: ScoreFiles;
}

export type ReadFile = (
  path: string,
  signal: AbortSignal,
  onProgress?: (share: number) => void,
) => Promise<ArrayBuffer>;

export async function download(url: URL, signal: AbortSignal): Promise<Response> {
  const response = await fetch(url, { signal });
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  return response;
}

export function fileReader({ files, baseUrl = '' }: FileOptions): ReadFile {
  expectThat(files === undefined || typeof files === 'object', 'files', 'a list or a table of files', files);
  const given =
    files &&
    new Map(
      Symbol.iterator in files ? Array.from(files, (file) => [file.name, file]) : Object.entries(files),
    );
  const base = new URL(baseUrl, document.baseURI);
  return async (path, signal, onProgress) => {
    if (given) {
      const file = given.get(path) ?? given.get(path.replace(/^.*[/\\]/, ''));
      if (!file) throw new Error('not among the files given');
      return file.arrayBuffer();
    }
    const response = await download(new URL(path, base), signal);
    const size = Number(response.headers.get('content-length')) || Infinity;
    let received = 0;
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, out) {
        onProgress?.(Math.min(1, (received += chunk.length) / size));
        out.enqueue(chunk);
      },
    });
    return new Response(response.body?.pipeThrough(counter)).arrayBuffer();
  };
}
