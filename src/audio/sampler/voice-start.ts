import type { VoiceStart } from './commands.js';
import type { NoteEvent, Zone } from './types.js';

/** The cutoff of a zone that has none. It is too high for the filter to run, until `brightness` brings it down. */
const NO_CUTOFF_HZ = 20000;
const VIBRATO_HZ = 5.5;
const NO_LFO = { delay: 0, semitones: 0, octaves: 0, decibels: 0 };
const NO_SWEEP = { delay: 0, attack: 0, hold: 0, decay: 0, sustain: 0, release: 0, semitones: 0, octaves: 0 };

/** Works out how one zone plays a note. */
export function voiceStart(
  given: Zone,
  event: NoteEvent,
  { note, group, sample }: Pick<VoiceStart, 'note' | 'group' | 'sample'>,
): VoiceStart {
  const { pitch, velocity, time, duration = Infinity, gain = 1, pan = 0, envelopeScale = 1, swell } = event;
  const zone = given.atVelocity ? { ...given, ...given.atVelocity(velocity) } : given;
  const loops = zone.sample.loopStart !== undefined;
  const { attack = 0, release = loops ? 0.1 : Infinity, cutoffOctaves = 0, resonance, lfo, sweep } = zone;
  const { semitones = 0, hz = VIBRATO_HZ, delay = 0 } = event.vibrato ?? zone.vibrato ?? {};
  const octaves = (event.brightness ?? 0) - cutoffOctaves * Math.max(0, 1 - velocity);
  return {
    type: 'start',
    note,
    group,
    sample,
    time: time + (zone.delay ?? 0),
    end: event.rings && !loops ? Infinity : time + duration,
    rate: 2 ** (((pitch - zone.root) * (zone.keyTracking ?? 1)) / 12),
    offset: (zone.offset ?? 0) + (event.offset ?? 0),
    gain: velocity * gain * (zone.gain ?? 1),
    pan: pan + (zone.pan ?? 0),
    reverb: zone.reverb ?? 0,
    cutoff: (zone.cutoff ?? NO_CUTOFF_HZ) * 2 ** octaves,
    q: resonance === undefined ? 0 : Math.SQRT1_2 * 10 ** (resonance / 20),
    vibrato: { semitones, hz, delay },
    lfo: lfo && { ...NO_LFO, ...lfo },
    sweep: sweep && { ...NO_SWEEP, ...sweep },
    swell: swell && { ...swell, octaves: cutoffOctaves * velocity },
    choke: zone.choke ?? 0,
    halfRate: zone.halfRate ?? false,
    attack: attack * envelopeScale,
    hold: zone.hold ?? 0,
    decay: zone.decay ?? Infinity,
    sustain: zone.sustain ?? 0,
    release: release * envelopeScale,
    linear: zone.linear ?? false,
  };
}

function isAllFinite(move: object | undefined): boolean {
  return !move || Object.values(move).flat().every(Number.isFinite);
}

/** One number that is not finite would stay in the reverb for good, so such a voice is never sent. */
export function isPlayable(start: VoiceStart): boolean {
  const { time, rate, gain, pan, reverb, offset, cutoff, q, attack, sustain, vibrato } = start;
  // A sum is finite only if all of its terms are.
  const sum = time + rate + gain + pan + reverb + offset + cutoff + q + attack + sustain;
  return (
    Number.isFinite(sum + vibrato.semitones + vibrato.hz + vibrato.delay) &&
    !Number.isNaN(start.end + start.hold + start.decay + start.release) &&
    rate > 0 &&
    cutoff > 0 &&
    isAllFinite(start.lfo) &&
    isAllFinite(start.sweep) &&
    isAllFinite(start.swell)
  );
}
