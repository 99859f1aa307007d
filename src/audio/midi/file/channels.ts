import { clamp } from '../../../core/math.js';
import type { Beats } from '../../transport/types.js';
import { countLeading, latest, type Note, type Point, type Track } from '../song.js';
import { textOf, type TimedEvent } from './events.js';

const MAX_TRACKS = 256;
/** Tracks that share a channel each get a copy of its controllers. */
const MAX_CHANGES = 1_000_000;
const DRUM_CHANNEL = 9;
/** General MIDI 2 puts drums on any channel by selecting this bank. */
const DRUM_BANK = 120;
const DEFAULT_VOLUME = 100;

const CONTROLLERS: Record<number, Control> = {
  0: 'bank',
  6: 'parameter',
  7: 'volume',
  10: 'pan',
  11: 'expression',
  64: 'pedal',
  98: 'parameter',
  99: 'parameter',
  100: 'parameter',
  101: 'parameter',
};

type Control = 'program' | 'bank' | 'volume' | 'expression' | 'pan' | 'pedal' | 'bend' | 'parameter';
type Change = Point & { readonly controller?: number };
type KeyEvent = Extract<TimedEvent, { type: 'noteOn' | 'noteOff' }>;

/** What one track of the file sends on one channel. */
interface Channel {
  readonly port: number;
  readonly channel: number;
  readonly name: string;
  readonly end: Beats;
  readonly keys: KeyEvent[];
  readonly controls: Partial<Record<Control, Change[]>>;
}

export type ChannelTrack = Omit<Track, 'number' | 'name' | 'programName'>;

function splitByChannel(events: TimedEvent[], beatOf: (ticks: number) => Beats): Channel[] {
  const title = events.find((event) => event.type === 'trackName');
  const name = title ? textOf(title) : '';
  const port = events.find((event) => event.type === 'portPrefix')?.port ?? 0;
  const end = beatOf(events.at(-1)?.absoluteTime ?? 0);
  const channels: Channel[] = [];
  for (const event of events) {
    if (!('channel' in event)) continue;
    const { channel } = event;
    const { keys, controls } = (channels[channel] ??= { port, channel, name, end, keys: [], controls: {} });
    const change = (control: Control | undefined, value: number, controller?: number): void => {
      if (control) (controls[control] ??= []).push({ beat: beatOf(event.absoluteTime), value, controller });
    };
    if (event.type === 'noteOn' || event.type === 'noteOff') keys.push(event);
    else if (event.type === 'programChange') change('program', event.programNumber);
    else if (event.type === 'pitchBend') change('bend', event.value / 8192);
    else if (event.type === 'controller')
      change(CONTROLLERS[event.controllerType], event.value, event.controllerType);
  }
  return channels.filter(Boolean);
}

function hasNotes({ keys }: Channel): boolean {
  return keys.some((event) => event.type === 'noteOn');
}

/** Where each note starts and ends, in order of starting. */
function pairKeys({ keys, end }: Channel, beatOf: (ticks: number) => Beats): (KeyEvent & { end: Beats })[] {
  const unmatched = new Int32Array(128);
  for (const { type, noteNumber } of keys) unmatched[noteNumber]! += type === 'noteOn' ? 1 : -1;
  const notes: (KeyEvent & { end: Beats })[] = [];
  const byKey = Array.from(unmatched, () => ({ struck: [] as typeof notes, ended: 0 }));
  for (const event of keys) {
    const key = byKey[event.noteNumber]!;
    if (event.type === 'noteOn') {
      const note = Object.assign(event, { end });
      notes.push(note);
      key.struck.push(note);
      continue;
    }
    // A note-off ends the oldest note. Where the file has too few of them, it ends every note struck before it.
    const endsAll = unmatched[event.noteNumber]! > 0;
    for (let note = key.struck[key.ended]; note; note = key.struck[key.ended]) {
      note.end = beatOf(event.absoluteTime);
      const next = key.struck[++key.ended];
      if (!endsAll || next?.absoluteTime === event.absoluteTime) break;
    }
  }
  // A note that is never ended lasts until its key is struck again.
  for (const { struck, ended } of byKey)
    for (let i = ended; i < struck.length - 1; i++) struck[i]!.end = beatOf(struck[i + 1]!.absoluteTime);
  return notes;
}

