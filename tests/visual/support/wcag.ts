// A per-pixel reading of WCAG 2.2's general and red flash rules. It shares no code with the limiter.

const HISTORY = 16;
/** A screen's black is about a thousandth of its white. Without that, the hue of near-black is all noise. */
const SCREEN_BLACK = 0.001;
const RED_PRIMARY = [0.4507, 0.5229] as const;

const LINEAR = Float64Array.from({ length: 256 }, (_, code) => {
  const share = code / 255;
  return share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4;
});

export function luminance(red: number, green: number, blue: number): number {
  return 0.2126 * LINEAR[red]! + 0.7152 * LINEAR[green]! + 0.0722 * LINEAR[blue]!;
}

/** Counts each pixel's opposing changes. A state is four numbers, of which the first orders the states. */
class Transitions {
  readonly #direction: Int8Array;
  readonly #low: Float64Array;
  readonly #high: Float64Array;
  readonly #times: Float64Array;
  readonly #total: Uint32Array;
  readonly #counts: (low: Float64Array, at: number, high: Float64Array, to: number) => boolean;

  constructor(
    pixels: number,
    counts: (low: Float64Array, at: number, high: Float64Array, to: number) => boolean,
  ) {
    this.#counts = counts;
    this.#direction = new Int8Array(pixels);
    this.#low = new Float64Array(pixels * 4).fill(Infinity);
    this.#high = new Float64Array(pixels * 4).fill(-Infinity);
    this.#times = new Float64Array(pixels * HISTORY);
    this.#total = new Uint32Array(pixels);
  }

