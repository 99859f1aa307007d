import { expectThat, messageOf } from '../../errors.js';
import { readJson } from '../../json.js';
import { bytesOf, type FileOptions, toText } from '../../text.js';

/** A plan of the most rooms, as indented JSON, is about half of this. */
export const MAX_FILE_SIZE = 16_000_000;

/** How files that are not plain text begin. */
const SIGNATURES: readonly [start: RegExp, verdict: string][] = [
  [
    /^(PK\p{Cc}{2}(?<!\s)|ÐÏ\p{Cc}à|\s*<(\?xml|!doctype|html|table))/iu,
    'is a workbook. Export the sheet as CSV.',
  ],
  [/^\p{Cc}\x8b/u, 'is compressed, as a recording is. Unpack it first.'],
  [/^%PDF-/, 'is a PDF. Export the sheet as CSV.'],
  [/^\s*$/, 'is empty'],
];

/** The plain text of a file that came as bytes or text. Parsed JSON passes through. */
export function readContents(input: unknown, name: string, options: FileOptions, maxSize: number): unknown {
  const size = (typeof input === 'string' ? input : bytesOf(input))?.length ?? 0;
  expectThat(size <= maxSize, name, `a file of at most ${maxSize} bytes`, size);
  const refuseOtherKinds = (start: string): void => {
    const verdict = SIGNATURES.find(([signature]) => signature.test(start))?.[1];
    if (verdict) throw new TypeError(`${name}: the file ${verdict}`);
  };
  // Before decoding, which would only say that a workbook is not text.
  const bytes = bytesOf(input);
  if (bytes) refuseOtherKinds(`${String.fromCharCode(...bytes.subarray(0, 8))}.`);
  const text = toText(input, name, options);
  if (typeof text !== 'string') return text;
  refuseOtherKinds(text);
  if (text.includes('\0')) {
    const fix =
      text === input
        ? "Pass the file's bytes, and not its text"
        : 'Save it as CSV in UTF-8, or name its encoding, such as utf-16le';
    throw new TypeError(`${name}: row ${rowAt(text, text.indexOf('\0'))} is not plain text. ${fix}.`);
  }
  // Old Windows tools end a file with Ctrl+Z. Text that was copied from a chat or a wiki has a code fence.
  const body = text.replace(/^\ufeff+/, '').slice(0, text.endsWith('\x1a') ? -1 : undefined);
  return /^\s*```/.test(body) ? body.replace(/^[ \t]*```.*/gm, '') : body;
}

function rowAt(text: string, position: number): number {
  return text.slice(0, position).split('\n').length;
}

/** False for JSON. A title such as `[Act 1]` starts with a bracket too, so a list must also go on like JSON. */
export function isTableText(contents: unknown): contents is string {
  // Comments are not JSON either, but the error should say that, and not that a header is missing.
  const start = typeof contents === 'string' && contents.slice(0, 10_000).replace(/^\s*(\/\/.*\s*)+/, '');
  return start !== false && !/^\s*(\{|\[\s*([[\]{"\d]|$))/.test(start);
}

/** As `readJson`, with the row of a syntax error where the engine gives its position. */
export function parseJson(input: unknown, name: string): unknown {
  try {
    return readJson(input, name, Infinity);
  } catch (cause) {
    const position = /at position (\d+)/.exec(messageOf(cause))?.[1];
    if (typeof input !== 'string' || position === undefined) throw cause;
    const row = rowAt(input, input.search(/\S/) + Number(position));
    throw new SyntaxError(messageOf(cause).replace(`${name}:`, `${name}: row ${row}:`), { cause });
  }
}
