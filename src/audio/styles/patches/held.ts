// Bowed, blown and sung notes: a few musicians on one pitch, none of them perfectly steady.
import type { Seconds } from '../../../core/math.js';
import { type Body, cents, gainAt, type Model, type ModelNote, type Stereo, topHz } from './model.js';

export interface HeldOptions {
  /** Default 1. More are shared between left and right. */
  musicians?: number;
  /** How fast the harmonics weaken before the body colours them: 1 is a bowed string. */
  slope: number;
  body: Body;
  /** The strength of the even harmonics. A clarinet has little. Default 1. */
  even?: number;
  /** How far the outermost musicians are from the pitch, in cents. Default 0. */
  detune?: number;
  /** In cents. It sets in after the attack. Default 0. */
  vibrato?: number;
  /** How much each one's pitch wanders, in cents. Loudness and tone wander with it. Default 3. */
  waver?: number;
  /** How long the upper harmonics take to follow the lower. Default 0.03. */
  bloom?: Seconds;
  /** How much brighter the start of the note is than the rest, as when the bow digs in. Default 0. */
  accent?: number;
  /** How flat the note starts, in cents. Default 0. */
  scoop?: number;
}

const TABLE = 2048;
/** Pitch, loudness and tone are worked out once in this many frames. */
const STRIDE = 32;

/** One cycle of a musician's tone, as two parts: the low harmonics, and the rest. */
function tablesFor(
  options: HeldOptions,
  { frequency, sampleRate, random }: ModelNote,
  sine: Float32Array,
): Float32Array[] {
  const { slope, body, even = 1 } = options;
  const [dark, bright] = [new Float32Array(TABLE + 1), new Float32Array(TABLE + 1)];
  for (let n = 1; n <= 120 && (n === 1 || n * frequency < topHz(sampleRate)); n++) {
    // No two instruments have the same small resonances.
    const own = n === 1 ? 1 : 2 ** random.between(-0.6, 0.6);
    const gain = (own * (n % 2 ? 1 : even) * gainAt(body, n * frequency)) / n ** slope;
    const low = gain / (1 + ((n - 1) / 3) ** 2);
    const high = gain - low;
    for (let i = 0, phase = (random.next() * TABLE) | 0; i <= TABLE; i++, phase = (phase + n) & (TABLE - 1)) {
      dark[i]! += low * sine[phase]!;
      bright[i]! += high * sine[phase]!;
    }
  }
  return [dark, bright];
}

/** A slow, uneven wobble from about -1 to 1. Each of its rates fits the loop a whole number of times. */
function wobble(rates: number[], loop: Seconds, { random }: ModelNote): (time: Seconds) => number {
  const waves = rates.map((hz) => ({
    speed: (2 * Math.PI * Math.max(1, Math.round(hz * random.between(0.85, 1.15) * loop))) / loop,
    phase: random.between(0, 2 * Math.PI),
  }));
  return (time) =>
    waves.reduce((sum, { speed, phase }) => sum + Math.sin(speed * time + phase), 0) /
    Math.sqrt(rates.length);
}

/** Adds one musician, seated at `seat` from -1 to 1. */
function addMusician(
  output: Float32Array[],
  seat: number,
  options: HeldOptions,
  note: ModelNote,
  sine: Float32Array,
): void {
  const { detune = 0, vibrato = 0, waver = 3, bloom = 0.03, accent = 0, scoop = 0 } = options;
  const { frequency, length, sampleRate, random } = note;
  const [left, right] = output as [Float32Array, Float32Array];
  const [dark, bright] = tablesFor(options, note, sine) as [Float32Array, Float32Array];
  const loop = (2 * length) / 3 / sampleRate;
  // Whole cycles again, so that the loop joins with no seam. The middle seats are the furthest out of tune.
  const hz = frequency + Math.round(frequency * (cents(detune * Math.sin(2.4 * seat)) - 1) * loop) / loop;
  const shake = wobble([5.4], loop, note);
  const drift = wobble([0.7, 1.9, 3.7, 9, 17], loop, note);
  const pressure = wobble([0.6, 1.4, 3.1, 11], loop, note);
  const unsteady = Math.min(0.3, waver / 40);
  const pan = Math.sign(seat) * 0.98;
  const [toLeft, toRight] = [Math.sqrt(1 - pan) / 4, Math.sqrt(1 + pan) / 4];
  const speak = bloom * random.between(0.7, 1.3);
  let phase = random.next() * TABLE;
  for (let start = 0, darkGain = 0, brightGain = 0; start < length; start += STRIDE) {
    const time = (start + STRIDE) / sampleRate;
    const swing = shake(time) * Math.min(1, (4 * time) / loop) ** 2;
    const bend = vibrato * swing + waver * drift(time) - scoop * Math.exp(-time / speak);
    const step = (hz * (1 + bend / 1731) * TABLE) / sampleRate;
    const force = 1 + unsteady * pressure(time);
    const opened = 1 - Math.exp((-2 * time) / speak);
    const dug = 1 + accent * Math.exp(-time / 0.09);
    const darkSlope = (Math.sqrt(opened * dug) * force - darkGain) / STRIDE;
    const brightSlope =
      (opened * opened * dug * force * force * (1 + (swing * vibrato) / 120) - brightGain) / STRIDE;
    for (let i = start, end = Math.min(length, start + STRIDE); i < end; i++) {
      const at = phase | 0;
      const here = darkGain * dark[at]! + brightGain * bright[at]!;
      const value = here + (phase - at) * (darkGain * dark[at + 1]! + brightGain * bright[at + 1]! - here);
      left[i]! += value * toLeft;
      right[i]! += value * toRight;
      darkGain += darkSlope;
      brightGain += brightSlope;
      phase += step;
      if (phase >= TABLE) phase -= TABLE;
    }
  }
}

/** A held note of strings, winds or voices. */
export function held(options: HeldOptions): Model {
  const { musicians = 1 } = options;
  return function* (note) {
    const sine = new Float32Array(TABLE).map((_, i) => Math.sin((2 * Math.PI * i) / TABLE));
    const output: Stereo = [new Float32Array(note.length), new Float32Array(note.length)];
    for (let i = 0; i < musicians; i++)
      yield addMusician(output, musicians > 1 ? (2 * i) / (musicians - 1) - 1 : 0, options, note, sine);
    return output;
  };
}
