// The only code that uses the SoundFont library, which the build bundles.
import {
  type BasicPreset,
  type BasicSample,
  BasicSoundBank,
  GeneratorTypes,
  SoundBankLoader,
  SpessaLog,
  type VoiceParameters,
} from 'spessasynth_core';
import { messageOf } from '../../../../core/errors.js';
import { clamp } from '../../../../core/math.js';
import { oggHeader } from '../../../assets/formats/xiph.js';
import { createSample } from '../../../sampler/sample.js';
import type { Sample } from '../../../sampler/types.js';
import type { Steps } from '../../../worker/slices.js';
import { isHeard } from './modulators.js';
import {
  type BankProgram,
  type BankVoice,
  GENERATORS,
  type Generators,
  type Modulator,
  type ProgramRequest,
  type SampleCut,
} from './types.js';
import { COARSE_OFFSET } from './voicing.js';

const [LOOPS, LOOPS_UNTIL_RELEASE] = [1, 3];
const ABSOLUTE = 2;
const NAMES = new Map(GENERATORS.map((name) => [GeneratorTypes[name] as number, name]));
/** What banks are often downloaded as. */
const OTHER_FILES: readonly [mark: RegExp, problem: string][] = [
  [/^(PK|7z|Rar!|[^]{26}sfArk)/, 'an archive, not a SoundFont. Unpack it first'],
  [/^RIFF[^]{4}DLS /, 'a DLS bank, not a SoundFont. Convert it to SF2'],
];

// It would fill a game's console with such things as a bank's odd date. What can be heard has a warning of ours.
SpessaLog.setLogLevel(false, false, false);

// The library compiles its Vorbis decoder as it loads. If the page refuses that, an SF2 must still play.
const canDecode = BasicSoundBank.isSF3DecoderReady.then(
  () => true,
  () => false,
);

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

export async function readBank(file: Blob): Promise<BasicSoundBank> {
  const start = new TextDecoder('latin1').decode(await file.slice(0, 32).arrayBuffer());
  if (!/^RIFF[^]{4}sfbk/.test(start))
    throw new TypeError(OTHER_FILES.find(([mark]) => mark.test(start))?.[1] ?? 'not a SoundFont');
  const bytes = await file.arrayBuffer();
  let bank: BasicSoundBank;
  try {
    checkChunks(new DataView(bytes), 0, bytes.byteLength);
    bank = SoundBankLoader.fromArrayBuffer(bytes);
  } catch (cause) {
    throw new TypeError(`damaged SoundFont: ${messageOf(cause)}`, { cause });
  }
  if (bank.presets.length === 0) throw new TypeError('the SoundFont has no programs');
  if (bank.samples.some((sample) => sample.isCompressed) && !(await canDecode))
    throw new Error(
      "an SF3 needs WebAssembly, which this page refuses. Allow 'wasm-unsafe-eval', or use an SF2",
    );
  return bank;
}

/** The MIDI velocities at which a program may change samples, from 1 to 128. */
function velocitySplits({ zones, globalZone }: BasicPreset): number[] {
  const all = [globalZone, ...zones.flatMap((it) => [it, it.instrument.globalZone, ...it.instrument.zones])];
  const splits = all
    .filter((it) => it.hasVelRange)
    .flatMap(({ velRange }) => [velRange.min, velRange.max + 1]);
  return [...new Set([1, 128, ...splits.map((split) => clamp(split, 1, 128))])].sort((a, b) => a - b);
}

/** A sample's length, without decoding it. */
function framesOf(sample: BasicSample): number {
  const data = sample.getRawData(true);
  return sample.isCompressed ? (oggHeader(data).seconds || 0) * sample.sampleRate : data.length / 2;
}

