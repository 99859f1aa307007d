import type { Beats } from '../../transport/types.js';
import type { FileTrack } from '../sequence.js';
import { Channel, CONTROLLER, isOfParameter } from './channel.js';
import { textOf, type TimedEvent } from './events.js';
import { Keyboard } from './keyboard.js';
import { readSystemMessage, type SystemMessage } from './system-exclusive.js';

const MAX_TRACKS = 256;
/** Tracks that share a channel each get a copy of its controllers. */
const MAX_SHARED_MESSAGES = 1_000_000;

type Message =
  | TimedEvent
  | { readonly type: 'system'; readonly ticks: number; readonly message: SystemMessage };

/** What one track of the file sends on one channel. */
interface Stream {
  readonly port: number;
  readonly channel: number;
  readonly name: string;
  readonly endTicks: number;
  readonly events: TimedEvent[];
  /** Those that are not notes. */
  readonly controls: TimedEvent[];
  hasNotes: boolean;
}

export type ChannelTrack = Omit<FileTrack, 'number' | 'name' | 'programName'> & { readonly tuning: number };

function portOf(events: TimedEvent[]): number {
  return events.find((event) => event.type === 'portPrefix')?.port ?? 0;
}

function splitByChannel(events: TimedEvent[]): Stream[] {
  const title = events.find((event) => event.type === 'trackName');
  const track = {
    name: title ? textOf(title) : '',
    port: portOf(events),
    endTicks: events.at(-1)?.ticks ?? 0,
  };
  const streams: Stream[] = [];
  for (const event of events) {
    if (!('channel' in event) || event.type === 'channelPrefix') continue;
    const { channel } = event;
    const stream = (streams[channel] ??= { ...track, channel, events: [], controls: [], hasNotes: false });
    stream.events.push(event);
    if (event.type === 'noteOn') stream.hasNotes = true;
    else if (event.type !== 'noteOff') stream.controls.push(event);
  }
  return streams.filter(Boolean);
}

/** Messages of one kind set one thing. */
function kindOf(event: TimedEvent): string | number {
  if (event.type !== 'controller') return event.type;
  const controller = event.controllerType;
  if (controller === CONTROLLER.bank || controller === CONTROLLER.bankFine) return 'bank';
  return isOfParameter(controller) ? 'parameter' : controller;
}

/**
 * Controllers belong to the channel, so a piano's two staves share one pedal. But some sequencers put every track on
 * channel 1, each with its own settings, so a track takes from another that plays only the kinds that it lacks.
 */
function sharedWith(own: Stream, others: readonly Stream[]): TimedEvent[] {
  const ownKinds = new Set(own.controls.map(kindOf));
  return others.flatMap(({ controls, hasNotes }) =>
    hasNotes ? controls.filter((event) => !ownKinds.has(kindOf(event))) : controls,
  );
}

/** At one tick a reset comes first, and a change of instrument comes before the notes that it was meant for. */
function rankOf(event: Message): number {
  if (event.type === 'system') return 0;
  return event.type === 'programChange' || kindOf(event) === 'bank' ? 1 : 2;
}

function unmatchedKeys({ events }: Stream): Set<number> {
  const open = new Int32Array(128);
  for (const event of events)
    if (event.type === 'noteOn' || event.type === 'noteOff')
      open[event.noteNumber]! += event.type === 'noteOn' ? 1 : -1;
  return new Set([...open.keys()].filter((key) => open[key]! > 0));
}

function systemMessages(tracks: TimedEvent[][]): (Message & { type: 'system'; port: number })[] {
  return tracks.flatMap((events) => {
    const port = portOf(events);
    return events.flatMap((event) => {
      const message = event.type === 'sysEx' && readSystemMessage(event.data);
      return message ? [{ type: 'system' as const, ticks: event.ticks, message, port }] : [];
    });
  });
}

function send(event: Message, beat: Beats, channel: Channel, keyboard: Keyboard, ignored: Set<string>): void {
  if (event.type === 'noteOn') channel.noteOn(event.noteNumber, event.velocity, beat);
  else if (event.type === 'noteOff') keyboard.release(event.noteNumber, beat);
  else if (event.type === 'controller') channel.setController(event.controllerType, event.value, beat);
  else if (event.type === 'pitchBend') channel.setWheel(event.value / 8192, beat);
  else if (event.type === 'programChange') channel.setProgram(event.programNumber);
  else if (event.type === 'system') channel.system(event.message, beat);
  else if ('amount' in event && event.amount >= 32) ignored.add('aftertouch');
}

/**
 * One track for each channel of each track of the file that has notes, and two where a channel turns from melody to
 * drums. `ignored` gathers what would be heard, and is not played.
 */
export function readTracks(
  tracks: TimedEvent[][],
  ticksPerBeat: number,
  ignored: Set<string>,
): ChannelTrack[] {
  const streams = tracks.flatMap(splitByChannel);
  const playing = streams.filter((stream) => stream.hasNotes);
  if (playing.length === 0) throw new TypeError('the MIDI file has no notes');
  if (playing.length > MAX_TRACKS) throw new RangeError(`too many tracks: the limit is ${MAX_TRACKS}`);
  const system = systemMessages(tracks);
  const fileEnd = streams.reduce((last, { endTicks }) => Math.max(last, endTicks), 0) / ticksPerBeat;
  let sharedCount = 0;

  return playing.flatMap((own) => {
    const others = streams.filter((it) => it !== own && it.port === own.port && it.channel === own.channel);
    sharedCount += others.reduce((count, { controls }) => count + controls.length, system.length);
    if (sharedCount > MAX_SHARED_MESSAGES) throw new RangeError('too many controller changes');
    const ofSystem = system.filter(
      ({ port, message }) =>
        message.channel === undefined || (message.channel === own.channel && port === own.port),
    );
    // The sort is stable, so at one tick the track's own settings come last.
    const messages = [...ofSystem, ...sharedWith(own, others), ...own.events].sort(
      (a, b) => a.ticks - b.ticks || rankOf(a) - rankOf(b),
    );
    const keyboard = new Keyboard(unmatchedKeys(own));
    const channel = new Channel(own.channel, keyboard, ignored);
    for (const event of messages) send(event, event.ticks / ticksPerBeat, channel, keyboard, ignored);
    keyboard.releaseAll(own.endTicks / ticksPerBeat);
    keyboard.silence(fileEnd);
    return [channel.melody, channel.drums]
      .filter((notes) => notes.length > 0)
      .map((notes) => ({
        ...channel.controls,
        writtenName: own.name,
        isDrums: notes === channel.drums,
        tuning: channel.tuning,
        notes,
      }));
  });
}
