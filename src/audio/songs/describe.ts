import * as v from 'valibot';
import { expectNumber, expectThat, messageOf } from '../../core/errors.js';
import { fields, range, validate } from '../../core/schema.js';
import { importScript } from '../assets/scripts.js';
import type { SongDescription, SongSamples, DescribeSongOptions } from '../score/song-types.js';
import { songFields } from './schema.js';

function expectSamples(samples: SongSamples): void {
  const { sampleRate, channels } = samples ?? {};
  const accepted = 'a File, a Blob, bytes or { sampleRate, channels }';
  expectThat(Array.isArray(channels) && channels.length > 0, 'describeSong: song', accepted, samples);
  expectNumber(sampleRate, 'describeSong: sampleRate', 8000, 384000);
  const isSound = (data: unknown): boolean =>
    data instanceof Float32Array && data.length === channels[0]!.length;
  expectThat(channels.every(isSound), 'describeSong: channels', 'Float32Arrays of one length', channels);
}

/**
 * Analyses a finished track: its tempo, bars, key, passages and loop. What is `stated` is kept, and the rest is found to
 * fit it. A file needs a browser to decode it, and samples do not.
 */
export async function describeSong(
  song: Blob | ArrayBuffer | Uint8Array | SongSamples,
  stated: DescribeSongOptions = {},
): Promise<SongDescription> {
  const isFile = song instanceof Blob || song instanceof ArrayBuffer || song instanceof Uint8Array;
  if (!isFile) expectSamples(song);
  const checked = validate(
    fields({ ...songFields(), nearBpm: v.optional(range(20, 400)) }),
    stated,
    'describeSong: stated',
  );
  const { describeFile, describeSamples } = await importScript(() => import('./analyser.js'));
  if (!isFile) return describeSamples(song, checked);
  return describeFile(song instanceof Blob ? song : new Blob([song as BlobPart]), checked).catch(
    (cause: unknown) => {
      throw new Error(
        `Could not read ${'name' in song ? String(song.name) : 'the file'} (${messageOf(cause)})`,
        { cause },
      );
    },
  );
}