/** Joins two controllers into one, which changes whenever either does. */
function combine(
  [a, aDefault]: [Point[], number],
  [b, bDefault]: [Point[], number],
  join: (a: number, b: number) => number,
): Point[] {
  const beats = [...new Set([...a, ...b].map((point) => point.beat))].sort((x, y) => x - y);
  return beats
    .map((beat) => ({
      beat,
      value: join(latest(a, beat)?.value ?? aDefault, latest(b, beat)?.value ?? bDefault),
    }))
    .filter((point, i, all) => point.value !== all[i - 1]?.value);
}

/** Registered parameter 0 is the range of the pitch wheel, in semitones. */
function bendRanges(parameters: Change[]): Point[] {
  let [coarse, fine] = [127, 127];
  return parameters.filter(({ controller, value }) => {
    if (controller === 101) coarse = value;
    else if (controller === 100) fine = value;
    else if (controller !== 6) coarse = fine = 127;
    return controller === 6 && coarse === 0 && fine === 0;
  });
}

/** Lets the pedal hold each note until it is lifted, or until the same key is struck again. */
function sustain(notes: Omit<Note, 'held'>[], pedal: Point[], songEnd: Beats): Note[] {
  const lifts = pedal.filter((point) => point.value < 64);
  const struckAgain = new Map<number, Beats>();
  const held = notes.toReversed().map(({ beat, length, pitch, velocity, program }) => {
    const end = beat + length;
    // A pedal that goes down just as the key comes up does not catch it.
    const isDown = (pedal[countLeading(pedal, (point) => point.beat < end) - 1]?.value ?? 0) >= 64;
    const lift = isDown ? (lifts[countLeading(lifts, (point) => point.beat < end)]?.beat ?? songEnd) : end;
    const until = Math.min(lift, struckAgain.get(pitch) ?? Infinity);
    struckAgain.set(pitch, beat);
    return { beat, length, held: until > end ? until - beat : length, pitch, velocity, program };
  });
  return held.reverse();
}

/** One track for each channel of each track of the file that has notes. */
export function readChannels(tracks: TimedEvent[][], beatOf: (ticks: number) => Beats): ChannelTrack[] {
  const channels = tracks.flatMap((events) => splitByChannel(events, beatOf));
  const playing = new Set(channels.filter(hasNotes));
  if (playing.size === 0) throw new TypeError('the MIDI file has no notes');
  if (playing.size > MAX_TRACKS) throw new RangeError(`too many tracks: the limit is ${MAX_TRACKS}`);
  const songEnd = channels.reduce((last, { end }) => Math.max(last, end), 0);
  let changeCount = 0;

  return [...playing].map((own) => {
    const others = channels.filter((it) => it !== own && it.port === own.port && it.channel === own.channel);
    // Controllers belong to the channel, so a piano's two staves share one pedal. But some sequencers put every
    // track on channel 1, each with its own settings, so a track's own come first.
    const control = (kind: Control): Change[] => {
      const senders = own.controls[kind] ? others.filter((it) => !playing.has(it)) : others;
      const changes = [...senders, own].flatMap((it) => it.controls[kind] ?? []);
      if ((changeCount += changes.length) > MAX_CHANGES) throw new RangeError('too many controller changes');
      return changes.sort((a, b) => a.beat - b.beat);
    };
    const programs = control('program');
    const notes = pairKeys(own, beatOf).map(({ absoluteTime, end, noteNumber, velocity }) => {
      const beat = beatOf(absoluteTime);
      const program = latest(programs, beat)?.value ?? 0;
      return { beat, length: end - beat, pitch: noteNumber, velocity: velocity / 127, program };
    });
    const bank = latest(control('bank'), notes[0]!.beat)?.value ?? 0;
    return {
      writtenName: own.name,
      bank,
      isDrums: own.channel === DRUM_CHANNEL || bank === DRUM_BANK,
      notes: sustain(notes, control('pedal'), songEnd),
      // General MIDI squares both.
      volume: combine(
        [control('volume'), DEFAULT_VOLUME],
        [control('expression'), 127],
        (volume, expression) => ((volume / DEFAULT_VOLUME) * (expression / 127)) ** 2,
      ),
      pan: control('pan').map(({ beat, value }) => ({ beat, value: clamp((value - 64) / 63, -1, 1) })),
      bend: combine(
        [control('bend'), 0],
        [bendRanges(control('parameter')), 2],
        (wheel, range) => wheel * range,
      ),
    };
  });
}
