// A song in memory. Web Audio's 32-bit samples would take twice the room.
import type { Seconds } from '../../core/math.js';
import type { DecodedFile } from '../assets/types.js';
import type { SongSamples } from '../score/song-types.js';
import { channelsOf } from '../worker/channels.js';
import type { Steps } from '../worker/slices.js';

export interface Recording {
  readonly sampleRate: number;
  /** One or two. */
  readonly channels: readonly Int16Array[];
  /** What a stored 1 is worth. */
  readonly scale: number;
}

/** The samples that are worked through between two pauses. */
const SLICE = 65536;
/** Below this is silence: -60 dB. */
const SILENCE = 0.001;

/** Calls `work` on one stretch of samples after another. */
export function* bySlices(length: number, work: (from: number, to: number) => void): Steps<void> {
  for (let from = 0; from < length; from += SLICE) {
    work(from, Math.min(length, from + SLICE));
    yield;
  }
}

function peakOf(data: Float32Array, from: number, to: number): number {
  let peak = 0;
  for (let i = from; i < to; i++) if (Math.abs(data[i]!) > peak) peak = Math.abs(data[i]!);
  return peak;
}

function quantise(data: Float32Array, into: Int16Array, from: number, to: number, gain: number): void {
  // Adding half the range makes truncation round, and is several times faster than Math.round.
  for (let i = from; i < to; i++) into[i] = ((data[i]! * gain + 32768.5) | 0) - 32768;
}

/** Surround sound is mixed down by the rules of Web Audio. */
function* toStereo(channels: readonly Float32Array[]): Steps<readonly Float32Array[]> {
  if (channels.length !== 4 && channels.length !== 6) return channels.slice(0, 2);
  const sides = [0, 1].map(() => new Float32Array(channels[0]!.length));
  for (const [side, into] of sides.entries()) {
    const [front, centre, rear] = [channels[side]!, channels[2]!, channels.at(side - 2)!];
    yield* bySlices(into.length, (from, to) => {
      for (let i = from; i < to; i++)
        into[i] =
          channels.length === 4
            ? (front[i]! + rear[i]!) / 2
            : front[i]! + Math.SQRT1_2 * (centre[i]! + rear[i]!);
    });
  }
  return sides;
}

export function* toRecording({ sampleRate, channels: all }: SongSamples): Steps<Recording> {
  const channels = yield* toStereo(all);
  // A decoded MP3 may go past 1, and a quiet song should keep its detail.
  let peak = SILENCE;
  for (const data of channels)
    yield* bySlices(data.length, (from, to) => (peak = Math.max(peak, peakOf(data, from, to))));
  const scale = peak / 32767;
  const packed = channels.map((data) => new Int16Array(data.length));
  for (const [side, data] of channels.entries())
    yield* bySlices(data.length, (from, to) => quantise(data, packed[side]!, from, to, 1 / scale));
  return { sampleRate, channels: packed, scale };
}

/** Without the encoder's padding. */
export function recordingOf({ buffer, padding, duration }: DecodedFile): Steps<Recording> {
  const { sampleRate } = buffer;
  const [from, length] = [Math.round(padding * sampleRate), Math.round(duration * sampleRate)];
  return toRecording({
    sampleRate,
    channels: channelsOf(buffer).map((data) => data.subarray(from, from + length)),
  });
}

export function durationOf({ channels, sampleRate }: Recording): Seconds {
  return channels[0]!.length / sampleRate;
}

/** How long it is silent at one end. */
export function silenceAt(side: 'start' | 'end', { channels, sampleRate, scale }: Recording): Seconds {
  const { length } = channels[0]!;
  const isSilent = (i: number): boolean => channels.every((data) => Math.abs(data[i]!) * scale < SILENCE);
  let count = 0;
  while (count < length && isSilent(side === 'start' ? count : length - 1 - count)) count++;
  return count / sampleRate;
}
