// From a SoundFont's units to the sampler's. Where the specification leaves room, this follows FluidSynth, on which
// most banks were voiced.
import { clamp, type Seconds } from '../../../../core/math.js';
import type { Lfo, Sweep, Zone } from '../../../sampler/types.js';
import { modulate } from './modulators.js';
import type { BankVoice, Generators } from './types.js';

/** Brings a General MIDI bank to about the loudness of the built-in instruments. */
export const BANK_GAIN = 0.4;
export const COARSE_OFFSET = 32768;
const LEAST_REVERB = 0.2;
/** A SoundFont times a fall of 96 dB, and the sampler one of 60. */
const FALL = 60 / 96;
/** In centibels. A bank may take back what a channel's usual volume of 100 takes away, and no more. */
const LEAST_ATTENUATION = -42;
const SHORTEST_RELEASE: Seconds = 0.02;

const gainOf = (centibels: number): number => 10 ** (-centibels / 200);
const hzOf = (cents: number): number => 8.176 * 2 ** (cents / 1200);
const rateOf = (cents: number): number => hzOf(clamp(cents, -16_000, 4500));
const secondsOf = (timecents: number, most = 8000): Seconds => 2 ** (clamp(timecents, -12_000, most) / 1200);
/** The format's shortest time is a millisecond, which stands for none. */
const delayOf = (timecents: number): Seconds => (timecents <= -12_000 ? 0 : secondsOf(timecents, 5000));
const semitonesOf = (cents: number): number => clamp(cents, -12_000, 12_000) / 100;

function sweepOf(g: Generators, key: number): Sweep | undefined {
  if (!g.modEnvToPitch && !g.modEnvToFilterFc) return undefined;
  return {
    // The voice itself begins after the volume's delay.
    delay: delayOf(g.delayModEnv) - delayOf(g.delayVolEnv),
    attack: secondsOf(g.attackModEnv),
    hold: delayOf(g.holdModEnv + (60 - key) * g.keyNumToModEnvHold),
    decay: secondsOf(g.decayModEnv + (60 - key) * g.keyNumToModEnvDecay),
    sustain: clamp(1 - g.sustainModEnv / 1000),
    release: secondsOf(g.releaseModEnv),
    semitones: semitonesOf(g.modEnvToPitch),
    octaves: semitonesOf(g.modEnvToFilterFc) / 12,
  };
}

function lfoOf(g: Generators): Lfo | undefined {
  if (!g.modLfoToPitch && !g.modLfoToFilterFc && !g.modLfoToVolume) return undefined;
  return {
    hz: rateOf(g.freqModLFO),
    delay: Math.max(0, delayOf(g.delayModLFO) - delayOf(g.delayVolEnv)),
    semitones: semitonesOf(g.modLfoToPitch),
    octaves: semitonesOf(g.modLfoToFilterFc) / 12,
    // Beyond this, a damaged bank would be painfully loud.
    decibels: clamp(g.modLfoToVolume / 10, -12, 12),
  };
}

/** How a voice plays a key at a velocity of 0..1. */
export function voicingOf(voice: BankVoice, played: number, velocity: number): Omit<Zone, 'sample'> {
  const { keyNum: fixedKey, velocity: fixedVelocity } = voice.generators;
  const key = fixedKey >= 0 ? Math.min(127, fixedKey) : played;
  const struck = clamp(127 * velocity, 1, 127);
  const g = modulate(voice, key, fixedVelocity > 0 ? Math.min(127, fixedVelocity) : struck);
  const rootKey = g.overridingRootKey >= 0 ? g.overridingRootKey : voice.originalKey;
  const cents = (key - rootKey) * g.scaleTuning + g.fineTune + voice.pitchCorrection;
  const resonance = clamp(g.initialFilterQ / 10, 0, 96);
  const attenuation = clamp(g.initialAttenuation, LEAST_ATTENUATION, 1440);
  return {
    root: played - cents / 100 - g.coarseTune,
    offset: Math.max(0, g.startAddrsOffset + COARSE_OFFSET * g.startAddrsCoarseOffset) / voice.sampleRate,
    // A resonant filter gives up half of its peak. A MIDI note comes with the usual square of its velocity, which
    // the bank's own curve replaces.
    gain: (BANK_GAIN * gainOf(attenuation + 5 * resonance)) / (struck / 127) ** 2,
    // The format pans by an angle, and the sampler by power.
    pan: Math.sin((clamp(g.pan / 500, -1, 1) * Math.PI) / 2),
    reverb: clamp(g.reverbEffectsSend / 1000, LEAST_REVERB),
    choke: g.exclusiveClass,
    linear: true,
    delay: delayOf(g.delayVolEnv),
    attack: secondsOf(g.attackVolEnv),
    hold: delayOf(g.holdVolEnv + (60 - key) * g.keyNumToVolEnvHold),
    decay: FALL * secondsOf(g.decayVolEnv + (60 - key) * g.keyNumToVolEnvDecay),
    sustain: gainOf(0.96 * clamp(g.sustainVolEnv, 0, 1000)),
    release: Math.max(SHORTEST_RELEASE, FALL * secondsOf(g.releaseVolEnv)),
    cutoff: hzOf(clamp(g.initialFilterFc, -12_000, 24_000)),
    resonance,
    vibrato: {
      semitones: semitonesOf(g.vibLfoToPitch),
      hz: rateOf(g.freqVibLFO),
      delay: Math.max(0, delayOf(g.delayVibLFO) - delayOf(g.delayVolEnv)),
    },
    lfo: lfoOf(g),
    sweep: sweepOf(g, key),
  };
}
