import type { TensionBus } from '../../core/bus/bus.js';
import { lerp, type Seconds } from '../../core/math.js';

/** With samples this far apart, the history covers the longest latency twice over. */
const SAMPLE_GAP: Seconds = 0.004;
const SAMPLES = 512;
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
  readonly #times = new Float64Array(SAMPLES);
  readonly #beats = new Float64Array(SAMPLES);
  readonly #bars = new Float64Array(SAMPLES);
  #count = 0;

  read(bus: TensionBus, now: Seconds, latency: Seconds): void {
    const beat = bus.beat();
    const bar = bus.bar();
    const before = this.bar;
    const first = this.#count === 0;
    const last = (this.#count + SAMPLES - 1) % SAMPLES;
    const elapsed = now - this.#times[last]!;
    if (first) {
      this.#beatsPerSecond = bus.tempo() / 60;
      this.barsPerSecond = this.#beatsPerSecond / 4;
    } else if (elapsed >= SAMPLE_GAP) {
      const share = 1 - Math.exp(-elapsed / RATE_SMOOTHING);
      this.#beatsPerSecond = lerp(this.#beatsPerSecond, (beat - this.#beats[last]!) / elapsed, share);
      this.barsPerSecond = lerp(this.barsPerSecond, (bar - this.#bars[last]!) / elapsed, share);
    }
    if (first || elapsed >= SAMPLE_GAP) {
      const at = this.#count++ % SAMPLES;
      this.#times[at] = now;
      this.#beats[at] = beat;
      this.#bars[at] = bar;
    }
    if (latency > 0) this.#recall(now - latency);
    else {
      this.beat = beat - latency * this.#beatsPerSecond;
      this.bar = bar - latency * this.barsPerSecond;
    }
    this.downbeat = !first && Math.floor(this.bar) > Math.floor(before);
  }

  /** Looks the past up rather than working it out from the tempo, which is wrong during a glide. */
  #recall(time: Seconds): void {
    const oldest = Math.max(0, this.#count - SAMPLES);
    let index = this.#count - 1;
    while (index > oldest && this.#times[index % SAMPLES]! > time) index--;
    const from = index % SAMPLES;
    const to = Math.min(index + 1, this.#count - 1) % SAMPLES;
    const span = this.#times[to]! - this.#times[from]!;
    const share = span > 0 ? Math.max(0, time - this.#times[from]!) / span : 0;
    this.beat = lerp(this.#beats[from]!, this.#beats[to]!, share);
    this.bar = lerp(this.#bars[from]!, this.#bars[to]!, share);
  }
}
