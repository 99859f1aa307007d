import {
  type BasicPreset,
  BasicSoundBank,
  GeneratorTypes as Generator,
  ModulatorControllerSources,
  SoundBankLoader,
  type VoiceParameters,
} from 'spessasynth_core';
import { messageOf } from '../../../core/errors.js';
import { clamp, type Seconds } from '../../../core/math.js';
import { nextTask } from '../../worker/next-task.js';
import { createSample } from '../../sampler/sample.js';
import type { Sample, SampledInstrument, Zone } from '../../sampler/types.js';
import { bytesOf, type InstrumentLoader } from './sampled.js';

/** A program of a SoundFont, and the notes that it must be able to play. */
export interface ProgramRequest {
  readonly program: number;
  readonly bank?: number;
  readonly isDrums?: boolean;
  /** A note with no velocity (0..1) asks for every velocity layer. */
  readonly notes: readonly { readonly pitch: number; readonly velocity?: number }[];
}

export interface OpenBank {
  readonly path: string;
  readonly bank: BasicSoundBank;
  /** Samples are decoded one at a time, with a pause for the page between them. */
  queue: Promise<unknown>;
}

/** Brings a General MIDI bank to about the loudness of the built-in instruments. */
const GAIN = 0.4;
const LEAST_REVERB = 0.2;
/** A SoundFont times a fall of 100 dB, and the sampler one of 60. */
const FALL = 0.6;
const COARSE_OFFSET = 32768;

/** The reader follows each chunk's length as it stands, so a wrong one must not reach it. */
function checkChunks(bytes: DataView, from: number, to: number): void {
  for (let at = from; at + 8 <= to;) {
    const end = at + 8 + bytes.getUint32(at + 4, true);
    if (end > to) throw new RangeError('it is cut short');
    if (from === 0) return checkChunks(bytes, 12, end);
    const isList = bytes.getUint32(at) === 0x4c495354;
    if (isList && from === 12) checkChunks(bytes, at + 12, end);
    // Lengths are padded to even ones, but MuseScore's SF3 files leave the padding out.
    at = end + (end % 2 && end < to && bytes.getUint8(end) === 0 ? 1 : 0);
  }
}

export async function openBank(bytes: ArrayBuffer, path: string): Promise<OpenBank> {
  const start = new TextDecoder('latin1').decode(bytes.slice(0, 12));
  if (!/^RIFF[^]{4}sfbk$/.test(start)) throw new TypeError('not a SoundFont');
  let bank: BasicSoundBank;
  try {
    checkChunks(new DataView(bytes), 0, bytes.byteLength);
    bank = SoundBankLoader.fromArrayBuffer(bytes);
  } catch (cause) {
    throw new TypeError(`damaged SoundFont: ${messageOf(cause)}`, { cause });
  }
  if (bank.presets.length === 0) throw new TypeError('the SoundFont has no programs');
  if (bank.samples.some((sample) => sample.isCompressed)) await BasicSoundBank.isSF3DecoderReady;
  return { path, bank, queue: Promise.resolve() };
}

/** The MIDI velocities at which a program may change samples, from 1 to 128. */
function velocitySplits({ zones, globalZone }: BasicPreset): number[] {
  const all = [globalZone, ...zones.flatMap((it) => [it, it.instrument.globalZone, ...it.instrument.zones])];
  const splits = all
    .filter((it) => it.hasVelRange)
    .flatMap(({ velRange }) => [velRange.min, velRange.max + 1]);
  return [...new Set([1, 128, ...splits.map((split) => clamp(split, 1, 128))])].sort((a, b) => a - b);
}

function loadSample(open: OpenBank, voice: VoiceParameters, loader: InstrumentLoader): Promise<Sample> {
  const { sample, generators } = voice;
  const offset = (fine: number, coarse: number): number =>
    generators[fine]! + COARSE_OFFSET * generators[coarse]!;
  const start = Math.max(0, offset(Generator.startAddrsOffset, Generator.startAddrsCoarseOffset));
  const end = offset(Generator.endAddrOffset, Generator.endAddrsCoarseOffset);
  const loop = [
    sample.loopStart - start + offset(Generator.startloopAddrsOffset, Generator.startloopAddrsCoarseOffset),
    sample.loopEnd - start + offset(Generator.endloopAddrsOffset, Generator.endloopAddrsCoarseOffset),
  ] as const;
  const loops = generators[Generator.sampleModes]! % 2 === 1;
  const decode = (): Sample => {
    loader.signal.throwIfAborted();
    const data = sample.getAudioData();
    if (sample.isCompressed && !data.some(Boolean))
      loader.warn(`${open.path} has a silent or damaged sample: ${sample.name}.`);
    return createSample(
      [data.subarray(start, data.length + end)],
      sample.sampleRate,
      loops ? loop : undefined,
    );
  };
  const key = `${open.path} ${open.bank.samples.indexOf(sample)} ${start} ${end} ${loops ? loop.join() : ''}`;
  const decodeInTurn = (): Promise<Sample> => {
    const decoded = open.queue.then(nextTask, nextTask).then(decode);
    open.queue = decoded;
    return decoded;
  };
  return loader.share(key, decodeInTurn, bytesOf);
}

