import { clamp, type Seconds } from '../../core/math.js';
import { EPSILON } from '../transport/grid.js';
import { type Channel, createGain, DECLICK, glide } from '../mixer/mixer.js';
import type { Take } from '../score/arranger.js';
import { layerGain } from '../score/sections.js';

/** Far enough ahead that the audio thread has not been there yet. */
const LEAD: Seconds = 0.02;
const LEVEL_GLIDE: Seconds = 0.15;

interface Voice {
  readonly source: AudioBufferSourceNode;
  readonly level: GainNode;
  readonly exit: GainNode;
  gain: number;
  leaving?: boolean;
}

/** A quarter of a sine in eight lines: two of them crossing keep the power even. */
function fade({ gain }: GainNode, rising: boolean, start: Seconds, seconds: Seconds, now: Seconds): void {
  const from = Math.max(start, now);
  const length = Math.max(seconds, 0.005);
  const at = (time: Seconds): number => Math.sin(((clamp((time - start) / length) + +!rising) * Math.PI) / 2);
  gain.value = at(from);
  gain.setValueAtTime(at(from), from);
  for (let i = 1; i <= 8; i++) {
    const time = start + (length * i) / 8;
    if (time > from) gain.linearRampToValueAtTime(at(time), time);
  }
}

/**
 * The nearest sample's time. Between samples a browser interpolates, which costs more and dulls the sound; and it
 * takes a time that rounding has left a hair early as being between.
 */
export function onSample({ sampleRate }: BaseAudioContext, time: Seconds): Seconds {
  return (Math.round(time * sampleRate) + 1e-4) / sampleRate;
}

/** Plays a buffer once, and frees `chain` (the nodes after it) when it ends. */
export function playBuffer(
  buffer: AudioBuffer,
  chain: GainNode[],
  time: Seconds,
  offset = 0,
): AudioBufferSourceNode {
  const source = chain[0]!.context.createBufferSource();
  source.buffer = buffer;
  source.connect(chain[0]!);
  source.onended = () => [source, ...chain].forEach((node) => node.disconnect());
  source.start(time, offset);
  return source;
}

export function silence(source: AudioBufferSourceNode, gain: GainNode, now: Seconds): void {
  gain.gain.cancelScheduledValues(now);
  glide(gain, 0, now);
  source.stop(now + 2 * DECLICK);
}

/** Makes the sound match the arranger's list of takes. One that should have begun already joins part-way through. */
export class StemPlayer {
  readonly #channels: Record<Channel, GainNode>;
  readonly #origin: Seconds;
  readonly #voices = new Map<Take, Voice | undefined>();
  #level = 1;

  /** `origin` is the arranger's time at this context's 0. */
  constructor(channels: Record<Channel, GainNode>, origin: Seconds) {
    this.#channels = channels;
    this.#origin = origin;
  }

  sync(takes: readonly Take[], now: Seconds): void {
    const origin = this.#origin;
    for (const [take, voice] of this.#voices) {
      if (takes.includes(take)) continue;
      if (voice) silence(voice.source, voice.level, now - origin);
      this.#voices.delete(take);
    }
    for (const take of takes) {
      if (!this.#voices.has(take)) this.#voices.set(take, this.#start(take, now - origin));
      const voice = this.#voices.get(take);
      const { leave } = take.visit;
      // A take that has played all its bars is left to ring.
      if (!voice || voice.leaving || !leave || take.time + take.layer.loop < leave.time + EPSILON) continue;
      voice.leaving = true;
      fade(voice.exit, false, leave.time - origin, leave.fade, now - origin);
    }
  }

  setLevel(level: number, time: Seconds): void {
    const at = time - this.#origin;
    // A leap is a landing, which has to be there on its downbeat.
    const seconds = Math.abs(level - this.#level) > 0.5 ? DECLICK : LEVEL_GLIDE;
    this.#level = level;
    for (const [{ layer }, voice] of this.#voices) {
      const gain = layerGain(layer, level);
      if (!voice || gain === voice.gain) continue;
      voice.level.gain.cancelScheduledValues(at);
      glide(voice.level, (voice.gain = gain), at, seconds);
    }
  }

  meters(now: Seconds): Record<string, number> {
    const meters: Record<string, number> = {};
    for (const [{ layer, time }, voice] of this.#voices) {
      if (voice && time - layer.pickup <= now)
        meters[layer.label] = clamp(voice.gain * voice.exit.gain.value);
    }
    return meters;
  }

  #start({ layer, variation, time, visit }: Take, now: Seconds): Voice | undefined {
    const output = this.#channels[layer.channel ?? 'music'];
    const { context } = output;
    const clip = layer.clips?.[variation];

    const due = onSample(context, time - layer.pickup - this.#origin);
    const start = due < now ? onSample(context, now + LEAD) : due;
    if (!clip || start - due >= clip.duration) return undefined;
    const gain = layerGain(layer, this.#level);
    const exit = createGain(context, 1, output);
    const entry = createGain(context, 1, exit);
    const level = createGain(context, start > due ? 0 : gain, entry);
    if (start > due) glide(level, gain, start);
    const { pickup } = visit.section;
    if (visit.fadeIn > 0) fade(entry, true, visit.start - pickup - this.#origin, visit.fadeIn, now);
    return { source: playBuffer(clip, [level, entry, exit], start, start - due), level, exit, gain };
  }
}
