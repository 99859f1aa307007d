import { clamp, type Seconds } from '../../../core/math.js';
import { DECLICK } from '../../ramp.js';
import { type Pace, positionAt } from '../output.js';
import { Bypass } from './bypass.js';
import type { Instance } from './instance.js';
import { Mix } from './mix.js';

/** A stream that is further from its place than this, as after a stall, jumps there. Nearer, it catches up. */
const JUMP: Seconds = 0.1;
const QUANTUM = 128;

/** Stretches one mix. Each block is fed as much as brings it to the place that the pace gives, so it cannot drift. */
export class Stream {
  readonly mix: Mix = new Mix();
  readonly output: number;
  closesAt: Seconds = Infinity;
  instance: Instance | undefined;
  readonly #sampleRate: number;
  readonly #bypass: Bypass;
  readonly #paces: Pace[] = [];
  /** The place up to which the instance has been fed. */
  #fed = 0;

  constructor(output: number, sampleRate: number) {
    this.output = output;
    this.#sampleRate = sampleRate;
    this.#bypass = new Bypass(sampleRate);
  }

  setPace(pace: Pace): void {
    // The first also holds before its time, for a pickup, and that pickup's own paces agree with it.
    while (this.#paces.length > 0 && this.#paces.at(-1)!.time >= pace.time) this.#paces.pop();
    this.#paces.push(pace);
  }

  isOver(frame: number): boolean {
    return frame / this.#sampleRate > this.closesAt + DECLICK;
  }

  /** Adds the block at `frame` to `into`. It takes an instance from `idle` shortly before its first sound. */
  render(into: readonly Float32Array[], frame: number, idle: Instance[]): void {
    const sampleRate = this.#sampleRate;
    const count = into[0]!.length;
    if (!this.instance) {
      const spare = idle.at(-1);
      if (!spare || !this.#paces[0] || this.mix.nextSound > this.#placeFor(spare, frame + count)) return;
      this.#jump((this.instance = idle.pop()!), frame);
    } else if (Math.abs(this.#placeFor(this.instance, frame) - this.#fed) > JUMP * sampleRate) {
      this.#jump(this.instance, frame);
    }
    this.#advance(this.instance, frame, count);
    const fadeFrom = (this.closesAt + DECLICK) * sampleRate - frame;
    for (let side = 0; side < 2; side++) {
      const [from, to] = [this.instance.output[side]!, into[side]!];
      if (fadeFrom === Infinity) for (let i = 0; i < count; i++) to[i]! += from[i]!;
      else
        for (let i = 0; i < count; i++) to[i]! += from[i]! * clamp((fadeFrom - i) / (DECLICK * sampleRate));
    }
  }

  /** The place up to which an instance must have been fed when its output reaches `frame`. */
  #placeFor({ inputLatency, outputLatency }: Instance, frame: number): number {
    const time = (frame + outputLatency) / this.#sampleRate;
    while (this.#paces[1] && this.#paces[1].time <= time) this.#paces.shift();
    return Math.round(positionAt(this.#paces[0]!, time) * this.#sampleRate) + inputLatency;
  }

  #advance(instance: Instance, frame: number, count: number): void {
    const { rate } = this.#paces[0]!;
    const wanted = this.#placeFor(instance, frame + count) - this.#fed;
    const given = clamp(wanted, Math.floor((count * rate) / 2), Math.ceil(count * rate * 2));
    this.#bypass.follow(this.#paces[0]!, frame + instance.outputLatency, instance, this.#fed);
    this.#feed(instance, given, frame + count, count);
    if (!this.#bypass.isWhole) instance.module._process(given, count);
    this.#bypass.apply(instance.output, frame, count);
  }

  /** Mixes the next `given` samples. They fill the `count` frames of output before `frame`, once the latency has passed. */
  #feed({ input, inputLatency, outputLatency }: Instance, given: number, frame: number, count: number): void {
    const heard = (frame + outputLatency + inputLatency / this.#paces[0]!.rate) / this.#sampleRate;
    this.mix.write(input, this.#fed, given, heard - count / this.#sampleRate, heard);
    this.#bypass.remember(input, this.#fed, given);
    this.#fed += given;
  }

  /** Starts afresh at a frame. If there is sound on the way to it, the instance is run through that at once, unheard. */
  #jump(instance: Instance, frame: number): void {
    const { rate } = this.#paces[0]!;
    instance.module._reset();
    const place = this.#placeFor(instance, frame);
    this.#bypass.reset(this.#paces[0]!);
    const longest = instance.outputLatency + (2 * instance.inputLatency) / rate;
    const blocks = Math.ceil(clamp((place - this.mix.nextSound) / rate, 0, longest) / QUANTUM);
    this.#fed = place - Math.round(blocks * QUANTUM * rate);
    for (let block = blocks; block > 0; block--) this.#advance(instance, frame - block * QUANTUM, QUANTUM);
  }
}
