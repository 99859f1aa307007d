import { type MidiData, type MidiEvent, parseMidi } from 'midi-file';

/** Forty minutes of a busy band take about half a megabyte. */
const MAX_MIDI_BYTES = 2_000_000;

/** `ticks` count from the start of the file. */
export type TimedEvent = MidiEvent & { ticks: number };
export type EventOf<Type extends MidiEvent['type']> = Extract<TimedEvent, { type: Type }>;

export interface TimedFile extends MidiData {
  tracks: TimedEvent[][];
}

const TRACK_COUNT_AT = 10;
const CUT_SHORT = 'it is cut short';

/** The parser trusts each length that it reads. A negative one would send it round the same bytes for ever. */
class CheckedBytes extends Uint8Array {
  override slice(start = 0, end = this.length): Uint8Array<ArrayBuffer> {
    if (!(start <= end && end <= this.length)) throw new RangeError(CUT_SHORT);
    return super.slice(start, end);
  }
}

function tagAt(bytes: Uint8Array, at: number): string {
  return String.fromCharCode(...bytes.subarray(at, at + 4));
}

/** Each chunk with its eight bytes of heading. RIFF counts from the low byte, and pads to an even length. */
function* chunksOf(bytes: Uint8Array, isRiff: boolean): Generator<Uint8Array> {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  for (let at = isRiff ? 12 : 0; at + 8 <= bytes.length;) {
    const size = view.getUint32(at + 4, isRiff);
    yield bytes.subarray(at, at + 8 + size);
    at += 8 + size + (isRiff ? size % 2 : 0);
  }
}

/** The file itself, out of the RIFF wrapper of an `.rmi` if it has one. */
function unwrap(bytes: Uint8Array): { inner: Uint8Array; hasBank: boolean } {
  if (tagAt(bytes, 0) !== 'RIFF' || tagAt(bytes, 8) !== 'RMID') return { inner: bytes, hasBank: false };
  const chunks = new Map<string, Uint8Array>();
  for (const chunk of chunksOf(bytes.subarray(0, 2 * MAX_MIDI_BYTES), true))
    chunks.set(tagAt(chunk, 0), chunk);
  return { inner: chunks.get('data')?.subarray(8) ?? bytes, hasBank: chunks.has('RIFF') };
}

/**
 * The standard has a reader skip chunks that it does not know, and the parser refuses them. It also reads no more tracks
 * than the header counts, which some programs forget to raise.
 */
function knownChunks(bytes: Uint8Array): CheckedBytes {
  const kept = new Uint8Array(Math.max(bytes.length, TRACK_COUNT_AT + 2));
  const view = new DataView(kept.buffer);
  let [length, wholeTracks] = [0, 0];
  for (const chunk of chunksOf(bytes, false)) {
    if (length > 0 && tagAt(chunk, 0) === 'MThd') break;
    if (length > 0 && tagAt(chunk, 0) !== 'MTrk') continue;
    kept.set(chunk, length);
    if (length > 0 && view.getUint32(length + 4) === chunk.length - 8) wholeTracks++;
    length += chunk.length;
  }
  view.setUint16(TRACK_COUNT_AT, Math.max(view.getUint16(TRACK_COUNT_AT), wholeTracks));
  return new CheckedBytes(kept.buffer, 0, length);
}

/** False if a damaged file has pushed one of the event's numbers out of its range, or left it out. */
function isInRange(event: MidiEvent): boolean {
  if (!(event.deltaTime >= 0)) return false;
  if (event.type === 'noteOn' || event.type === 'noteOff')
    return event.noteNumber < 128 && event.velocity < 128;
  if (event.type === 'controller') return event.controllerType < 128 && event.value < 128;
  if (event.type === 'programChange') return event.programNumber < 128;
  return event.type !== 'pitchBend' || Math.abs(event.value) < 128 * 128;
}

function parse(bytes: Uint8Array): MidiData {
  const file = parseMidi(knownChunks(bytes));
  if (file.tracks.length < file.header.numTracks) throw new RangeError(CUT_SHORT);
  const damaged = file.tracks.findIndex((track) => !track.every(isInRange));
  if (damaged >= 0) throw new RangeError(`track ${damaged + 1} has a value out of range`);
  return file;
}

/** The events of a Standard MIDI File. What it throws reads well after the file's name. */
export function readEvents(bytes: ArrayBuffer): TimedFile & { hasBank: boolean } {
  const { inner, hasBank } = unwrap(new Uint8Array(bytes));
  if (inner.length > MAX_MIDI_BYTES)
    throw new RangeError(`too large for a MIDI file: the limit is ${MAX_MIDI_BYTES / 1e6} MB`);
  const start = tagAt(inner, 0);
  // Many servers answer a wrong path with their front page.
  if (start !== 'MThd') throw new TypeError(`not a MIDI file${start[0] === '<' ? ': got HTML' : ''}`);
  let file: MidiData;
  try {
    file = parse(inner);
  } catch (cause) {
    // The parser throws plain text, with the file's own bytes in it.
    const reason = cause instanceof Error ? cause.message : 'it has an event that cannot be read';
    throw new TypeError(`damaged MIDI file: ${reason}`, { cause });
  }
  if (file.header.format > 1)
    throw new TypeError(`MIDI file of type ${file.header.format}: export it as type 0 or 1`);
  const tracks = file.tracks as TimedEvent[][];
  for (const track of tracks) {
    let ticks = 0;
    for (const event of track) event.ticks = ticks += event.deltaTime;
  }
  return { header: file.header, tracks, hasBank };
}

/** The events of one type, in order of time. */
export function eventsOf<Type extends MidiEvent['type']>({ tracks }: TimedFile, type: Type): EventOf<Type>[] {
  return tracks
    .flatMap((track) => track.filter((event): event is EventOf<Type> => event.type === type))
    .sort((a, b) => a.ticks - b.ticks);
}

/**
 * The parser gives a name as one character for each byte. A MIDI file does not say how its text is encoded, and its owner
 * cannot save it otherwise: today's sequencers write UTF-8, and older ones Windows-1252.
 */
export function textOf({ text }: { text: string }): string {
  const bytes = Uint8Array.from(text.replaceAll('\0', ''), (byte) => byte.charCodeAt(0));
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes).trim();
  } catch {
    return new TextDecoder('windows-1252').decode(bytes).trim();
  }
}
