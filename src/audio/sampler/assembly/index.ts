// The sampler's kernel, in AssemblyScript with SIMD. ../dsp/kernel.ts declares and describes what it exports.
import { Block } from './block';
import { fillWeights } from './interpolate';
import { Output, VoicePool } from './output';
import { WINDOW_BYTES } from './reader';
import { Voice } from './voice';

const block = new Block();
const pool = new VoicePool();
let outputs: usize = 0;
let outputCount = 0;

function outputAt(index: i32): Output {
  return load<Output>(outputs + 4 * index);
}

export function setUp(sampleRate: f64, count: i32, voices: i32, reverbTime: f64): void {
  fillWeights();
  block.sampleRate = sampleRate;
  outputCount = count;
  outputs = heap.alloc(4 * count);
  for (let i = 0; i < count; i++) store<Output>(outputs + 4 * i, new Output(sampleRate, reverbTime));
  for (let i = 0; i < voices; i++) pool.free(new Voice());
  // Last, since the allocator doubles the memory for any small thing that does not fit.
  const windows = heap.alloc(voices * WINDOW_BYTES);
  let voice = pool.first;
  for (let i = 0; voice; i++) {
    voice.reader.window = windows + i * WINDOW_BYTES;
    voice = voice.next;
  }
}

export function soundOf(output: i32): usize {
  return outputAt(output).sound;
}

export function render(frame: f64, cutoffHz: f64, isMetering: bool): i32 {
  block.frame = frame;
  block.isMetering = isMetering;
  let sounding = 0;
  for (let i = 0; i < outputCount; i++) {
    const cutoff = <f32>(i === 0 ? cutoffHz / block.sampleRate : Infinity);
    if (outputAt(i).render(block, pool, cutoff)) sounding |= 1 << i;
  }
  return sounding;
}

export function begin(output: i32, firstFrame: f64, isStereo: bool, isHalved: bool): Voice {
  const voice = pool.take();
  voice.reset();
  voice.firstFrame = firstFrame;
  voice.halved = <i32>isHalved;
  voice.reader.isStereo = isStereo;
  outputAt(output).add(voice);
  return voice;
}

export function setMix(voice: Voice, left: f32, right: f32, reverb: f32): void {
  voice.sends = f32x4(left, right, reverb, 0);
}

export function setTone(voice: Voice, step: f64, vibrato: f32, cutoff: f32, q: f32): void {
  voice.step = step;
  voice.vibratoToPitch = vibrato;
  voice.cutoff = cutoff;
  voice.q = q;
}

export function setEnvelope(
  voice: Voice,
  attack: f32,
  hold: f32,
  decay: f32,
  sustain: f32,
  release: f32,
  isLinear: bool,
): void {
  const envelope = voice.envelope;
  envelope.attack = attack;
  envelope.hold = hold;
  envelope.decay = decay;
  envelope.sustain = sustain;
  envelope.release = release;
  envelope.isLinear = isLinear;
}

export function setSweep(
  voice: Voice,
  delay: f32,
  attack: f32,
  hold: f32,
  decay: f32,
  sustain: f32,
  release: f32,
  semitones: f32,
  octaves: f32,
): void {
  const sweep = voice.sweep;
  sweep.delay = delay;
  sweep.attack = attack;
  sweep.hold = hold;
  sweep.decay = decay;
  sweep.sustain = sustain;
  sweep.release = release;
  voice.sweepToPitch = semitones;
  voice.sweepToCutoff = octaves;
}

export function setVibrato(voice: Voice, hz: f32, delay: f32): void {
  voice.vibrato.hz = hz;
  voice.vibrato.delay = delay;
}

export function setLfo(voice: Voice, hz: f32, delay: f32, semitones: f32, octaves: f32, decibels: f32): void {
  voice.lfo.hz = hz;
  voice.lfo.delay = delay;
  voice.lfoToPitch = semitones;
  voice.lfoToCutoff = octaves;
  voice.lfoToGain = decibels / 6.0206;
}

export function setSwell(voice: Voice, first: f32, middle: f32, last: f32, seconds: f32, octaves: f32): void {
  const swell = voice.swell;
  swell.first = first;
  swell.middle = middle;
  swell.last = last;
  swell.seconds = seconds;
  voice.swellToCutoff = octaves;
}

export function setEnding(voice: Voice, end: f32, cutAt: f32, cut: f32): void {
  voice.end = end;
  voice.cutAt = cutAt;
  voice.cut = cut;
}

export function fallOf(voice: Voice): f32 {
  return voice.fallen;
}

export function takeEnergy(voice: Voice): f32 {
  const energy = voice.energy;
  voice.energy = 0;
  return energy;
}
