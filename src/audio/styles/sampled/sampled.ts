import { createSample } from '../../sampler/sample.js';
import type { Sample, SampledInstrument, Zone } from '../../sampler/types.js';
import type { SectionFiles } from '../../score/music.js';
import { levelling } from '../finish.js';
import { parseNote } from './notes.js';
import type { InstrumentFiles } from './types.js';

/** What instruments load their files through. */
export type InstrumentLoader = Pick<SectionFiles, 'read' | 'decode' | 'share' | 'signal' | 'warn'>;

const REVERB = 0.25;

export function bytesOf({ frames }: Sample): number {
  return frames.byteLength;
}

function loadSample(paths: string[], loader: InstrumentLoader): Promise<Sample> {
  const decode = async (): Promise<Sample> => {
    const { buffer, padding, path } = await loader.decode(paths);
    const channels = Array.from({ length: buffer.numberOfChannels }, (_, i) =>
      buffer.getChannelData(i).subarray(Math.round(padding * buffer.sampleRate)),
    );
    const gain = Math.min(...channels.map((data) => levelling(data, buffer.sampleRate)));
    if (gain === Infinity) throw new Error(`${path} is silent`);
    const sample = createSample(channels, buffer.sampleRate);
    return { ...sample, scale: sample.scale * gain };
  };
  return loader.share(`sample ${JSON.stringify(paths)}`, decode, bytesOf);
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
