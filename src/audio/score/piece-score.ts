import { expectNoLonger, LONGEST_SONG } from '../assets/decode.js';
import { readHeader } from '../assets/formats/header.js';
import { FileSource, type ReaderOptions } from '../assets/reader.js';
import type { Piece } from './piece.js';
import type { SectionFormat } from './section-kind.js';
import type { ScoreTransition } from './types.js';

/** The file's name without its folders and extension, unless a score would refuse that. */
function sectionName(path: string): string {
  const name = /^(data|blob):/.test(path) ? '' : path.replace(/\.\w+([?#].*)?$/, '').replace(/^.*[/\\]/, '');
  return name === '' || name === '*' || name in Object.prototype ? 'music' : name;
}

/** Downloads a piece, to tell its kind by its bytes. Gives the file, and the score that plays it by a transition. */
export async function fetchPiece(
  { src, arrange, once }: Piece,
  kinds: readonly SectionFormat[],
  options: ReaderOptions,
  signal: AbortSignal,
): Promise<{ atHand: Map<string, Blob>; scoreWith: (rule: ScoreTransition) => unknown }> {
  const paths = src instanceof Blob ? [(src as Partial<File>).name || 'music'] : src;
  const given = src instanceof Blob ? new Map([[paths[0]!, src]]) : undefined;
  const { blob, path } = await new FileSource(options, signal, given).read(
    paths,
    (file, found) => ({ blob: file, path: found }),
    { inspect: (head, size) => expectNoLonger(readHeader(head, size).seconds, LONGEST_SONG) },
  );
  const head = new Uint8Array(await blob.slice(0, 256).arrayBuffer());
  if (/^\s*\{\s*"/.test(new TextDecoder().decode(head)))
    throw new TypeError(`Could not load ${path} (this is JSON: play a score with loadScore)`);
  const field = kinds.find((kind) => kind.recognises?.(head))?.field ?? 'song';
  // The later paths stay, for a browser that cannot decode this one.
  const section = { [field]: paths.slice(paths.indexOf(path)), arrange, once };
  const builtIn = arrange ? {} : { ambient: false, heartbeat: false, riser: false };
  return {
    atHand: new Map([[path, blob]]),
    scoreWith: (rule) => ({
      version: 1,
      sections: { [sectionName(path)]: section },
      transitions: [rule],
      builtIn,
    }),
  };
}
