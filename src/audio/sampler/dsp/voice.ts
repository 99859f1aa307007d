import { clamp, type Seconds } from '../../../core/math.js';
import { SHORTEST_FADE, type VoiceStart } from '../commands.js';
import type { Sample } from '../types.js';
import { Feed } from './feed.js';
import type { GroupState } from './group-state.js';
import type { Address, Kernel } from './kernel.js';

/** A `halfRate` zone is mixed at the full rate all the same, on a context or at a pitch where it would alias. */
const SLOWEST_HALF_RATE = 22000;
const LONGEST_HALF_RATE_STEP = 1.5;

/** One sample, waiting or playing. It tells its voice in the kernel whatever changes. */
export class Voice {
  readonly start: VoiceStart;
  readonly group: GroupState;
  readonly firstFrame: number;
  readonly feed: Feed;
  readonly isStereo: boolean;
  /** Set once it has been chosen to make room for another. */
  stolen = false;
  readonly #kernel: Kernel;
  readonly #scale: number;
  readonly #isHalved: boolean;
  readonly #step: number;
  /** 0 until it begins. */
  #address: Address = 0;
  #groupVersion = -1;
  #end: Seconds;
  /** A second, faster fade, for a note that is cut short while it rings or fades. */
  #cutAt: Seconds = Infinity;
  #cut: Seconds = Infinity;

  constructor(start: VoiceStart, sample: Sample, group: GroupState, kernel: Kernel, sampleRate: number) {
    this.start = start;
    this.group = group;
    this.firstFrame = Math.round(start.time * sampleRate);
    this.feed = new Feed(sample, start.offset);
    this.isStereo = sample.frames.BYTES_PER_ELEMENT === 4;
    this.#kernel = kernel;
    this.#scale = sample.scale;
    this.#end = start.end;
    const half = sampleRate / 2;
    const framesPerSecond = start.rate * sample.sampleRate;
    const fits = half >= SLOWEST_HALF_RATE && framesPerSecond <= LONGEST_HALF_RATE_STEP * half;
    this.#isHalved = start.halfRate && fits;
    this.#step = framesPerSecond / (this.#isHalved ? half : sampleRate);
  }

  /** Roughly how much it would be missed. */
  get loudness(): number {
    return this.start.gain * this.group.gain * this.#kernel.fallOf(this.#address) * this.feed.left ** 2;
  }

  /** Its group must be up to date. */
  // prettier-ignore
  begin(): Address {
    const kernel = this.#kernel;
    const { attack, hold, decay, sustain, release, linear, vibrato, lfo, sweep, swell } = this.start;
    const at = (this.#address = kernel.begin(this.group.output, this.firstFrame, this.isStereo, this.#isHalved));
    kernel.setEnvelope(at, attack, hold, decay, sustain, Math.max(SHORTEST_FADE, release), linear);
    kernel.setVibrato(at, vibrato.hz, vibrato.delay);
    if (lfo) kernel.setLfo(at, lfo.hz, lfo.delay, lfo.semitones, lfo.octaves, lfo.decibels);
    if (swell) kernel.setSwell(at, ...swell.gains, swell.seconds, swell.octaves);
    if (sweep) {
      const { delay, attack, hold, decay, sustain, release, semitones, octaves } = sweep;
      kernel.setSweep(at, delay, attack, hold, decay, sustain, release, semitones, octaves);
    }
    this.#sendEnding();
    this.followGroup();
    return at;
  }

  followGroup(): void {
    const { start, group } = this;
    if (group.version === this.#groupVersion) return;
    this.#groupVersion = group.version;
    const level = start.gain * group.gain * this.#scale;
    const pan = clamp(start.pan + group.pan, -1, 1);
    const reverb = level * start.reverb * group.reverb * (this.isStereo ? Math.SQRT1_2 : 0.5);
    this.#kernel.setMix(this.#address, level * Math.sqrt(1 - pan), level * Math.sqrt(1 + pan), reverb);
    const vibrato = start.vibrato.semitones + group.vibrato;
    const cutoff = Math.log2(start.cutoff) + group.brightness;
    this.#kernel.setTone(this.#address, this.#step * group.rate, vibrato, cutoff, start.q);
  }

  release(time: Seconds, fade: Seconds | undefined): void {
    if (fade === undefined) this.#end = Math.min(this.#end, time);
    else if (time + fade < this.#cutAt + this.#cut) {
      this.#cutAt = time;
      this.#cut = Math.max(SHORTEST_FADE, fade);
    }
    if (this.#address) this.#sendEnding();
  }

  /** Adds what the kernel has measured to its groups' meters. */
  meter(): void {
    const energy = this.#kernel.takeEnergy(this.#address);
    for (let group: GroupState | undefined = this.group; group; group = group.parent) group.energy += energy;
  }

  #sendEnding(): void {
    const { time } = this.start;
    this.#kernel.setEnding(this.#address, this.#end - time, this.#cutAt - time, this.#cut);
  }
}
