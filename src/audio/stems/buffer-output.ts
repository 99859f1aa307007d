import type { Seconds } from '../../core/math.js';
import { createGain } from '../mixer/nodes.js';
import { DECLICK, glide } from '../ramp.js';
import { type Fade, fadeGain, fadePoints } from '../score/fades.js';
import { playBuffer } from '../score/recordings.js';
import type { Clip } from './clip.js';
import { type ClipOutput, type Pace, timeOf, type Voice } from './output.js';

/**
 * The nearest sample's time. Between samples a browser interpolates, which costs more and dulls the sound; and it
 * takes a time that rounding has left a hair early as being between.
 */
function onSample({ sampleRate }: BaseAudioContext, time: Seconds): Seconds {
  return (Math.round(time * sampleRate) + 1e-4) / sampleRate;
}

function rampThrough({ gain }: GainNode, fades: readonly Fade[], from: Seconds): void {
  for (const [time, value] of fadePoints(fades, from)) gain.linearRampToValueAtTime(value, time);
}

/** Plays clips at their own tempo: a source and a gain for each, into a gain for each layer. */
export class BufferOutput implements ClipOutput<AudioBuffer> {
  readonly #outputs: readonly AudioNode[];
  readonly #layers: GainNode[] = [];
  readonly #sources = new Set<AudioBufferSourceNode>();
  #pace: Pace | undefined;
  #disposed = false;

  /** `outputs` has the channel of each layer. */
  constructor(outputs: readonly AudioNode[]) {
    this.#outputs = outputs;
  }

  /** The first holds for good, so that the 200th loop is placed as exactly as the first. */
  setPace(pace: Pace): void {
    this.#pace ??= pace;
  }

  play(
    { sound }: Clip<AudioBuffer>,
    layer: number,
    position: Seconds,
    fades: readonly Fade[],
    earliest: Seconds,
  ): Voice {
    const { context } = this.#outputs[layer]!;
    const due = onSample(context, timeOf(this.#pace!, position));
    const start = Math.max(due, onSample(context, Math.max(0, earliest)));
    const fader = createGain(context, fadeGain(fades, start), this.#layers[layer]);
    let known = Math.max(0, start - DECLICK);
    fader.gain.setValueAtTime(fadeGain(fades, known), known);
    rampThrough(fader, fades, known);
    const source = playBuffer(sound, fader, start, start - due, () => {
      this.#sources.delete(source);
      this.#freeIfDone();
    });
    this.#sources.add(source);
    return {
      setFades(newFades, now) {
        const from = Math.max(now, known + 1 / context.sampleRate);
        // Cancelling takes the whole of a ramp that is under way, so its first part is put back.
        fader.gain.cancelScheduledValues(from).linearRampToValueAtTime(fadeGain(newFades, from), from);
        rampThrough(fader, newFades, (known = from));
      },
      stop: (time) => source.stop(time),
    };
  }

  setGain(layer: number, gain: number, time: Seconds, seconds: Seconds): void {
    const node = this.#layers[layer];
    const output = this.#outputs[layer]!;
    if (!node) return void (this.#layers[layer] = createGain(output.context, gain, output));
    node.gain.cancelScheduledValues(time);
    glide(node.gain, gain, time, seconds);
  }

  dispose(time: Seconds): void {
    this.#disposed = true;
    this.#layers.forEach((_, layer) => this.setGain(layer, 0, time, DECLICK));
    for (const source of this.#sources) source.stop(time + 2 * DECLICK);
    this.#freeIfDone();
  }

  #freeIfDone(): void {
    if (this.#disposed && this.#sources.size === 0) for (const node of this.#layers) node.disconnect();
  }
}
