import type { Seconds } from '../../../core/math.js';
import type { Steps } from '../../worker/slices.js';
import type { SongDescription, DescribeSongOptions } from '../../score/song-types.js';
import { analyse } from './analyse.js';
import { findFeatures } from './features.js';
import { ANALYSIS_RATE, toMono } from './mono.js';

export interface SongToDescribe {
  readonly channels: readonly (Int16Array | Float32Array)[];
  readonly sampleRate: number;
  readonly stated: DescribeSongOptions;
}

export function* describe({ channels, sampleRate, stated }: SongToDescribe): Steps<SongDescription> {
  const duration: Seconds = channels[0]!.length / sampleRate;
  const features = yield* findFeatures(yield* toMono(channels, sampleRate), ANALYSIS_RATE);
  return yield* analyse({ ...features, duration }, stated);
}
