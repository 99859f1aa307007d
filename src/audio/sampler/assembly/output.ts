import { BLOCK, Block, BLOCK_BYTES, HALF, LEFT, RIGHT, ROW, TO_REVERB, VOICE } from './block';
import { HIGHEST_CUTOFF, settledAt, TwoPole } from './filters';
import { ended } from './host';
import { addProduct, addTo, evens, line, odds } from './math';
import { Reverb } from './reverb';
import { Voice } from './voice';

/** How long a reverb runs on after its last input, in times 60 dB of decay. */
const TAIL: f64 = 1.5;
/** How far the low-pass fades in or out in a block. */
const WET_STEP: f32 = 0.125;

/** The voices that are not in use. The last one freed is the first taken, so that little memory is ever touched. */
@unmanaged
export class VoicePool {
  first: Voice | null = null;

  take(): Voice {
    const voice = changetype<Voice>(this.first);
    this.first = voice.next;
    return voice;
  }

  free(voice: Voice): void {
    voice.next = this.first;
    this.first = voice;
  }
}

/** One of the sampler's stereo outputs: its voices, its reverb and its low-pass. It costs nothing while it is silent. */
@unmanaged
export class Output {
  /** The block that it has rendered: left, then right. */
  sound: usize = heap.alloc(2 * BLOCK_BYTES);
  /** The last eight half-rate frames of each side. */
  private history: usize = heap.alloc(64);
  private voices: Voice | null = null;
  private reverb: Reverb;
  private tailFrames: i32;
  private reverbFrames: i32 = 0;
  private lastSent: f32 = 0;
  /** One more block is needed after the last sound, to empty the history. */
  private wasSounding: bool = false;
  private lowPass: TwoPole = new TwoPole();
  private cutoff: f32 = 0;
  private wet: f32 = 0;
  private leftState: v128 = f32x4.splat(0);
  private rightState: v128 = f32x4.splat(0);

  constructor(sampleRate: f64, reverbTime: f64) {
    this.reverb = new Reverb(<f32>sampleRate / 2, <f32>reverbTime);
    this.tailFrames = <i32>(TAIL * reverbTime * sampleRate);
  }

  add(voice: Voice): void {
    voice.next = this.voices;
    this.voices = voice;
  }

  /** Returns false, and leaves `sound` as it was, if there is none. `cutoff` is a share of the sample rate. */
  render(block: Block, pool: VoicePool, cutoff: f32): bool {
    const isSounding = this.voices !== null || this.reverbFrames > 0;
    if (!isSounding && !this.wasSounding) return false;
    this.wasSounding = isSounding;
    for (let at: usize = 0; at < 3 * ROW; at += 16) v128.store(at, f32x4.splat(0), LEFT);
    this.mixVoices(block, pool);
    if (this.reverbFrames > 0) this.addReverb();
    doubleRate(LEFT, this.history, this.sound);
    doubleRate(RIGHT, this.history + 32, this.sound + BLOCK_BYTES);
    if (cutoff < HIGHEST_CUTOFF || this.wet > 0) this.filter(cutoff);
    return true;
  }

  private mixVoices(block: Block, pool: VoicePool): void {
    let before: Voice | null = null;
    let voice = this.voices;
    while (voice) {
      const next = voice.next;
      if (f32x4.extract_lane(voice.sends, 2) > 0) this.reverbFrames = this.tailFrames;
      if (voice.render(block)) before = voice;
      else {
        if (before) before.next = next;
        else this.voices = next;
        pool.free(voice);
        ended(changetype<usize>(voice));
      }
      voice = next;
    }
  }

  /** Halves the rate of what the full-rate voices sent. */
  private addReverb(): void {
    store<f32>(TO_REVERB - 4, this.lastSent);
    this.lastSent = load<f32>(TO_REVERB + BLOCK_BYTES - 4);
    for (let at: usize = 0; at < BLOCK_BYTES; at += 32) {
      const early = v128.load(at, TO_REVERB);
      const late = v128.load(at, TO_REVERB + 16);
      const around = f32x4.add(
        odds(early, late),
        evens(v128.load(at, TO_REVERB - 4), v128.load(at, TO_REVERB + 12)),
      );
      const sum = addProduct(evens(early, late), around, f32x4.splat(0.5));
      addTo(TO_REVERB + HALF + at / 2, f32x4.mul(sum, f32x4.splat(0.5)));
    }
    this.reverbFrames -= BLOCK;
    this.reverb.add();
  }

  /** It fades in and out, since even wide open it delays the sound a little. */
  private filter(cutoff: f32): void {
    const from = this.wet;
    this.wet = cutoff < HIGHEST_CUTOFF ? min<f32>(1, from + WET_STEP) : from - WET_STEP;
    const slope = (this.wet - from) / <f32>BLOCK;
    const sound = this.sound;
    if (from === 0) {
      this.leftState = settledAt(sound, true);
      this.rightState = settledAt(sound + BLOCK_BYTES, true);
    }
    if (cutoff < HIGHEST_CUTOFF && cutoff !== this.cutoff)
      this.lowPass.tune((this.cutoff = cutoff), Mathf.SQRT1_2);
    if (slope !== 0) memory.copy(VOICE, sound, 2 * BLOCK_BYTES);
    this.leftState = this.lowPass.apply(sound, sound + BLOCK_BYTES, this.leftState);
    this.rightState = this.lowPass.apply(sound + BLOCK_BYTES, sound + 2 * BLOCK_BYTES, this.rightState);
    if (slope === 0) return;
    for (let at: usize = 0; at < 2 * BLOCK_BYTES; at += 16) {
      const dry = v128.load(at, VOICE);
      const wet = line(from + slope * <f32>((at % BLOCK_BYTES) / 4), slope);
      v128.store(sound + at, addProduct(dry, wet, f32x4.sub(v128.load(sound + at), dry)));
    }
  }
}

/** Writes the sum of a row's full-rate and half-rate parts. A windowed sinc of eight points fills each gap. */
function doubleRate(row: usize, history: usize, out: usize): void {
  const half = row + HALF - 32;
  v128.store(half, v128.load(history));
  v128.store(half, v128.load(history, 16), 16);
  v128.store(history, v128.load(half, BLOCK_BYTES / 2));
  v128.store(history, v128.load(half, BLOCK_BYTES / 2 + 16), 16);
  for (let at: usize = 0; at < BLOCK_BYTES; at += 32) {
    const x = half + at / 2;
    const given = v128.load(x, 16);
    let gaps = f32x4.mul(f32x4.splat(0.6105), f32x4.add(given, v128.load(x, 20)));
    gaps = addProduct(gaps, f32x4.splat(-0.1441), f32x4.add(v128.load(x, 12), v128.load(x, 24)));
    gaps = addProduct(gaps, f32x4.splat(0.0402), f32x4.add(v128.load(x, 8), v128.load(x, 28)));
    gaps = addProduct(gaps, f32x4.splat(-0.0066), f32x4.add(v128.load(x, 4), v128.load(x, 32)));
    v128.store(out + at, f32x4.add(v128.load(row + at), v128.shuffle<f32>(given, gaps, 0, 4, 1, 5)));
    v128.store(out + at, f32x4.add(v128.load(row + at, 16), v128.shuffle<f32>(given, gaps, 2, 6, 3, 7)), 16);
  }
}
