import { BLOCK, Block, BLOCK_BYTES, HALF, LEFT, ROW, VOICE } from './block';
import { OnePole, settledAt, TwoPole } from './filters';
import { WEIGHT_SCALE } from './interpolate';
import { addProduct, addTo, exp2, line } from './math';
import { Envelope, Lfo, SIXTY_DB, Swell, Sweep } from './modulation';
import { LONGEST_STEP, Reader } from './reader';

/** A falling envelope ends its voice here, 48 dB down, with a fade over one block. */
const INAUDIBLE: f32 = 0.004;
/** In octaves above 1 Hz: 19 kHz, from where a filter with no resonance is left out, and 20 Hz. */
const OPEN: f32 = 14.21;
const CLOSED: f32 = 4.32;
const FLAT_Q: f32 = 0.71;

/** One sample, playing. Pitch is in semitones and the cutoff in octaves, so that whatever moves them adds. */
@unmanaged
export class Voice {
  next: Voice | null = null;
  reader: Reader = new Reader();
  envelope: Envelope = new Envelope();
  swell: Swell = new Swell();
  vibrato: Lfo = new Lfo();
  lfo: Lfo = new Lfo();
  sweep: Sweep = new Sweep();
  private onePole: OnePole = new OnePole();
  private twoPole: TwoPole = new TwoPole();

  /** 1 if it is mixed at half rate, or else 0. */
  halved: i32 = 0;
  firstFrame: f64 = 0;
  /** Frames of the sample for each frame of the mix. */
  step: f64 = 1;
  /** The gains to left, right and reverb. */
  sends: v128 = f32x4.splat(0);
  cutoff: f32 = 0;
  /** 0 for the one-pole filter. */
  q: f32 = 0;
  vibratoToPitch: f32 = 0;
  lfoToPitch: f32 = 0;
  lfoToCutoff: f32 = 0;
  /** In doublings. */
  lfoToGain: f32 = 0;
  sweepToPitch: f32 = 0;
  sweepToCutoff: f32 = 0;
  swellToCutoff: f32 = 0;
  /** The age at which it is released. */
  end: f32 = 0;
  /** A second, faster fade, for a note that is cut short: the age at which it begins, and its length. */
  cutAt: f32 = 0;
  cut: f32 = 0;
  /** What the decay, the release and the cut have left of it. */
  fallen: f32 = 1;
  /** The sum of squares, while the block is metering. */
  energy: f32 = 0;

  private hasBegun: bool = false;
  private age: f32 = 0;
  private afterCut: f32 = 1;
  /** `sends` with the envelope, as of the last frame. */
  private gains: v128 = f32x4.splat(0);
  /** The cutoff that the filter is tuned to. Infinite while it is left out. */
  private tuned: f32 = 0;
  private leftState: v128 = f32x4.splat(0);
  private rightState: v128 = f32x4.splat(0);

  reset(): void {
    this.hasBegun = false;
    this.age = this.energy = 0;
    this.fallen = this.afterCut = this.swell.last = 1;
    this.swell.seconds = this.swellToCutoff = this.lfo.hz = this.sweepToPitch = this.sweepToCutoff = 0;
    this.end = this.cutAt = this.cut = this.tuned = Infinity;
  }

  /** Adds itself to the mix. Returns false once it is over. */
  render(block: Block): bool {
    const size = BLOCK >> this.halved;
    const scale: f64 = this.halved ? 0.5 : 1;
    const rate = block.sampleRate * scale;
    const first = (this.firstFrame - block.frame) * scale;
    let from = 0;
    if (!this.hasBegun) {
      from = max(0, <i32>first) & ~3;
      this.reader.reset(max(0, first - <f64>from) * min(this.step, LONGEST_STEP));
      this.gains = f32x4.mul(this.sends, f32x4.splat(this.envelope.attack > 0 ? 0 : this.swell.at(0)));
    }
    // The gain moves in straight lines, so the block is split where the attack ends, or a drum's would be smeared.
    const peak = first + <f64>this.envelope.attack * rate;
    let to = this.envelope.attack > 0 && peak > <f64>from && peak < <f64>size ? (<i32>peak + 4) & ~3 : size;
    for (; from < size; from = to, to = size)
      this.play(block, from, to, <f32>((<f64>to - first) / rate), <f32>rate);
    return !this.reader.isOver && this.fallen > INAUDIBLE;
  }

