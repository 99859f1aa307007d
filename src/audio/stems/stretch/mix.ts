import type { Seconds } from '../../../core/math.js';
import { glided } from '../../ramp.js';
import { type Fade, fadeEnd, fadeGain } from '../../score/fades.js';
import type { Pcm } from '../clip.js';

interface MixVoice extends Pcm {
  readonly id: number;
  readonly layer: number;
  /** The place of its first sample in the recording. */
  readonly start: number;
  fades: readonly Fade[];
}

interface Move {
  readonly gain: number;
  readonly time: Seconds;
  readonly seconds: Seconds;
}

interface LayerGain {
  /** At the start and at the end of the stretch being mixed. */
  before: number;
  after: number;
  readonly moves: Move[];
}

/** Sums the clips of a stream at their own tempo, with their gains and fades. Places are in samples of the recording. */
export class Mix {
  /** Those that have begun, and those that have not, in order of their start. */
  #voices: MixVoice[] = [];
  readonly #waiting: MixVoice[] = [];
  readonly #layers: LayerGain[] = [];

  /** The place at which there is next something to mix. */
  get nextSound(): number {
    return this.#voices.length > 0 ? -Infinity : (this.#waiting[0]?.start ?? Infinity);
  }

  add(voice: MixVoice): void {
    this.#waiting.splice(this.#waiting.findLastIndex(({ start }) => start <= voice.start) + 1, 0, voice);
  }

  setFades(id: number, fades: readonly Fade[]): void {
    const voice =
      this.#waiting.findLast((each) => each.id === id) ?? this.#voices.find((each) => each.id === id);
    if (voice) voice.fades = fades;
  }

  setGain(layer: number, move: Move): void {
    const { moves } = (this.#layers[layer] ??= { before: move.gain, after: move.gain, moves: [] });
    while (moves.length > 0 && moves.at(-1)!.time >= move.time) moves.pop();
    moves.push(move);
  }

  /** Writes `count` samples from the place `from`. They will be heard from the time `start` to `end`. */
  write(into: readonly Float32Array[], from: number, count: number, start: Seconds, end: Seconds): void {
    while (this.#waiting[0] && this.#waiting[0].start < from + count)
      this.#voices.push(this.#waiting.shift()!);
    for (const layer of this.#layers) if (layer) followMoves(layer, start, end);
    for (const data of into) data.fill(0, 0, count);
    let someEnded = false;
    for (const voice of this.#voices) {
      const { before, after } = this.#layers[voice.layer]!;
      const gain = voice.scale * before * fadeGain(voice.fades, start);
      const slope = (voice.scale * after * fadeGain(voice.fades, end) - gain) / count;
      if (gain !== 0 || slope !== 0) addVoice(into, voice, from - voice.start, count, gain, slope);
      someEnded ||= hasEnded(voice, from + count, end);
    }
    if (someEnded) this.#voices = this.#voices.filter((voice) => !hasEnded(voice, from + count, end));
  }
}

function followMoves(layer: LayerGain, start: Seconds, end: Seconds): void {
  const { moves } = layer;
  while (moves[1] && moves[1].time < end) moves.shift();
  const { gain, time, seconds } = moves[0]!;
  layer.before = layer.after;
  if (time < end) layer.after = glided(layer.before, gain, end - start, seconds);
}

function hasEnded({ start, channels, fades }: MixVoice, place: number, time: Seconds): boolean {
  return (
    start + channels[0]!.length <= place || fades.some((fade) => !fade.rising && fadeEnd(fade) < time - 1)
  );
}

function addVoice(
  into: readonly Float32Array[],
  { channels }: MixVoice,
  offset: number,
  count: number,
  gain: number,
  slope: number,
): void {
  const [left, right] = [into[0]!, into[1]!];
  const [a, b] = [channels[0]!, channels[1] ?? channels[0]!];
  const end = Math.min(count, a.length - offset);
  for (let i = Math.max(0, -offset); i < end; i++) {
    const level = gain + slope * i;
    left[i]! += a[offset + i]! * level;
    right[i]! += b[offset + i]! * level;
  }
}
