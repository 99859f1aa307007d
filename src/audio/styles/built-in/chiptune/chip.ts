// A console's sound chip, driven as a tracker drives it: each list has a value for every sixtieth of a second.
import { cents, type Model, type ModelNote, topHz } from '../../patches/model.js';

/** What changes from frame to frame. A list stays on its last value. */
export interface Macros {
  /** 0 to 15. Default 15. */
  volume?: readonly number[];
  /** Semitones above the note. */
  pitch?: readonly number[];
  /** Semitones above the note, round and round. */
  trill?: readonly number[];
  /** In cents. It sets in after a quarter of a second. */
  vibrato?: number;
}

/** One cycle, as the chip holds it: a few steps. */
type Wave = readonly number[];

const FRAME_RATE = 60;
const VIBRATO_HZ = 6;
const TABLE = 1024;
/** A step of volume takes about this long, in seconds. On the real chip it clicks. */
const SLEW = 0.0012;

const at = (list: readonly number[], frame: number): number => list[Math.min(frame, list.length - 1)]!;

/** A fall from one volume to another, with so many frames on each step. */
export function fall(from: number, to: number, frames: number): number[] {
  return Array.from({ length: Math.ceil((from - to) * frames) + 1 }, (_, i) =>
    Math.max(to, from - Math.floor(i / frames)),
  );
}

/** Plays `next`, which is given each sample's frame and its pitch in cycles a sample. */
function* play(
  { volume = [15], pitch = [0], trill = [0], vibrato = 0 }: Macros,
  { frequency, length, sampleRate }: ModelNote,
  next: (frame: number, cycles: number) => number,
): ReturnType<Model> {
  const data = new Float32Array(length);
  const slew = 1 / (SLEW * sampleRate);
  for (let frame = 0, i = 0, level = at(volume, 0) / 15; i < length; frame++) {
    const shake = frame < FRAME_RATE / 4 ? 0 : Math.sin((2 * Math.PI * VIBRATO_HZ * frame) / FRAME_RATE);
    const bend = 100 * (at(pitch, frame) + trill[frame % trill.length]!) + vibrato * shake;
    const cycles = (frequency * cents(bend)) / sampleRate;
    const target = at(volume, frame) / 15;
    for (const end = Math.min(length, ((frame + 1) * sampleRate) / FRAME_RATE); i < end; i++) {
      level += (target - level) * slew;
      data[i] = (level * next(frame, cycles)) / 2;
    }
    yield;
  }
  return [data, data.slice()];
}

/** A stepped wave with only so many harmonics, so that its corners do not alias. */
function bandLimited(wave: Wave, harmonics: number): Float32Array {
  const table = new Float32Array(TABLE + 1);
  const sine = new Float32Array(TABLE).map((_, i) => Math.sin((2 * Math.PI * i) / TABLE));
  // A stepped wave is a sum of sawtooths, one for each jump.
  const jumps = wave.map((level, step) => level - wave.at(step - 1)!);
  for (let n = 1; n <= harmonics; n++) {
    let [odd, even] = [0, 0];
    jumps.forEach((jump, step) => {
      odd += (jump * Math.cos((2 * Math.PI * n * step) / wave.length)) / (Math.PI * n);
      even -= (jump * Math.sin((2 * Math.PI * n * step) / wave.length)) / (Math.PI * n);
    });
    for (let i = 0; i <= TABLE; i++)
      table[i]! += odd * sine[(n * i) % TABLE]! + even * sine[(n * i + TABLE / 4) % TABLE]!;
  }
  return table;
}

function channel(waves: readonly Wave[], macros: Macros): Model {
  return (note) => {
    const highest = note.frequency * cents(100 * Math.max(...(macros.trill ?? [0])));
    const harmonics = Math.min(160, Math.max(1, topHz(note.sampleRate) / highest));
    const made = new Map([...new Set(waves)].map((wave) => [wave, bandLimited(wave, harmonics)]));
    const tables = waves.map((wave) => made.get(wave)!);
    let phase = 0;
    return play(macros, note, (frame, cycles) => {
      const table = tables[Math.min(frame, tables.length - 1)]!;
      const i = (phase = (phase + cycles * TABLE) % TABLE) | 0;
      return table[i]! + (phase - i) * (table[i + 1]! - table[i]!);
    });
  };
}

/** The pulse channel. `duty` is in eighths, for each frame: 1 is thin, 2 is nasal and 4 is a hollow square. */
export function pulse(duty: readonly number[], macros: Macros = {}): Model {
  const waves = [1, 2, 3, 4].map((high) => Array.from({ length: 8 }, (_, step) => (step < high ? 1 : -1)));
  return channel(
    duty.map((high) => waves[high - 1]!),
    macros,
  );
}

/** The triangle channel. Its sixteen levels give it a faint whine, five octaves up. */
export function triangle(macros: Macros = {}): Model {
  return channel([Array.from({ length: 32 }, (_, step) => Math.abs(step - 15.5) / 7.5)], macros);
}

/** The noise channel: a shift register, clocked at the note's frequency. The `short` one repeats so soon that it rings. */
export function noise(macros: Macros = {}, mode: 'long' | 'short' = 'long'): Model {
  const tap = mode === 'long' ? 1 : 6;
  return (note) => {
    let bits = mode === 'long' ? 1 + Math.floor(note.random.next() * 0x7ffe) : 0x4d2b;
    let [phase, mean] = [0, 0];
    return play(macros, note, (_, cycles) => {
      // The average over the sample, since the clock may run faster than the sample rate.
      let sum = 0;
      for (let left = cycles; left > 0;) {
        const spent = Math.min(left, 1 - phase);
        sum += bits & 1 ? spent : -spent;
        left -= spent;
        phase += spent;
        if (phase < 1) break;
        phase = 0;
        bits = (bits >> 1) | (((bits ^ (bits >> tap)) & 1) << 14);
      }
      mean += (sum / cycles - mean) * 0.01;
      return sum / cycles - mean;
    });
  };
}
