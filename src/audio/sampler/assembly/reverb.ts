import { BLOCK_BYTES, HALF, LEFT, RIGHT, TO_REVERB, VOICE } from './block';
import { OnePole } from './filters';
import { addProduct, addTo, exp2 } from './math';
import { SIXTY_DB } from './modulation';

const LINES = 8;
const DIFFUSERS = 4;
const TAPS = 4;
/**
 * In milliseconds: the lines, the diffusers, and the taps. No two are in a simple ratio, so that their echoes do not
 * pile up. The taps are heard straight from inside the last four lines, and fill the time before the first echo.
 */
// prettier-ignore
const DELAYS = memory.data<f32>([
  43.1, 53.3, 61.7, 73.9, 83.3, 97.1, 109.7, 127.3,
  4.7, 7.3, 12.7, 19.1,
  17.9, 23.3, 31.1, 37.7,
]);
const DIFFUSION: f32 = 0.66;
const TAP_GAIN: f32 = 0.2;
/** Keeps the bass out of the reverb, and so in the centre. */
const LOW_CUT_HZ: f32 = 150;
/** Each pass through a line loses some of what lies above this. */
const DAMPING_HZ: f32 = 7500;
/** Too small to hear. It keeps a dying tail out of the denormal numbers, which are slow. */
const TINY: f32 = 1e-18;

/** A block at half rate, which is the reverb's, since a hall has little above 10 kHz. */
const BYTES = BLOCK_BYTES / 2;
const INPUT = TO_REVERB + HALF;
/** What comes out of each line, and then what goes into it. */
const FEEDBACK = memory.data(<i32>(LINES * BYTES), 64);

/**
 * Mono in, stereo out: four all-pass filters smear the input, and eight delay lines feed each other through a
 * Hadamard matrix. Left and right are sums of different lines, so they are uncorrelated and nothing cancels in mono.
 * The reverb of a steady sound is about as loud as the sound.
 */
@unmanaged
export class Reverb {
  /** Every delay is a stretch of this one ring, so one moving index serves them all. All places are in bytes. */
  private ring: usize = 0;
  private mask: usize = 0;
  private index: usize = 0;
  /** For each of `DELAYS`: where it is written, where it is read, and the gain of a pass through it. */
  private table: usize = heap.alloc(12 * (LINES + DIFFUSERS + TAPS));
  /** The share of each line's output that comes from one frame earlier. */
  private damping: f32 = 0;
  private lowCut: OnePole = new OnePole();
  private firstLow: v128 = f32x4.splat(0);
  private secondLow: v128 = f32x4.splat(0);

  /** `seconds` is the time in which the middle of the spectrum falls by 60 dB. */
  constructor(rate: f32, seconds: f32) {
    let total: usize = 0;
    for (let i = 0; i < LINES + DIFFUSERS + TAPS; i++) {
      const delay = load<f32>(DELAYS + 4 * i) / 1000;
      const length = <usize>(4 * (max(4, <i32>nearest(delay * rate)) | 1));
      const isTap = i >= LINES + DIFFUSERS;
      // Each delay has a block to spare, since a whole block is read before any of it is written.
      if (!isTap) total = (total + length + BYTES + 31) & ~15;
      const write = isTap ? load<usize>(this.table + 12 * (i - LINES)) : total;
      store<usize>(this.table + 12 * i, write);
      store<usize>(this.table + 12 * i, write - length, 4);
      store<f32>(this.table + 12 * i, exp2((-SIXTY_DB * delay) / seconds) / sqrt<f32>(<f32>LINES), 8);
    }
    const size = (<usize>1) << (32 - clz(total));
    this.mask = size - 1;
    this.ring = heap.alloc(size + 16);
    this.lowCut.tune(LOW_CUT_HZ / rate);
    const keep = exp2((-2 * Mathf.PI * Mathf.LOG2E * DAMPING_HZ) / rate);
    this.damping = keep / (1 + keep);
  }

  /** Adds the reverb of the half-rate mix to it. */
  add(): void {
    this.firstLow = this.cutLows(this.firstLow);
    this.secondLow = this.cutLows(this.secondLow);
    for (let i = 0; i < DIFFUSERS; i++) this.diffuse(LINES + i);
    for (let i = 0; i < LINES; i++) this.readLine(i);
    mixLines();
    for (let i = 0; i < LINES; i++) this.writeLine(i);
    this.tap(0, LEFT, TAP_GAIN);
    this.tap(1, RIGHT, TAP_GAIN);
    this.tap(2, RIGHT, TAP_GAIN);
    this.tap(3, LEFT, -TAP_GAIN);
    this.index = (this.index + BYTES) & this.mask;
  }

  private cutLows(state: v128): v128 {
    for (let at: usize = 0; at < BYTES; at += 16) v128.store(at, v128.load(at, INPUT), VOICE);
    state = this.lowCut.apply(VOICE, VOICE + BYTES, state);
    for (let at: usize = 0; at < BYTES; at += 16)
      v128.store(
        at,
        f32x4.add(f32x4.sub(v128.load(at, INPUT), v128.load(at, VOICE)), f32x4.splat(TINY)),
        INPUT,
      );
    return state;
  }

