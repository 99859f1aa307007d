import type { Assets, DecodedFile } from '../../assets/types.js';
import type { Sample, SampledInstrument, Zone } from '../../sampler/types.js';
import { warnOfClipping } from '../../score/recordings.js';
import { copyChannels } from '../../worker/channels.js';
import { moving } from '../../worker/job.js';
import { sampleJobs } from '../sample-jobs.js';
import { parseNote } from './notes.js';
import type { InstrumentFiles } from '../../score/instrument-types.js';

/** What instruments load their files through. */
export type InstrumentLoader = Pick<Assets, 'read' | 'readBlob' | 'decode' | 'share' | 'signal' | 'warn'>;

const REVERB = 0.25;
/** Of one channel: 16 bits at 48 kHz. */
const BYTES_PER_SECOND = 96000;

export function bytesOf({ frames }: Sample): number {
  return frames.byteLength;
}

function loadSample(paths: string[], loader: InstrumentLoader): Promise<Sample> {
  const convert = async (file: DecodedFile): Promise<Sample> => {
    const { buffer, padding, path } = file;
    const { sampleRate } = buffer;
    await warnOfClipping(file, loader);
    const channels = await copyChannels(buffer, { from: Math.round(padding * sampleRate) });
    const sample = await sampleJobs.run('levelFile', moving({ channels, sampleRate }, channels));
    if (!sample) throw new Error(`${path} is silent`);
    return sample;
  };
  const keeps = (seconds: number, channels: number): number => seconds * channels * BYTES_PER_SECOND;
  return loader.share(
    `sample ${JSON.stringify(paths)}`,
    () => loader.decode(paths, convert, { keeps }),
    bytesOf,
  );
}

/** Loads the files that are nearest to `pitches`, and no others. Each is brought to the level of a style's patches. */
export async function loadSampled(
  { urls, baseUrl = '', attack, release = 0.3, volume = 0 }: InstrumentFiles,
  pitches: readonly number[],
  loader: InstrumentLoader,
): Promise<SampledInstrument> {
  const files = [...new Map(Object.entries(urls).map(([note, src]) => [parseNote(note)!, src]))];
  files.sort(([a], [b]) => a - b);
  const zones = files.flatMap(([root, src], i): Promise<Zone>[] => {
    // Half way between two files, the higher one is slowed down, which sounds more natural than speeding up.
    const low = Math.ceil((root + (files[i - 1]?.[0] ?? -Infinity)) / 2);
    const high = Math.ceil((root + (files[i + 1]?.[0] ?? Infinity)) / 2) - 1;
    if (!pitches.some((pitch) => pitch >= low && pitch <= high)) return [];
    const paths = [src].flat().map((path) => baseUrl + path);
    const zone = {
      root,
      keys: [low, high] as const,
      attack,
      release,
      gain: 10 ** (volume / 20),
      reverb: REVERB,
    };
    return [loadSample(paths, loader).then((sample) => ({ ...zone, sample }))];
  });
  return { zones: await Promise.all(zones) };
}
