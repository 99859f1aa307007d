import { type MidiData, type MidiEvent, parseMidi } from 'midi-file';
import { toText } from '../../../core/text.js';

/** Forty minutes of a busy band take about half a megabyte. */
const MAX_MIDI_BYTES = 2_000_000;

/** `absoluteTime` is in ticks from the start of the file. */
export type TimedEvent = MidiEvent & { absoluteTime: number };

export interface TimedFile extends MidiData {
  tracks: TimedEvent[][];
}

const CUT_SHORT = 'it is cut short';

/** The parser trusts each length that it reads. A negative one would send it round the same bytes for ever. */
class CheckedBytes extends Uint8Array {
  override slice(start = 0, end = this.length): Uint8Array<ArrayBuffer> {
    if (!(start <= end && end <= this.length)) throw new RangeError(CUT_SHORT);
    return super.slice(start, end);
  }
}

/** The numbers that a damaged file can push out of their range, or leave out. */
function dataOf(event: MidiEvent): number[] {
  if (event.type === 'noteOn' || event.type === 'noteOff') return [event.noteNumber, event.velocity];
  if (event.type === 'controller') return [event.controllerType, event.value];
  if (event.type === 'programChange') return [event.programNumber];
  return event.type === 'pitchBend' ? [Math.abs(event.value) / 128] : [];
}

function parse(bytes: ArrayBuffer): MidiData {
  const file = parseMidi(new CheckedBytes(bytes));
  if (file.tracks.length < file.header.numTracks) throw new RangeError(CUT_SHORT);
  file.tracks.forEach((track, i) => {
    const sound = track.every((event) => event.deltaTime >= 0 && dataOf(event).every((value) => value < 128));
    if (!sound) throw new RangeError(`track ${i + 1} has a value out of range`);
  });
  return file;
}

/** The events of a Standard MIDI File. What it throws reads well after the file's name. */
export function readEvents(bytes: ArrayBuffer): TimedFile {
  if (bytes.byteLength > MAX_MIDI_BYTES)
    throw new RangeError(`too large for a MIDI file: the limit is ${MAX_MIDI_BYTES / 1e6} MB`);
  const start = new TextDecoder().decode(bytes.slice(0, 4));
  // Many servers answer a wrong path with their front page.
  if (start !== 'MThd') throw new TypeError(`not a MIDI file${start[0] === '<' ? ': got HTML' : ''}`);
  let file: MidiData;
  try {
    file = parse(bytes);
  } catch (cause) {
    // The parser throws plain text, with the file's own bytes in it.
    const reason = cause instanceof Error ? cause.message : 'it has an event that cannot be read';
    throw new TypeError(`damaged MIDI file: ${reason}`, { cause });
  }
  if (file.header.format > 1)
    throw new TypeError(`MIDI file of type ${file.header.format}: export it as type 0 or 1`);
  const tracks = file.tracks.map((track) => {
    let ticks = 0;
    return track.map((event) => Object.assign(event, { absoluteTime: (ticks += event.deltaTime) }));
  });
  return { header: file.header, tracks };
}

/** The parser gives a name as one character for each byte. */
export function textOf({ text }: { text: string }): string {
  const bytes = Uint8Array.from(text.replaceAll('\0', ''), (byte) => byte.charCodeAt(0));
  return (toText(bytes, 'MIDI') as string).trim();
}
