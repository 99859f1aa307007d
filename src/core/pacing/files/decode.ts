import { expectThat, messageOf } from '../../errors.js';
import { readJson } from '../../json.js';

/** A plan of the most rooms, as indented JSON, is about half of this. */
export const MAX_FILE_SIZE = 16_000_000;

/** Windows-1252 from 0x80 to 0x9F. Some Node releases decode that label as Latin-1, which lacks these. */
const WINDOWS_1252 = '€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ';

const EXPORT_CSV = 'is a workbook, which cannot be read. Export the sheet as CSV.';
/** How files that are not text begin, byte by byte. */
const SIGNATURES: readonly [start: string, verdict: string][] = [
  ['PK\x03\x04', EXPORT_CSV],
  ['\xd0\xcf\x11\xe0', EXPORT_CSV],
  ['\x1f\x8b', 'is compressed, as a recording is. Unpack it first.'],
  ['%PDF-', 'is a PDF, which cannot be read. Export the sheet as CSV.'],
  ['\xff\xfe\0\0', 'is in UTF-32. Save it as UTF-8.'],
];

/** The bytes of an ArrayBuffer or of any view of one. Undefined for anything else. */
export function bytesOf(input: unknown): Uint8Array | undefined {
  if (input instanceof ArrayBuffer) return new Uint8Array(input);
  return ArrayBuffer.isView(input)
    ? new Uint8Array(input.buffer, input.byteOffset, input.byteLength)
    : undefined;
}

/** With no byte-order mark, UTF-16 shows in the zero half of each Latin letter. */
function utf16Of(bytes: Uint8Array): string | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  const head = bytes.subarray(0, 400);
  const zerosAt = (parity: number): number =>
    head.filter((byte, at) => byte === 0 && at % 2 === parity).length;
  if (zerosAt(1) > head.length / 4) return 'utf-16le';
  return zerosAt(0) > head.length / 4 ? 'utf-16be' : undefined;
}

function decode(bytes: Uint8Array): string {
  const utf16 = utf16Of(bytes);
  if (utf16) return new TextDecoder(utf16).decode(bytes);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    // A byte-order mark settles it: the file is UTF-8 with a damaged letter.
    if (bytes[0] === 0xef && bytes[1] === 0xbb) return new TextDecoder().decode(bytes);
    const latin = new TextDecoder('windows-1252').decode(bytes);
    return latin.replace(/[\x80-\x9f]/g, (char) => WINDOWS_1252[char.charCodeAt(0) - 0x80]!);
  }
}

function rowAt(text: string, position: number): number {
  let row = 1;
  for (let at = text.indexOf('\n'); at >= 0 && at < position; at = text.indexOf('\n', at + 1)) row++;
  return row;
}

/** Blanks the code fence around text that was copied from a chat or a wiki, and keeps the row numbers. */
function unfence(text: string): string {
  const body = text.trimEnd();
  if (!/^\s*```/.test(body) || !body.endsWith('```')) return text;
  return body.slice(0, -3).replace(/```.*/, '');
}

/** Turns a file's bytes or text into plain text, and passes anything else through. */
export function readText(input: unknown, name: string, maxSize = MAX_FILE_SIZE): unknown {
  const file = typeof input === 'string' ? input : bytesOf(input);
  if (file === undefined) return input;
  expectThat(file.length <= maxSize, name, `a file of at most ${maxSize} bytes`, file.length);
  const head = typeof file === 'string' ? file : String.fromCharCode(...file.subarray(0, 8));
  const verdict = SIGNATURES.find(([start]) => head.startsWith(start))?.[1];
  if (verdict) throw new TypeError(`${name}: the file ${verdict}`);
  const text = (typeof file === 'string' ? file : decode(file)).replace(/^\ufeff+/, '');
  if (text.includes('\0')) {
    const advice =
      typeof file === 'string'
        ? "Pass the file's bytes, so that its encoding can be found"
        : 'Export the sheet as CSV';
    throw new TypeError(
      `${name}: the file is not plain text, from row ${rowAt(text, text.indexOf('\0'))}. ${advice}.`,
    );
  }
  if (/^\s*<(\?xml|!doctype|html|table)/i.test(text.slice(0, 200)))
    throw new TypeError(`${name}: the file ${EXPORT_CSV}`);
  if (!/\S/.test(text)) throw new TypeError(`${name}: the file is empty`);
  // Old Windows tools end a file with Ctrl+Z.
  return unfence(text.endsWith('\x1a') ? text.slice(0, -1) : text);
}

/** A title such as `[Act 1]` starts with a bracket too, so a list must also go on like JSON. */
export function looksLikeJson(text: string): boolean {
  // Comments are not JSON either, but the error should say that, and not that a header is missing.
  const start = text.slice(0, 10_000).replace(/^\s*(\/\/.*\s*)+/, '');
  return /^\s*(\{|\[\s*([[\]{"\d]|$))/.test(start);
}

/** As `readJson`, with the row of a syntax error where the engine gives its position. */
export function parseJson(input: unknown, name: string, maxSize = MAX_FILE_SIZE): unknown {
  try {
    return readJson(input, name, maxSize);
  } catch (cause) {
    const position = /at position (\d+)/.exec(messageOf(cause))?.[1];
    if (typeof input !== 'string' || position === undefined) throw cause;
    const row = rowAt(input, input.search(/\S/) + Number(position));
    throw new SyntaxError(messageOf(cause).replace(`${name}:`, `${name}: row ${row}:`), { cause });
  }
}