  private writeOf(delay: i32): usize {
    return this.index + load<usize>(this.table + 12 * delay);
  }

  private readOf(delay: i32): usize {
    return this.index + load<usize>(this.table + 12 * delay, 4);
  }

  private diffuse(delay: i32): void {
    const ring = this.ring;
    const mask = this.mask;
    const read = this.readOf(delay);
    const write = this.writeOf(delay);
    for (let at: usize = 0; at < BYTES; at += 16) {
      const delayed = v128.load(ring + ((read + at) & mask));
      const stored = addProduct(v128.load(at, INPUT), f32x4.splat(DIFFUSION), delayed);
      put(ring, mask, write + at, stored);
      v128.store(at, addProduct(delayed, f32x4.splat(-DIFFUSION), stored), INPUT);
    }
  }

  private readLine(delay: i32): void {
    const ring = this.ring;
    const mask = this.mask;
    const read = this.readOf(delay);
    const loss = load<f32>(this.table + 12 * delay, 8);
    const now = f32x4.splat(loss * (1 - this.damping));
    const before = f32x4.splat(loss * this.damping);
    for (let at: usize = 0; at < BYTES; at += 16) {
      const earlier = ring + ((read + at - 4) & mask);
      const damped = addProduct(f32x4.mul(now, v128.load(earlier, 4)), before, v128.load(earlier));
      v128.store(BYTES * delay + at, damped, FEEDBACK);
    }
  }

  private writeLine(delay: i32): void {
    const ring = this.ring;
    const mask = this.mask;
    const write = this.writeOf(delay);
    for (let at: usize = 0; at < BYTES; at += 16)
      put(ring, mask, write + at, v128.load(BYTES * delay + at, FEEDBACK));
  }

  private tap(index: i32, side: usize, gain: f32): void {
    const ring = this.ring;
    const mask = this.mask;
    const read = this.readOf(LINES + DIFFUSERS + index);
    for (let at: usize = 0; at < BYTES; at += 16)
      addTo(side + HALF + at, f32x4.mul(f32x4.splat(gain), v128.load(ring + ((read + at) & mask))));
  }
}

/** The ring's first four frames are kept past its end too, for the reads that run over it. */
function put(ring: usize, mask: usize, place: usize, values: v128): void {
  v128.store(ring + (place & mask), values);
  if ((place & mask) === 0) v128.store(ring + mask + 1, values);
}

/** Adds the lines to the mix, and turns them by the Hadamard matrix into what each is fed. */
// prettier-ignore
function mixLines(): void {
  for (let at: usize = 0; at < BYTES; at += 16) {
    const a = v128.load(at, FEEDBACK), b = v128.load(at, FEEDBACK + BYTES);
    const c = v128.load(at, FEEDBACK + 2 * BYTES), d = v128.load(at, FEEDBACK + 3 * BYTES);
    const e = v128.load(at, FEEDBACK + 4 * BYTES), f = v128.load(at, FEEDBACK + 5 * BYTES);
    const g = v128.load(at, FEEDBACK + 6 * BYTES), h = v128.load(at, FEEDBACK + 7 * BYTES);
    addTo(LEFT + HALF + at, f32x4.add(f32x4.sub(a, d), f32x4.sub(f, g)));
    addTo(RIGHT + HALF + at, f32x4.sub(f32x4.add(b, c), f32x4.add(e, h)));
    const ab = f32x4.add(a, b), ba = f32x4.sub(a, b), cd = f32x4.add(c, d), dc = f32x4.sub(c, d);
    const ef = f32x4.add(e, f), fe = f32x4.sub(e, f), gh = f32x4.add(g, h), hg = f32x4.sub(g, h);
    const p = f32x4.add(ab, cd), q = f32x4.add(ba, dc), r = f32x4.sub(ab, cd), s = f32x4.sub(ba, dc);
    const t = f32x4.add(ef, gh), u = f32x4.add(fe, hg), v = f32x4.sub(ef, gh), w = f32x4.sub(fe, hg);
    const x = v128.load(at, INPUT);
    v128.store(at, f32x4.add(f32x4.add(p, t), x), FEEDBACK);
    v128.store(at, f32x4.add(f32x4.add(q, u), x), FEEDBACK + BYTES);
    v128.store(at, f32x4.add(f32x4.add(r, v), x), FEEDBACK + 2 * BYTES);
    v128.store(at, f32x4.sub(f32x4.add(s, w), x), FEEDBACK + 3 * BYTES);
    v128.store(at, f32x4.add(f32x4.sub(p, t), x), FEEDBACK + 4 * BYTES);
    v128.store(at, f32x4.sub(f32x4.sub(q, u), x), FEEDBACK + 5 * BYTES);
    v128.store(at, f32x4.sub(f32x4.sub(r, v), x), FEEDBACK + 6 * BYTES);
    v128.store(at, f32x4.sub(f32x4.sub(s, w), x), FEEDBACK + 7 * BYTES);
  }
}
