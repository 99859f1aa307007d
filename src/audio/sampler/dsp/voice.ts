import type { Seconds } from '../../../core/math.js';
import type { VoiceStart } from '../commands.js';
import type { Sample } from '../types.js';
import type { Bus } from './bus.js';
import type { GroupState } from './group-state.js';

/** An exponential fall covers 60 dB in this many time constants. */
const SIXTY_DB = 6.9;
/** A falling envelope ends its voice here: 54 dB down. */
const INAUDIBLE = 0.002;
const SHORTEST_FADE: Seconds = 0.005;

/** Reads `count` frames by four-point Hermite interpolation. `data` has one frame before position 0. */
function read(
  data: Int16Array,
  position: number,
  step: number,
  to: Float32Array,
  from: number,
  end: number,
): void {
  if (step === 1 && position === (position | 0)) {
    for (let i = from, k = (position | 0) + 1; i < end; i++, k++) to[i] = data[k]!;
    return;
  }
  for (let i = from; i < end; i++, position += step) {
    const k = position | 0;
    const x = position - k;
    const a = data[k]!;
    const b = data[k + 1]!;
    const c = data[k + 2]!;
    const d = data[k + 3]!;
    to[i] = b + 0.5 * x * (c - a + x * (2 * a - 5 * b + 4 * c - d + x * (3 * (b - c) + d - a)));
  }
}

/** One sample, playing. */
export class Voice {
  readonly start: VoiceStart;
  readonly group: GroupState;
  /** The envelope, without the gains, at the end of the last block. */
  envelope = 1;
  /** Set once it has been chosen to make room for another. */
  stolen = false;
  readonly #sample: Sample;
  readonly #sampleRate: number;
  readonly #filters = [0, 0];
  #position: number;
  /** The gain at the end of the last block, or -1 before the first. */
  #gain = -1;
  #released = 1;
  #end: Seconds;
  #release: Seconds;
  /** A second, faster fade, for a note that is cut short while it rings or fades. */
  #cutAt: Seconds = Infinity;
  #cut: Seconds = Infinity;

  constructor(start: VoiceStart, sample: Sample, group: GroupState, sampleRate: number) {
    this.start = start;
    this.group = group;
    this.#sample = sample;
    this.#sampleRate = sampleRate;
    this.#position = Math.min(Math.floor(start.offset * sample.sampleRate), sample.length - 1);
    this.#end = start.end;
    this.#release = Math.max(SHORTEST_FADE, start.release);
  }

  /** Roughly how much it would be missed. */
  get loudness(): number {
    const { loopStart, length } = this.#sample;
    const left = loopStart === undefined ? 1 - this.#position / length : 1;
    return this.start.gain * this.group.gain * this.envelope * left * left;
  }

  release(time: Seconds, fade: Seconds | undefined): void {
    if (fade === undefined) this.#end = Math.min(this.#end, time);
    else if (time + fade < this.#cutAt + this.#cut) {
      this.#cutAt = time;
      this.#cut = Math.max(SHORTEST_FADE, fade);
    }
  }

  /** Adds a block to the bus, from frame `from` of it. `time` is the block's end. Returns false once it is over. */
  render(bus: Bus, scratch: Float32Array, from: number, time: Seconds, metering: boolean): boolean {
    const { start, group } = this;
    const sample = this.#sample;
    const { channels, length, loopStart } = sample;
    const size = scratch.length;
    group.update(time);
    const level = start.gain * group.gain * sample.scale;
    const first = this.#gain < 0 ? (start.attack > 0 ? 0 : level) : this.#gain;
    const last = (this.#gain = level * this.#envelopeAt(time, (size - from) / this.#sampleRate));
    const step = (start.rate * group.rate * sample.sampleRate) / this.#sampleRate;
    const pan = Math.max(-1, Math.min(1, start.pan + group.pan));
    const left = Math.sqrt(1 - pan);
    const right = Math.sqrt(1 + pan);
    const send = (start.reverb * group.reverb) / Math.sqrt(channels.length);

    let position = this.#position;
    for (let channel = 0; channel < channels.length; channel++) {
      position = this.#position;
      let end = from;
      while (end < size && position < length) {
        const count = Math.min(size - end, Math.ceil((length - position) / step));
        read(channels[channel]!, position, step, scratch, end, end + count);
        end += count;
        position += count * step;
        if (loopStart !== undefined && position >= length)
          position = loopStart + ((position - loopStart) % (length - loopStart));
      }
      if (start.cutoff < Infinity) this.#filter(channel, scratch, from, end);
      const slope = (last - first) / (size - from);
      const mono = channels.length === 1;
      const toLeft = mono || channel === 0 ? left : 0;
      const toRight = mono || channel === 1 ? right : 0;
      bus.add(scratch, from, end, first, slope, toLeft, toRight, send);
      if (metering) this.#meter(scratch, from, end, (last * last) / channels.length);
    }
    this.#position = position;
    return position < length && this.envelope > INAUDIBLE;
  }

  #envelopeAt(time: Seconds, elapsed: Seconds): number {
    const { time: began, attack, hold, decay, sustain } = this.start;
    const age = time - began;
    if (time > this.#end && this.#release < Infinity)
      this.#released *= Math.exp((-SIXTY_DB * Math.min(elapsed, time - this.#end)) / this.#release);
    if (time > this.#cutAt)
      this.#released *= Math.exp((-SIXTY_DB * Math.min(elapsed, time - this.#cutAt)) / this.#cut);
    const falling = age - attack - hold;
    const decayed =
      falling > 0 && decay < Infinity ? Math.max(sustain, Math.exp((-SIXTY_DB * falling) / decay)) : 1;
    this.envelope = decayed * this.#released;
    if (this.envelope <= INAUDIBLE) return 0;
    const early = age < attack ? 1 - age / attack : 0;
    return this.envelope * (1 - early * early * early);
  }

  #filter(channel: number, data: Float32Array, from: number, end: number): void {
    const share = 1 - Math.exp((-2 * Math.PI * this.start.cutoff) / this.#sampleRate);
    let state = this.#filters[channel]!;
    for (let i = from; i < end; i++) data[i] = state += share * (data[i]! - state);
    this.#filters[channel] = state;
  }

  #meter(data: Float32Array, from: number, end: number, weight: number): void {
    let energy = 0;
    for (let i = from; i < end; i++) energy += data[i]! * data[i]!;
    for (let group: GroupState | undefined = this.group; group; group = group.parent)
      group.energy += energy * weight;
  }
}
