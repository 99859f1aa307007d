// Plucked and struck things: each rings as a sum of decaying sines, its modes.
import type { Seconds } from '../../../core/math.js';
import { type Body, cents, gainAt, type Model, type ModelNote, topHz } from './model.js';

/** A mode: its ratio to the note's frequency, its strength, and its time to fall 60 dB. */
export type Mode = readonly [ratio: number, gain: number, decay: Seconds];

/** How the two halves of each mode differ. No real string or bell is perfectly even, so each mode is a close pair. */
interface Pairing {
  /** The gap between them, in cents. It makes a note shimmer as it dies. Default 2. */
  beat?: number;
  /** How far apart they sit, from 0 (mono) to 1. Default 0.85. */
  width?: number;
}

/** A mode is left out from where it has fallen to this. */
const FLOOR = 2e-4;
/** Of a pair, one dies this much sooner than the other: a quick fall, then a long ring. */
const PROMPT = 0.55;

function* ring(
  modes: readonly Mode[],
  { beat = 2, width = 0.85 }: Pairing,
  note: ModelNote,
): ReturnType<Model> {
  const { frequency, length, sampleRate, random } = note;
  const [left, right] = [new Float32Array(length), new Float32Array(length)];
  const strongest = Math.max(...modes.map(([, gain]) => Math.abs(gain)));
  const far = 1 - width;
  const add = ([ratio, strength, decay]: Mode, index: number): void => {
    const gain = strength / strongest / 2;
    if (frequency * ratio > topHz(sampleRate) || Math.abs(gain) <= FLOOR) return;
    const apart = cents((beat / 2) * random.between(0.5, 1.5));
    const angle = (2 * Math.PI * frequency * ratio) / sampleRate;
    const slow = Math.exp(-6.9 / (decay * sampleRate));
    const fast = slow ** (1 / PROMPT);
    const end = Math.min(length, Math.log(FLOOR / Math.abs(gain)) / Math.log(slow)) | 0;
    const [one, other] = index % 2 ? [left, right] : [right, left];
    const [a1, a2] = [2 * slow * Math.cos(angle / apart), -slow * slow];
    const [b1, b2] = [2 * fast * Math.cos(angle * apart), -fast * fast];
    let a = gain * Math.sin(angle);
    let b = a;
    for (let i = 1, lastA = 0, lastB = 0; i < end; i++) {
      one[i]! += a + far * b;
      other[i]! += b + far * a;
      const nextA = a1 * a + a2 * lastA;
      const nextB = b1 * b + b2 * lastB;
      lastA = a;
      lastB = b;
      a = nextA;
      b = nextB;
    }
  };
  for (const [index, mode] of modes.entries()) yield add(mode, index);
  return [left, right];
}

/** A bell, a bar or a drum, from a table of its modes. */
export function struck(modes: readonly Mode[], pairing: Pairing = {}): Model {
  return (note) => ring(modes, pairing, note);
}

export interface StringOptions extends Pairing {
  /** How long the fundamental of the A below middle C rings. Lower strings ring longer. */
  decay: Seconds;
  /** How long a partial at 3 kHz rings. */
  brightDecay: Seconds;
  /** Where it is plucked or struck, as a share of its length. Partials with a node there are missing. */
  position: number;
  /** How fast the partials weaken: 2 for a soft finger, 1 for a hard hammer. */
  slope: number;
  /** Stretches the upper partials sharp, as thick wire does. Default 0. */
  stiffness?: number;
  body: Body;
}

/** A plucked or hammered string. */
export function string(options: StringOptions): Model {
  const { decay, brightDecay, position, slope, stiffness = 0, body } = options;
  return (note) => {
    const { frequency, sampleRate, random } = note;
    const stiff = stiffness * Math.max(1, frequency / 220);
    const modes: Mode[] = [];
    for (let n = 1; n <= 80; n++) {
      const ratio = n * Math.sqrt((1 + stiff * n * n) / (1 + stiff));
      const hz = frequency * ratio;
      if (hz > topHz(sampleRate)) break;
      // A soundboard favours some partials, and drains those faster.
      const favour = n === 1 ? 1 : random.between(0.65, 1.35);
      const gain = (favour * Math.sin(n * Math.PI * position) * gainAt(body, hz)) / n ** slope;
      modes.push([
        ratio,
        gain,
        1 / (Math.sqrt(frequency / 220) / decay + (favour * (hz / 3000) ** 1.3) / brightDecay),
      ]);
    }
    return ring(modes, options, note);
  };
}

/** The modes of an ideal round skin. */
const SKIN = [
  1, 1.59, 2.14, 2.3, 2.65, 2.92, 3.16, 3.5, 3.6, 4.06, 4.15, 4.6, 4.83, 5.13, 5.54, 5.98, 6.53, 7.2, 8.1,
];

/** A drum skin. `edge` runs from 0, for a blow in the middle, to 1, near the rim, where the upper modes ring. */
export function skin(decay: Seconds, edge: number): Model {
  const modes = SKIN.map((ratio, i): Mode => [
    ratio,
    i ? ((i % 2 ? -1 : 1) * edge) / ratio ** 0.6 : 1,
    decay / ratio ** 0.6,
  ]);
  return struck(modes, { beat: 50, width: 0.9 });
}

/** A cymbal or a sheet of metal: `count` modes at random, from the note's frequency up to `span` times it. */
export function metal(count: number, span: number, decay: Seconds): Model {
  return (note) => {
    const { random } = note;
    const modes = Array.from({ length: count }, (_, i): Mode => {
      const ratio = span ** (((i + random.next()) / count) ** 0.7);
      return [
        ratio,
        random.between(0.4, 1) * (random.next() < 0.5 ? -1 : 1),
        (decay * random.between(0.6, 1.2)) / ratio ** 0.2,
      ];
    });
    return ring(modes, { beat: 40, width: 1 }, note);
  };
}