function cutOf(bank: BasicSoundBank, { sample, generators }: VoiceParameters): SampleCut {
  const offset = (name: 'startloopAddrs' | 'endloopAddrs'): number =>
    generators[GeneratorTypes[`${name}Offset`]]! +
    COARSE_OFFSET * generators[GeneratorTypes[`${name}CoarseOffset`]]!;
  const mode = generators[GeneratorTypes.sampleModes]! & 3;
  const loop = [
    sample.loopStart + offset('startloopAddrs'),
    sample.loopEnd + offset('endloopAddrs'),
  ] as const;
  return {
    index: bank.samples.indexOf(sample),
    end:
      generators[GeneratorTypes.endAddrOffset]! +
      COARSE_OFFSET * generators[GeneratorTypes.endAddrsCoarseOffset]!,
    loop: mode === LOOPS || mode === LOOPS_UNTIL_RELEASE ? loop : undefined,
    playsOnRelease: mode === LOOPS_UNTIL_RELEASE,
    bytes: 2 * clamp(mode === LOOPS ? loop[1] : Infinity, 0, framesOf(sample)),
  };
}

function voiceOf(bank: BasicSoundBank, parameters: VoiceParameters): BankVoice {
  const { sampleRate, originalKey, pitchCorrection } = parameters.sample;
  const modulators = parameters.modulators.flatMap((given): Modulator[] => {
    const destination = NAMES.get(given.destination);
    const sources = [given.primarySource.toSourceEnum(), given.secondarySource.toSourceEnum()] as const;
    const isAbsolute = given.transformType === ABSOLUTE;
    return destination ? [{ sources, destination, amount: given.transformAmount, isAbsolute }] : [];
  });
  const values = GENERATORS.map((name) => [name, parameters.generators[GeneratorTypes[name]]!]);
  return {
    cut: cutOf(bank, parameters),
    sampleRate,
    originalKey,
    pitchCorrection,
    generators: Object.fromEntries(values) as Generators,
    modulators: modulators.filter(isHeard),
  };
}

/** The voices that the notes reach. */
export function* programOf(
  bank: BasicSoundBank,
  { program, bank: number = 0, isDrums = false, notes }: ProgramRequest,
): Steps<BankProgram> {
  const preset = bank.getPreset(
    { program, bankMSB: isDrums ? 0 : number, bankLSB: 0, isGMGSDrum: isDrums },
    'gs',
  );
  const isMissing = isDrums ? !preset.isDrum : preset.isDrum || preset.program !== program;
  const splits = velocitySplits(preset);
  const zones: BankProgram['zones'] = [];
  for (const key of new Set(notes.map(({ pitch }) => pitch))) {
    const velocities = notes
      .filter(({ pitch }) => pitch === key)
      .map(({ velocity }) =>
        velocity === undefined ? undefined : clamp(Math.round(127 * velocity), 1, 127),
      );
    const isPlayed = (low: number, i: number): boolean =>
      velocities.some((it) => it === undefined || (it >= low && it < splits[i + 1]!));
    const layers = splits.slice(0, -1).filter(isPlayed);
    // Each layer reaches up to the next that is loaded, so that a note played softer or harder than written still sounds.
    layers.forEach((low, i) => {
      const range = [i === 0 ? 0 : (low - 0.5) / 127, ((layers[i + 1] ?? 128) - 0.5001) / 127] as const;
      for (const voice of preset.getVoiceParameters(key, low))
        zones.push({ voice: voiceOf(bank, voice), key, velocities: range });
    });
    yield;
  }
  return { standIn: isMissing ? preset.name : undefined, zones };
}

/** `damaged` is the sample's name, if it could not be decoded. */
export function sampleOf(
  bank: BasicSoundBank,
  cut: SampleCut,
): { sample: Sample; damaged: string | undefined } {
  const source = bank.samples[cut.index]!;
  const data = source.getAudioData();
  return {
    sample: createSample(
      [data.subarray(0, data.length + cut.end)],
      source.sampleRate,
      cut.loop,
      cut.playsOnRelease,
    ),
    damaged: source.isCompressed && !data.some(Boolean) ? source.name : undefined,
  };
}
