import { getBOMEncoding, normalizeEncoding, TextDecoder } from '@exodus/bytes/encoding-browser.js';
import { expectOptions, expectThat } from './errors.js';

/** How a file's bytes are read. */
export interface FileOptions {
  /** Such as `windows-1251` or `shift_jis`. Default: UTF-8. A byte-order mark wins. */
  encoding?: string;
}

const ENCODING_REMEDY = 'Save it as UTF-8, or name its encoding, such as windows-1252.';

/** The bytes of an ArrayBuffer or of any view of one. Undefined for anything else. */
export function bytesOf(input: unknown): Uint8Array | undefined {
  if (ArrayBuffer.isView(input)) return new Uint8Array(input.buffer, input.byteOffset, input.byteLength);
  return input instanceof ArrayBuffer ? new Uint8Array(input) : undefined;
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
  if (!bytes) return input;
  const decoder = new TextDecoder(getBOMEncoding(bytes) ?? encoding, { fatal: true });
  try {
    return decoder.decode(bytes);
  } catch (cause) {
    const problem = `${name}: the file is not ${decoder.encoding.toUpperCase()} text. ${ENCODING_REMEDY}`;
    throw Object.assign(new TypeError(problem, { cause }), { name: 'EncodingError' });
  }
}