/** The filter stands still here, as far open as its envelope and the note's velocity would take it. */
function cutoffOf({ generators, modulators }: VoiceParameters, velocity: number): number | undefined {
  let cents = generators[Generator.initialFilterFc]! + Math.max(0, generators[Generator.modEnvToFilterFc]!);
  for (const { destination, primarySource: source, transformAmount } of modulators) {
    const byVelocity = !source.isCC && source.index === ModulatorControllerSources.noteOnVelocity;
    if (byVelocity && destination === Generator.initialFilterFc)
      cents += transformAmount * (source.isNegative ? 1 - velocity : velocity);
  }
  return cents < 13_000 ? 8.176 * 2 ** (Math.max(cents, 1500) / 1200) : undefined;
}

function settingsOf(voice: VoiceParameters, key: number, velocity: number): Omit<Zone, 'sample'> {
  const { sample, generators } = voice;
  const value = (name: keyof typeof Generator): number => generators[Generator[name]]!;
  const seconds = (timecents: number): Seconds => 2 ** (clamp(timecents, -12_000, 8000) / 1200);
  const gainOf = (centibels: number): number => 10 ** (-clamp(centibels, 0, 1440) / 200);
  const rootKey = value('overridingRootKey') >= 0 ? value('overridingRootKey') : sample.originalKey;
  const playedKey = value('keyNum') >= 0 ? value('keyNum') : key;
  const cents = (playedKey - rootKey) * value('scaleTuning') + value('fineTune') + sample.pitchCorrection;
  return {
    keys: [key, key],
    root: key - cents / 100 - value('coarseTune'),
    gain: GAIN * gainOf(value('initialAttenuation')),
    pan: clamp(value('pan') / 500, -1, 1),
    reverb: clamp(value('reverbEffectsSend') / 1000, LEAST_REVERB),
    attack: seconds(value('attackVolEnv')),
    hold: seconds(value('holdVolEnv') + (60 - key) * value('keyNumToVolEnvHold')),
    decay: FALL * seconds(value('decayVolEnv') + (60 - key) * value('keyNumToVolEnvDecay')),
    sustain: gainOf(value('sustainVolEnv')),
    release: Math.max(0.02, FALL * seconds(value('releaseVolEnv'))),
    cutoff: cutoffOf(voice, velocity),
    choke: value('exclusiveClass'),
  };
}

/** Only the samples that the notes reach are decoded. */
export async function readProgram(
  open: OpenBank,
  { program, bank = 0, isDrums = false, notes }: ProgramRequest,
  loader: InstrumentLoader,
): Promise<SampledInstrument> {
  const preset = open.bank.getPreset(
    { program, bankMSB: isDrums ? 0 : bank, bankLSB: 0, isGMGSDrum: isDrums },
    'gs',
  );
  if (isDrums ? !preset.isDrum : preset.isDrum || preset.program !== program)
    loader.warn(
      `${open.path} has no ${isDrums ? 'drums' : `program ${program}`}, so "${preset.name}" plays instead.`,
    );

  const splits = velocitySplits(preset);
  const zones = [...new Set(notes.map(({ pitch }) => pitch))].flatMap((key) => {
    const velocities = notes
      .filter(({ pitch }) => pitch === key)
      .map(({ velocity }) => velocity && velocity * 127);
    return splits.slice(1).flatMap((next, i) => {
      const [low, high] = [splits[i]! - 0.5, next - 0.5];
      if (!velocities.some((it) => it === undefined || (it > low && it < high))) return [];
      return preset.getVoiceParameters(key, splits[i]!).map(async (voice): Promise<Zone> => ({
        ...settingsOf(voice, key, Math.max(low, high - 32) / 127),
        velocities: [i === 0 ? 0 : low / 127, high / 127],
        sample: await loadSample(open, voice, loader),
      }));
    });
  });
  return { zones: await Promise.all(zones) };
}
