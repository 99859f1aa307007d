import { type RenderOptions, type RenderScript, renderAudio, type Score } from 'tension-engine/audio';
import type { Sound } from './analysis.js';

/** A mono WAV of 32-bit floats, which can go beyond full scale. */
export function wav(seconds: number, sample: (time: number) => number, sampleRate = 48000): Blob {
  const data = Float32Array.from({ length: Math.round(seconds * sampleRate) }, (_, i) =>
    sample(i / sampleRate),
  );
  const words = (...values: number[]) => new Uint32Array(values);
  const format = words(16, 3 + (1 << 16), sampleRate, sampleRate * 4, 4 + (32 << 16));
  return new Blob([
    'RIFF',
    words(36 + data.byteLength),
    'WAVEfmt ',
    format,
    'data',
    words(data.byteLength),
    data,
  ]);
}

export const sine =
  (hz: number, amplitude = 0.2) =>
  (time: number) =>
    amplitude * Math.sin(2 * Math.PI * hz * time);

/** The amplitude of one frequency around a time. Frequencies should be multiples of 100 Hz. */
export function amplitudeAt(sound: Sound, hz: number, time: number, seconds = 0.02): number {
  const data = sound.getChannelData(0);
  const count = Math.round(seconds * sound.sampleRate);
  const from = Math.round(time * sound.sampleRate - count / 2);
  let [re, im] = [0, 0];
  for (let i = 0; i < count; i++) {
    const phase = (2 * Math.PI * hz * i) / sound.sampleRate;
    re += data[from + i]! * Math.cos(phase);
    im += data[from + i]! * Math.sin(phase);
  }
  return (2 * Math.hypot(re, im)) / count;
}

let hann = new Float32Array();

/** The amplitude of any frequency around a time, through a Hann window. */
export function strengthAt(sound: Sound, hz: number, time: number, seconds: number): number {
  const data = sound.getChannelData(0);
  const count = Math.round(seconds * sound.sampleRate);
  const from = Math.round(time * sound.sampleRate - count / 2);
  if (hann.length !== count)
    hann = Float32Array.from({ length: count }, (_, i) => Math.sin((Math.PI * i) / count) ** 2);
  // Goertzel's recurrence.
  const turn = 2 * Math.cos((2 * Math.PI * hz) / sound.sampleRate);
  let last = 0;
  let before = 0;
  for (let i = 0; i < count; i++) {
    const next = (data[from + i] ?? 0) * hann[i]! + turn * last - before;
    before = last;
    last = next;
  }
  return (4 * Math.sqrt(Math.max(0, last ** 2 + before ** 2 - turn * last * before))) / count;
}

/** The largest step in the waveform that a steady sine of this frequency does not explain. */
export function worstKink(sound: Sound, hz: number): number {
  const data = sound.getChannelData(0);
  const turn = 2 * Math.cos((2 * Math.PI * hz) / sound.sampleRate);
  let worst = 0;
  for (let i = 2; i < data.length; i++)
    worst = Math.max(worst, Math.abs(data[i]! - turn * data[i - 1]! + data[i - 2]!));
  return worst;
}

export const ALONE = { ambient: false, heartbeat: false };
export const INSTANT = { glide: { rise: 0, fall: 0 } };

/** Renders recorded music with nothing built in beside it. */
export function renderStems(
  score: Omit<Score, 'version'>,
  files: Record<string, Blob> | undefined,
  script: RenderScript,
  options: RenderOptions = {},
): Promise<AudioBuffer> {
  return renderAudio(script, {
    score: { version: 1, builtIn: ALONE, ...score },
    files,
    profile: INSTANT,
    ...options,
  });
}

/** An `onUpdate` that does each thing once, at its time. */
export function timeline(...moves: [number, (bus) => unknown][]): RenderScript['onUpdate'] {
  return (bus, time) => {
    while (moves[0] && moves[0][0] <= time + 1e-9) moves.shift()![1](bus);
  };
}
