import { legacyHookDecode, normalizeEncoding, TextDecoder } from '@exodus/bytes/encoding-browser.js';
import { expectOptions, expectThat } from './errors.js';

/** How a file's bytes are read. */
export interface FileOptions {
  /** Such as `windows-1251` or `shift_jis`. Default: UTF-8, UTF-16 or Windows-1252. A byte-order mark wins. */
  encoding?: string;
}

/** The bytes of an ArrayBuffer or of any view of one. Undefined for anything else. */
export function bytesOf(input: unknown): Uint8Array | undefined {
  if (ArrayBuffer.isView(input)) return new Uint8Array(input.buffer, input.byteOffset, input.byteLength);
  return input instanceof ArrayBuffer ? new Uint8Array(input) : undefined;
}

/** Stored files in these encodings must keep opening, and no detector small enough for a game finds them all. */
function defaultEncoding(bytes: Uint8Array): string {
  const head = bytes.subarray(0, 400);
  const isZeroHalf = (half: number): boolean =>
    head.filter((byte, at) => byte === 0 && at % 2 === half).length > head.length / 4;
  if (isZeroHalf(0) || isZeroHalf(1)) return isZeroHalf(1) ? 'utf-16le' : 'utf-16be';
  try {
    new TextDecoder('utf-8', { fatal: true }).decode(bytes);
    return 'utf-8';
  } catch {
    return 'windows-1252';
  }
}

/** Turns bytes into text, for every reader. Text and parsed JSON pass through. */
export function toText(input: unknown, name: string, options: FileOptions = {}): unknown {
  // `files.map(parsePlan)` passes an index here.
  if (typeof options !== 'number') expectOptions(options, name, ['encoding']);
  const { encoding } = options;
  const isKnown = encoding === undefined || (normalizeEncoding(encoding) ?? 'replacement') !== 'replacement';
  expectThat(
    isKnown,
    `${name}: options.encoding`,
    'a name such as utf-8, windows-1251 or shift_jis',
    encoding,
  );
  const kind = /^\[object (Blob|File|Response|Promise)]$/.exec(Object.prototype.toString.call(input))?.[1];
  const fix = kind === 'Promise' ? 'Await it first.' : `Pass await ${kind?.toLowerCase()}.arrayBuffer().`;
  if (kind) throw new TypeError(`${name}: expected bytes, text or parsed JSON, received a ${kind}. ${fix}`);
  const bytes = bytesOf(input);
  return bytes ? legacyHookDecode(bytes, encoding ?? defaultEncoding(bytes)) : input;
}
