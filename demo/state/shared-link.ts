import { gzipSync, Gunzip, strToU8 } from 'fflate';
import { diffProfile, parseProfile, type Profile } from 'tension-engine';

// A link carries what differs from the defaults as JSON, gzipped, in URL-safe base64.

/** A profile with every mapping redrawn takes about a tenth of this. */
export const MOST_LINK_CHARACTERS = 16_000;
const MOST_JSON_BYTES = 256_000;
const CHUNK_BYTES = 256;
const DAMAGED = 'link: it is cut short or damaged. Ask for it again, or for the exported profile.';

function tooLong(length: number): RangeError {
  return new RangeError(
    `link: expected at most ${MOST_LINK_CHARACTERS} characters, received ${length}. Export the profile as a file instead.`,
  );
}

function tooLarge(): RangeError {
  return new RangeError(
    `link: expected a profile of at most ${MOST_JSON_BYTES} bytes. Export it as a file instead.`,
  );
}

export function encodeLink(profile: Profile): string {
  const json = strToU8(JSON.stringify({ ...diffProfile(profile), version: 1 }));
  if (json.length > MOST_JSON_BYTES) throw tooLarge();
  const binary = Array.from(gzipSync(json, { level: 9, mtime: 0 }), (byte) => String.fromCharCode(byte));
  const code = btoa(binary.join('')).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  if (code.length > MOST_LINK_CHARACTERS) throw tooLong(code.length);
  return code;
}

/** Unpacks a little at a time, so that a small link that swells to megabytes is stopped early. */
function unpack(bytes: Uint8Array): Uint8Array {
  const json = new Uint8Array(MOST_JSON_BYTES);
  let size = 0;
  const stream = new Gunzip((chunk) => {
    if (size + chunk.length <= json.length) json.set(chunk, size);
    size += chunk.length;
  });
  for (let at = 0; at < bytes.length && size <= json.length; at += CHUNK_BYTES) {
    try {
      stream.push(bytes.subarray(at, at + CHUNK_BYTES), at + CHUNK_BYTES >= bytes.length);
    } catch {
      throw new TypeError(DAMAGED);
    }
  }
  if (size > json.length) throw tooLarge();
  return json.subarray(0, size);
}

/** Throws one line that says what is wrong: with the link itself, or where in the profile inside it. */
export function decodeLink(code: string): Profile {
  if (code.length > MOST_LINK_CHARACTERS) throw tooLong(code.length);
  if (!/^[\w-]{27,}$/.test(code) || code.length % 4 === 1) throw new TypeError(DAMAGED);
  const binary = atob(code.replaceAll('-', '+').replaceAll('_', '/'));
  const bytes = Uint8Array.from(binary, (character) => character.charCodeAt(0));
  const json = unpack(bytes);
  // The unpacker ignores gzip's checksum and length, so one mistyped character could change a number unnoticed.
  const trailer = gzipSync(json, { level: 0 }).subarray(-8);
  if (trailer.some((byte, i) => byte !== bytes[bytes.length - 8 + i])) throw new TypeError(DAMAGED);
  return parseProfile(new TextDecoder().decode(json));
}
