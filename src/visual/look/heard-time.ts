import type { TensionBus } from '../../core/bus/bus.js';
import { lerp, type Seconds } from '../../core/math.js';

/** Readings closer together than this say little about the rate. */
const SAMPLE_GAP: Seconds = 0.004;
/** The longest latency. */
const HISTORY: Seconds = 1;
const RATE_SMOOTHING: Seconds = 0.3;

/** The bus's beat and bar, shifted by the player's latency, and how fast they pass in real time. */
export class HeardTime {
  beat = 0;
  bar = 0;
  /** Whether a downbeat fell between the last reading and this one. */
  downbeat = false;
  /** Measured, because a recorded score has a tempo and metre of its own, and a game can be slowed. */
  barsPerSecond = 0;
  #beatsPerSecond = 0;
  /** Oldest first. */
  readonly #samples: { time: Seconds; beat: number; bar: number }[] = [];

  read(bus: TensionBus, now: Seconds, latency: Seconds): void {
    const samples = this.#samples;
    const beat = bus.beat();
    const bar = bus.bar();
    const before = this.bar;
    const last = samples.at(-1);
    if (!last) {
      this.#beatsPerSecond = bus.tempo() / 60;
      this.barsPerSecond = this.#beatsPerSecond / 4;
      samples.push({ time: now, beat, bar });
    } else if (now - last.time >= SAMPLE_GAP) {
      const elapsed = now - last.time;
      const share = 1 - Math.exp(-elapsed / RATE_SMOOTHING);
      this.#beatsPerSecond = lerp(this.#beatsPerSecond, (beat - last.beat) / elapsed, share);
      this.barsPerSecond = lerp(this.barsPerSecond, (bar - last.bar) / elapsed, share);
      samples.push({ time: now, beat, bar });
      while (samples[1]!.time < now - HISTORY) samples.shift();
    }
    if (latency > 0) this.#recall(now - latency);
    else {
      this.beat = beat - latency * this.#beatsPerSecond;
      this.bar = bar - latency * this.barsPerSecond;
    }
    this.downbeat = last !== undefined && Math.floor(this.bar) > Math.floor(before);
  }

  /** Looks the past up rather than working it out from the tempo, which is wrong during a glide. */
  #recall(time: Seconds): void {
    const samples = this.#samples;
    const to = samples.find((sample) => sample.time > time) ?? samples.at(-1)!;
    const from = samples.findLast((sample) => sample.time <= time) ?? to;
    const share = from === to ? 0 : (time - from.time) / (to.time - from.time);
    this.beat = lerp(from.beat, to.beat, share);
    this.bar = lerp(from.bar, to.bar, share);
  }
}
