import { readFileSync, rmSync } from 'node:fs';
import type { Project } from '../../scripts/godot-project.mjs';

export const RATE = 44100;
export const FPS = 60;

/** Plays calls such as `[2, 'cue', 'boss']` in Godot, and returns the left channel of its mix, with the signals. */
export async function record(project: Project, calls: unknown[][], options = {}) {
  project.write('movie/.gdignore', '');
  const screen = { width: 64, height: 64, fps: FPS, movie: 'movie/mix.png' };
  const { output, errors } = await project.run('music', { ...options, fps: FPS, calls }, screen);
  const wav = readFileSync(project.path('movie/mix.wav'));
  rmSync(project.path('movie'), { recursive: true });
  const bytes = wav.readUInt16LE(34) / 8;
  const mix = Float32Array.from(
    { length: Math.floor((wav.length - 44) / bytes / 2) },
    (_, i) => wav.readIntLE(44 + 2 * bytes * i, bytes) / 2 ** (8 * bytes - 1),
  );
  const timesOf = (name: string): number[] => output.filter((each) => each.name === name).map(({ time }) => time);
  return { mix, errors, beats: timesOf('beat'), bars: timesOf('bar'), landings: timesOf('anticipation_landed') };
}

export function slice(sound: Float32Array, from: number, seconds: number): Float32Array {
  return sound.subarray(Math.round(from * RATE), Math.round(from * RATE) + Math.round(seconds * RATE));
}

export function rms(sound: Float32Array): number {
  return Math.sqrt(sound.reduce((sum, sample) => sum + sample * sample, 0) / sound.length);
}

/** The change from sample to sample, which is mostly the treble. */
export function steps(sound: Float32Array): Float32Array {
  return sound.subarray(1).map((sample, i) => sample - sound[i]!);
}

/** Where a sound is in the mix, within `reach` seconds of a time: how late, how alike (to 1) and at what gain. */
export function find(mix: Float32Array, sound: Float32Array, time: number, reach = 0.04) {
  const energy = rms(sound) ** 2 * sound.length;
  const expected = Math.round(time * RATE);
  let best = { late: 0, alike: 0, gain: 0 };
  for (let at = Math.max(0, expected - Math.round(reach * RATE)); at <= expected + reach * RATE; at++) {
    let [product, own] = [0, 1e-12];
    for (let i = 0; i < sound.length; i++) {
      product += mix[at + i]! * sound[i]!;
      own += mix[at + i]! ** 2;
    }
    const alike = product / Math.sqrt(energy * own);
    if (alike > best.alike) best = { late: (at - expected) / RATE, alike, gain: product / energy };
  }
  return best;
}