  add(pixel: number, state: Float64Array, time: number): void {
    const at = pixel * 4;
    const direction = this.#direction[pixel]!;
    const rose = direction <= 0 && state[0]! > this.#low[at]! && this.#counts(this.#low, at, state, 0);
    const fell = direction >= 0 && state[0]! < this.#high[at]! && this.#counts(state, 0, this.#high, at);
    if (rose || fell) {
      this.#direction[pixel] = rose ? 1 : -1;
      this.#times[pixel * HISTORY + (this.#total[pixel]!++ % HISTORY)] = time;
    }
    if (rose || fell || state[0]! < this.#low[at]!) for (let i = 0; i < 4; i++) this.#low[at + i] = state[i]!;
    if (rose || fell || state[0]! > this.#high[at]!)
      for (let i = 0; i < 4; i++) this.#high[at + i] = state[i]!;
  }

  /** How many fell in the second that ends at `time`, up to 16. */
  within(pixel: number, time: number): number {
    const total = this.#total[pixel]!;
    let count = 0;
    while (count < Math.min(total, HISTORY)) {
      if (time - this.#times[pixel * HISTORY + ((total - 1 - count) % HISTORY)]! >= 1 - 1e-9) break;
      count++;
    }
    return count;
  }
}

export interface FlashReport {
  /** The most transitions that any one pixel made in any second, under any rule. WCAG allows 6. */
  anyPixel: number;
  /** The same by rule. `oldRed` is the red rule of WCAG 2.0 and 2.1, which analysers still apply. */
  general: number;
  red: number;
  oldRed: number;
  /** The most that pixels made together over WCAG's area: a quarter of any third-by-third part of the screen. */
  overArea: number;
  /** Whether that area made 4 or more a second for 4 seconds out of 5. */
  prolonged: boolean;
}

export class FlashChecker {
  readonly report: FlashReport = {
    anyPixel: 0,
    general: 0,
    red: 0,
    oldRed: 0,
    overArea: 0,
    prolonged: false,
  };
  readonly #width: number;
  readonly #height: number;
  readonly #general: Transitions;
  readonly #red: Transitions;
  readonly #oldRed: Transitions;
  readonly #counts: Uint8Array;
  readonly #previous: Int32Array;
  readonly #state = new Float64Array(4);
  #busy: { time: number; length: number }[] = [];
  #time = Number.NaN;

  constructor(width: number, height: number) {
    const pixels = width * height;
    this.#width = width;
    this.#height = height;
    this.#counts = new Uint8Array(pixels);
    this.#previous = new Int32Array(pixels).fill(-1);
    this.#general = new Transitions(
      pixels,
      (low, at, high, to) => high[to]! - low[at]! >= 0.1 && low[at]! < 0.8,
    );
    this.#red = new Transitions(pixels, (low, at, high, to) => {
      const apart = (high[to + 1]! - low[at + 1]!) ** 2 + (high[to + 2]! - low[at + 2]!) ** 2;
      return apart > 0.2 ** 2 && low[at + 3]! + high[to + 3]! > 0;
    });
    this.#oldRed = new Transitions(
      pixels,
      (low, at, high, to) => high[to]! - low[at]! > 20 && low[at + 3]! + high[to + 3]! > 0,
    );
  }

  /** One opaque RGBA frame, shown at `time` seconds. */
  add(time: number, rgba: ArrayLike<number>): void {
    if (rgba.length !== this.#counts.length * 4)
      throw new Error(`A frame of ${rgba.length} bytes is the wrong size.`);
    const { report } = this;
    let most = 0;
    for (let pixel = 0; pixel < this.#counts.length; pixel++) {
      const [at, before] = [pixel * 4, this.#previous[pixel]];
      const packed = (rgba[at]! << 16) | (rgba[at + 1]! << 8) | rgba[at + 2]!;
      if (packed !== before)
        this.#see(pixel, LINEAR[rgba[at]!]!, LINEAR[rgba[at + 1]!]!, LINEAR[rgba[at + 2]!]!, time);
      else if (this.#counts[pixel] === 0) continue;
      this.#previous[pixel] = packed;
      const general = this.#general.within(pixel, time);
      const red = this.#red.within(pixel, time);
      const oldRed = this.#oldRed.within(pixel, time);
      report.general = Math.max(report.general, general);
      report.red = Math.max(report.red, red);
      report.oldRed = Math.max(report.oldRed, oldRed);
      most = Math.max(most, (this.#counts[pixel] = Math.max(general, red, oldRed)));
    }
    report.anyPixel = Math.max(report.anyPixel, most);
    while (most > report.overArea && this.#coversArea(report.overArea + 1)) report.overArea++;
    if (most >= 4 && this.#coversArea(4)) {
      this.#busy = [
        ...this.#busy.filter((frame) => time - frame.time < 5),
        { time, length: time - this.#time },
      ];
      report.prolonged ||= this.#busy.reduce((sum, { length }) => sum + length, 0) >= 4;
    }
    this.#time = time;
  }

  #see(pixel: number, r: number, g: number, b: number, time: number): void {
    const state = this.#state;
    const y = 0.2126 * r + 0.7152 * g + 0.0722 * b;
    state[0] = y;
    state[3] = r > 0 && r / (r + g + b) >= 0.8 ? 1 : 0;
    this.#general.add(pixel, state, time);
    state[0] = Math.max(0, r - g - b) * 320;
    this.#oldRed.add(pixel, state, time);
    const x = 0.4124 * r + 0.3576 * g + 0.1805 * b + 0.9505 * SCREEN_BLACK;
    const z = 0.0193 * r + 0.1192 * g + 0.9505 * b + 1.089 * SCREEN_BLACK;
    const sum = x + 15 * (y + SCREEN_BLACK) + 3 * z;
    state[1] = (4 * x) / sum;
    state[2] = (9 * (y + SCREEN_BLACK)) / sum;
    state[0] = -((state[1] - RED_PRIMARY[0]) ** 2 + (state[2] - RED_PRIMARY[1]) ** 2);
    this.#red.add(pixel, state, time);
  }

  #coversArea(transitions: number): boolean {
    const stride = this.#width + 1;
    const sums = new Int32Array(stride * (this.#height + 1));
    const across = Math.ceil(this.#width / 3);
    const down = Math.ceil(this.#height / 3);
    for (let y = 1; y <= this.#height; y++) {
      for (let x = 1; x <= this.#width; x++) {
        const at = y * stride + x;
        const flashing = this.#counts[(y - 1) * this.#width + x - 1]! >= transitions ? 1 : 0;
        sums[at] = flashing + sums[at - 1]! + sums[at - stride]! - sums[at - stride - 1]!;
        if (x < across || y < down) continue;
        const above = at - down * stride;
        if (sums[at]! - sums[at - across]! - sums[above]! + sums[above - across]! > (across * down) / 4)
          return true;
      }
    }
    return false;
  }
}