  /** `age` is that at `to`. */
  private play(block: Block, from: i32, to: i32, age: f32, rate: f32): void {
    const end = this.end;
    const middle: f32 = 0.5 * (age + this.age);
    const swell = this.swell.at(age);
    let pitch: f32 = 0;
    let cutoff = this.cutoff + this.swellToCutoff * (swell - 1);
    let gain = swell * this.envelope.riseAt(age, end);
    if (this.vibratoToPitch !== 0) pitch = this.vibratoToPitch * this.vibrato.at(middle);
    if (this.lfo.hz > 0) {
      const lfo = this.lfo.at(middle);
      pitch += lfo * this.lfoToPitch;
      cutoff += lfo * this.lfoToCutoff;
      gain *= exp2(lfo * this.lfoToGain);
    }
    if (this.sweepToPitch !== 0 || this.sweepToCutoff !== 0) {
      const sweep = this.sweep.at(middle, end);
      pitch += sweep * this.sweepToPitch;
      cutoff += sweep * this.sweepToCutoff;
    }
    if (age > this.cutAt) this.afterCut *= exp2((-SIXTY_DB * (age - max(this.age, this.cutAt))) / this.cut);
    this.fallen = this.envelope.fallAt(age, end) * this.afterCut;
    this.age = age;

    const gains = f32x4.mul(this.sends, f32x4.splat(this.fallen > INAUDIBLE ? gain * this.fallen : 0));
    const isMuted = !v128.any_true(v128.or(gains, this.gains));
    const step = min(LONGEST_STEP, pitch === 0 ? this.step : this.step * <f64>exp2(pitch / 12));
    const start = VOICE + 4 * from;
    const stop = VOICE + 4 * to;
    this.reader.read(changetype<usize>(this), step, start, stop, age > end, isMuted);
    if (isMuted) this.tuned = Infinity;
    else {
      if (cutoff < OPEN || this.q > FLAT_Q || this.tuned < Infinity) this.filter(start, stop, cutoff, rate);
      this.mix(start, stop, gains);
      if (block.isMetering) this.meter(start, stop);
    }
    this.hasBegun = true;
  }

  private filter(from: usize, to: usize, wanted: f32, rate: f32): void {
    const cutoff = max(CLOSED, this.q > 0 ? min(wanted, OPEN + 0.07) : wanted);
    const isStereo = this.reader.isStereo;
    const isTwoPole = this.q > 0;
    if (this.tuned === Infinity) {
      this.leftState = this.hasBegun ? settledAt(from, isTwoPole) : f32x4.splat(0);
      this.rightState = this.hasBegun ? settledAt(from + BLOCK_BYTES, isTwoPole) : f32x4.splat(0);
    }
    // A change of under five cents is not worth a new matrix.
    if (abs(cutoff - this.tuned) > 0.004) {
      this.tuned = cutoff;
      if (isTwoPole) this.twoPole.tune(exp2(cutoff) / rate, this.q);
      else this.onePole.tune(exp2(cutoff) / rate);
    }
    this.leftState = this.filterSide(from, to, this.leftState);
    if (isStereo) this.rightState = this.filterSide(from + BLOCK_BYTES, to + BLOCK_BYTES, this.rightState);
  }

  private filterSide(from: usize, to: usize, state: v128): v128 {
    return this.q > 0 ? this.twoPole.apply(from, to, state) : this.onePole.apply(from, to, state);
  }

  /** Moves in a straight line to `gains`. */
  private mix(from: usize, to: usize, gains: v128): void {
    const first = f32x4.mul(this.gains, f32x4.splat(1 / WEIGHT_SCALE));
    const slopes = f32x4.mul(f32x4.sub(gains, this.gains), f32x4.splat(4 / WEIGHT_SCALE / <f32>(to - from)));
    const leftSlope = f32x4.extract_lane(slopes, 0);
    const rightSlope = f32x4.extract_lane(slopes, 1);
    const reverbSlope = f32x4.extract_lane(slopes, 2);
    const leftStep = f32x4.splat(4 * leftSlope);
    const rightStep = f32x4.splat(4 * rightSlope);
    const reverbStep = f32x4.splat(4 * reverbSlope);
    let toLeft = line(f32x4.extract_lane(first, 0), leftSlope);
    let toRight = line(f32x4.extract_lane(first, 1), rightSlope);
    let toReverb = line(f32x4.extract_lane(first, 2), reverbSlope);
    const otherSide = this.reader.isStereo ? BLOCK_BYTES : 0;
    let out = LEFT + HALF * this.halved + from - VOICE;
    for (let at = from; at < to; at += 16, out += 16) {
      const left = v128.load(at);
      const right = v128.load(at + otherSide);
      addTo(out, f32x4.mul(left, toLeft));
      v128.store(out, addProduct(v128.load(out, ROW), right, toRight), ROW);
      v128.store(out, addProduct(v128.load(out, 2 * ROW), f32x4.add(left, right), toReverb), 2 * ROW);
      toLeft = f32x4.add(toLeft, leftStep);
      toRight = f32x4.add(toRight, rightStep);
      toReverb = f32x4.add(toReverb, reverbStep);
    }
    this.gains = gains;
  }

  private meter(from: usize, to: usize): void {
    const toLeft = f32x4.extract_lane(this.gains, 0) / WEIGHT_SCALE;
    const toRight = f32x4.extract_lane(this.gains, 1) / WEIGHT_SCALE;
    const otherSide = this.reader.isStereo ? BLOCK_BYTES : 0;
    let sum: f32 = 0;
    // Every third frame is enough.
    for (let at = from; at < to; at += 12) {
      const left = load<f32>(at) * toLeft;
      const right = load<f32>(at + otherSide) * toRight;
      sum += left * left + right * right;
    }
    this.energy += 1.5 * sum * (<f32>this.halved + 1);
  }
}
