import { Gunzip, gzipSync, strToU8 } from 'fflate';
import { expectThat, messageOf } from '../errors.js';
import { isRecord, readJson } from '../json.js';
import { parseProfile } from '../profile/index.js';
import { expectVersion, validate } from '../schema.js';
import {
  MAX_BYTES,
  MAX_EVENTS,
  MAX_NUMBERS,
  type Recording,
  recordingSchema,
  type InputTrack,
} from './schema.js';
import { migrateScreenRooms } from './screen-rooms.js';
import { bytesOf, type FileOptions, toText } from '../text.js';

/** Small, because a chunk can unpack to a thousand times its size before the limit is checked. */
const CHUNK = 16_384;
const DAMAGED = 'recording: the file is damaged or cut short';

function gunzip(packed: Uint8Array): Uint8Array {
  const chunks: Uint8Array[] = [];
  let size = 0;
  const stream = new Gunzip((chunk) => {
    size += chunk.length;
    chunks.push(chunk);
  });
  try {
    for (let at = 0; at < packed.length && size <= MAX_BYTES; at += CHUNK) {
      stream.push(packed.subarray(at, at + CHUNK), at + CHUNK >= packed.length);
    }
  } catch (cause) {
    throw new SyntaxError(`${DAMAGED} (${messageOf(cause)})`, { cause });
  }
  expectThat(size <= MAX_BYTES, 'recording', `at most ${MAX_BYTES} bytes when unpacked`, size);
  const bytes = new Uint8Array(size);
  chunks.reduce((at, chunk) => (bytes.set(chunk, at), at + chunk.length), 0);
  // fflate ignores a file's checksum, but writes one. Storing the bytes again gives the ending that is due.
  const ending = gzipSync(bytes, { level: 0 }).subarray(-8);
  if (ending.join() !== packed.subarray(-8).join()) throw new SyntaxError(`${DAMAGED} (wrong checksum)`);
  return bytes;
}

/** Whether the input is gzipped bytes. */
export function isPacked(input: unknown): boolean {
  return bytesOf(input)?.subarray(0, 2).join() === '31,139';
}

/** Returns the column's sum. */
function checkColumn(column: unknown[], path: string, kind: 'count' | 'change'): number {
  let sum = 0;
  for (let i = 0; i < column.length; i++) {
    const value = column[i];
    const ok =
      typeof value === 'number' &&
      Math.abs(value) <= 1e15 &&
      (kind === 'change' || (value >= 0 && value % 1 === 0));
    if (ok) sum += value;
    else
      expectThat(
        ok,
        `${path}[${i}]`,
        kind === 'count' ? 'a whole number from 0 to 1e15' : 'a number within 1e15 of 0',
        value,
      );
  }
  return sum;
}

function checkProfile(profile: unknown, path: string): void {
  expectThat(isRecord(profile), `${path}.profile`, 'an object', profile);
  try {
    parseProfile(profile);
  } catch (cause) {
    throw new TypeError(`${path}.${messageOf(cause)}`, { cause });
  }
}

/** Reads a recording from packed bytes, JSON text or an object. Throws an error that names the JSON path. */
export function parseRecording(input: unknown, options?: FileOptions): Recording {
  const bytes = bytesOf(input);
  if (bytes) expectThat(bytes.length <= MAX_BYTES, 'recording', `at most ${MAX_BYTES} bytes`, bytes.length);
  const text = toText(bytes && isPacked(bytes) ? gunzip(bytes) : input, 'recording', options);
  const data = readJson(text, 'recording', MAX_BYTES);
  expectThat(isRecord(data), 'recording', 'an object', data);
  expectVersion(data, 'recording');
  for (const list of ['events', 'tracks', 'moodTracks']) {
    const length = Array.isArray(data[list]) ? data[list].length : 0;
    expectThat(length <= MAX_EVENTS * 2, `recording.${list}`, `at most ${MAX_EVENTS * 2} ${list}`, length);
  }
  const recording = validate(recordingSchema(), data, 'recording');
  const { steps, tracks, moodTracks = [], events } = recording;
  const size = [...tracks, ...moodTracks].reduce(
    (sum, { gaps, changes }) => sum + gaps.length + changes.length,
    steps.length,
  );
  expectThat(size <= MAX_NUMBERS, 'recording', `at most ${MAX_NUMBERS} numbers`, size);

  checkProfile(recording.profile, 'recording');
  checkColumn(steps, 'recording.steps', 'count');
  const checkTrack = ({ gaps, changes }: Pick<InputTrack, 'gaps' | 'changes'>, path: string): void => {
    expectThat(
      changes.length === gaps.length,
      `${path}.changes`,
      `a list of ${gaps.length}, as long as gaps`,
      changes,
    );
    checkColumn(changes, `${path}.changes`, 'change');
    const last = checkColumn(gaps, `${path}.gaps`, 'count');
    expectThat(
      last < steps.length || gaps.length === 0,
      `${path}.gaps`,
      `a sum below the ${steps.length} steps`,
      last,
    );
  };
  tracks.forEach((track, i) => {
    const path = `recording.tracks[${i}]`;
    expectThat(track.input !== 'source' || track.name, `${path}.name`, "the source's name", track.name);
    checkTrack(track, path);
  });
  moodTracks.forEach((track, i) => checkTrack(track, `recording.moodTracks[${i}]`));
  events.forEach((event, i) => {
    const earliest = events[i - 1]?.step ?? 0;
    const inOrder = event.step >= earliest && event.step <= steps.length;
    expectThat(
      inOrder,
      `recording.events[${i}].step`,
      `a step from ${earliest} to ${steps.length}`,
      event.step,
    );
    if (event.type === 'profile') checkProfile(event.profile, `recording.events[${i}]`);
  });
  return migrateScreenRooms(recording);
}

/** A recording as gzipped JSON, to save as `.json.gz`. */
export function packRecording(recording: Recording): Uint8Array<ArrayBuffer> {
  return gzipSync(strToU8(JSON.stringify(parseRecording(recording))), {
    mtime: 0,
  }) as Uint8Array<ArrayBuffer>;
}
