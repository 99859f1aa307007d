import type { Seconds } from '../../../core/math.js';
import type { VoiceStart } from '../commands.js';
import type { Sample } from '../types.js';
import type { GroupState } from './group-state.js';
import { BLOCK, HALF, mixMono, mixStereo, Reader, WEIGHT_SCALE } from './mix.js';

/** An exponential fall covers 60 dB in this many time constants. */
const SIXTY_DB = 6.9;
/** A falling envelope ends its voice here, 48 dB down, with a fade over one block. */
const INAUDIBLE = 0.004;
const SHORTEST_FADE: Seconds = 0.005;
/** Seven octaves up. Beyond it, the inner loops' place would overflow. */
const LONGEST_STEP = 128;

/** A `halfRate` zone is mixed at the full rate all the same, on a context or at a pitch where it would alias. */
const SLOWEST_HALF_RATE = 22000;
const LONGEST_HALF_RATE_STEP = 1.5;

/** The block being mixed. */
export interface Block {
  /** The context's frame at its start. */
  frame: number;
  size: number;
  /** The time at its end. */
  time: Seconds;
  metering: boolean;
}

/** One sample, playing. */
export class Voice {
  readonly start: VoiceStart;
  readonly group: GroupState;
  readonly firstFrame: number;
  /** Set once it has been chosen to make room for another. */
  stolen = false;
  readonly #sample: Sample;
  readonly #sampleRate: number;
  /** 1 if it is mixed at half rate, or else 0. */
  readonly #halved: number;
  readonly #stereo: boolean;
  readonly #fallInBlock: number;
  readonly #reader = new Reader();
  /** The gain before the envelope, as of that version of the group. */
  #level = 0;
  #groupVersion = -1;
  #begun = false;
  /** The envelope's fall so far, and the part of it that is due to the note's end. */
  #envelope = 1;
  #released = 1;
  #end: Seconds;
  /** A second, faster fade, for a note that is cut short while it rings or fades. */
  #cutAt: Seconds = Infinity;
  #cut: Seconds = Infinity;

  constructor(start: VoiceStart, sample: Sample, group: GroupState, sampleRate: number) {
    this.start = start;
    this.group = group;
    this.firstFrame = Math.round(start.time * sampleRate);
    this.#sample = sample;
    this.#sampleRate = sampleRate;
    this.#end = start.end;
    this.#stereo = sample.frames instanceof Int32Array;
    this.#fallInBlock = this.#fallIn(BLOCK / sampleRate);
    const half = sampleRate / 2;
    const fits = half >= SLOWEST_HALF_RATE && start.rate * sample.sampleRate <= LONGEST_HALF_RATE_STEP * half;
    this.#halved = Number(start.halfRate && fits);
    this.#reader.position = Math.max(
      0,
      Math.min(Math.floor(start.offset * sample.sampleRate), sample.length - 1),
    );
    this.#reader.keep = Math.exp((-2 * Math.PI * Math.max(1, start.cutoff)) / (sampleRate >> this.#halved));
  }

  /** Roughly how much it would be missed. */
  get loudness(): number {
    const { loopStart, length } = this.#sample;
    const left = loopStart === undefined ? 1 - this.#reader.position / length : 1;
    return this.start.gain * this.group.gain * this.#envelope * left * left;
  }

  get usesReverb(): boolean {
    return this.#reader.toReverb > 0;
  }

  release(time: Seconds, fade: Seconds | undefined): void {
    if (fade === undefined) this.#end = Math.min(this.#end, time);
    else if (time + fade < this.#cutAt + this.#cut) {
      this.#cutAt = time;
      this.#cut = Math.max(SHORTEST_FADE, fade);
    }
  }

  /** Adds itself to the block. Returns false once it is over. */
  render(block: Block): boolean {
    const reader = this.#reader;
    const { frames, length, loopStart } = this.#sample;
    const from = this.#begun ? 0 : Math.max(0, this.firstFrame - block.frame);
    const halved = this.#halved;
    const first = halved * HALF + (from >> halved);
    const last = halved * HALF + (block.size >> halved);
    this.group.update(block);
    if (this.group.version !== this.#groupVersion) this.#followGroup();
    if (!this.#begun) reader.gain = this.start.attack > 0 ? 0 : this.#level;
    this.#begun = true;
    const target = this.#level * this.#advanceEnvelope(block, from);
    reader.slope = (target - reader.gain) / (last - first);
    if (block.metering) this.#meter(last - first, (target * WEIGHT_SCALE) / (1 - reader.keep));

    // A muted voice only keeps its place.
    const silent = target === 0 && reader.gain === 0;
    for (let at = first; at < last && reader.position < length;) {
      const count = Math.min(last - at, Math.ceil((length - reader.position) / reader.step)) | 0;
      if (silent) reader.lastLeft = reader.lastRight = 0;
      else if (this.#stereo) mixStereo(frames as Int32Array, reader, at, at + count);
      else mixMono(frames as Int16Array, reader, at, at + count);
      at += count;
      reader.position += count * reader.step;
      if (loopStart !== undefined && reader.position >= length)
        reader.position = loopStart + ((reader.position - loopStart) % (length - loopStart));
    }
    reader.gain = target;
    // Denormal numbers are slow, and the filter would fall into them over a silent stretch of the sample.
    if (Math.abs(reader.lastLeft) < 1e-20) reader.lastLeft = 0;
    if (Math.abs(reader.lastRight) < 1e-20) reader.lastRight = 0;
    return reader.position < length && this.#envelope > INAUDIBLE;
  }

  #followGroup(): void {
    const { start, group } = this;
    const reader = this.#reader;
    const { sampleRate, scale } = this.#sample;
    this.#groupVersion = group.version;
    this.#level = (start.gain * group.gain * scale * (1 - reader.keep)) / WEIGHT_SCALE;
    const step = (start.rate * group.rate * sampleRate * (1 + this.#halved)) / this.#sampleRate;
    reader.step = Math.min(LONGEST_STEP, step);
    const pan = Math.max(-1, Math.min(1, start.pan + group.pan));
    reader.toLeft = Math.sqrt(1 - pan);
    reader.toRight = Math.sqrt(1 + pan);
    reader.toReverb = start.reverb * group.reverb * (this.#stereo ? Math.SQRT1_2 : 1);
  }

  /** What the release leaves of the sound after this long. */
  #fallIn(seconds: Seconds): number {
    return Math.exp((-SIXTY_DB * seconds) / Math.max(SHORTEST_FADE, this.start.release));
  }

  /** Returns the envelope at the block's end. */
  #advanceEnvelope({ time, size }: Block, from: number): number {
    const { time: began, attack, hold, decay, sustain } = this.start;
    const elapsed = (size - from) / this.#sampleRate;
    const age = time - began;
    const ended = time - this.#end;
    if (ended >= elapsed && size - from === BLOCK) this.#released *= this.#fallInBlock;
    else if (ended > 0) this.#released *= this.#fallIn(Math.min(elapsed, ended));
    if (time > this.#cutAt)
      this.#released *= Math.exp((-SIXTY_DB * Math.min(elapsed, time - this.#cutAt)) / this.#cut);
    const falling = age - attack - hold;
    const decayed =
      falling > 0 && decay < Infinity ? Math.max(sustain, Math.exp((-SIXTY_DB * falling) / decay)) : 1;
    this.#envelope = decayed * this.#released;
    if (this.#envelope <= INAUDIBLE) return 0;
    const early = age < attack ? 1 - age / attack : 0;
    return this.#envelope * (1 - early * early * early);
  }

  /** Estimates the energy of the frames about to be mixed, from every third one. */
  #meter(count: number, gain: number): void {
    const { frames, length } = this.#sample;
    const { position, step } = this.#reader;
    const shift = this.#stereo ? 16 : 0;
    let energy = 0;
    for (let i = 0; i < count && position + i * step < length; i += 3) {
      const frame = frames[(position + i * step + 1) | 0]!;
      energy += 1.5 * ((frame >> shift) ** 2 + ((frame << 16) >> 16) ** 2);
    }
    for (let group: GroupState | undefined = this.group; group; group = group.parent)
      group.energy += energy * gain * gain * (1 + this.#halved);
  }
}
